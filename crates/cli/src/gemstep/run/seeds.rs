//! `--seeds`: repeats a run on all cores.
//!
//! Invariant: results are written in order of seed, so the bytes do not depend on the threads.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::sync::mpsc::{SyncSender, sync_channel};

use super::output::Format;
use super::setup::{Loaded, Stop};
use super::tables::{rounded, totals, write_table};
use crate::failure::Result;
use crate::shell::{Out, Progress, Shell};

/// How many runs may be under way or waiting to be written, for each thread.
const RUNS_PER_THREAD: usize = 32;
/// The same for traces, which are long.
const TRACES_PER_THREAD: usize = 2;
/// How much of the traces may wait to be written. A run that has its share waits for its turn.
const WAITING_BYTES: usize = 256 << 20;
const PIECE_BYTES: usize = 64 << 10;

/// What a run sends to the thread that writes.
enum Piece {
    Output(Vec<u8>),
    End(std::result::Result<Ending, Stop>),
}

/// Sends what is written to it.
struct Sending<'a>(&'a SyncSender<Piece>);

impl Write for Sending<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.send(Piece::Output(bytes.to_vec()));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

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
    let (mut table, mut most_ticks) = (Table::default(), 0);
    let run =
        |seed, out: &mut BufWriter<Sending>| run_one(loaded, seed, first, format, &progress, out);
    let stopped = in_order(seeds, format, run, out, |seed, ending| {
        most_ticks = most_ticks.max(ending.ticks);
        if format == Format::Summary {
            table.add(seed, ending);
        }
    })?;
    drop(progress);
    if let Some((seed, stop)) = stopped {
        if let Stop::Fault(..) = stop {
            shell.note(&format!("the run with `--seed {seed}` stopped"));
        }
        return Err(loaded.report(shell, stop));
    }
    loaded.note_gaps(shell, most_ticks);
    Ok(write_table(out, &table.finish())?)
}

/// Runs the seeds side by side, and passes on their output and endings in order, up to the first
/// that stops. Runs start in order too, so the one being written never waits for a thread.
fn in_order(
    seeds: RangeInclusive<u64>,
    format: Format,
    run: impl Fn(u64, &mut BufWriter<Sending>) -> std::result::Result<Ending, Stop> + Sync,
    out: &mut Out,
    mut ended: impl FnMut(u64, Ending),
) -> Result<Option<(u64, Stop)>> {
    let (threads, run) = (rayon::current_num_threads(), &run);
    let at_once =
        threads * if format == Format::Trace { TRACES_PER_THREAD } else { RUNS_PER_THREAD };
    let share = WAITING_BYTES / PIECE_BYTES / (threads * TRACES_PER_THREAD);
    rayon::in_place_scope_fifo(|scope| {
        let mut starts = seeds.map(|seed| {
            let (sender, pieces) = sync_channel(if format == Format::Summary { 1 } else { share });
            scope.spawn_fifo(move |_| {
                let mut out = BufWriter::with_capacity(PIECE_BYTES, Sending(&sender));
                let ending = run(seed, &mut out);
                // Either fails only if an earlier run has stopped, and nobody is listening.
                let _ = out.flush();
                let _ = sender.send(Piece::End(ending));
            });
            (seed, pieces)
        });
        let mut started: VecDeque<_> = starts.by_ref().take(at_once).collect();
        while let Some((seed, pieces)) = started.pop_front() {
            for piece in pieces {
                match piece {
                    Piece::Output(bytes) => out.write_all(&bytes)?,
                    Piece::End(Ok(ending)) => ended(seed, ending),
                    Piece::End(Err(stop)) => return Ok(Some((seed, stop))),
                }
            }
            started.extend(starts.next());
        }
        Ok(None)
    })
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
