//! Hints for slips on the command line that clap cannot see.

use std::ffi::OsString;
use std::path::Path;

use dslc_diagnostics::closest;

use crate::failure::{Failure, Result};
use crate::languages;

/// Refuses a command line that names a language and then a mistyped subcommand or a file of another
/// language, or that names a file and no language.
///
/// `dslc gemstep FILE` takes any word as its file, so clap has nothing to suggest.
pub fn refuse_slips(command: impl FnOnce() -> clap::Command, args: &[OsString]) -> Result {
    let [_, first, rest @ ..] = args else { return Ok(()) };
    let words: Vec<_> = rest.iter().map(|arg| arg.to_string_lossy()).collect();
    let Some(language) = languages::all().find(|language| first == language.name()) else {
        return match languages::of_named(Path::new(first)) {
            Ok(owner) => Err(Failure::usage(
                "a command must come before the file",
                format!(
                    "try `dslc {} {file}` or `dslc check {file}`",
                    owner.name(),
                    file = first.display()
                ),
            )),
            Err(_) => Ok(()),
        };
    };

    // The file stands first or second; later words may be the values of options.
    for word in words.iter().take(2).take_while(|word| !word.starts_with('-')) {
        let owner = languages::of_found(Path::new(word.as_ref()));
        if let Some(owner) = owner.filter(|owner| owner.name() != language.name()) {
            let message =
                format!("{word} is a {} file, not a {} one", owner.name(), language.name());
            return Err(Failure::usage(message, format!("try `dslc {} {word}`", owner.name())));
        }
    }

    let Some(word) = words.first().filter(|word| word.chars().all(char::is_alphabetic)) else {
        return Ok(());
    };
    let command = command();
    let own = command
        .find_subcommand(language.name())
        .into_iter()
        .flat_map(clap::Command::get_subcommands);
    let own: Vec<_> = own.map(clap::Command::get_name).chain(["help"]).collect();
    if own.contains(&word.as_ref()) || Path::new(word.as_ref()).exists() {
        return Ok(());
    }
    let help = match closest(word, own.iter().copied()) {
        Some(meant) => format!("did you mean `dslc {} {meant}`?", language.name()),
        None if command.find_subcommand(word.as_ref()).is_some() => {
            format!("did you mean `dslc {word}`?")
        }
        None => format!("the subcommands are {}", own.join(", ")),
    };
    Err(Failure::usage(
        format!("`{word}` is neither a file nor a subcommand of `dslc {}`", language.name()),
        help,
    ))
}
