//! The formatters: what they write, they leave alone, and it means the same.

#![no_main]

use dslc_diagnostics::{Language, Source};
use dslc_gcgame::GcGame;
use dslc_gemstep::Gemstep;

/// The formatted source, if it can be formatted.
fn settled(language: &dyn Language, source: &Source) -> Option<Source> {
    let once = Source::new(&source.name, language.format(source)?.ok()?);
    assert_eq!(language.format(&once), Some(Ok(once.text.clone())));
    Some(once)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    settled(&Gemstep, &Source::new("a.gemprj", text));

    let script = Source::new("a.gemscript", text);
    if let Some(formatted) = settled(&Gemstep, &script) {
        let tokens = |source| {
            Some(serde_json::to_string(&dslc_gemstep::tokens(source).ok()?.value).unwrap())
        };
        assert_eq!(tokens(&formatted), tokens(&script));
    }

    if let Some(formatted) = settled(&GcGame, &Source::new("a.gcg", text)) {
        let program = |text| dslc_gcgame::parse(text).ok().map(|read| read.value);
        assert_eq!(program(&formatted.text), program(text));
    }
});
