//! GCGameDSL's parser and checks.

#![no_main]

use dslc_diagnostics::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&dslc_gcgame::GcGame, &Source::new("a.gcg", text));
    if let Ok(program) = dslc_gcgame::parse(text).map(|read| read.value) {
        assert_eq!(dslc_gcgame::parse(&program.to_string()).unwrap().value, program);
    }
});
