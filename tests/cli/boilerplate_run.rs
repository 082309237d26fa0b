//! `dslc boilerplate run`.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn a_trillion_steps_of_the_counter_are_skipped_exactly() {
    let sandbox = Sandbox::new().with_example("counter.bp");
    let run =
        |options: &str| sandbox.run(&format!("boilerplate run counter.bp {options}")).success();
    assert!(run("--steps 1000000000000").contains("with a period of 32 steps"));
    assert_eq!(run("--json --steps 1000000000013"), run("--json --steps 77 --no-skip"));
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
