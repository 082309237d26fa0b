//! `dslc lsp`, over its real protocol.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, repo};

/// A conversation about one document. It is sent all at once, and the answers are read at the end.
struct Editor {
    uri: String,
    input: Vec<u8>,
}

impl Editor {
    fn new(name: &str) -> Self {
        Self { uri: format!("file:///{name}"), input: Vec::new() }
    }

    /// Opens a document in an editor that understands all that the server can say.
    fn open(name: &str, text: &str) -> Self {
        let document = json!({
            "hover": { "contentFormat": ["markdown"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
        });
        Self::new(name).initialize(json!({ "textDocument": document })).show(text)
    }

    fn initialize(self, capabilities: Value) -> Self {
        let params = json!({ "capabilities": capabilities });
        self.send(json!({ "id": 0, "method": "initialize", "params": params }))
    }

    fn show(self, text: &str) -> Self {
        let document = json!({ "uri": self.uri, "languageId": "", "version": 1, "text": text });
        self.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        )
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.input.extend(bytes);
        self
    }

    fn frame(self, body: &[u8]) -> Self {
        self.raw(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes()).raw(body)
    }

    fn send(self, message: Value) -> Self {
        self.frame(message.to_string().as_bytes())
    }

    fn change(self, range: Value, text: &str) -> Self {
        let document = json!({ "uri": self.uri, "version": 2 });
        let params = json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": text }] });
        self.send(json!({ "method": "textDocument/didChange", "params": params }))
    }

    fn request(self, method: &str, mut params: Value) -> Self {
        params["textDocument"] = json!({ "uri": self.uri });
        self.send(json!({ "id": 1, "method": format!("textDocument/{method}"), "params": params }))
    }

    /// Every message from the server, but for its answer to `shutdown`.
    fn messages(self) -> Vec<Value> {
        let editor =
            self.send(json!({ "id": 2, "method": "shutdown" })).send(json!({ "method": "exit" }));
        let command = format!("lsp --stdio --clientProcessId={}", std::process::id());
        let output = Sandbox::new().pipe(&command, editor.input).success();
        let bodies = output
            .split("Content-Length: ")
            .skip(1)
            .map(|frame| frame.split_once("\r\n\r\n").unwrap().1);
        let mut messages: Vec<Value> =
            bodies.map(|body| serde_json::from_str(body).unwrap()).collect();
        assert_eq!(messages.pop().unwrap()["id"], 2);
        messages
    }

    fn faults(self) -> Value {
        self.messages().pop().unwrap()["params"]["diagnostics"].take()
    }

    fn ask(self, method: &str, params: Value) -> Value {
        self.request(method, params).messages().pop().unwrap()["result"].take()
    }
}

fn at(line: u32, character: u32) -> Value {
    json!({ "position": { "line": line, "character": character } })
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": at(line, start)["position"], "end": at(line, end)["position"] })
}

fn field<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

const BEE: &str = "# BLUEPRINT Bee\r\naddProp pollen number 0\r\n# PROGRAM UPDATE\r\n";
const GAME: &str = "board(9, 9, (7, 0, 0), (8, 3, 4))\n\
                    game(1, sequence, sequence, 60, game_state(start, 0, red, off), game_state(normal, 0, off, red))";

#[test]
fn a_fault_after_emoji_is_placed_fixed_and_gone_when_mended() {
    let text = format!("{BEE}dbgOut '🐝🐝' Bee.polen\r\n");
    let place = range(3, 18, 23);
    assert_eq!(Editor::open("a.gemscript", &text).faults()[0]["range"], place);

    let asked = json!({ "range": range(3, 20, 20), "context": { "diagnostics": [] } });
    let actions = Editor::open("a.gemscript", &text).ask("codeAction", asked);
    assert_eq!(
        actions[0]["edit"]["changes"]["file:///a.gemscript"],
        json!([{ "range": place, "newText": "pollen" }])
    );
    assert_eq!(Editor::open("a.gemscript", &text).change(place, "pollen").faults(), json!([]));
}

#[test]
fn a_script_inside_a_project_is_served_like_any_other() {
    let text = format!(
        "{{\"blueprints\": [{{\"name\": \"Bee\", \"scriptText\": `{BEE}prop pollen add 1\nprop Bee.`}}]}}"
    );
    let open = || Editor::open("a.gemprj", &text);
    assert!(field(&open().ask("completion", at(4, 9)), "label").contains(&"pollen"));
    assert_eq!(open().ask("definition", at(3, 7))["range"], range(1, 8, 14));
    assert_eq!(open().ask("hover", at(3, 13))["range"], range(3, 12, 15));
    assert!(field(&open().ask("documentSymbol", json!({})), "name").contains(&"Bee"));
}

#[test]
fn a_game_has_completion_and_tells_its_sensors_and_length() {
    let hover = |character| {
        Editor::open("a.gcg", GAME).ask("hover", at(1, character))["contents"]["value"].to_string()
    };
    assert!(hover(59).contains('8'), "{}", hover(59));
    assert!(hover(1).contains("cm"), "{}", hover(1));
    assert!(
        field(&Editor::open("a.gcg", GAME).ask("completion", at(1, 54)), "label")
            .contains(&"violet")
    );
}

#[test]
fn formatting_gives_what_fmt_does() {
    let edits = Editor::open("a.gcg", GAME).ask("formatting", json!({}));
    assert_eq!(edits[0]["newText"], Sandbox::new().pipe("fmt - --language gcgame", GAME).success());
    assert_eq!(edits[0]["range"]["end"], at(1, 96)["position"]);
}

#[test]
fn tokens_are_measured_in_utf16() {
    let mut messages = Editor::open("a.gemscript", "\ndbgOut '🐝' 12")
        .request("semanticTokens/full", json!({}))
        .messages();
    let data: Vec<usize> =
        serde_json::from_value(messages.pop().unwrap()["result"]["data"].take()).unwrap();
    let legend =
        &messages[0]["result"]["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens: Vec<_> =
        data.chunks(5).map(|t| (t[0], t[1], t[2], legend[t[3]].as_str().unwrap())).collect();
    assert_eq!(tokens, [(1, 0, 6, "keyword"), (0, 7, 4, "string"), (0, 5, 2, "number")]);
}

#[test]
fn malformed_messages_get_errors_and_the_server_goes_on() {
    let messages = Editor::open("a.bp", "S.-")
        .frame(b"{not json")
        .frame(b"\xff\xfe")
        .frame(b"[]")
        .raw(b"Content-Length: 99999999999\r\n\r\n")
        .raw(b"Content-Length: many\r\n\r\nleftovers")
        .send(json!({ "method": "textDocument/didOpen", "params": 7 }))
        .request("hover", json!({ "position": "nowhere" }))
        .request("rename", json!({}))
        .change(range(900, 900, 2), "?")
        .messages();
    let errors: Vec<_> =
        messages.iter().filter_map(|message| message["error"]["code"].as_i64()).collect();
    assert_eq!(errors, [-32700, -32700, -32600, -32600, -32602, -32601]);
    assert_eq!(messages.last().unwrap()["params"]["diagnostics"][0]["range"], range(0, 3, 4));
}

#[test]
fn a_json_file_is_served_only_if_it_is_a_world_or_a_program_of_games() {
    let first_code = |text: &str| Editor::open("a.json", text).faults()[0]["code"].take();
    for other in [r#"{"name": "shop", "base": "/", "range": "1,2"}"#, r#"{"img": "a.png"}"#, "[1]"]
    {
        assert_eq!(Editor::open("package.json", other).messages().len(), 1, "{other}");
    }
    assert_eq!(first_code(r#"{"0,0": "shutle"}"#), "boilerplate::unknown_cell");
    assert_eq!(
        first_code(r#"{"id": "a", "data": {"base": {"0,0" : "#),
        "boilerplate::invalid_json"
    );
    assert_eq!(first_code(r#"{"img": "data:image/png;base64,"}"#), "boilerplate::bad_image");
    assert_eq!(first_code(r#"{"board": 1}"#), "gcgame::bad_json");
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_the_editor_even_if_its_input_stays_open() {
    use std::io::{Read, Write};
    let sandbox = Sandbox::new();
    let mut editor = sandbox.command().arg("lsp").spawn().unwrap();
    let option = format!("--clientProcessId={}", editor.id());
    let mut server = sandbox.command().args(["lsp", &option]).spawn().unwrap();
    let mut input = server.stdin.take().unwrap();
    input.write_all(&Editor::new("a.bp").initialize(json!({})).input).unwrap();
    // By its first answer, the server has begun to watch.
    server.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    editor.wait().unwrap();
    assert_eq!(server.wait().unwrap().code(), Some(1));
}

#[test]
fn the_vs_code_extension_starts_for_every_kind_of_file() {
    let manifest = std::fs::read(repo().join("crates/lsp/vscode/package.json")).unwrap();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap();
    let events = manifest["activationEvents"].as_array().unwrap();
    let languages = manifest["contributes"]["languages"].as_array().unwrap();
    for extension in dslc_languages::all().flat_map(|language| language.extensions()) {
        let ending = json!(format!(".{extension}"));
        let owner =
            languages.iter().find(|it| it["extensions"].as_array().unwrap().contains(&ending));
        let id = owner.expect(extension)["id"].as_str().unwrap();
        assert!(events.contains(&json!(format!("onLanguage:{id}"))), "{id}");
    }
}

#[test]
fn nothing_is_served_before_initialize_or_after_shutdown() {
    let early = Editor::new("a.bp").show("?").request("hover", at(0, 0));
    let twice = early.initialize(json!({})).initialize(json!({}));
    let late = twice.send(json!({ "id": 3, "method": "shutdown" })).show("?");
    let messages = late.request("hover", at(0, 0)).messages();
    let errors: Vec<_> = messages.iter().map(|message| message["error"]["code"].as_i64()).collect();
    assert_eq!(errors, [Some(-32002), None, Some(-32600), None, Some(-32600)]);
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let open = || Editor::open("a.gcg", &GAME.replace('\n', "\r\r").replacen("off", "of", 1));
    assert_eq!(open().faults()[0]["range"], range(2, 58, 60));
    assert_eq!(open().change(range(2, 58, 60), "off").faults(), json!([]));
}

#[test]
fn a_lone_surrogate_is_followed_and_left_alone() {
    let change = r#"{"method": "textDocument/didChange", "params": {
        "textDocument": {"uri": "file:///a.gemscript", "version": 2},
        "contentChanges": [{"text": "\udc1e", "range":
            {"start": {"line": 0, "character": 10}, "end": {"line": 0, "character": 11}}}]}}"#;
    let editor = Editor::open("a.gemscript", "dbgOut  '🐝'  1\n").frame(change.as_bytes());
    assert_eq!(
        editor.change(range(0, 14, 15), "2").ask("formatting", json!({})),
        json!([
            { "range": range(0, 0, 9), "newText": "dbgOut '" },
            {
                "range": { "start": at(0, 11)["position"], "end": at(1, 0)["position"] },
                "newText": "' 2\n",
            },
        ])
    );
}

#[test]
fn a_document_whose_change_cannot_be_read_is_given_up() {
    let editor = Editor::open("a.gcg", GAME).change(json!("nowhere"), "x");
    let messages = editor.request("formatting", json!({})).messages();
    assert_eq!(messages[2]["method"], "window/showMessage");
    assert_eq!(messages.last().unwrap()["result"], Value::Null);
}

#[test]
fn an_editor_gets_only_the_forms_that_it_understands() {
    let text = format!("{BEE}dbgOut Bee.polen\r\n");
    let capabilities = json!({ "workspace": { "applyEdit": true } });
    let plain = || Editor::new("a.gemscript").initialize(capabilities.clone()).show(&text);
    assert_eq!(plain().ask("hover", at(1, 2))["contents"]["kind"], "plaintext");
    let symbols = plain().ask("documentSymbol", json!({}));
    assert_eq!(symbols[1]["containerName"], "Bee");
    assert_eq!(symbols[1]["location"]["uri"], "file:///a.gemscript");

    let asked = json!({ "range": range(3, 12, 12), "context": { "diagnostics": [] } });
    let command = plain().ask("codeAction", asked)[0].take();
    let execute = json!({ "id": 1, "method": "workspace/executeCommand", "params": command });
    let request = plain().send(execute.clone()).messages()[2].take();
    assert_eq!(request["method"], "workspace/applyEdit");
    assert_eq!(request["params"]["edit"]["changes"]["file:///a.gemscript"][0]["newText"], "pollen");
    let stale = plain().change(range(0, 0, 0), "\n").send(execute).messages();
    assert_eq!(stale.last().unwrap()["error"]["code"], -32801);
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_given() {
    let count = |kind: &str| {
        let context = json!({ "diagnostics": [], "only": [kind] });
        let editor = Editor::open("a.gemscript", &format!("{BEE}dbgOut Bee.polen"));
        let actions =
            editor.ask("codeAction", json!({ "range": range(3, 12, 12), "context": context }));
        actions.as_array().unwrap().len()
    };
    assert_eq!(["quickfix", "refactor", "source", "quick"].map(count), [1, 0, 0, 0]);
}

#[test]
fn fixing_all_makes_the_safe_fixes_and_no_guess() {
    let context = json!({ "diagnostics": [], "only": ["source.fixAll"] });
    let asked = json!({ "range": range(0, 0, 0), "context": context });
    let actions = Editor::open("a.bp", "S….—.…").ask("codeAction", asked);
    assert_eq!(field(&actions, "kind"), ["source.fixAll.dslc"]);
    assert_eq!(
        actions[0]["edit"]["changes"]["file:///a.bp"],
        json!([{ "range": range(0, 0, 6), "newText": "S....—...." }])
    );
}
