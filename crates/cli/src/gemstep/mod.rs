//! `dslc gemstep`: its arguments and subcommands.

mod render;
mod run;
mod tokens;
mod transpile;

use std::path::Path;

use dslc_diagnostics::{Diagnostics, Source};
use dslc_gemstep::runtime;

use self::run::sprites::Folder;
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = "Example:\n  dslc gemstep bees.gemscript -o bees.json")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    transpile: transpile::Args,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a project or script without a browser
    Run(run::Args),
    /// Make a replay of a run, with charts, or a picture of its last tick
    Render(render::Args),
    /// Print a file's tokens as JSON, as the GEM-STEP app's tokenizer gives them
    Tokens(tokens::Args),
}

pub fn run(args: Args, shell: &Shell) -> Result {
    match args.command {
        None => transpile::run(args.transpile, shell),
        Some(Command::Run(args)) => run::run(args, shell),
        Some(Command::Render(args)) => render::run(args, shell),
        Some(Command::Tokens(args)) => tokens::run(args, shell),
    }
}

/// The warnings for the costumes that a file's sprites folder lacks, if it has such a folder.
pub fn missing_costumes(
    source: &Source,
    path: &Path,
    sprites: Option<&Path>,
    shell: &Shell,
) -> Result<Diagnostics> {
    let folder = Folder::find(sprites, path, shell.reader())?;
    Ok(folder.map(|folder| runtime::missing_costumes(source, &folder)).unwrap_or_default())
}
