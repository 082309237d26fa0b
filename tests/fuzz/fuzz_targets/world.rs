//! Boilerplate's JSON forms: flat, layered and image save.

#![no_main]

use dslc_diagnostics::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dslc_fuzz::is_served(&dslc_boilerplate::Boilerplate, &Source::new("a.json", text));
    dslc_fuzz::world_is_stable(text);
});
