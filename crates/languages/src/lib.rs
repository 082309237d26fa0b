//! The languages of dslc and their codes, for a front end that serves them all.
//!
//! ```
//! let gemstep = dslc_languages::named("GEMSTEP").unwrap();
//! assert!(gemstep.language.owns("pond.gemprj"));
//! assert_eq!(dslc_languages::code("too-many-colors").unwrap().name, "gcgame::too_many_colors");
//! ```

use dslc_diagnostics::{Code, Language, closest};

/// A language, and a small file to start from.
#[derive(Clone, Copy)]
pub struct Toolchain {
    /// Its checks and editor services.
    pub language: &'static dyn Language,
    /// The text that `dslc example` prints.
    pub starter: &'static str,
}

const TOOLCHAINS: &[Toolchain] = &[
    Toolchain {
        language: &dslc_boilerplate::Boilerplate,
        starter: include_str!("../starters/counter.bp"),
    },
    Toolchain {
        language: &dslc_gemstep::Gemstep,
        starter: include_str!("../starters/bees.gemscript"),
    },
    Toolchain { language: &dslc_gcgame::GcGame, starter: include_str!("../starters/reflex.gcg") },
];

/// Every language.
pub fn all() -> impl Iterator<Item = &'static dyn Language> {
    TOOLCHAINS.iter().map(|toolchain| toolchain.language)
}

/// The language with this name, in any letter case.
pub fn named(name: &str) -> Option<Toolchain> {
    TOOLCHAINS.iter().copied().find(|known| known.language.name().eq_ignore_ascii_case(name))
}

/// The language of a file that the user named, given the start of its text. If no language
/// recognises a file with a shared extension, it is the first that takes such files.
pub fn of_file(name: &str, start: &str) -> Option<&'static dyn Language> {
    let claimed = all().find(|language| language.claims(name, start));
    claimed.or_else(|| all().find(|language| language.accepts(name)))
}

/// Every code, with those about files as such first.
pub fn codes() -> Vec<&'static Code> {
    dslc_diagnostics::CODES.iter().copied().chain(all().flat_map(Language::codes)).collect()
}

/// The code that `word` names, in any letter case, and with no prefix if that leaves no doubt.
///
/// # Errors
///
/// Gives the codes that the word may have meant, which may be none.
pub fn code(word: &str) -> Result<&'static Code, Vec<&'static Code>> {
    let codes = codes();
    let last_part = |code: &Code| code.name.rsplit("::").next().unwrap_or_default();
    let spelled = |word: &str| -> Vec<_> {
        codes.iter().copied().filter(|code| code.name == word || last_part(code) == word).collect()
    };
    let word = word.to_lowercase().replace('-', "_");
    match spelled(&word)[..] {
        [only] => Ok(only),
        [] => {
            let spellings = codes.iter().flat_map(|code| [code.name, last_part(code)]);
            Err(closest(&word, spellings).map(spelled).unwrap_or_default())
        }
        ref several => Err(several.to_vec()),
    }
}
