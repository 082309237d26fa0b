//! `dslc gemstep FILE`: checks a script or project, and prints its bundle.

use std::path::PathBuf;

use dslc_gemstep::{Arena, Bundle, check, document};

use crate::failure::Result;
use crate::json;
use crate::shell::Shell;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The script or project to check and transpile to JSON, or - for stdin
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// Look up no names, so that a sketch or a file with retired words transpiles too
    #[arg(long)]
    syntax_only: bool,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let source = shell.read(&args.file.expect("clap asks for a file or a subcommand"))?;
    let read = if args.syntax_only { document::read } else { check::read };
    let arena = Arena::new();
    let (document, faults) = read(&source, &arena);
    let document = shell.accept(&source, faults.finish(document))?;
    shell.write(|out| json::write_indented(out, &Bundle::of(&document)))
}
