//! `dslc gcgame`: its arguments and subcommands.

mod generate;
mod render;
mod stats;

use std::path::{Path, PathBuf};

use dslc_diagnostics::Source;
use dslc_gcgame::Program;

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Example:\n  dslc gcgame reflex.gcg -o reflex.json"
)]
pub struct Args {
    /// The program to print as JSON, or `-` for stdin
    #[arg(required = true)]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Give each game's states, distance and use of each sensor
    Stats(stats::Args),
    /// Draw a storyboard of the states, or make a page on which to play the games
    Render(render::Args),
    /// Make a game of single lights that covers a chosen distance
    Generate(generate::Args),
}

pub fn run(args: Args, shell: &Shell) -> Result {
    match args.command {
        Some(Command::Stats(args)) => stats::run(args, shell),
        Some(Command::Render(args)) => render::run(args, shell),
        Some(Command::Generate(args)) => generate::run(args, shell),
        None => {
            let source = shell.read(&args.file.unwrap_or_default())?;
            shell.print(shell.accept(&source, dslc_gcgame::to_json(&source.text))?)
        }
    }
}

/// Reads and checks a program, and reports its faults.
fn load(shell: &Shell, path: &Path) -> Result<(Source, Program)> {
    let source = shell.read(path)?;
    let program = shell.accept(&source, dslc_gcgame::parse(&source.text))?;
    Ok((source, program))
}
