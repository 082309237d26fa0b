//! Experiments: settings, measures, statistics and expectations.

use dslc_diagnostics::{Diagnostics, Source};
use dslc_gemstep::experiment::{Design, Experiment, Output, Summary};
use dslc_gemstep::runtime::Setup;
use proptest::prelude::*;

use crate::properties::config;
use crate::{Project, lone, model};

/// A design from options that are parted by `; `, as in `set A.n=1; measure n=count(A)`.
fn design(ticks: u64, output: Output, options: &str) -> Design {
    let mut design = Design { ticks, output, ..Design::default() };
    for (option, text) in options.split("; ").filter_map(|it| it.split_once(' ')) {
        let text = text.to_owned();
        match option {
            "seeds" => design.seeds = Some([1, text.parse().unwrap()]),
            "every" => design.every = text.parse().ok(),
            "last" => design.last = true,
            "share" => design.expect_share = text.parse().unwrap(),
            "until" => design.until = Some(text),
            "spawn" => design.spawn.push(text),
            "set" => design.set.push(text),
            "measure" => design.measure.push(text),
            "watch" => design.watch.push(text),
            _ => design.expect.push(text),
        }
    }
    design
}

fn plan(source: &Source, design: &Design) -> Result<Experiment, Diagnostics> {
    Ok(Experiment::new(&model(source), &Setup { seed: 1, ..Setup::default() }, design)?.value)
}

#[track_caller]
fn conduct(project: &Project, design: &Design) -> (Summary, String) {
    let experiment = plan(&project.source(), design).unwrap();
    let (mut summary, mut out) = (experiment.summary(), Vec::new());
    for index in 0..experiment.runs() {
        let mut run = experiment.start(index);
        while run.step(&mut out).unwrap() {}
        summary.add(run.finish().unwrap(), &mut out).unwrap();
    }
    summary.write(&mut out).unwrap();
    (summary, String::from_utf8(out).unwrap())
}

#[track_caller]
fn csv(project: &Project, ticks: u64, options: &str) -> Vec<String> {
    conduct(project, &design(ticks, Output::Csv, options)).1.lines().map(str::to_owned).collect()
}

fn school() -> Project {
    let init = "addProp n Number 0 | addProp mood String calm | addProp wet Boolean true | addFeature Movement";
    let project = Project::new().blueprint("global", "addProp rate Number 2", "").blueprint(
        "A",
        init,
        "prop n add 1",
    );
    let scripts = [
        "prop n setTo 1",
        "prop n setTo 5 | prop mood setTo wild",
        "prop n setTo 99 | prop isInert setTo true",
    ];
    scripts.iter().fold(project, |it, script| it.instance("a", "A", script))
}

#[test]
fn every_combination_runs_with_every_seed_in_order() {
    let rows = csv(
        &lone("addProp n Number 0", ""),
        0,
        "spawn A=0,2; set A.n=0.1..0.3:0.1; seeds 2; measure all=count(A)",
    );
    assert_eq!(
        rows[..5],
        ["A.n,A,seed,tick,all", "0.1,0,1,0,1", "0.1,0,2,0,1", "0.1,2,1,0,3", "0.1,2,2,0,3"]
    );
    assert_eq!((rows.len(), &rows[12][..]), (13, "0.3,2,2,0,3"));
}

#[test]
fn a_setting_follows_the_scripts_of_each_agent_and_reaches_the_newborn() {
    let update = "every 9 runAtStart [[ | featCall Population createCharacter B | ]]";
    let project = lone("addFeature Population", update)
        .blueprint("B", "addProp n Number 0 | prop n setTo 1", "")
        .instance("b", "B", "prop n setTo 2");
    assert_eq!(csv(&project, 2, "set B.n=7; measure n=sum(B, n)")[1..], ["0,7", "1,7", "2,14"]);
}

#[test]
fn a_global_prop_that_varies_has_two_columns_with_different_names() {
    let project = Project::new().blueprint("global", "addProp rate Number 2", "prop rate add 1");
    assert_eq!(
        csv(&project, 1, "set global.rate=5,7; last x"),
        ["global.rate,seed,tick,global.rate_now", "5,1,1,6", "7,1,1,8"]
    );
}

