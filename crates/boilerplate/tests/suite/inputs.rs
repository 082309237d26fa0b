//! Reading inputs files.

use dslc_boilerplate::{
    Boilerplate, Inputs, Language, Program, Recording, RunOptions, Source, Testbench,
};
use dslc_diagnostics::{Diagnostics, Outcome};
use proptest::prelude::*;

use crate::random::{config, damaged};
use crate::support::{assert_spans_inside, source_and_report, world};

/// Two shuttles of three states each that nothing pushes, a button at 4,-7 and an engine at 9,9.
fn program() -> Program {
    let text = r#"{"0,0":"shuttle","1,0":"nothing","2,0":"nothing",
        "0,2":"shuttle","1,2":"nothing","2,2":"nothing","4,-7":"buttonup","9,9":"positive"}"#;
    Program::new(&world(text)).unwrap()
}

fn parse(text: &str) -> Outcome<Inputs> {
    Inputs::parse(text, &program())
}

const NAMES: &str = "name a 0,0\nname b 0,2\nname key 4,-7\n";

/// The CSV of a run whose expectations all hold.
fn waveform(text: &str) -> String {
    let mut testbench =
        Testbench::new(&program(), &parse(text).unwrap().value, RunOptions::default());
    let mut csv = Vec::new();
    testbench.record(Recording::Csv, &mut csv, |_| {}).unwrap();
    testbench.verify().unwrap();
    String::from_utf8(csv).unwrap()
}

#[test]
fn the_way_that_lines_are_typed_changes_nothing() {
    let typed = "\u{feff}# é\r\n\r\n  2\tPRESS 4, -7  \r1 Set B 0X2# go\r\nTABLE a->KEY\n 0b1->1// on\nx -> X\n";
    let clean = "1 set b 2\n2 press 4,-7\ntable a -> key\n1 -> 1\nx -> x\n";
    assert_eq!(waveform(&format!("{typed}{NAMES}")), waveform(&format!("{NAMES}{clean}")));
}

#[test]
fn several_cells_are_the_bits_of_a_number_the_most_significant_first() {
    let text = format!("{NAMES}name all 0,0 0,2 4,-7\n0 set all 6\n1 set all 1\n2 set b 2");
    assert_eq!(waveform(&text), "step,a,b,key,all\n0,1,1,0,6\n1,0,0,1,1\n2,0,2,1,3\n");
}

#[test]
fn every_faulty_line_is_reported() {
    let text = "8 set 2 0\n8 set 1 3\n9 press 4,7\n9 press 4,-6\n9 relase 4,-7\n\
                -1 set 0 0\n1,5 set 0 0\n3 set 0\n3 set 0 1 2\n4 press 4,–7";
    insta::assert_snapshot!(source_and_report(text, &parse(text).unwrap_err()));
}

#[test]
fn faults_of_names_and_tables_are_reported_without_knock_on_faults() {
    let text = "name pair 0,0 0,2\nname PAIR 4,-7\nname step 1,0\nname lost 5,5 9,9\nname twice 0,0 0,0\n\
                name 0,0\nnmae c 0,0\n1 set c 1\n1 set lost 1\n1 set pear 1\n1 set pair 4\n1 set pair 010\n\
                1 set 1,0 1\n1 set twice 1\n1 press pair\n1 expect 4,-7 2\n1 expect 0 3\n0 1 -> 1\n\
                table pair -> 1,0\n1 2 -> 0\n1 0 0\ny -> 0\n1 ->\ntable pair\n1 2 3 -> 4";
    insta::assert_snapshot!(format!("{:?}", parse(text).unwrap_err()));
}

#[test]
fn an_action_without_its_step_is_told_of_it() {
    let faults = parse("Set 0 1 // now").unwrap_err();
    let help = faults.iter().next().unwrap().help.as_deref();
    assert_eq!(help, Some("say before which step it happens, as in `0 Set …`"));
}

