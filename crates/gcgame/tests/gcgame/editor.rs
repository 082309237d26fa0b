//! Answers for an editor. A `|` in a text marks the cursor.

use dslc_diagnostics::{Language, Source};
use dslc_gcgame::GcGame;

const BOARD: &str = "board(60, 40, (7, 10, 10), (3, 50, 40))\n";
const GAME: &str = "game(1, stopwatch, sequence, 0,\n";

fn at_cursor(text: &str) -> (Source, usize) {
    let text = text.replace("BOARD", BOARD).replace("GAME", GAME);
    (Source::new("game.gcg", text.replace('|', "")), text.find('|').unwrap())
}

fn completions(text: &str) -> String {
    let (source, offset) = at_cursor(text);
    GcGame
        .complete(&source, offset)
        .iter()
        .map(|word| word.label.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

fn hover(text: &str) -> String {
    let (source, offset) = at_cursor(text);
    GcGame.hover(&source, offset).map(|hover| hover.markdown).unwrap_or_default()
}

#[test]
fn completion_offers_the_words_of_the_place() {
    let colors = "off red blue violet green yellow orange white";
    for (text, words) in [
        ("|", "board"),
        ("bo|", "board"),
        ("board(|", ""),
        ("board(60, 40, (1, 2, |", ""),
        ("BOARD |", "game"),
        ("board 9, 9, (1, 1, 1) ga|", "game"),
        ("BOARD game(|", ""),
        ("BOARD game(1, |", "sequence stopwatch"),
        ("BOARD game(1, stopwatch, r|andom", "random sequence"),
        ("BOARD game(1, stopwatch |", ""),
        ("BOARD GAME |", "game_state"),
        ("BOARD GAME game_state(|", "start normal clean mine"),
        ("BOARD GAME game_state(start, |", ""),
        ("BOARD GAME game_state(start, 0, |", colors),
        ("BOARD GAME game_state(strat, 0, gren, b|))", colors),
        ("BOARD GAME game_state(start, 0, red) \"a, |", ""),
        ("BOARD GAME game_state(start, 0, red), game_|", "game_state"),
        ("BOARD GAME game_state(start, 0, red))\n|", "game"),
    ] {
        assert_eq!(completions(text), words, "{text}");
    }
}

#[test]
fn a_completed_color_names_its_sensor() {
    let (source, offset) = at_cursor("BOARD GAME game_state(start, 0, off, |");
    assert_eq!(GcGame.complete(&source, offset)[0].detail, "sensor 3, at x 50, y 40");
}

#[test]
fn hover_tells_whose_color_it_is() {
    assert_eq!(
        hover("BOARD GAME game_state(start, 0, off, r|ed))"),
        "**red**: sensor 3, at x 50, y 40"
    );
    assert_eq!(hover("BOARD GAME game_state(start, 0, |of"), "sensor 7, at x 10, y 10");
    assert_eq!(
        hover("BOARD GAME game_state(start, 0, off, off, red|))"),
        "**red**: no sensor: the board has only 2"
    );
    assert_eq!(hover("BOARD GAME game_state(start, 0, off, | red))"), "");
}

#[test]
fn hover_tells_how_long_a_game_is_even_if_it_is_unfinished() {
    let states = "game_state(start, 0, red, off), game_state(normal, 0, off, red";
    assert_eq!(
        hover(&format!("BOARD ga|me(4, sequence, random, 30, {states}")),
        "**game 4**: 2 states, 30 seconds\n\nDistance: 50.00 cm (for the written order; play is in random order)\n\nRoute: 50.00 cm"
    );
    assert_eq!(
        hover(&format!("BOARD GAME |{states}))")),
        "**state 1 of 2** in game 1: lights sensor 7"
    );
}

#[test]
fn a_color_leads_to_its_sensor() {
    let (source, offset) = at_cursor("BOARD GAME game_state(start, 0, off, r|ed))");
    assert_eq!(&source.text[GcGame.definition(&source, offset).unwrap().range()], "(3, 50, 40)");
}

#[test]
fn the_outline_and_highlights_cover_half_typed_text() {
    let (source, _) =
        at_cursor("BOARDGAME  game_state(start, 0, off, red) \"🎈 go\",\n  game_state(cle|");
    let mut shown = format!("{}\n\n", source.text);
    for part in GcGame.outline(&source) {
        let children: Vec<_> = part.children.iter().map(|child| child.name.as_str()).collect();
        shown += &format!("{}: {}\n", part.name, children.join("; "));
    }
    for mark in GcGame.highlight(&source) {
        shown += &format!("\n{:?} {}", mark.role, &source.text[mark.span.range()]);
    }
    insta::assert_snapshot!(shown);
}