#[test]
fn a_test_takes_its_argument_from_the_setting() {
    let project = lone("addProp n Number 0", "when A isCloseTo B 5 [[ | prop n add 1 | ]]")
        .blueprint("B", "", "")
        .at("b", "B", 8.0, 0.0);
    assert_eq!(
        csv(&project, 3, "set A isCloseTo B=5,10; measure n=sum(A, n); last x")[1..],
        ["5,1,3,0", "10,1,3,2"]
    );
}

#[test]
fn totals_cover_the_agents_that_are_not_inert() {
    let cases = [
        ("count(A)", "2"),
        (" {{ count(A) }}", "2"),
        ("count(A, mood == 'wild')", "1"),
        ("sum(A, n * global.rate) + tick", "17"),
        ("mean(A, agent.getProp('n').value)", "4"),
        ("max(A, n) - min(A, A.n)", "4"),
        ("count(A, n > mean(A, n))", "1"),
        ("mean(A, Movement.distance)", "0.5"),
        ("count(A, wet) > rate", "0"),
        ("rate > 1 ? '=fast, very' : 'slow'", "\"'=fast, very\""),
        ("mean(A, undefined)", ""),
        ("max(A, 1 / (n - n))", "NaN"),
    ];
    for (formula, value) in cases {
        assert_eq!(
            csv(&school(), 1, &format!("measure m={formula}"))[2],
            format!("1,{value}"),
            "{formula}"
        );
    }
    assert_eq!(
        csv(&school(), 0, ""),
        ["tick,A.population,A.inert,A.n_mean,global.rate", "0,2,1,3,2"]
    );
}

#[test]
fn measuring_and_watching_change_nothing() {
    let source = Source::new("pond.gemprj", include_str!("../../../../docs/examples/pond.gemprj"));
    let end = |options| {
        let mut run = plan(&source, &design(300, Output::Summary, options)).unwrap().start(0);
        while run.step(&mut std::io::sink()).unwrap() {}
        serde_json::to_string(run.simulation()).unwrap()
    };
    assert_eq!(
        end(""),
        end(
            "measure a=count(Fish, energy + '' + statusText != 'x'); until tick < 0; watch Fish.x; watch Weed.leaves"
        )
    );
}

#[test]
fn a_run_ends_after_the_first_tick_at_which_the_condition_holds() {
    assert_eq!(
        csv(&school(), 99, "measure n=max(A, n); until max(A, n) >= 12; every 3")[1..],
        ["0,5", "3,8", "6,11"]
    );
    assert_eq!(
        csv(&school(), 99, "measure n=max(A, n); until max(A, n) >= 12; last x")[1..],
        ["7,12"]
    );
}

