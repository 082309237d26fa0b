//! `dslc gemstep run`: runs a project, and prints a summary, a trace or a table.

mod output;
mod seeds;
pub mod setup;
pub mod sprites;
mod tables;

use std::io::Write;
use std::ops::RangeInclusive;

use dslc_diagnostics::printable;

use self::output::Format;
use self::setup::{Loaded, SetupArgs};
use crate::failure::Result;
use crate::shell::{Out, Shell};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc gemstep run pond.gemprj --ticks 900 --seed 7")]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// Repeat the run with each seed from FIRST to LAST, on all cores
    #[arg(long, value_name = "FIRST..LAST", value_parser = seeds::parse, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Print every agent after setup and after each tick, as a line of JSON
    #[arg(long, group = "format")]
    trace: bool,
    /// Print only the last line of the trace
    #[arg(long, group = "format")]
    json: bool,
    /// Print a row for each tick: each blueprint's population, and the mean of each number prop
    #[arg(long, group = "format")]
    csv: bool,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let formats = [(args.trace, Format::Trace), (args.json, Format::Json), (args.csv, Format::Csv)];
    let format = formats
        .into_iter()
        .find_map(|(is_asked, format)| is_asked.then_some(format))
        .unwrap_or(Format::Summary);
    let loaded = args.setup.load(shell)?;
    shell.write(|out| match (args.seeds, format) {
        (Some(seeds), _) => seeds::run(&loaded, seeds, format, shell, out),
        (None, Format::Summary) => summarize(&loaded, shell, out),
        (None, _) => {
            loaded.run(shell, |it| format.write_tick(out, it, loaded.ticks, None, true)).map(drop)
        }
    })
}

/// Writes the totals at the start and at the end, side by side.
fn summarize(loaded: &Loaded, shell: &Shell, out: &mut Out) -> Result {
    let (mut start, mut had_agents) = (Vec::new(), false);
    let simulation = loaded.run(shell, |simulation| {
        if simulation.tick() == 0 {
            (start, had_agents) =
                (tables::summary_rows(simulation), simulation.agents().next().is_some());
        }
        Ok(())
    })?;
    if let Some(blueprint) = loaded
        .model
        .blueprints()
        .nth(1)
        .filter(|_| !had_agents && simulation.agents().next().is_none())
    {
        shell.note(&format!("this run has no agents; add some with `--spawn {blueprint}=20`"));
    }
    let title = loaded
        .model
        .label()
        .filter(|label| !label.is_empty())
        .map(|label| format!("{}: ", printable(label)));
    let extent = tables::extent(&simulation, loaded.model.rounds());
    writeln!(out, "{}{extent}, seed {}\n", title.unwrap_or_default(), loaded.seed)?;
    let rows = start
        .into_iter()
        .zip(tables::summary_rows(&simulation))
        .map(|([name, start], [_, end])| vec![name, start, end]);
    let heading = ["", "start", "end"].map(str::to_owned).to_vec();
    Ok(tables::write_table(out, &[heading].into_iter().chain(rows).collect::<Vec<_>>())?)
}
