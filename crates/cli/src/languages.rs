//! Languages and codes on the command line, and which language a file is in.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_diagnostics::{Code, Language, decode};
use dslc_languages::{Toolchain, all};

use crate::failure::{Failure, Result};

/// Reads a language's name on the command line.
pub fn parser() -> impl TypedValueParser<Value = Toolchain> {
    PossibleValuesParser::new(all().map(Language::name))
        .try_map(|name| dslc_languages::named(&name).ok_or("no such language"))
}

/// Reads a code on the command line.
pub fn parse_code(word: &str) -> std::result::Result<&'static Code, String> {
    dslc_languages::code(word).map_err(|near| {
        if near.is_empty() {
            return "there is no such code; `dslc explain` lists them all".to_owned();
        }
        let names: Vec<_> = near.iter().map(|code| format!("`{}`", code.name)).collect();
        format!("did you mean {}?", names.join(" or "))
    })
}

/// The language of a file that the user named.
pub fn of_named(path: &Path) -> Result<&'static dyn Language> {
    let name = path.to_string_lossy();
    let start = of_found(path, None).is_none().then(|| start_of(path)).flatten();
    dslc_languages::of_file(&name, &start.unwrap_or_default()).ok_or_else(|| {
        let names: Vec<_> = all().map(Language::name).collect();
        let message = format!("cannot tell which language `{name}` is in");
        Failure::usage(message, format!("add `--language {}`", names.join("|")))
    })
}

/// The first characters of a regular file. To read those of a pipe would use them up.
fn start_of(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    let file = File::open(path.is_file().then_some(path)?).ok()?;
    file.take(256).read_to_end(&mut bytes).ok()?;
    Some(decode("", bytes).0.text)
}

/// The language of a file that was found in a folder, if it has one. A shared extension such as
/// `.json` counts only for a language that the user chose.
pub fn of_found(path: &Path, chosen: Option<Toolchain>) -> Option<&'static dyn Language> {
    let name = path.to_string_lossy();
    match chosen {
        Some(chosen) => Some(chosen.language).filter(|language| language.accepts(&name)),
        None => all().find(|language| language.owns(&name)),
    }
}