#[test]
fn the_summary_has_the_statistics_of_the_last_and_peak_values() {
    let project = lone("addProp n Number 0 | prop n setToRnd 0 10", "prop n sub 1");
    let options = "seeds 5; spawn A=0,3; measure n=sum(A, n)";
    let lasts: Vec<f64> = csv(&project, 2, &format!("{options}; last x"))[1..6]
        .iter()
        .map(|row| row.rsplit(',').next().unwrap().parse().unwrap())
        .collect();
    let mean = lasts.iter().sum::<f64>() / 5.0;
    let deviation = (lasts.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 4.0).sqrt();

    let (summary, text) = conduct(&project, &design(2, Output::Summary, options));
    let measured = &summary.combinations()[0].measures[0];
    let found = [
        measured.last.mean(),
        measured.peak.mean(),
        measured.last.deviation(),
        measured.last.interval().map(|it| it[1]),
    ];
    for (found, wanted) in found.into_iter().zip([
        mean,
        mean + 2.0,
        deviation,
        mean + 2.776_445 * deviation / 5_f64.sqrt(),
    ]) {
        assert!((found.unwrap() - wanted).abs() < 1e-9, "{found:?} {wanted}");
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_curve_is_thinned_and_keeps_the_last_value_of_a_run_that_ended() {
    let project = lone("addProp end Number 0 | prop end setToRnd 100 2000 true", "");
    let (summary, _) = conduct(
        &project,
        &design(9999, Output::Picture, "seeds 6; measure t=tick; until tick >= max(A, end)"),
    );
    let measured = &summary.combinations()[0].measures[0];
    let ([shortest, longest], curve) = (measured.last.range().unwrap(), &measured.curve);
    assert!(curve.points.len() <= 320 && curve.points.iter().all(|it| it.count() == 6));
    assert_eq!(curve.points[1].mean(), Some(curve.stride as f64));
    let last_sample = longest - longest % curve.stride as f64;
    assert_eq!(curve.points.last().unwrap().range(), Some([shortest, last_sample]));
}

#[test]
fn a_mean_that_is_no_number_is_traced_to_its_first_write() {
    let update = "prop left sub 1 | prop scratch setTo {{ 0 / 0 }} | prop scratch setTo 0
                  prop share setTo {{ 1 / agent.getProp('left').value }} | prop total add {{ agent.getProp('share').value }}";
    let init = "addProp total Number 0 | addProp left Number 3 | addProp share Number 0 | addProp scratch Number 0";
    let project = lone(init, update).instance("b", "A", "prop left setTo 99");
    let (summary, text) = conduct(&project, &design(5, Output::Csv, "seeds 2"));
    assert!(text.contains("\n1,3,2,0,NaN,48,NaN,0\n"), "{text}");
    let warnings = summary.warnings();
    let [warning] = warnings.iter().collect::<Vec<_>>()[..] else { panic!("{warnings:?}") };
    assert_eq!(
        warning.message,
        "`a.share` became Infinity, and `A.total_mean` is no number (agent `a`, tick 3, seed 1)"
    );
    assert!(project.source().text[warning.span().unwrap().range()].starts_with("prop share"));
}

#[test]
fn an_expectation_is_judged_for_each_combination() {
    let project = lone("addProp n Number 0 | prop n setToRnd 0 1", "");
    let unmet = |options: &str| {
        let options = format!("seeds 20; spawn A=0,9; expect sum(A, n) > 0.5; {options}");
        let (summary, _) = conduct(&project, &design(0, Output::Csv, &options));
        summary
            .unmet()
            .iter()
            .map(|it| summary.experiment().design_of(it.run).spawn.concat())
            .collect::<Vec<_>>()
    };
    assert_eq!(unmet(""), ["A=0"]);
    assert!(unmet("share 0.2").is_empty());
}

#[test]
fn a_graph_is_a_column_and_a_log_is_a_table() {
    let init = "addProp n Number 4 | addFeature IU | addFeature Graphing | featProp Graphing graphProp setTo 'n'";
    let project = lone(init, "featCall IU logString '=1, 2'");
    assert_eq!(
        csv(&project, 1, ""),
        ["tick,A.population,A.inert,A.n_mean,a.graph", "0,1,0,4,", "1,1,0,4,4"]
    );
    assert_eq!(
        conduct(&project, &design(1, Output::Log, "")).1,
        "tick,agent,kind,value\n1,a,log,\"'=1, 2\"\n1,a,graph,4\n"
    );
}

#[test]
fn a_target_that_comes_to_nothing_in_every_run_is_noted() {
    let project = lone("addProp n Number 0", "prop n add 1");
    let notes = |options| conduct(&project, &design(2, Output::Csv, options)).0.notes();
    assert_eq!(
        notes("set A1.n=5,6; watch A1.n; watch a.x; watch a.n; watch A.n"),
        [
            "`--set A1.n` had no effect, since no such agent was made",
            "`--watch A1.n` had no effect, since no such agent was made",
            "`--watch a.x` had no effect, since nothing wrote to that prop",
        ]
    );
    assert!(notes("spawn A=0,2,0; set A1.n=5; watch A1.n").is_empty());
}

#[test]
fn a_total_that_asks_for_inert_agents_is_noted() {
    let (summary, text) =
        conduct(&school(), &design(0, Output::Csv, "measure dead=count(A, isInert)"));
    assert_eq!(text, "tick,dead\n0,0\n");
    assert!(summary.notes()[0].starts_with("totals leave out inert agents"));
}

#[test]
fn a_run_that_stops_prints_its_line_and_draws_its_source() {
    let source = lone("", "dbgOut {{ agent.getPropValue('n' + agent.x) }}").source();
    let mut run = plan(&source, &Design::default()).unwrap().start(0);
    let stop = std::iter::repeat_with(|| run.step(&mut std::io::sink()))
        .take(2)
        .find_map(Result::err)
        .unwrap();
    assert!(stop.to_string().starts_with("test.gemprj:1:"));
    assert!(miette::Diagnostic::source_code(&stop).is_some());
}

#[test]
fn a_wrong_design_is_refused_with_a_hint() {
    let options = [
        "set a.m=1",
        "set B.n=1",
        "set n=1",
        "set A.distance=1",
        "set A.n",
        "set A.n=1,x",
        "set A.wet=yes",
        "set A.n=1; set A.n=2",
        "set A isCloseTo A=1",
        "set A.n=0..1e9",
        "set A.n=0.01..0.05",
        "set A.n=1..999; spawn A=1..999",
        "spawn a=1",
        "spawn A=0.5",
        "watch A.mod",
        "measure count(A)",
        "measure tick=1",
        "measure m=count(a)",
        "measure m=mean(A)",
        "measure m=mean(A, mod)",
        "measure m=n",
        "measure m=count(A, n == white)",
        "measure m=A.n",
        "measure m=cont(A)",
        "until global.rat > 1",
        "expect count(A) >",
        "measure m=sum(A, agent.getProp('n').add(1))",
    ];
    let mut page = String::new();
    for option in options {
        let faults =
            plan(&school().source(), &design(1, Output::Summary, option)).err().expect(option);
        let help = faults.iter().find_map(|fault| fault.help.as_deref());
        page += &format!(
            "{option}\n    {faults}\n{}",
            help.map_or(String::new(), |it| format!("    {it}\n"))
        );
    }
    insta::assert_snapshot!(page);
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn a_range_has_its_ends_and_no_stray_digits(first in -99..99, step in 1..30, steps in 0..9) {
        let tenths = |index: i32| (f64::from(first + index * step) / 10.0).to_string();
        let options = format!("set global.rate={}..{}:{}; measure m=rate", tenths(0), tenths(steps), f64::from(step) / 10.0);
        let rows = csv(&school(), 0, &options);
        let values: Vec<_> = rows[1..].iter().map(|row| row.rsplit(',').next().unwrap()).collect();
        prop_assert_eq!(values, (0..=steps).map(tenths).collect::<Vec<_>>());
    }

    #[test]
    fn any_setting_is_refused_or_can_be_repeated(text in "(A\\.n|A\\.mood|a\\.wet) ?=([0-9]|\\.\\.|[:,'\" é=-]|true){0,7}") {
        let source = school().source();
        if let Ok(experiment) = plan(&source, &Design { set: vec![text], ..Design::default() }) {
            let alone = experiment.design_of(experiment.runs() - 1);
            let again = plan(&source, &alone).unwrap();
            prop_assert_eq!((again.runs(), again.design_of(0)), (1, alone));
        }
    }

    #[test]
    fn any_formula_is_refused_or_leaves_the_run_alone(
        parts in prop::collection::vec("count\\(A\\)|(sum|max|mean)\\(A, (n|mood|x|A|tick|n\\.length|agent\\.id)\\)|global(\\.rate)?|tick|'x'|\\[1\\]", 1..4),
        operator in "[-+/<&]|==|&&",
    ) {
        let (project, measure) = (school(), format!("measure m={}", parts.join(&operator)));
        if let Ok(experiment) = plan(&project.source(), &design(2, Output::Csv, &measure)) {
            let mut run = experiment.start(0);
            while run.step(&mut std::io::sink()).unwrap() {}
            prop_assert_eq!(serde_json::to_value(run.simulation()).unwrap(), serde_json::to_value(project.run(2)).unwrap());
        }
    }
}
