//! Boilerplate's drawings.

#![no_main]

use dslc_diagnostics::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&dslc_boilerplate::Boilerplate, &Source::new("a.bp", text));
    dslc_fuzz::world_is_stable(text);
});
