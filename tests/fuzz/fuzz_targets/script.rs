//! GEMSTEP's ScriptText and expressions.

#![no_main]

use dslc_diagnostics::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("a.gemscript", text);
    let arena = dslc_gemstep::Arena::new();
    dslc_fuzz::faults_are_sound(&source, &dslc_gemstep::document::read(&source, &arena).1);
    if let Ok(tokens) = dslc_gemstep::tokens(&source) {
        serde_json::to_string(&tokens.value).unwrap();
    }
});
