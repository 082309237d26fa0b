//! The `dslc` command. Files, terminals and clocks live here; the languages live in their crates.

mod atomic;
mod boilerplate;
mod failure;
mod gcgame;
mod gemstep;
mod shell;

use std::process::ExitCode;

use clap::Parser;

use shell::Shell;

/// Compile, check, run and draw Boilerplate worlds, GEMSTEP simulations and GCGameDSL games
#[derive(Parser)]
#[command(name = "dslc", version, max_term_width = 100)]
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
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let shell = Shell::new(cli.shell);
    let result = match cli.command {
        Command::Boilerplate(args) => boilerplate::run(args, &shell),
        Command::Gemstep(args) => gemstep::run(args, &shell),
        Command::Gcgame(args) => gcgame::run(args, &shell),
    };
    shell.exit(result)
}
