//! Expectations, truth tables and waveforms.

use dslc_boilerplate::{
    Fate, Inputs, Pace, Pos, Program, Recording, RunOptions, Simulation, Testbench,
};

use crate::support::{BLINKER, world};

/// A valve that lets an engine push a piston along a track.
const PISTON: &str = "##+\nSsSS.\n##x\n##xS...";
const NAMES: &str = "name valve 0,1\nname piston 3,3\nname air 2,2\n";

fn testbench(drawing: &str, inputs: &str, steps: Option<u64>) -> Testbench {
    let program = Program::new(&world(drawing)).unwrap();
    let inputs = Inputs::parse(inputs, &program).unwrap().value;
    Testbench::new(&program, &inputs, RunOptions { steps, ..RunOptions::default() })
}

fn finished(drawing: &str, inputs: &str, steps: Option<u64>) -> Testbench {
    let mut testbench = testbench(drawing, inputs, steps);
    let mut reports = vec![0];
    testbench.run(|done| reports.push(done)).unwrap();
    assert!(testbench.is_done() && reports.is_sorted());
    testbench
}

fn recorded(mut testbench: Testbench, recording: Recording) -> String {
    let mut out = Vec::new();
    testbench.record(recording, &mut out, |_| {}).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_failure_has_its_line_and_both_values() {
    let inputs = format!(
        "{NAMES}0 expect air 1\n0 set valve 1\n0 expect air 1\n2 expect piston 3\n\
         table valve -> piston air\n0 -> 2 0\n1 -> 0 0\nx -> 3 x"
    );
    assert_eq!(
        format!("{:?}", finished(PISTON, &inputs, None).verify().unwrap_err()),
        "<inputs>:4:1: `air` should be 1, but is 0\n\
         <inputs>:7:1: `piston` should be 3, but is 2\n\
         <inputs>:10:1: `piston` should be 0, but is 3; `air` should be 0, but is 1"
    );
}

#[test]
fn a_stated_length_checks_its_last_step_and_counts_what_is_left() {
    let inputs =
        format!("{NAMES}5 set valve 1\n5 expect air 1\n6 expect air 9\ntable valve -> air\n0 -> 9");
    let mut testbench = finished(PISTON, &inputs, Some(5));
    let report = testbench.verify().unwrap();
    assert_eq!((report.checked, report.unchecked, report.unused_events), (1, 2, 1));
    assert_eq!(testbench.values(), [0, 0, 0]);
}

#[test]
fn an_expectation_does_not_restart_the_search_for_a_fate() {
    let inputs = format!("{NAMES}1 set valve 1\n2 expect piston 1\n1000000000000 expect piston 3");
    assert_eq!(finished(PISTON, &inputs, None).verify().unwrap().fate, Fate::Settled { since: 4 });
}

#[test]
fn a_row_waits_for_a_slow_world() {
    let track = format!("+S{}", ".".repeat(1000));
    let report = finished(&track, "table 0 -> 0\n0 -> 1000\n990 -> 1000", None).verify().unwrap();
    assert_eq!((report.checked, report.steps), (2, 1001 + 11));
}

#[test]
fn a_world_that_never_settles_says_so_with_its_period() {
    let report = finished(BLINKER, "table 0 -> 0\n0 -> 1\n1 -> 1", None).report();
    let fate = Simulation::new(&Program::new(&world(BLINKER)).unwrap()).advance(1000);
    let Fate::Repeats { period: Some(period), .. } = fate else { panic!() };
    let message = format!("the world never settles: it repeats with a period of {period} steps");
    assert!(report.failures.iter().map(|fault| &fault.message).eq([&message; 2]));
}

#[test]
fn a_cycle_in_a_row_is_dated_from_its_first_step() {
    let fate = Simulation::new(&Program::new(&world(BLINKER)).unwrap()).advance(1000);
    assert!(matches!(fate, Fate::Repeats { since: ..256, .. }));
    assert_eq!(finished(BLINKER, "table 0 -> 0\nx -> 1", None).report().fate, fate);
}

#[test]
fn why_shows_the_world_as_a_failing_expectation_finds_it() {
    let pressure = |events: &str| {
        let why = finished(PISTON, &format!("{NAMES}{events}"), Some(3)).why(Pos::new(2, 2));
        why.bodies[0].pressure
    };
    assert_eq!(pressure("3 set valve 1\n3 expect air 0\n3 set valve 0"), 1);
    assert_eq!(pressure("3 expect air 1\n3 set valve 1"), 0);
    assert_eq!(pressure("3 set valve 1\n3 expect air 1"), 0);
}

#[test]
fn a_run_in_single_steps_has_the_result_of_one_long_run() {
    let inputs =
        format!("{NAMES}3 set valve 1\n4 expect air 0\ntable piston -> piston\n0 -> 3\n1 -> 2");
    for steps in [None, Some(7), Some(40)] {
        let (mut whole, mut single) =
            (finished(PISTON, &inputs, steps), testbench(PISTON, &inputs, steps));
        while !single.is_done() {
            single.advance(1, |_| {}).unwrap();
        }
        assert_eq!(single.values(), whole.values());
        assert_eq!(single.report().failures, whole.report().failures);
        assert_eq!(single.report().steps, whole.report().steps);
    }
}

#[test]
fn a_waveform_shows_each_row_of_a_table_and_its_result() {
    let inputs = format!("{NAMES}table valve piston -> piston\n1 2 -> 3\n0 0 -> 0");
    assert_eq!(
        recorded(testbench(PISTON, &inputs, None), Recording::Csv),
        "step,valve,piston,air\n0,1,2,1\n1,1,3,1\n2,0,0,0\n3,0,0,0\n"
    );
}

#[test]
fn another_reader_finds_the_values_of_the_csv_in_the_vcd() {
    let drawing = PISTON.replace('+', "-");
    let inputs = format!("{NAMES}name both 0,1 3,3\n0 set piston 3\n2 set valve 1\n7 set valve 0");
    let [csv, dump] = [Recording::Csv, Recording::Vcd]
        .map(|recording| recorded(testbench(&drawing, &inputs, Some(10)), recording));

    let mut parser = vcd::Parser::new(dump.as_bytes());
    let header = parser.parse_header().unwrap();
    let variables =
        ["valve", "piston", "air", "both"].map(|it| header.find_var(&["world", it]).unwrap());
    assert_eq!(variables.map(|variable| variable.size), [1, 2, 32, 2]);
    let mut rows: Vec<[i32; 4]> = Vec::new();
    for command in parser {
        let (code, bits) = match command.unwrap() {
            vcd::Command::Timestamp(step) => {
                rows.resize(step as usize + 1, rows.last().copied().unwrap_or([99; 4]));
                continue;
            }
            vcd::Command::ChangeScalar(code, bit) => (code, bit.to_string()),
            vcd::Command::ChangeVector(code, bits) => (code, bits.to_string()),
            other => panic!("{other:?}"),
        };
        let column = variables.iter().position(|variable| variable.code == code).unwrap();
        rows.last_mut().unwrap()[column] = u32::from_str_radix(&bits, 2).unwrap().cast_signed();
    }
    let rows =
        rows.iter().enumerate().map(|(step, [a, b, c, d])| format!("{step},{a},{b},{c},{d}"));
    assert_eq!(rows.collect::<Vec<_>>(), csv.lines().skip(1).collect::<Vec<_>>());
    assert!(csv.contains(",-1,"));
}

#[test]
fn playing_inputs_on_a_bare_simulation_checks_expectations() {
    let program = Program::new(&world(PISTON)).unwrap();
    let inputs = Inputs::parse("3 expect 1 2", &program).unwrap().value;
    let error = Simulation::new(&program).play(&inputs, 9, Pace::Skip, |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "<inputs>:1:1: `1` should be 2, but is 0");
}

#[test]
fn a_loop_lasts_until_the_inputs_are_done_and_the_world_repeats() {
    let program = Program::new(&world(PISTON)).unwrap();
    let length =
        |text| Testbench::loop_length(&program, &Inputs::parse(text, &program).unwrap().value);
    assert_eq!(
        [length(""), length("10 set 0 1"), length("500 set 0 1")],
        [Some(0), Some(13), None].map(Ok)
    );
}
