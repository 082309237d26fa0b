//! Sound text gives the program that was written, and no text harms the reader.

use dslc_diagnostics::{Language, Source};
use dslc_gcgame::{
    Board, Color, GcGame, Program, Span, check, color_spans, format, parse, parse_board, to_json,
};
use dslc_grammars::gcgame::{Grammar, Rule};
use pest::Parser;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::{config, damaged, program, written};

/// The reader takes a text of up to this many bytes whole, and a longer one in windows of this size.
const WINDOW: usize = 32 << 10;

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_printed_program_reads_back(program in program()) {
        prop_assert_eq!(parse(&program.to_string()).unwrap().value, program);
    }

    #[test]
    fn a_program_survives_json(program in program()) {
        let json = serde_json::to_string(&program).unwrap();
        prop_assert_eq!(serde_json::from_str::<Program>(&json).unwrap(), program);
    }

    #[test]
    fn json_written_while_reading_is_that_of_the_program((program, text) in written()) {
        let json = to_json(&text).unwrap().value;
        let on_one_line: String = json.lines().map(str::trim_start).collect();
        prop_assert_eq!(on_one_line, serde_json::to_string(&program).unwrap());
    }

    #[test]
    fn form_blanks_and_letter_case_change_nothing((program, text) in written()) {
        prop_assert_eq!(&parse_board(&text).unwrap().value, &program.board);
        prop_assert_eq!(parse(&text).unwrap().value, program);
    }

    #[test]
    fn a_window_may_end_anywhere((program, text) in written(), at in any::<Index>()) {
        // A long note on the first state pushes the end of its window to any later byte.
        let mut program = program;
        let mut padded = program.games[0].clone();
        padded.id = 99;
        padded.states[0].annotation = Some("x".repeat(WINDOW - at.index(text.len())).try_into().unwrap());
        let first_game = text.to_ascii_lowercase().find("game").unwrap();
        let text = format!("{}{padded}{}", &text[..first_game], &text[first_game..]);
        program.games.insert(0, padded);
        prop_assert_eq!(parse(&text).unwrap().value, program);
    }

    #[test]
    fn each_color_has_its_span((program, text) in written()) {
        let read = |span: &Span| Color::from_name(&text[span.range()]).unwrap();
        let spans = color_spans(&text).concat();
        let states: Vec<_> = program.games.iter().flat_map(|game| &game.states).collect();
        prop_assert_eq!(spans.len(), states.len());
        for (spans, state) in spans.iter().zip(states) {
            prop_assert_eq!(&spans.iter().map(read).collect::<Vec<_>>(), &state.colors.raw);
        }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_reader_accepts_just_what_the_grammar_does(text in damaged()) {
        let has_games = !color_spans(&text).is_empty();
        let is_grammatical = Grammar::parse(Rule::start, text.trim_start_matches('\u{feff}')).is_ok();
        prop_assert_eq!(format(&text).is_ok() && has_games, is_grammatical);
        prop_assert!(is_grammatical || check(&text).has_errors());
    }

    #[test]
    fn spans_stay_inside_any_text(text in damaged(), at in any::<Index>()) {
        let offset = text.floor_char_boundary(at.index(text.len() + 1));
        let source = Source::new("game.gcg", text);
        let mut spans: Vec<_> = GcGame.highlight(&source).iter().map(|mark| mark.span).collect();
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
        for fault in &GcGame.check(&source) {
            spans.extend(fault.labels.iter().map(|label| label.span));
            spans.extend(fault.fix.as_ref().map(|fix| fix.span));
        }
        let outline = GcGame.outline(&source);
        for symbol in outline.iter().flat_map(|part| part.children.iter().chain([part])) {
            prop_assert_eq!(symbol.span.to(symbol.name_span), symbol.span);
            spans.push(symbol.span);
        }
        spans.extend(GcGame.hover(&source, offset).map(|hover| hover.span));
        spans.extend(GcGame.definition(&source, offset));
        prop_assert!(GcGame.complete(&source, offset).len() <= Color::ALL.len());
        prop_assert!(spans.iter().all(|span| source.text.get(span.range()).is_some()));
    }
}

#[test]
fn a_board_and_a_state_may_be_longer_than_a_window() {
    let board = Board::new(9000, 1, (0..9000).map(|x| (x, 0)));
    let colors = ", Violet".repeat(9000);
    let text =
        format!("{board} game(1, stopwatch, sequence, 0, game_state(start, 0{colors}) \"all\")");
    let read = parse(&text).unwrap();
    let state = &read.value.games[0].states[0];
    assert_eq!((&read.value.board, read.warnings.len()), (&board, 0));
    assert_eq!((state.lit().count(), state.annotation.as_ref().unwrap().as_str()), (9000, "all"));
}

#[test]
fn every_one_of_many_faults_on_one_line_is_counted() {
    let states = ",game_state(normal,0,gren)".repeat(3000);
    let text =
        format!("board(9,9,(1,5,5))game(1,stopwatch,sequence,0,game_state(start,0,red){states})");
    assert_eq!(check(&text).len(), 3000);
}

#[test]
fn json_holds_no_bare_control_code() {
    let note: String = ('\0'..='\u{a0}').filter(|it| !['"', '\r', '\n'].contains(it)).collect();
    let text =
        format!("board(9,9,(1,5,5))game(1,stopwatch,sequence,0,game_state(start,0,red)\"{note}\")");
    let json = to_json(&text).unwrap().value;
    assert!(json.lines().all(|line| !line.contains(char::is_control)));
    assert_eq!(serde_json::from_str::<Program>(&json).unwrap(), parse(&text).unwrap().value);
}

#[test]
fn a_repeated_game_id_is_found_in_any_order() {
    let games = [5, 9, 2, 7, 9, 2, 12, 5, 7]
        .map(|id| format!("game({id},stopwatch,sequence,0,game_state(start,0,red))"));
    let faults = check(&format!("board(9,9,(1,5,5)){}", games.concat()));
    let messages: Vec<_> = faults.iter().map(|fault| fault.message.clone()).collect();
    assert_eq!(messages, [9, 2, 5, 7].map(|id| format!("game {id} is declared twice")));
}

#[test]
fn deep_brackets_cost_no_stack() {
    assert!(check(&format!("board{}", "(".repeat(20_000))).has_errors());
}

#[test]
fn a_board_alone_is_a_board_but_no_program() {
    let text = "board(9, 9, (1, 5, 5))";
    assert_eq!(parse_board(text).unwrap().value, Board::new(9, 9, [(5, 5)]));
    assert_eq!(parse(text).unwrap_err().to_string(), "the board is not followed by any game");
}
