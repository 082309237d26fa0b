//! `dslc boilerplate`: its arguments and subcommands.

mod ast;
mod compile;
mod convert;
mod load;
mod render;
mod run;
mod why;

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    after_help = "Example:\n  dslc boilerplate counter.bp --module esm -o counter.mjs"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    world: Option<load::WorldArgs>,
    #[command(flatten)]
    compile: compile::Args,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a world natively, check it, and show where it ends up
    Run(run::Args),
    /// Show why a cell has its pressure, or a shuttle its place
    Why(why::Args),
    /// Make a picture, an animation or a live page of a world
    Render(render::Args),
    /// Write a world in another file form
    Convert(convert::Args),
    /// Print a world's shuttles, regions and engines as JSON
    Ast(ast::Args),
}

pub fn run(args: Args, shell: &Shell) -> Result {
    match (args.command, args.world) {
        (Some(Command::Run(args)), _) => run::run(&args, shell),
        (Some(Command::Why(args)), _) => why::run(&args, shell),
        (Some(Command::Render(args)), _) => render::run(&args, shell),
        (Some(Command::Convert(args)), _) => convert::run(&args, shell),
        (Some(Command::Ast(args)), _) => ast::run(&args, shell),
        (None, Some(world)) => compile::run(&world, &args.compile, shell),
        (None, None) => unreachable!("clap asks for a file when there is no subcommand"),
    }
}
