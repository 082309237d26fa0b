//! GEMSTEP's checker, and the first ticks of whatever it passes.

#![no_main]

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::runtime::{Model, Setup, Simulation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("a.gemscript", text);
    dslc_fuzz::is_served(&dslc_gemstep::Gemstep, &source);
    let fixed = dslc_gemstep::Gemstep.fix(&source);
    assert!(!fixed.remaining.has_errors() || dslc_gemstep::Gemstep.check(&source).has_errors());
    if let Ok(model) = Model::compile(&source) {
        let names = text.lines().filter_map(|line| line.strip_prefix("# BLUEPRINT "));
        let setup = Setup {
            spawn: names.take(3).map(|name| (name.into(), 2)).collect(),
            ..Setup::default()
        };
        // A run-time error is a fair answer; a panic is not.
        let _ = Simulation::new(&model.value, &setup).and_then(|mut run| run.run(3));
    }
});
