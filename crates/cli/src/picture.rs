//! What the `render` commands share: the kind of picture that `-o` asks for, and its title.

use std::ffi::OsStr;
use std::path::Path;

use clap::ValueEnum;

use crate::failure::{Failure, Result};
use crate::shell::{Shell, is_stdio};

/// The formats of a language that has no pixel pictures.
#[derive(Clone, ValueEnum)]
pub enum TextFormat {
    Svg,
    Html,
}

/// The format that the extension of the `-o` file names. Without `-o` it is the first, which must
/// be text.
pub fn format<Format: ValueEnum>(shell: &Shell) -> Result<Format> {
    let formats = Format::value_variants();
    let Some(output) = shell.output() else {
        return Ok(formats[0].clone());
    };
    let extension = output.extension().and_then(OsStr::to_str).unwrap_or_default();
    Format::from_str(extension, true).map_err(|_| {
        let names = formats.iter().filter_map(Format::to_possible_value);
        let endings: Vec<_> = names.map(|name| format!(".{}", name.get_name())).collect();
        Failure::usage(
            format!("cannot tell what kind of picture {} should be", output.display()),
            format!("end its name in one of {}", endings.join(", ")),
        )
    })
}

/// A file's name alone. Its folder would tell those who are sent the picture about the sender's disk.
pub fn title(path: &Path) -> String {
    match path.file_stem() {
        Some(stem) if !is_stdio(path) => stem.to_string_lossy().into_owned(),
        _ => "Untitled".to_owned(),
    }
}
