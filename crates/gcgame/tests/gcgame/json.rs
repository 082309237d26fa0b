//! A program in JSON reads back whole, and gets the checks that text does.

use dslc_diagnostics::{Language, Source, report};
use dslc_gcgame::{Form, GcGame, Program, check, parse};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::arbitrary::{config, program};

const SOUND: &str = r#"{"board":{"width":60,"height":40,"sensors":[
  {"id":1,"x":10,"y":10},
  {"id":2,"x":50,"y":30}]},"games":[
  {"id":1,"timing":"stopwatch","selection":"sequence","duration":9,"states":[
    {"kind":"start","duration":0,"colors":["white","off"],"annotation":"go"},
    {"kind":"normal","duration":3,"colors":["off","green"]}]}]}
"#;

fn edited(old: &str, new: &str) -> String {
    assert!(SOUND.contains(old), "{old}");
    SOUND.replacen(old, new, 1)
}

fn messages(text: &str) -> Vec<String> {
    let mut messages: Vec<_> = check(text).iter().map(|fault| fault.message.clone()).collect();
    messages.sort();
    messages
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn either_form_gives_the_same_program_and_warnings(program in program()) {
        let json = program.to_text(Form::Json);
        prop_assert_eq!(messages(&json), messages(&program.to_text(Form::Gcg)));
        prop_assert_eq!(&serde_json::from_str::<Program>(&json).unwrap(), &program);
        prop_assert_eq!(parse(&json).unwrap().value, program);
    }

    #[test]
    fn damaged_json_is_refused_at_a_place_or_can_be_written_as_text(
        at in any::<Index>(),
        length in 0..9_usize,
        scrap in select(&["", "\"", ",", "[]", "{}", "null", "-1", "2.5", "\\n", "\\\"", "é", "}", "9"][..]),
    ) {
        let start = at.index(SOUND.len());
        let mut text = SOUND.to_owned();
        text.replace_range(start..SOUND.len().min(start + length), scrap);
        match parse(&text) {
            Ok(read) => prop_assert_eq!(parse(&read.value.to_string()).unwrap().value, read.value),
            Err(faults) => prop_assert!(faults.iter().all(|it| text.get(it.span().unwrap().range()).is_some())),
        }
        let source = Source::new("a.json", text);
        prop_assert!(GcGame.highlight(&source).iter().all(|it| source.text.get(it.span.range()).is_some()));
    }
}

#[test]
fn each_sensor_game_and_state_has_a_line() {
    assert_eq!(parse(SOUND).unwrap().value.to_text(Form::Json), SOUND);
}

#[test]
fn what_other_programs_change_makes_no_difference() {
    let expected = parse(SOUND).unwrap().value;
    let mut sorted: serde_json::Value = serde_json::from_str(SOUND).unwrap();
    sorted.sort_all_objects();
    for text in [
        format!("\u{feff}{sorted:#}").replace('\n', "\r"),
        edited(":60", ":60.0"),
        edited("green", "Gr\\u0065en"),
        edited(r#""green"]"#, r#""green"],"annotation":null"#),
    ] {
        assert_eq!(parse(&text).unwrap().value, expected, "{text}");
    }
}

#[test]
fn faults_are_reported_at_their_places() {
    let reports = [
        ("green", "gren"),
        (r#""green""#, "4"),
        (r#","green""#, ""),
        (r#""green""#, r#""green","red""#),
        (r#"["off","green"]"#, "[]"),
        (r#"["off","green"]"#, r#""green""#),
        (":50", ":61"),
        (":50", ":-5"),
        (":50", ":50.5"),
        (":50", r#":"50""#),
        (":50", ":1e10"),
        (r#","y":30"#, ""),
        (r#""y":30"#, r#""y":30,"y":31"#),
        (r#""id":2"#, r#""id":1"#),
        (r#"{"id":2,"x":50,"y":30}"#, "[2,50,30]"),
        ("annotation", "anotation"),
        (r#""go""#, r#""say \"go\"""#),
        (r#""duration":3"#, r#""duration":30"#),
        (r#""green"]"#, r#""green",]"#),
    ]
    .map(|(old, new)| {
        let source = Source::new("game.json", edited(old, new));
        format!("{old} to {new}\n{}", report::concise(&source, &check(&source.text)))
    });
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn a_comment_or_fence_above_it_is_one_fault() {
    assert_eq!(messages(&format!("// my games\n{SOUND}")), ["JSON has no comments"]);
    assert_eq!(check(&format!("```json\n{SOUND}```")).len(), 1);
}

#[test]
fn a_quick_fix_keeps_it_json() {
    for (old, new) in [("green", "gren"), (r#""white","off""#, r#""white""#), ("normal", "start")] {
        let mut text = edited(old, new);
        let fix = check(&text).iter().next().and_then(|fault| fault.fix.clone()).expect(new);
        text.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(text, SOUND);
    }
}

#[test]
fn json_holds_no_bare_control_code() {
    let note: String = ('\0'..='\u{a0}').filter(|it| !['"', '\r', '\n'].contains(it)).collect();
    let text =
        format!("board(9,9,(1,5,5))game(1,stopwatch,sequence,0,game_state(start,0,red)\"{note}\")");
    let program = parse(&text).unwrap().value;
    let json = program.to_text(Form::Json);
    assert!(json.lines().all(|line| !line.contains(char::is_control)));
    assert_eq!(parse(&json).unwrap().value, program);
}

#[test]
fn a_board_alone_needs_no_list_of_games() {
    let json = r#"{"board": {"width": 9, "height": 9, "sensors": [{"id": 1, "x": 5, "y": 5}]}}"#;
    assert_eq!(parse(json).unwrap().value, parse("board(9, 9, (1, 5, 5))").unwrap().value);
}
