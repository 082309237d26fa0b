//! The inputs files of GEMSTEP, and the runs that they steer.

#![no_main]

use std::sync::LazyLock;

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::Inputs;
use dslc_gemstep::{Gemstep, Model, Setup, Simulation};

static POND: LazyLock<Model> = LazyLock::new(|| {
    let source = Source::new("pond.gemprj", include_str!("../../../docs/examples/pond.gemprj"));
    Model::compile(&source).unwrap().value
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("a.geminputs", text);
    dslc_fuzz::is_served(&Gemstep, &source);
    if let Ok(inputs) = Inputs::parse(&source) {
        let setup = Setup { inputs: inputs.value, ..Setup::default() };
        let _ = Simulation::new(&POND, &setup).and_then(|mut run| run.run(10));
    }
});
