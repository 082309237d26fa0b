//! `dslc gemstep tokens`: a file's tokens as JSON.

use std::path::PathBuf;

use dslc_diagnostics::print_json;

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc gemstep tokens bees.gemscript")]
pub struct Args {
    /// A script or project, or - for stdin
    file: PathBuf,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let source = shell.read(&args.file)?;
    let tokens = shell.accept(&source, dslc_gemstep::tokens(&source))?;
    shell.write(|out| Ok(print_json::line(out, &tokens)?))
}
