//! Spreads the runs of an experiment over all cores.
//!
//! Invariant: results are written in the order of the runs, so the bytes do not depend on the
//! threads, and only a bounded amount of output waits for its turn.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use dslc_gemstep::experiment::{Ending, Experiment, Output, Stop, Summary};

use super::session::Session;
use crate::failure::Result;
use crate::shell::Progress;

/// How many runs may be under way or waiting to be written, for each thread.
const RUNS_PER_THREAD: usize = 16;
/// The same for traces, which are long.
const TRACES_PER_THREAD: usize = 2;
/// How much output may wait to be written. A run that has its share waits for its turn.
const WAITING_BYTES: usize = 128 << 20;
const PIECE_BYTES: usize = 64 << 10;

/// What a run sends to the thread that writes. A run that is called off sends no end.
enum Piece {
    Output(Vec<u8>),
    Notes(String),
    End(std::result::Result<Box<Ending>, Stop>),
}

/// The run that failed first by the clock, and its tick. Later runs stop at once. Earlier ones go on
/// past that tick, so that of runs which fail alike, the earliest is reported.
#[derive(Default)]
struct Halt(OnceLock<(u64, u64)>);

impl Halt {
    fn call(&self, run: u64, tick: u64) {
        self.0.get_or_init(|| (run, tick));
    }

    fn is_before(&self, run: u64) -> bool {
        self.0.get().is_some_and(|&(failed, _)| run > failed)
    }

    fn stops(&self, run: u64, tick: u64) -> bool {
        self.is_before(run) || self.0.get().is_some_and(|&(_, at)| tick > at)
    }
}

pub fn run(session: &Session, summary: &mut Summary, out: &mut impl Write) -> Result {
    let (experiment, progress, halt) = (&session.experiment, &session.progress(), &Halt::default());
    let is_trace = experiment.design().output == Output::Trace && !experiment.design().last;
    let at_once =
        rayon::current_num_threads() * if is_trace { TRACES_PER_THREAD } else { RUNS_PER_THREAD };
    let share = (WAITING_BYTES / PIECE_BYTES / at_once).max(2);
    // Runs start in order, so the one that is being written never waits for a thread.
    rayon::in_place_scope_fifo(|scope| {
        let starts = (0..experiment.runs()).map(|index| {
            let (sender, pieces) = sync_channel(share);
            scope.spawn_fifo(move |_| work(experiment, index, &sender, progress, halt));
            (index, pieces)
        });
        gather(session, starts, at_once, summary, out).inspect_err(|_| halt.call(0, 0))
    })
}

/// Passes on what the runs send, in order, up to the first fault.
fn gather(
    session: &Session,
    mut starts: impl Iterator<Item = (u64, Receiver<Piece>)>,
    at_once: usize,
    summary: &mut Summary,
    out: &mut impl Write,
) -> Result {
    let mut started: VecDeque<_> = starts.by_ref().take(at_once).collect();
    // Nothing is written after a run that was called off, since it would follow a gap.
    let mut has_gap = false;
    while let Some((index, pieces)) = started.pop_front() {
        let mut has_ended = false;
        for piece in pieces {
            has_ended = matches!(piece, Piece::End(_));
            match piece {
                Piece::Notes(notes) => session.shell.say(&notes),
                Piece::End(Err(stop)) => return Err(session.fail(index, stop)),
                _ if has_gap => {}
                Piece::Output(bytes) => out.write_all(&bytes)?,
                Piece::End(Ok(ending)) => summary.add(*ending, out)?,
            }
        }
        has_gap |= !has_ended;
        started.extend(starts.next());
    }
    Ok(())
}

/// Does one run. Sending fails only once nobody is listening.
fn work(
    experiment: &Experiment,
    index: u64,
    sender: &SyncSender<Piece>,
    progress: &Progress,
    halt: &Halt,
) {
    if halt.is_before(index) {
        return;
    }
    let (mut run, mut notes) = (experiment.start(index), String::new());
    let mut out = BufWriter::with_capacity(PIECE_BYTES, Sending(sender));
    let end = loop {
        let stepped = run.step(&mut out);
        notes += &run.take_notes();
        if notes.len() >= PIECE_BYTES {
            let _ = sender.send(Piece::Notes(std::mem::take(&mut notes)));
        }
        let tick = run.simulation().tick();
        match stepped {
            Ok(true) if halt.stops(index, tick) => return,
            Ok(true) => progress.advance(u64::from(tick > 0)),
            Ok(false) => break run.finish().map(Box::new).map_err(Stop::from),
            Err(stop) => break Err(stop),
        }
    };
    let tick = run.simulation().tick();
    match end {
        Ok(_) => progress.advance(experiment.design().ticks - tick),
        Err(_) => halt.call(index, tick),
    }
    let _ = out.flush();
    for piece in
        (!notes.is_empty()).then_some(Piece::Notes(notes)).into_iter().chain([Piece::End(end)])
    {
        let _ = sender.send(piece);
    }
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
