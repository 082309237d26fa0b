//! The settings and expressions of a GEMSTEP experiment, one a line.

#![no_main]

use std::io::sink;
use std::sync::LazyLock;

use dslc_diagnostics::Source;
use dslc_gemstep::experiment::{Design, Experiment, Output};
use dslc_gemstep::render::ExperimentChart;
use dslc_gemstep::{Model, Setup};

static POND: LazyLock<Model> = LazyLock::new(|| {
    let source = Source::new("pond.gemprj", include_str!("../../../docs/examples/pond.gemprj"));
    Model::compile(&source).unwrap().value
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut design = Design { ticks: 2, output: Output::Picture, ..Design::default() };
    for line in text.lines() {
        let Some((option, rest)) = line.split_once(' ') else { continue };
        let list = match option {
            "set" => &mut design.set,
            "measure" => &mut design.measure,
            "watch" => &mut design.watch,
            _ => &mut design.expect,
        };
        list.push(rest.to_owned());
    }
    let experiment = match Experiment::new(&POND, &Setup::default(), &design) {
        Ok(checked) => checked.value,
        Err(faults) => {
            return faults
                .source()
                .into_iter()
                .for_each(|it| dslc_fuzz::faults_are_sound(it, &faults));
        }
    };
    let mut summary = experiment.summary();
    for index in 0..experiment.runs().min(3) {
        let mut run = experiment.start(index);
        while let Ok(true) = run.step(&mut sink()) {}
        let Ok(ending) = run.finish() else { return };
        summary.add(ending, &mut sink()).unwrap();
    }
    ExperimentChart::new(&summary, "").svg();
});
