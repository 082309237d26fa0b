//! `dslc boilerplate convert`: a world in another file form.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_boilerplate::Form;

use super::load::WorldArgs;
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc boilerplate convert counter.bp --to flat -o counter.json")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The form to write. Only `layered` holds every world
    #[arg(
        long,
        value_name = "FORM",
        ignore_case = true,
        value_parser = PossibleValuesParser::new(["flat", "layered", "drawing"]).try_map(|name| name.parse::<Form>()),
    )]
    to: Form,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let (source, world) = args.world.load(shell)?;
    let conversion = world.convert(args.to).map_err(|faults| shell.reject(&source, faults))?;
    conversion.notes().iter().for_each(|note| shell.note(note));
    shell.write(|out| Ok(conversion.write(out)?))
}
