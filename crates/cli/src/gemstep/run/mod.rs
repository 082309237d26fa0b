//! `dslc gemstep run`: runs a project or an experiment, and prints a summary, a trace or a table.

mod parallel;
mod repeat;
pub mod session;
pub mod setup;
pub mod sprites;

use std::num::NonZeroU64;

use dslc_gemstep::experiment::{Design, Output};

use self::setup::SetupArgs;
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dslc gemstep run pond.gemprj --ticks 900 --seed 7
  dslc gemstep run pond.gemprj --seeds 1..20 --set Fish.energy=20..80:20 --measure 'fish=count(Fish)'")]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// Print every agent after setup and after each tick, as a line of JSON
    #[arg(long, group = "format", group = "series", help_heading = "Output")]
    trace: bool,
    /// Print only the last line of the trace
    #[arg(long, group = "format", help_heading = "Output")]
    json: bool,
    /// Print a row for each tick: the measures, or each blueprint's population and means
    #[arg(long, group = "format", group = "series", help_heading = "Output")]
    csv: bool,
    /// Print the project's log lines, messages and points of graphs, as CSV
    #[arg(long, group = "format", help_heading = "Output")]
    log: bool,
    /// With --csv or --trace, print only every Nth tick
    #[arg(long, value_name = "N", requires = "series", help_heading = "Output")]
    every: Option<NonZeroU64>,
    /// With --csv or --trace, print only each run's last tick
    #[arg(long, requires = "series", help_heading = "Output")]
    last: bool,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let outputs = [
        (args.trace || args.json, Output::Trace),
        (args.csv, Output::Csv),
        (args.log, Output::Log),
    ];
    let output = outputs.into_iter().find_map(|(is_asked, output)| is_asked.then_some(output));
    let design = Design {
        output: output.unwrap_or_default(),
        every: args.every.map(NonZeroU64::get),
        last: args.last || args.json,
        ..args.setup.design()
    };
    let session = args.setup.load(&design, shell)?;
    let mut summary = session.experiment.summary();
    shell.write(|out| {
        session.run(&mut summary, out, |_| Ok(()))?;
        Ok(summary.write(out)?)
    })?;
    session.report(&summary)
}
