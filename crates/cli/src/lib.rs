//! The `dslc` command. Files, terminals and clocks live here; the languages live in their crates.

mod boilerplate;
mod check;
mod explain;
mod failure;
mod fix;
mod fmt;
mod gcgame;
mod gemstep;
mod hints;
mod input;
mod languages;
mod lsp;
mod output;
mod picture;
mod place;
mod progress;
mod shell;
mod walk;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use dslc_languages::Toolchain;
use failure::Result;
use shell::Shell;

/// Compile, check, run and draw Boilerplate worlds, GEMSTEP simulations and GCGameDSL games
#[derive(Parser)]
#[command(name = "dslc", version, max_term_width = 100)]
#[command(
    after_help = "Example:\n  dslc example boilerplate -o world.bp\n  dslc boilerplate run world.bp --steps 100"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shell: shell::Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Compile a Boilerplate world to JavaScript, or run, convert or draw it
    Boilerplate(boilerplate::Args),
    /// Transpile a GEMSTEP script or project, or run or replay it
    Gemstep(gemstep::Args),
    /// Read a GCGameDSL file as JSON, or measure, generate or draw games
    Gcgame(gcgame::Args),
    /// Report every fault in files and folders
    Check(check::Args),
    /// Rewrite GEMSTEP and GCGameDSL files in their standard layout
    Fmt(fmt::Args),
    /// Say what a diagnostic's code means, with a wrong and a right example
    Explain(explain::Args),
    /// Print a small starter file
    #[command(after_help = "Example:\n  dslc example gcgame -o first.gcg")]
    Example {
        /// The language to start in
        #[arg(value_parser = languages::parser(), ignore_case = true)]
        language: Toolchain,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  dslc completions bash -o dslc.bash")]
    Completions {
        /// The shell that will read the script
        #[arg(value_name = "SHELL")]
        target: clap_complete::Shell,
    },
    /// Run the language server on stdin and stdout, for an editor
    Lsp(lsp::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    let mut command = Cli::command();
    if let Err(slip) = hints::refuse_slips(&command, &args) {
        return Shell::default().exit(Err(slip));
    }
    let cli = (command.try_get_matches_from_mut(args))
        .and_then(|matches| Cli::from_arg_matches(&matches))
        .unwrap_or_else(|error| error.exit());
    let shell = Shell::new(cli.shell);
    shell.exit(run(cli.command, &shell))
}

fn run(command: Command, shell: &Shell) -> Result {
    match command {
        Command::Boilerplate(args) => boilerplate::run(args, shell),
        Command::Gemstep(args) => gemstep::run(args, shell),
        Command::Gcgame(args) => gcgame::run(args, shell),
        Command::Check(args) => check::run(args, shell),
        Command::Fmt(args) => fmt::run(args, shell),
        Command::Explain(args) => explain::run(args, shell),
        Command::Example { language } => shell.print(language.starter),
        Command::Completions { target } => {
            // The generator panics if its writer fails, as a closed pipe would.
            let mut script = Vec::new();
            clap_complete::generate(target, &mut Cli::command(), "dslc", &mut script);
            shell.print(script)
        }
        Command::Lsp(args) => lsp::run(&args),
    }
}