#[test]
fn a_line_that_repeats_another_keeps_its_own_step_and_place() {
    let text = "1 expect 0 1 # x\n  200 expect 0 1 # x\n99999999999999999999 expect 0 1 # x";
    assert_eq!(parse(text).unwrap_err().len(), 1);
    let inputs = parse(text.rsplit_once('\n').unwrap().0).unwrap().value;
    let mut testbench = Testbench::new(&program(), &inputs, RunOptions::default());
    testbench.run(|_| {}).unwrap();
    let report = testbench.report();
    let lines: Vec<_> =
        report.failures.iter().map(|it| &text[it.span().unwrap().range()]).collect();
    assert_eq!((lines, report.steps), (vec!["1 expect 0 1", "200 expect 0 1"], 200));
}

#[test]
fn an_editor_knows_names_without_a_world() {
    let source = Source::new(
        "a.bpinputs",
        "name sum 7,7 8,8\n5 expect SUM 4\n6 set su 0\n7 set 99 9\n8 set ",
    );
    let codes: Vec<_> = Boilerplate.check(&source).iter().map(|fault| fault.code.name).collect();
    assert_eq!(
        codes,
        ["bad_value", "no_such_name", "bad_event"].map(|it| format!("boilerplate::{it}"))
    );
    assert_eq!(Boilerplate.definition(&source, 27).unwrap().range(), 5..8);
    assert_eq!(Boilerplate.hover(&source, 27).unwrap().markdown, "`name sum 7,7 8,8`");
    assert_eq!(Boilerplate.complete(&source, source.text.len())[0].label, "sum");
    assert_eq!(Boilerplate.complete(&source, 21)[0].label, "set");
}

/// A step, one of the three names, its value, and which of three ways the line is written in.
type Line = (usize, usize, u8, usize);

fn lines() -> impl Strategy<Value = Vec<Line>> {
    let line = (0..6_usize, 0..3_usize, 0..3_u8, 0..3_usize);
    let line = line.prop_map(|(step, name, value, way)| (step, name, value % [3, 3, 2][name], way));
    proptest::collection::vec(line, 0..12)
}

fn printed(lines: &[Line]) -> String {
    let line = |&(step, name, value, way): &Line| match (name, way) {
        (2, 2) => format!("{step} {} key\n", ["release", "press"][usize::from(value)]),
        (_, 2) => format!("{step} set {name} {value:#x}\n"),
        (_, 1) => format!("{step} set {} {value:#b}\n", ["0,0", "0,2", "4,-7"][name]),
        _ => format!("{step} set {} {value}\n", ["a", "b", "key"][name]),
    };
    lines.iter().map(line).collect::<String>() + NAMES
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn events_happen_by_step_and_then_in_file_order(lines in lines()) {
        let (mut values, mut csv) = ([0; 3], "step,a,b,key\n".to_owned());
        for step in 0..=lines.iter().map(|line| line.0).max().unwrap_or(0) {
            lines.iter().filter(|line| line.0 == step).for_each(|line| values[line.1] = line.2);
            csv += &format!("{step},{},{},{}\n", values[0], values[1], values[2]);
        }
        prop_assert_eq!(waveform(&printed(&lines)), csv);
    }

    #[test]
    fn damaged_files_never_panic_and_keep_their_spans_inside(
        text in damaged(lines().prop_map(|lines| printed(&lines) + "3 expect a 1\ntable a key -> b 1,0\n1 x -> 0 -1 # é"))
    ) {
        assert_spans_inside(&text, &Diagnostics::of(parse(&text)));
        let source = Source::new("a.bpinputs", text.as_str());
        assert_spans_inside(&text, &Boilerplate.check(&source));
        let offset = text.floor_char_boundary(text.len() / 2);
        Boilerplate.complete(&source, offset);
        let highlights = Boilerplate.highlight(&source).into_iter().map(|highlight| highlight.span);
        for span in highlights.chain(Boilerplate.hover(&source, offset).map(|hover| hover.span)) {
            prop_assert!(text.get(span.range()).is_some());
        }
    }
}
