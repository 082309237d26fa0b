//! The formatter changes blanks and nothing else.

use dslc_gcgame::{format, parse};
use proptest::prelude::*;

use crate::arbitrary::{config, program, tokens, written};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_token_is_kept_and_a_second_pass_changes_nothing((program, text) in written()) {
        let formatted = format(&text).unwrap();
        prop_assert_eq!(tokens(&formatted), tokens(&text));
        prop_assert_eq!(&format(&formatted).unwrap(), &formatted);
        prop_assert_eq!(parse(&formatted).unwrap().value, program);
    }

    #[test]
    fn the_layout_depends_on_the_tokens_alone((_, text) in written()) {
        prop_assert_eq!(format(&tokens(&text).concat()), format(&text));
    }

    #[test]
    fn a_printed_program_is_already_formatted(program in program()) {
        let text = program.to_string();
        prop_assert_eq!(format(&text).unwrap(), text);
    }
}

#[test]
fn a_file_keeps_its_form() {
    let text = "Board030,20,(1,1,1),(2,2,2),(3,3,3),(4,4,4),(5,5,5),(6,6,6))(game (1,stopwatch,sequence,0,\r\n\
                game_state(start,0,RED)\r\n\" a,b \" ,game_state(mine,1,red)),game(2,sequence,random,9,game_state(start,0,red)\"\"))";
    insta::assert_snapshot!(std::format!("{text}\n---\n{}", format(text).unwrap()));
}

#[test]
fn only_syntax_errors_stand_in_the_way() {
    assert_eq!(
        format("board(0,99999999999,(1,5,5),(1,5,5))").unwrap(),
        "board(0, 99999999999,\n  (1, 5, 5), (1, 5, 5))\n"
    );
    assert_eq!(
        format("board(9,9,(1,5 5))").unwrap_err().to_string(),
        "<text>:1:16: a comma is missing before `5`"
    );
}
