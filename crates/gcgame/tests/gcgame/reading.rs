//! Sound text gives the program that was written, and no text harms the reader.

use dslc_diagnostics::{Language, Source};
use dslc_gcgame::{Board, Color, GcGame, check, format, load, load_board, parse};
use dslc_grammars::gcgame::{Grammar, Rule};
use pest::Parser;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::{config, damaged, program, written};

/// The reader takes a text of up to this many bytes whole, and a longer one in windows of this size.
const WINDOW: usize = 64 << 10;

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_printed_program_reads_back(program in program()) {
        prop_assert_eq!(parse(&program.to_string()).unwrap().value, program);
    }

    #[test]
    fn form_blanks_and_letter_case_change_nothing((program, text) in written()) {
        prop_assert_eq!(&load_board(&Source::new("a.gcg", &text)).unwrap().value, &program.board);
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
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_reader_accepts_just_what_the_language_does(text in damaged()) {
        let is_grammatical = Grammar::parse(Rule::start, text.trim_start_matches('\u{feff}')).is_ok();
        prop_assert_eq!(format(&text).is_ok(), is_grammatical);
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

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_window_that_ends_in_broken_text_changes_no_fault(text in damaged(), at in any::<Index>()) {
        // A long comment pushes the end of the first window to any byte of the text.
        let messages = |padding| {
            let text = format!("#{}\n{text}", "#".repeat(padding));
            check(&text).iter().map(|fault| fault.message.clone()).collect::<Vec<_>>()
        };
        prop_assert_eq!(messages(WINDOW - at.index(text.len() + 1)), messages(0));
    }
}

#[test]
fn a_board_and_a_state_may_be_longer_than_a_window() {
    let board = Board::new(12000, 1, (0..12000).map(|x| (x, 0)));
    let colors = ", Violet".repeat(12000);
    let text =
        format!("{board} game(1, stopwatch, sequence, 0, game_state(start, 0{colors}) \"all\")");
    let read = parse(&text).unwrap();
    let state = &read.value.games[0].states[0];
    assert_eq!((&read.value.board, read.warnings.len()), (&board, 0));
    assert_eq!((state.lit().count(), state.annotation.as_ref().unwrap().as_str()), (12000, "all"));
}

#[test]
fn every_one_of_many_faults_on_one_line_is_counted() {
    let states = ",game_state(normal,0,gren)".repeat(3000);
    let text =
        format!("board(9,9,(1,5,5))game(1,stopwatch,sequence,0,game_state(start,0,red){states})");
    assert_eq!(check(&text).len(), 3000);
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
fn a_board_alone_is_a_program_with_no_games() {
    let read = parse("board(9, 9, (1, 5, 5))").unwrap();
    assert_eq!(read.value.board, Board::new(9, 9, [(5, 5)]));
    assert_eq!((read.value.games.len(), read.warnings.len()), (0, 0));
}

#[test]
fn an_error_tells_its_file_and_line_whatever_ends_the_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let text = [
            "board(9, 9, (1, 5, 5))",
            "game(1, stopwatch, sequence, 0,",
            "game_state(start, 0, red) \"go",
            ")",
        ];
        let error = load(&Source::new("a.gcg", text.join(end))).unwrap_err();
        assert_eq!(error.to_string(), "a.gcg:3:27: this note is not closed on its line");
    }
}
