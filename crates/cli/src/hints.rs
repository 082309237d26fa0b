//! Hints for slips on the command line that clap cannot see.
//!
//! `dslc gemstep FILE` takes any word as its file, so clap has nothing to suggest.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;

use dslc_diagnostics::{Language, closest};

use crate::failure::{Failure, Result};
use crate::languages;
use crate::shell::Shell;

/// Refuses a command line with a file but no language, a file of another language, or a language's
/// subcommand that is mistyped or out of place.
pub fn refuse_slips(command: &clap::Command, args: &[OsString]) -> Result {
    let [_, first, rest @ ..] = args else { return Ok(()) };
    let Some(language) = dslc_languages::all().find(|language| first == language.name()) else {
        return no_language(Path::new(first));
    };
    let words: Vec<_> = rest.iter().map(|arg| arg.to_string_lossy()).collect();
    // The file stands first or second; later words may be the values of options.
    for word in words.iter().take(2).take_while(|word| !word.starts_with('-')) {
        other_language(language, Path::new(word.as_ref()))?;
    }
    match words.first() {
        Some(word) if word.starts_with('-') => late_subcommand(command, language, &words),
        Some(word) if word.chars().all(char::is_alphabetic) && !Path::new(&**word).exists() => {
            unknown_subcommand(command, language, word)
        }
        _ => Ok(()),
    }
}

fn no_language(path: &Path) -> Result {
    let Ok(owner) = languages::of_named(path) else { return Ok(()) };
    let (name, file) = (owner.name(), path.display());
    let help = format!("try `dslc {name} {file}` or `dslc check {file}`");
    Err(Failure::usage("a command must come before the file", help))
}

fn other_language(asked: &dyn Language, path: &Path) -> Result {
    let Ok(owner) = languages::of_named(path) else { return Ok(()) };
    // An extension that other programs share, such as `.json`, proves nothing by itself.
    let reads_well = || {
        let loaded = path.is_file().then(|| Shell::default().load(path));
        matches!(loaded, Some(Ok((source, None))) if !owner.check(&source).has_errors())
    };
    if owner.name() == asked.name() || !(owner.owns(&path.to_string_lossy()) || reads_well()) {
        return Ok(());
    }
    let (name, file) = (owner.name(), path.display());
    let message = format!("{file} is a {name} file, not a {} one", asked.name());
    Err(Failure::usage(message, format!("try `dslc {name} {file}`")))
}

fn late_subcommand(command: &clap::Command, language: &dyn Language, words: &[Cow<str>]) -> Result {
    let own = subcommands(command, language);
    let is_late = |pair: &&[Cow<str>]| {
        own.contains(&&*pair[1])
            && !["-o", "--output"].contains(&&*pair[0])
            && !Path::new(&*pair[1]).exists()
    };
    let Some([_, word]) = words.windows(2).find(is_late) else { return Ok(()) };
    let help = format!("start with `dslc {} {word}`", language.name());
    Err(Failure::usage(format!("options must come after `{word}`"), help))
}

fn unknown_subcommand(command: &clap::Command, language: &dyn Language, word: &str) -> Result {
    let (name, own) = (language.name(), subcommands(command, language));
    if word == "help" || own.contains(&word) {
        return Ok(());
    }
    let help = match closest(word, own.iter().copied()) {
        Some(meant) => format!("did you mean `dslc {name} {meant}`?"),
        None if command.find_subcommand(word).is_some() => format!("did you mean `dslc {word}`?"),
        None => format!("the subcommands are {}", own.join(", ")),
    };
    Err(Failure::usage(
        format!("`{word}` is neither a file nor a subcommand of `dslc {name}`"),
        help,
    ))
}

fn subcommands<'a>(command: &'a clap::Command, language: &dyn Language) -> Vec<&'a str> {
    let own = command.find_subcommand(language.name()).into_iter();
    own.flat_map(clap::Command::get_subcommands).map(clap::Command::get_name).collect()
}
