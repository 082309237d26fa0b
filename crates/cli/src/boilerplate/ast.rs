//! `dslc boilerplate ast`: the analysis of a world, as JSON.

use dslc_boilerplate::ast::Ast;
use dslc_diagnostics::print_json;

use super::load::WorldArgs;
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc boilerplate ast counter.bp -o analysis.json")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let (source, world) = args.world.load(shell)?;
    let ast = Ast::of(&world).map_err(|fault| shell.reject(&source, fault))?;
    shell.write(|out| Ok(print_json::line(out, &ast)?))
}
