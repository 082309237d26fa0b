//! `dslc gcgame FILE` and `dslc gcgame stats`.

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
        "distance": 50.0,
        "sensors": [{"id": 4, "uses": 1}, {"id": 2, "uses": 1}],
    }]});
    assert_eq!(Sandbox::new().pipe("gcgame stats - --json", GAME).json(), expected);
}
