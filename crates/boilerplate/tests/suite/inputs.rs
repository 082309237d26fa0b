//! Inputs files.

use dslc_boilerplate::{Action, ButtonId, Inputs, ShuttleId};
use dslc_diagnostics::{Diagnostics, Outcome};
use proptest::prelude::*;

use crate::random::{config, damaged};
use crate::support::{assert_spans_inside, source_and_report, world};

/// Reads events for two shuttles of three states each, and a button at 4,-7.
fn parse(text: &str) -> Outcome<Inputs> {
    Inputs::parse(text, &world(r#"{"0,0":"shuttle","0,2":"shuttle","4,-7":"buttonup"}"#), |_| 3)
}

fn events(text: &str) -> Vec<(u64, Action)> {
    parse(text).unwrap().value.events().iter().map(|event| (event.step, event.action)).collect()
}

#[test]
fn the_way_that_lines_are_typed_changes_nothing() {
    assert_eq!(
        events("\u{feff}# é\r\n\r\n  12\tPRESS 4, -7  \r\n8 Set 1 2# go\r\n"),
        events("8 set 1 2\n12 press 4,-7")
    );
}

#[test]
fn every_faulty_line_is_reported() {
    let text = "8 set 2 0\n8 set 1 3\n9 press 4,7\n9 press 4,-6\n9 relase 4,-7\n\
                -1 set 0 0\n1,5 set 0 0\n3 set 0\n3 set 0 1 2\n4 press 4,–7";
    insta::assert_snapshot!(source_and_report(text, &parse(text).unwrap_err()));
}

fn script() -> impl Strategy<Value = Vec<(u64, Action)>> {
    let set = (0..2_usize, 0..3_u32)
        .prop_map(|(id, state)| Action::Set { shuttle: ShuttleId::new(id), state });
    let press = any::<bool>().prop_map(|down| Action::Button { button: ButtonId::new(0), down });
    proptest::collection::vec((prop_oneof![0..4_u64, any::<u64>()], prop_oneof![set, press]), 0..8)
}

fn printed(script: &[(u64, Action)]) -> String {
    let line = |&(step, action): &(u64, Action)| match action {
        Action::Set { shuttle, state } => format!("{step} set {shuttle} {state}\n"),
        Action::Button { down: true, .. } => format!("{step} press 4,-7\n"),
        Action::Button { down: false, .. } => format!("{step} release 4,-7\n"),
    };
    script.iter().map(line).collect()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn events_read_back_by_step_and_then_in_file_order(mut script in script()) {
        let read = events(&printed(&script));
        script.sort_by_key(|&(step, _)| step);
        prop_assert_eq!(read, script);
    }

    #[test]
    fn damaged_files_never_panic_and_keep_their_spans_inside(
        text in damaged(script().prop_map(|script| printed(&script)))
    ) {
        assert_spans_inside(&text, &Diagnostics::of(parse(&text)));
    }
}
