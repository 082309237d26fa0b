//! What an author reads about each fault, and what its quick fix does.

use dslc_diagnostics::{Source, report};
use dslc_gcgame::check;

const SOUND: &str = "\
board(60, 40, (1, 10, 10), (2, 50, 30))
game(1, stopwatch, sequence, 0,
  game_state(start, 0, white, off) \"go\",
  game_state(normal, 0, off, green))
game(2, sequence, random, 30,
  game_state(start, 5, red, blue))
";

fn edited(old: &str, new: &str) -> String {
    assert!(SOUND.contains(old), "{old}");
    SOUND.replacen(old, new, 1)
}

/// For each edit of the sound file, the line that it changes and then the faults.
fn reports(edits: &[(&str, &str)]) -> String {
    let report = |&(old, new): &(&str, &str)| {
        let source = Source::new("game.gcg", edited(old, new));
        let changed = SOUND[..SOUND.find(old).unwrap()].matches('\n').count();
        let line = source.text.lines().nth(changed).unwrap_or_default().trim();
        format!("{line}\n{}", report::concise(&source, &check(&source.text)))
    };
    edits.iter().map(report).collect::<Vec<_>>().join("\n")
}

#[test]
fn wrong_words_and_numbers() {
    insta::assert_snapshot!(reports(&[
        ("green", "gren"),
        ("green", "pink"),
        ("green", "4"),
        ("normal", "red"),
        ("stopwatch, sequence", "sequence, stopwatch"),
        ("game_state(normal", "gamestate(normal"),
        ("game_state(normal", "game state(normal"),
        ("game_state(normal", "step(normal"),
        ("game(2", "gane(2"),
        ("board(", "bord("),
        ("(2, 50", "(2, -50"),
        ("(2, 50", "(2, –50"),
        ("(2, 50", "(2, 50.5"),
        ("(2, 50", "(2, 50,5"),
        ("60, 40", "60,5, 40"),
        ("start, 5", "start, 1,5"),
        ("random, 30", "random, 30s"),
        ("random, 30", "random, 1:30"),
        ("random, 30", "random, long"),
        ("random, 30", "random, 4294967296"),
    ]));
}

#[test]
fn commas_and_brackets() {
    insta::assert_snapshot!(reports(&[
        ("off, green", "off green"),
        ("off, green", "off,, green"),
        ("off, green", "off, green,"),
        ("off, green", "off; green"),
        ("green))", "green),)"),
        ("green))", "green)"),
        ("green))", "green)))"),
        ("off) \"go\",", "off,"),
        ("off) \"go\",", "off)"),
        ("off) \"go\",", "off)),"),
        ("blue))", "blue"),
        ("blue))", "blue)),"),
        ("10, 10),", "10, 10,"),
        ("10, 10),", "10),"),
        ("(1, 10, 10),", "1, 10, 10),"),
        ("(1, 10, 10),", "[1, 10, 10],"),
        ("30))", "30)"),
        ("30))", "30)),"),
        ("30))", "30)) ("),
        ("game_state(normal", "game_state normal"),
    ]));
}

#[test]
fn missing_parts() {
    insta::assert_snapshot!(reports(&[
        (SOUND, ""),
        ("board(60, 40, (1, 10, 10), (2, 50, 30))", ""),
        ("board", "My games\nboard"),
        (", (1, 10, 10), (2, 50, 30)", ""),
        ("60, 40, ", ""),
        ("2, sequence, random", "2, random"),
        ("2, sequence", "sequence"),
        ("random, 30", "random"),
        ("30,\n  game_state(start, 5, red, blue)", "30"),
        ("start, 5, ", "start, "),
        ("5, red, blue", "5"),
        ("game(2", "board(9, 9, (1, 1, 1)) game(2"),
    ]));
}

#[test]
fn notes_and_stray_text() {
    insta::assert_snapshot!(reports(&[
        ("\"go\"", "\"go"),
        ("\"go\"", "“go”"),
        ("\"go\"", "\"go”"),
        ("\"go\"", "'go'"),
        ("\"go\"", "go"),
        ("\"go\"", "\"go\" \"now\""),
        ("off) \"go\"", "off, \"go\")"),
        ("\"go\",", "\"go\", // first"),
        ("\"go\",", "/* first */,"),
        ("game(2", "<<<<<<< HEAD\ngame(2"),
        ("off, green", "off,\u{a0}green"),
        ("off, green", "off, green\u{200b}"),
        ("off, green", "off, green@@@"),
    ]));
}

#[test]
fn rules_of_the_board_and_of_play() {
    insta::assert_snapshot!(reports(&[
        ("60, 40", "0, 40"),
        ("(2, 50, 30)", "(1, 50, 30)"),
        ("(2, 50, 30)", "(2, 61, 41)"),
        ("(2, 50, 30)", "(2, 10, 10)"),
        ("game(2", "game(01"),
        ("red, blue", "red, blue, off, off"),
        ("red, blue", "red"),
        ("start, 5", "clean, 5"),
        ("normal, 0", "start, 0"),
        ("normal, 0", "mine, 0"),
        ("off, green", "off, off"),
        ("random, 30", "random, 0"),
        ("5, red, blue)", "5, red, blue), game_state(mine, 31, red, off)"),
    ]));
}

#[test]
fn what_is_allowed_is_quiet() {
    for (old, new) in [
        ("(2, 50, 30)", "(0, 60, 40)"),
        ("(2, 50, 30)", "(4294967295, 0, 0)"),
        ("sequence, 0", "sequence, 45"),
        ("normal, 0", "mine, 1"),
        ("start, 5", "start, 31"),
        ("5, red, blue)", "5, red, blue), game_state(mine, 30, red, off)"),
        ("0, off, green", "1, off, off"),
        ("\"go\"", "\"\""),
        ("\"go\"", "\"“quoted” // \\\""),
    ] {
        assert_eq!(check(&edited(old, new)).len(), 0, "{new}");
    }
}

#[test]
fn one_run_reports_every_fault() {
    let text = "board(60, 40, (1, 10, 10), (1, 50, 99))\n\
                game(1, stopwtch, sequence, 0,\n  \
                game_state(start, 0, whte off),\n  \
                game_state(mine, 0, off, red, red)\n\
                game(1, sequence, random, 2.5,\n  \
                game_state(start, 0, red, blu))\n";
    let report = report::full(&Source::new("game.gcg", text), &check(text), false);
    insta::assert_snapshot!(format!("{text}\n{report}"));
}

#[test]
fn a_quick_fix_mends_its_fault() {
    for (old, new) in [
        ("green", "gren"),
        ("game_state(normal", "gamestate(normal"),
        ("random, 30", "random, 30s"),
        ("off, green", "off green"),
        ("off, green", "off, green,"),
        ("off, green", "off; green"),
        ("off, green", "off,\u{a0}green"),
        ("green))", "green)"),
        ("30))", "30)"),
        ("\"go\"", "\"go"),
        ("\"go\"", "“go”"),
        ("\"go\"", "'go'"),
        ("white, off", "white"),
        ("normal, 0", "start, 0"),
    ] {
        let mut text = edited(old, new);
        let fix = check(&text).iter().next().and_then(|fault| fault.fix.clone()).expect(new);
        text.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(text, SOUND);
    }
}
