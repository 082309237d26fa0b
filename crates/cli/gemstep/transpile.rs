//! `dslc gemstep FILE`: checks a script or project, and prints its bundle.

use std::io::Write;
use std::path::Path;

use dslc_gemstep::{Bundle, check};

use crate::failure::Result;
use crate::shell::Shell;

pub fn run(file: &Path, shell: &Shell) -> Result {
    let source = shell.read(file)?;
    let (document, faults) = check::read(&source);
    let document = shell.accept(&source, faults.finish(document))?;
    shell.write(|out| {
        serde_json::to_writer_pretty(&mut *out, &Bundle::of(&document))?;
        Ok(writeln!(out)?)
    })
}
