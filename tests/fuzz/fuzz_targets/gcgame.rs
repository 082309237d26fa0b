//! GCGameDSL's parsers, of text and of JSON, and its checks.

#![no_main]

use dslc_diagnostics::Source;
use dslc_gcgame::Form;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&dslc_gcgame::GcGame, &Source::new("a.gcg", text));
    if let Ok(program) = dslc_gcgame::parse(text).map(|read| read.value) {
        for form in Form::ALL {
            assert_eq!(dslc_gcgame::parse(&program.to_text(form)).unwrap().value, program);
        }
    }
});
