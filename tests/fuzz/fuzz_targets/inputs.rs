//! The inputs files of Boilerplate.

#![no_main]

use std::sync::LazyLock;

use dslc_boilerplate::{Boilerplate, Inputs, Program, RunOptions, Testbench, World};
use dslc_diagnostics::Source;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let world = World::parse(include_str!("../../../docs/examples/shunter.json")).unwrap().value;
    Program::new(&world).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&Boilerplate, &Source::new("a.bpinputs", text));
    let run = Inputs::parse(text, &PROGRAM).and_then(|inputs| {
        let mut testbench = Testbench::new(&PROGRAM, &inputs.value, RunOptions::default());
        testbench.run(|_| {})?;
        testbench.verify()
    });
    let faults = run.err().unwrap_or_default();
    dslc_fuzz::faults_are_sound(&Source::new("a.txt", text), &faults);
});
