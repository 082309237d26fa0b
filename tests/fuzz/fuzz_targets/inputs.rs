//! The inputs files of Boilerplate and GEMSTEP.

#![no_main]

use std::sync::LazyLock;

use dslc_boilerplate::{Inputs, World};
use dslc_diagnostics::{Diagnostics, Source};

static WORLD: LazyLock<World> = LazyLock::new(|| {
    World::parse(include_str!("../../../docs/examples/shunter.json")).unwrap().value
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut faults = Diagnostics::of(Inputs::parse(text, &WORLD, |_| 3));
    faults.append(Diagnostics::of(dslc_gemstep::runtime::Inputs::parse(&dslc_diagnostics::Source::new("fuzz", text))));
    dslc_fuzz::faults_are_sound(&Source::new("a.txt", text), &faults);
});
