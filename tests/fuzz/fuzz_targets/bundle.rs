//! GEMSTEP's bundles: the text is read as one, and as the script or project of one.

#![no_main]

use dslc_diagnostics::Source;
use dslc_gemstep::{Gemstep, transpile, transpile_syntax};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let wrapped = format!(
        r#"{{"conditions": [], "blueprints": [], "script": {{"programs": {{"INIT": [{text}]}}}}}}"#
    );
    dslc_fuzz::is_served(&Gemstep, &Source::new("a.json", wrapped));
    if let Ok(bundle) = transpile(&Source::new("a", text)) {
        let written = Source::new("a.json", serde_json::to_string(&bundle.value).unwrap());
        transpile_syntax(&written).unwrap();
    }
});
