//! `dslc lsp`, over its real protocol.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A conversation about one document. It is sent all at once, and the answers are read at the end.
struct Editor {
    uri: String,
    input: Vec<u8>,
}

impl Editor {
    fn open(name: &str, text: &str) -> Self {
        let uri = format!("file:///{name}");
        let document = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
        Self { uri, input: Vec::new() }
            .send(json!({ "id": 0, "method": "initialize", "params": { "capabilities": {} } }))
            .send(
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
        let output = Sandbox::new().pipe("lsp", editor.input).success();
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
