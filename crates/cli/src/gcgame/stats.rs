//! `dslc gcgame stats`.

use std::io::{self, Write};
use std::path::PathBuf;

use dslc_gcgame::{Board, StateKind, Stats};

use crate::failure::Result;
use crate::json;
use crate::shell::{Out, Shell};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc gcgame stats reflex.gcg")]
pub struct Args {
    /// The program, or `-` for stdin
    file: PathBuf,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let (source, program) = super::load(shell, &args.file)?;
    let stats = Stats::of(&program).map_err(|fault| shell.reject(&source, fault))?;
    shell.write(|out| {
        if args.json {
            return json::write_indented(out, &stats);
        }
        write_games(out, &stats)?;
        writeln!(out, "\nStates in which each sensor is lit:")?;
        Ok(write_sensors(out, &stats, &program.board)?)
    })
}

fn write_games(out: &mut Out, stats: &Stats) -> io::Result<()> {
    let games = stats.games.iter();
    let id = width("game", games.clone().map(|game| game.id.into()));
    let count = width("states", games.clone().map(|game| game.states as u64));
    let longest = games.clone().map(|game| game.distance).fold(0.0, f64::max);
    let distance = format!("{longest:.6}").len().max("distance (cm)".len());

    write!(out, "{:>id$}  {:>count$}", "game", "states")?;
    StateKind::ALL.iter().try_for_each(|kind| write!(out, "  {kind:>count$}"))?;
    writeln!(out, "  {:>distance$}", "distance (cm)")?;
    for game in games {
        write!(out, "{:id$}  {:count$}", game.id, game.states)?;
        game.kinds.values().try_for_each(|states| write!(out, "  {states:count$}"))?;
        write!(out, "  {:distance$.6}", game.distance)?;
        game.note.iter().try_for_each(|note| write!(out, "  {note}"))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_sensors(out: &mut Out, stats: &Stats, board: &Board) -> io::Result<()> {
    let titles: Vec<_> = board.sensors.iter().map(|sensor| format!("#{}", sensor.id)).collect();
    let games = stats.games.iter();
    let id = width("game", games.clone().map(|game| game.id.into()));
    let uses = games.clone().flat_map(|game| &game.sensors).map(|sensor| sensor.uses.into());
    let cell =
        width(titles.iter().max_by_key(|title| title.len()).map_or("", String::as_str), uses);

    write!(out, "{:>id$}", "game")?;
    titles.iter().try_for_each(|title| write!(out, "  {title:>cell$}"))?;
    writeln!(out)?;
    for game in games {
        write!(out, "{:id$}", game.id)?;
        game.sensors.iter().try_for_each(|sensor| write!(out, "  {:cell$}", sensor.uses))?;
        writeln!(out)?;
    }
    Ok(())
}

/// The width of a column that holds `title` and `numbers`.
fn width(title: &str, numbers: impl Iterator<Item = u64>) -> usize {
    title.len().max(numbers.max().unwrap_or(0).to_string().len())
}
