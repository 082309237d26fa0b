//! The languages that the command knows, and which of them a file is in.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_diagnostics::{Code, Language};

use crate::failure::{Failure, Result};

/// A language, and the starter file that `dslc example` prints.
#[derive(Clone, Copy)]
pub struct Toolchain {
    pub language: &'static dyn Language,
    pub example: &'static str,
}

const TOOLCHAINS: &[Toolchain] = &[
    Toolchain {
        language: &dslc_boilerplate::Boilerplate,
        example: include_str!("../../docs/examples/counter.bp"),
    },
    Toolchain {
        language: &dslc_gemstep::Gemstep,
        example: include_str!("../../docs/examples/bees.gemscript"),
    },
    Toolchain {
        language: &dslc_gcgame::GcGame,
        example: include_str!("../../docs/examples/reflex.gcg"),
    },
];

pub fn all() -> impl Iterator<Item = &'static dyn Language> {
    TOOLCHAINS.iter().map(|toolchain| toolchain.language)
}

/// Every code, with those about files as such first.
pub fn codes() -> Vec<&'static Code> {
    dslc_diagnostics::CODES.iter().copied().chain(all().flat_map(Language::codes)).collect()
}

/// Reads a language's name on the command line.
pub fn parser() -> impl TypedValueParser<Value = Toolchain> {
    PossibleValuesParser::new(all().map(Language::name)).try_map(|name| {
        let named = |toolchain: &&Toolchain| toolchain.language.name().eq_ignore_ascii_case(&name);
        TOOLCHAINS.iter().find(named).copied().ok_or("no such language")
    })
}

/// Reads a code on the command line: in any letter case, and with no prefix if that leaves no doubt.
pub fn parse_code(word: &str) -> std::result::Result<&'static Code, String> {
    let word = word.to_lowercase().replace('-', "_");
    let codes = codes();
    let last_part = |code: &Code| code.name.rsplit("::").next().unwrap_or_default();
    let is_meant = |code: &&Code, word: &str| code.name == word || last_part(code) == word;
    let spelled = codes.iter().flat_map(|code| [code.name, last_part(code)]);
    let named: Vec<_> = codes.iter().copied().filter(|code| is_meant(code, &word)).collect();
    let near = match (named.as_slice(), dslc_diagnostics::closest(&word, spelled)) {
        ([only], _) => return Ok(only),
        ([], None) => return Err("there is no such code; `dslc explain` lists them all".to_owned()),
        ([], Some(near)) => codes.iter().copied().filter(|code| is_meant(code, near)).collect(),
        _ => named,
    };
    let names: Vec<_> = near.iter().map(|code| format!("`{}`", code.name)).collect();
    Err(format!("did you mean {}?", names.join(" or ")))
}

/// The language of a file that the user named.
pub fn of_named(path: &Path) -> Result<&'static dyn Language> {
    let name = path.to_string_lossy();
    all().find(|language| language.accepts(&name)).ok_or_else(|| {
        let names: Vec<_> = all().map(Language::name).collect();
        let message = format!("cannot tell which language `{name}` is in");
        Failure::usage(message, format!("add `--language {}`", names.join("|")))
    })
}

/// The language of a file that was found in a folder, if it has one.
pub fn of_found(path: &Path) -> Option<&'static dyn Language> {
    let name = path.to_string_lossy();
    all().find(|language| language.owns(&name))
}
