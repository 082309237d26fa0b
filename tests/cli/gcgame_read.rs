//! `dslc gcgame FILE`, `convert` and `dslc gcgame stats`.

use serde_json::json;

use crate::sandbox::Sandbox;

const GAME: &str = "board(60, 40, (4, 10, 10), (2, 50, 40))
game(7, stopwatch, sequence, 0,
  game_state(start, 0, white, off) \"žoga 🎈\",
  game_state(normal, 3, off, green))
";

#[test]
fn a_program_is_printed_as_json() {
    let run = Sandbox::new().pipe("gcgame -", GAME);
    let expected = json!({
        "board": {"width": 60, "height": 40, "sensors": [{"id": 4, "x": 10, "y": 10}, {"id": 2, "x": 50, "y": 40}]},
        "games": [{"id": 7, "timing": "stopwatch", "selection": "sequence", "duration": 0, "states": [
            {"kind": "start", "duration": 0, "colors": ["white", "off"], "annotation": "žoga 🎈"},
            {"kind": "normal", "duration": 3, "colors": ["off", "green"]},
        ]}],
    });
    assert_eq!((run.json(), run.code, run.stderr.as_str()), (expected, 0, ""));
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_json() {
    let text = format!("\u{feff}{}", GAME.replace('\n', "\r\n").replace("game", "Game"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new().with("GAME.GCG", utf16);
    assert_eq!(sandbox.run("gcgame GAME.GCG").success(), sandbox.pipe("gcgame -", GAME).success());
}

#[test]
fn control_codes_in_a_note_are_escaped() {
    let note = "\u{1b}[2J\u{7f}\u{9b}";
    let run = Sandbox::new().pipe("gcgame -", GAME.replace("žoga 🎈", note));
    assert_eq!(run.json()["games"][0]["states"][0]["annotation"], note);
    assert!(!run.stdout.contains(|character: char| character.is_control() && character != '\n'));
}

#[test]
fn a_warning_lets_the_result_through_and_an_error_does_not() {
    let warned = Sandbox::new().pipe("gcgame -", GAME.replace("white, off", "white"));
    assert!(warned.stderr.contains("gcgame::too_few_colors"), "{warned}");
    assert_eq!(
        (&warned.json()["games"][0]["states"][0]["colors"], warned.code),
        (&json!(["white"]), 0)
    );

    let failed = Sandbox::new().pipe("gcgame -", GAME.replace("green", "gren"));
    assert_eq!(failed.stdout, "");
    assert!(failed.failure(1).contains("did you mean `green`?"));
}

#[test]
fn stats_are_tables() {
    insta::assert_snapshot!(
        Sandbox::new().with_example("reflex.gcg").run("gcgame stats reflex.gcg")
    );
}

#[test]
fn stats_can_be_json() {
    let expected = json!({"games": [{
        "id": 7, "timing": "stopwatch", "selection": "sequence", "duration": 0, "states": 2,
        "kinds": {"start": 1, "normal": 1, "clean": 0, "mine": 0},
        "distance": 50.0, "route": 50.0, "longest_leg": 50.0,
        "sides": {"left": 0.5, "right": 0.5, "top": 0.5, "bottom": 0.5},
        "sensors": [{"id": 4, "uses": 1}, {"id": 2, "uses": 1}],
    }]});
    assert_eq!(Sandbox::new().pipe("gcgame stats - --json", GAME).json(), expected);
}

#[test]
fn several_files_stand_side_by_side() {
    let sandbox = Sandbox::new().with_example("reflex.gcg").with("dash.gcg", GAME);
    insta::assert_snapshot!(sandbox.run("gcgame stats dash.gcg reflex.gcg"));
    let json = sandbox.run("gcgame stats dash.gcg reflex.gcg --json").json();
    let files: Vec<_> =
        json["games"].as_array().unwrap().iter().map(|game| &game["file"]).collect();
    assert_eq!(files, ["dash.gcg", "reflex.gcg", "reflex.gcg"]);
}

#[test]
fn every_file_that_cannot_be_measured_is_named() {
    let sandbox = Sandbox::new().with("bad.gcg", "board");
    let said = sandbox.run("gcgame stats bad.gcg one.gcg two.gcg").failure(2);
    assert!(["bad.gcg", "one.gcg", "two.gcg"].iter().all(|name| said.contains(name)), "{said}");
}

#[test]
fn json_comes_back_and_every_command_reads_it() {
    let sandbox = Sandbox::new().with("a.gcg", GAME);
    sandbox.run("gcgame convert a.gcg --to json -o a.json").success();
    sandbox.run("gcgame a.json -o back.gcg").success();
    let text = sandbox.run("gcgame convert a.gcg --to gcg").success();
    assert_eq!(sandbox.read("back.gcg"), text);
    assert_eq!(sandbox.run("gcgame convert a.json").success(), text);
    sandbox.run("check a.json --deny-warnings").success();
    for command in ["", "stats", "render", "generate --append --states 3 --distance 100"] {
        let result = |file| sandbox.run(&format!("gcgame {command} {file}")).success();
        assert_eq!(result("a.json"), result("a.gcg"), "{command}");
    }
}

#[test]
fn a_board_alone_can_be_checked_and_drawn() {
    let sandbox = Sandbox::new().with("mat.gcg", "board(60, 40, (4, 10, 10), (2, 50, 40))");
    sandbox.run("check mat.gcg --deny-warnings").success();
    assert_eq!(sandbox.run("gcgame mat.gcg").json()["games"], json!([]));
    assert!(sandbox.run("gcgame render mat.gcg").success().contains("href=\"#sensors\""));
}
