//! Experiments and tests through `dslc gemstep run` and `render`.

use crate::sandbox::{Run, Sandbox};

const COUNTER: &str = "# BLUEPRINT Bee
# PROGRAM INIT
addProp n Number 0
addProp luck Number 0
prop luck setToRnd 0 1
# PROGRAM UPDATE
prop n add 1
";

fn bees(more: &str) -> Sandbox {
    Sandbox::new().with("bee.gemscript", format!("{COUNTER}{more}"))
}

#[test]
fn a_sweep_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = bees("dbgOut {{ agent.getProp('n').value }}");
    let args = "gemstep run bee.gemscript --ticks 4 --seeds 1..9 --spawn Bee=1,2 --set Bee.n=0..20:10 --csv --every 2";
    let on = |threads| {
        Run::of(sandbox.command().args(args.split(' ')).env("RAYON_NUM_THREADS", threads), b"")
    };
    let (one, many) = (on("1"), on("5"));
    assert_eq!(one.to_string(), many.to_string());
    assert_eq!(one.stdout.lines().count(), 1 + 9 * 2 * 3 * 3);
    assert!(one.stdout.starts_with("Bee.n,Bee,seed,tick,Bee.population,Bee.inert,Bee.n_mean,"));
    assert!(
        one.stderr.ends_with("bee.gemscript:8: seed 9, Bee.n=20, Bee=2, tick 4, Bee1: dbgOut 24\n"),
        "{one}"
    );
}

#[test]
fn a_line_of_json_says_which_run_it_is_and_who_is_inert() {
    let run = bees("prop isInert setTo true").run("gemstep run bee.gemscript --ticks 1 --seeds 4 --spawn Bee=0,1 --measure left=count(Bee) --json");
    let line: serde_json::Value =
        serde_json::from_str(run.success().lines().last().unwrap()).unwrap();
    let found = [
        &line["seed"],
        &line["setting"]["Bee"],
        &line["measures"]["left"],
        &line["agents"][0]["inert"],
    ];
    assert_eq!(found.map(ToString::to_string), ["4", "1", "0", "true"]);
}

#[test]
fn a_fault_stops_runs_that_would_never_end() {
    let sandbox =
        bees("ifProp n greaterThan 1e18 [[\n  dbgOut {{ agent.getPropValue('m' + 1) }}\n]]");
    let args =
        "gemstep run bee.gemscript --ticks 99999999999999 --spawn Bee=1 --set Bee.n=0,1e19,1,2";
    let run = Run::of(sandbox.command().args(args.split(' ')).env("RAYON_NUM_THREADS", "2"), b"");
    assert!(run.failure(1).contains("the run with seed 1, Bee.n=10000000000000000000 stopped"));
}

#[test]
fn a_failed_expectation_gives_its_values_and_a_command_that_fails_alike() {
    let sandbox = bees("");
    let args = "gemstep run bee.gemscript --ticks 2 --seeds 1..8 --spawn Bee=1,50 --measure n=count(Bee) --expect max(Bee,luck)>0.5";
    let run = sandbox.run(args);
    insta::assert_snapshot!(run);
    let command = run.stderr.rsplit_once("dslc ").unwrap().1.replace('\'', "");
    let value = run.stderr.lines().find(|line| line.contains("this is")).unwrap();
    assert!(sandbox.run(&command).stderr.contains(value));
    assert_eq!(sandbox.run(&format!("{args} --expect-share 0.25")).code, 0);
}

#[test]
fn a_wrong_target_gets_a_suggestion_before_anything_runs() {
    let stderr =
        bees("dbgOut 1").run("gemstep run bee.gemscript --spawn Bee=1 --set Bee.lcuk=1").failure(2);
    assert!(stderr.contains("did you mean `luck`?") && !stderr.contains("dbgOut"), "{stderr}");
}

#[test]
fn a_watch_prints_each_write_and_a_cut_log_says_so() {
    let run =
        bees("dbgOut 1").run("gemstep run bee.gemscript --spawn Bee=1 --ticks 1003 --watch Bee0.n");
    assert!(
        run.stderr
            .contains("bee.gemscript:7: tick 1003, Bee0: Bee0.n 1002 -> 1003 by `prop n add 1`\n")
    );
    assert!(run.stderr.ends_with(
        "cut 3 more lines from the log: a run prints its first 1,000 lines of `dbgOut`\n"
    ));
}

#[test]
fn the_summary_shows_what_the_project_logged_and_counts_idle_warnings() {
    let more = "useFeature Graphing\nprop n setMax 9\nevery 1 runAtStart [[\n  featCall Graphing showMessage 'Buzz'\n]]";
    insta::assert_snapshot!(bees(more).run("gemstep run bee.gemscript --spawn Bee=1 --ticks 40"));
}

#[test]
fn many_warnings_that_can_affect_a_run_get_a_line_each() {
    let more = "ifExpr {{ agent.getProp('n') }} [[\n]]\n".repeat(4);
    let run = bees(&more).run("gemstep run bee.gemscript --spawn Bee=1 --ticks 0");
    assert_eq!((run.code, run.stderr.lines().count()), (0, 4), "{run}");
}

#[test]
fn stdin_is_not_both_the_project_and_the_inputs() {
    assert!(Sandbox::new().pipe("gemstep run - --inputs -", COUNTER).failure(2).contains("stdin"));
}

#[test]
fn check_knows_an_inputs_file() {
    let sandbox = Sandbox::new().with("class.geminputs", "30 folow Fish1 Weed 3\n");
    assert!(sandbox.run("check .").failure(1).contains("did you mean `follow`?"));
}

#[test]
fn an_experiment_is_drawn_with_a_line_for_each_combination_and_its_text_stays_text() {
    let sandbox = bees("addProp mood String calm");
    for file in ["a.svg", "a.html"] {
        let options = "--ticks 9 --seeds 1..3 --spawn Bee=2 --set Bee.mood=<b>,sad --measure <i>luck=mean(Bee,luck)";
        sandbox.run(&format!("gemstep render bee.gemscript {options} -o {file}")).success();
        let chart = sandbox.read(file);
        assert_eq!(chart.matches("<g data-combination=").count(), 4);
        assert!(
            chart.contains("Bee.mood = &lt;b&gt;")
                && !chart.contains("<b>")
                && !chart.contains("<i>")
        );
    }
}
