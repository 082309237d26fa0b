//! `dslc boilerplate why`: what acts on one cell, at any step.

use dslc_boilerplate::{Pos, RunOptions, Testbench};
use dslc_diagnostics::print_json;

use super::load::{InputsArgs, WorldArgs, progress};
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dslc boilerplate why adder.bp 3,7 --inputs adder.bpinputs --steps 2"
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The cell
    #[arg(value_name = "X,Y", allow_hyphen_values = true)]
    place: Pos,
    /// How many steps to take first [default: up to the last event or row of the inputs, or 0]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    #[command(flatten)]
    inputs: InputsArgs,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let program = args.world.compile(shell)?;
    let (source, inputs) = args.inputs.load(&program, shell)?;
    let options = RunOptions { steps: args.steps, ..RunOptions::default() };
    let mut testbench = Testbench::new(&program, &inputs, options);
    testbench.run(progress(&testbench, shell)).map_err(|faults| shell.reject(&source, faults))?;
    testbench.report().notes_and_failures().iter().for_each(|note| shell.note(note));

    let why = testbench.why(args.place);
    if args.json {
        shell.write(|out| Ok(print_json::line(out, &why)?))
    } else {
        shell.print(why.to_string())
    }
}
