//! `dslc gemstep FILE`: checks a script or project, and prints its bundle.

use std::path::PathBuf;

use dslc_diagnostics::print_json;
use dslc_gemstep::{transpile, transpile_syntax};

use crate::failure::Result;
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
    let transpile = if args.syntax_only { transpile_syntax } else { transpile };
    let bundle = shell.accept(&source, transpile(&source))?;
    shell.write(|out| Ok(print_json::indented(out, &bundle)?))
}
