//! `dslc boilerplate`: its arguments and subcommands.

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Args {}

pub fn run(_args: Args, _shell: &Shell) -> Result {
    Ok(())
}
