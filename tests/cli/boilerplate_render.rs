//! `dslc boilerplate render`. The page is run in `tests/pages`.

use crate::sandbox::Sandbox;

/// The frames of a GIF that `dslc` made at its default speed.
fn frames(sandbox: &Sandbox, name: &str) -> usize {
    let control = [0x21, 0xf9, 4, 5, 20, 0];
    let bytes = std::fs::read(sandbox.path(name)).unwrap();
    bytes.windows(control.len()).filter(|&window| window == control).count()
}

#[test]
fn a_picture_of_a_far_step_is_that_of_the_world_which_run_gives() {
    let sandbox = Sandbox::new().with_example("counter.bp");
    sandbox
        .run("boilerplate run counter.bp --steps 1000000000003 --json -o counter.json")
        .success();
    let picture = |args: &str| sandbox.run(&format!("boilerplate render {args}")).success();
    assert_eq!(picture("counter.bp --steps 1000000000003"), picture("counter.json"));
    assert_ne!(picture("counter.bp"), picture("counter.json"));
}

#[test]
fn an_animation_lasts_until_the_world_comes_round_or_for_the_steps_given() {
    let sandbox = Sandbox::new().with("piston.bp", "+S...");
    sandbox.run("boilerplate render piston.bp -o whole.gif").success();
    assert_eq!(frames(&sandbox, "whole.gif"), 4);
    sandbox.run("boilerplate render piston.bp --steps 9 -o long.gif").success();
    assert_eq!(frames(&sandbox, "long.gif"), 10);
}

#[test]
fn an_animation_waits_for_its_inputs() {
    let sandbox = Sandbox::new().with("idle.bp", "S.").with("inputs.txt", "5 set 0 1");
    sandbox.run("boilerplate render idle.bp --inputs inputs.txt -o idle.gif").success();
    assert_eq!(frames(&sandbox, "idle.gif"), 7);
}

#[test]
fn a_picture_that_is_too_large_leaves_the_old_file() {
    let sandbox = Sandbox::new().with("piston.bp", "+S...").with("old.gif", "old");
    for (option, hint) in
        [("--scale 9000", "--scale 2182"), ("--steps 99999999999", "fewer `--steps`")]
    {
        let report =
            sandbox.run(&format!("boilerplate render piston.bp {option} -o old.gif")).failure(1);
        assert!(
            report.contains("boilerplate::picture_too_large") && report.contains(hint),
            "{report}"
        );
    }
    assert_eq!(sandbox.read("old.gif"), "old");
}

#[test]
fn a_crop_may_start_left_of_the_origin() {
    let sandbox = Sandbox::new().with("piston.bp", "+S...");
    let svg = sandbox.run("boilerplate render piston.bp --crop -2,-1,4,3 --scale 10").success();
    assert!(svg.contains(r#"width="40" height="30""#));
    assert!(
        sandbox.run("boilerplate render piston.bp --crop 0,0,0,3").failure(2).contains("a size")
    );
}
