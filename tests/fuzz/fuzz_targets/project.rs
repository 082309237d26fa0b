//! GEMSTEP's project files.

#![no_main]

use dslc_diagnostics::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&dslc_gemstep::Gemstep, &Source::new("a.gemprj", text));
});
