//! `--seeds`: repeats a run on all cores.
//!
//! Invariant: results are written in order of seed, so the bytes do not depend on the threads.

use std::io::Write;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::output::Format;
use super::setup::{Loaded, Stop};
use super::tables::{rounded, totals, write_table};
use crate::failure::Result;
use crate::shell::{Out, Progress, Shell};

/// How many runs each thread gets before their results are written.
const RUNS_PER_THREAD: usize = 32;

/// The totals at the end of one run.
struct Ending {
    ticks: u64,
    totals: Vec<(String, Option<f64>)>,
}

/// Reads `1..100`, which takes in both ends.
pub fn parse(text: &str) -> std::result::Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write the first seed and then the last, as in 1..100".to_owned()),
    }
}

pub fn run(
    loaded: &Loaded,
    seeds: RangeInclusive<u64>,
    format: Format,
    shell: &Shell,
    out: &mut Out,
) -> Result {
    let (first, runs) = (*seeds.start(), (seeds.end() - seeds.start()).saturating_add(1));
    let progress = shell.progress(runs.saturating_mul(loaded.ticks), "ticks");
    let (mut seeds, mut table, mut most_ticks) = (seeds.peekable(), Table::default(), 0);
    while let Some(&next) = seeds.peek() {
        // A trace can be too long to hold, so it is written as it is made.
        let results: Vec<_> = if format == Format::Trace {
            seeds.next();
            vec![(next, run_one(loaded, next, first, format, &progress, out), Vec::new())]
        } else {
            let batch: Vec<_> =
                seeds.by_ref().take(RUNS_PER_THREAD * rayon::current_num_threads()).collect();
            let run = |seed| {
                let mut bytes = Vec::new();
                (seed, run_one(loaded, seed, first, format, &progress, &mut bytes), bytes)
            };
            batch.into_par_iter().with_max_len(1).map(run).collect()
        };
        for (seed, ending, bytes) in results {
            out.write_all(&bytes)?;
            let ending = match ending {
                Ok(ending) => ending,
                Err(stop) => {
                    drop(progress);
                    if let Stop::Fault(..) = stop {
                        shell.note(&format!("the run with `--seed {seed}` stopped"));
                    }
                    return Err(loaded.report(shell, stop));
                }
            };
            most_ticks = most_ticks.max(ending.ticks);
            if format == Format::Summary {
                table.add(seed, ending);
            }
        }
    }
    drop(progress);
    loaded.note_gaps(shell, most_ticks);
    Ok(write_table(out, &table.finish())?)
}

fn run_one(
    loaded: &Loaded,
    seed: u64,
    first: u64,
    format: Format,
    progress: &Progress,
    out: &mut impl Write,
) -> std::result::Result<Ending, Stop> {
    let simulation = loaded.run_seed(seed, progress, |it| {
        format.write_tick(out, it, loaded.ticks, Some(seed), seed == first)
    })?;
    let totals =
        if format == Format::Summary { totals(&simulation.census()).collect() } else { Vec::new() };
    Ok(Ending { ticks: simulation.tick(), totals })
}

/// A row for each seed, and the mean of each column.
#[derive(Default)]
struct Table {
    rows: Vec<Vec<String>>,
    /// The sum and count of each column's numbers.
    sums: Vec<(f64, f64)>,
}

impl Table {
    fn add(&mut self, seed: u64, ending: Ending) {
        let (names, values): (Vec<_>, Vec<_>) = [("ticks".to_owned(), Some(ending.ticks as f64))]
            .into_iter()
            .chain(ending.totals)
            .unzip();
        if self.rows.is_empty() {
            self.sums.resize(names.len(), (0.0, 0.0));
            self.rows.push(["seed".to_owned()].into_iter().chain(names).collect());
        }
        for ((sum, count), value) in
            self.sums.iter_mut().zip(&values).filter_map(|(sum, value)| Some((sum, (*value)?)))
        {
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        self.rows
            .push([seed.to_string()].into_iter().chain(values.into_iter().map(rounded)).collect());
    }

    fn finish(mut self) -> Vec<Vec<String>> {
        let means =
            self.sums.iter().map(|&(sum, count)| rounded((count > 0.0).then(|| sum / count)));
        if !self.rows.is_empty() {
            self.rows.push(["mean".to_owned()].into_iter().chain(means).collect());
        }
        self.rows
    }
}
