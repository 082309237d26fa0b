//! `dslc boilerplate convert` and `ast`.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

#[test]
fn a_drawing_survives_both_json_forms() {
    let sandbox = Sandbox::new().with_example("counter.bp");
    for form in ["flat", "layered"] {
        let json = sandbox.run(&format!("boilerplate convert counter.bp --to {form}")).success();
        let back = sandbox.pipe("boilerplate convert - --to drawing", json);
        assert_eq!(back.stderr, "");
        assert_eq!(back.success(), sandbox.read("counter.bp"));
    }
}

#[test]
fn each_change_that_loses_nothing_gets_a_note() {
    let world = r#"{"base":{"-5,0":"nothing","-3,0":"nothing"},"shuttles":{"-3,0":64,"-5,0":128}}"#;
    assert_snapshot!(Sandbox::new().pipe("boilerplate convert - --to drawing", world));
}

#[test]
fn a_classic_world_keeps_its_rules_in_a_layered_file() {
    assert_snapshot!(Sandbox::new().pipe("boilerplate convert - --to layered", "+S"));
}

#[test]
fn a_loss_is_an_error_and_leaves_the_old_file() {
    let sandbox = Sandbox::new().with_example("shunter.json").with("old.bp", "S.");
    let report = sandbox.run("boilerplate convert shunter.json --to drawing -o old.bp").failure(1);
    assert!(report.contains("no character for the `buttonup` at 4,1"), "{report}");
    assert_eq!(sandbox.read("old.bp"), "S.");
}

#[test]
fn the_analysis_follows_the_rules_that_are_asked_for() {
    let engines = |rules| {
        let ast = Sandbox::new().pipe(&format!("boilerplate ast - --rules {rules}"), "++S.").json();
        ast["engines"].as_array().unwrap().len()
    };
    assert_eq!([engines("classic"), engines("steam")], [2, 1]);
}
