//! `dslc boilerplate run`.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn a_trillion_steps_of_the_counter_are_skipped_exactly() {
    let sandbox = Sandbox::new().with_example("counter.bp");
    let run = |options: &str| sandbox.run(&format!("boilerplate run counter.bp {options}"));
    assert!(run("--steps 1000000000000").stderr.contains("with a period of 32 steps"));
    assert_eq!(
        run("--json --steps 1000000000013").success(),
        run("--json --steps 77 --no-skip").success()
    );
}

#[test]
fn the_drawing_can_be_read_back_as_a_world() {
    let first = Sandbox::new().pipe("boilerplate run - --steps 1", "+S..");
    assert_eq!(first.stderr, "After 1 step.\n");
    let second = Sandbox::new().pipe("boilerplate run - --steps 1", &first.stdout);
    assert_eq!(second.stdout, "######\n#+..S#\n######\n");
}

#[test]
fn stdin_cannot_be_both_the_world_and_its_inputs() {
    assert_eq!(Sandbox::new().pipe("boilerplate run - --inputs -", "+S.").code, 2);
}

#[test]
fn a_wrong_row_is_reported_and_why_shows_the_cause() {
    let sandbox = Sandbox::new().with_example("adder.bp").with(
        "wrong.bpinputs",
        "name abc 1,1 1,3 1,5\nname total 15,7 3,7\ntable abc -> total\n3 -> 2\n4 -> 0\n",
    );
    let run = sandbox.run("boilerplate run adder.bp --inputs wrong.bpinputs --csv");
    let why = sandbox.run("boilerplate why adder.bp 3,7 --steps 2 --inputs wrong.bpinputs");
    assert_snapshot!(format!("{run}{why}"));
}

#[test]
fn every_failing_row_is_reported_however_many_there_are() {
    let inputs = format!("table 0 -> 0\n{}", "0 -> 0\n".repeat(1500));
    let sandbox = Sandbox::new().with("rows.txt", inputs);
    let run = sandbox.pipe("boilerplate run - --inputs rows.txt", "+S.");
    assert_eq!((run.code, run.stderr.matches("should be 0, but is 1").count()), (1, 1500));
}

#[test]
fn a_waveform_needs_names() {
    let sandbox = Sandbox::new().with("events.txt", "3 set 0 0\n");
    let run = sandbox.pipe("boilerplate run - --inputs events.txt --vcd", "S.");
    assert!(run.code == 2 && run.stderr.contains("name carry 4,7"), "{run}");
}

#[test]
fn the_name_of_the_output_asks_for_a_waveform() {
    let sandbox = Sandbox::new().with_example("adder.bp").with_example("adder.bpinputs");
    let run = |options: &str| {
        sandbox
            .run(&format!("boilerplate run adder.bp --inputs adder.bpinputs {options}"))
            .success()
    };
    for (output, option) in [("a.VCD", "--vcd"), ("a.csv", "--csv")] {
        run(&format!("-o {output}"));
        assert_eq!(sandbox.read(output), run(option));
    }
    run("--csv -o a.vcd");
    assert_eq!(sandbox.read("a.vcd"), sandbox.read("a.csv"));
    assert!(sandbox.run("boilerplate run adder.bp").failure(2).contains("--steps <N>|--inputs"));
}

#[test]
fn why_takes_a_place_left_of_the_origin() {
    let world = r#"{"-2,-1":"nothing","-1,-1":"negative"}"#;
    let answer = Sandbox::new().pipe("boilerplate why - -2,-1 --json", world).success();
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(answer["bodies"][0]["pressure"], -1);
}

#[test]
fn buttons_shunt_a_train() {
    let sandbox = Sandbox::new().with_example("shunter.json").with_example("shunter.txt");
    let run = |steps| {
        sandbox.run(&format!("boilerplate run shunter.json --inputs shunter.txt --steps {steps}"))
    };
    assert_snapshot!(format!("{}{}", run(4), run(20)));
}

#[test]
fn a_trace_turns_layered_while_classic_shuttles_touch() {
    assert_snapshot!(Sandbox::new().pipe("boilerplate run - --steps 1 --trace", "+S.S").success());
}

#[test]
fn an_event_that_names_no_shuttle_is_reported_in_its_own_file() {
    let sandbox = Sandbox::new().with("events.txt", "3 set 4 0\n");
    assert_snapshot!(
        sandbox.pipe("boilerplate run - --steps 9 --inputs events.txt", "S.").failure(1)
    );
}

#[test]
fn cells_a_billion_apart_are_drawn_side_by_side() {
    let world = r#"{"0,0":"positive","1,0":"shuttle","2,0":"nothing","1000000000,0":"negative"}"#;
    assert_snapshot!(Sandbox::new().pipe("boilerplate run - --steps 5", world).success());
}

#[test]
fn the_drawing_is_coloured_only_on_request() {
    let has_color = |when| {
        let run =
            Sandbox::new().pipe(&format!("boilerplate run - --steps 1 --color {when}"), "+S.");
        run.success().contains('\x1b')
    };
    assert_eq!([has_color("always"), has_color("auto")], [true, false]);
}
