//! `dslc gcgame`: its arguments and subcommands.

mod convert;
mod generate;
mod render;
mod stats;

use std::path::{Path, PathBuf};

use dslc_diagnostics::Source;
use dslc_gcgame::{Form, Program};

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Example:\n  dslc gcgame reflex.gcg -o reflex.json"
)]
pub struct Args {
    /// The program to print as JSON, or `-` for stdin. An -o file ending in .gcg gets GCGameDSL
    #[arg(required = true)]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Give each game's states, distance, route and use of each sensor
    Stats(stats::Args),
    /// Draw a storyboard of the states, or make a page on which to play the games
    Render(render::Args),
    /// Make a game of single lights that covers a chosen distance
    Generate(generate::Args),
    /// Turn GCGameDSL into JSON, or JSON into GCGameDSL
    Convert(convert::Args),
}

pub fn run(args: Args, shell: &Shell) -> Result {
    match args.command {
        Some(Command::Stats(args)) => stats::run(args, shell),
        Some(Command::Render(args)) => render::run(args, shell),
        Some(Command::Generate(args)) => generate::run(args, shell),
        Some(Command::Convert(args)) => convert::run(args, shell),
        None => {
            let (_, program) = load(shell, &args.file.unwrap_or_default())?;
            write(shell, &program, output_form(shell).unwrap_or(Form::Json))
        }
    }
}

/// Reads and checks a program, and reports its faults.
fn load(shell: &Shell, path: &Path) -> Result<(Source, Program)> {
    let source = shell.read(path)?;
    let program = shell.accept(&source, dslc_gcgame::load(&source))?;
    Ok((source, program))
}

/// The form that the name of the `-o` file asks for.
fn output_form(shell: &Shell) -> Option<Form> {
    Form::of_path(shell.output()?)
}

fn write(shell: &Shell, program: &Program, form: Form) -> Result {
    shell.write(|out| Ok(program.write(form, out)?))
}
