//! Notices when a machine settles or repeats, and skips ahead exactly.
//!
//! Each machine is watched by itself, so a world whose parts have unrelated periods costs the sum of
//! those and not their product.
//!
//! Invariant: memory is bounded. Checkpoints are evenly spaced, and when there are too many, every
//! second one goes.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::runner::Runner;
use crate::circuit::Var;
use crate::plan::MachineId;

/// The most states that the checkpoints of a machine hold together, if that leaves enough of them.
const MAX_STORED_STATES: usize = 1 << 18;
const CHECKPOINTS: (usize, usize) = (32, 1024);

/// The steps between reports of progress.
pub(super) const BATCH: u64 = 256;

/// Whether a run may skip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Once a cycle is known, whole turns of it are left out. The result is the same.
    #[default]
    Skip,
    /// Every step is taken.
    EveryStep,
}

/// What a run found out about the world's future, if it is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Some part was still moving, and had not been seen to repeat.
    Moving,
    /// Nothing moves any more.
    Settled {
        /// The number of steps after which the world was as it stays.
        since: u64,
    },
    /// The world goes round in a cycle.
    Repeats {
        /// The number of steps after which it was first in a state that recurs.
        since: u64,
        /// The length of the cycle, or `None` if that is too great for a `u64`.
        period: Option<u64>,
    },
}

impl Fate {
    /// The fate of two independent parts together.
    pub(super) fn and(self, other: Self) -> Self {
        use Fate::{Moving, Repeats, Settled};
        match (self, other) {
            (Moving, _) | (_, Moving) => Moving,
            (Settled { since: a }, Settled { since: b }) => Settled { since: a.max(b) },
            (Settled { since: a }, Repeats { since: b, period })
            | (Repeats { since: b, period }, Settled { since: a }) => {
                Repeats { since: a.max(b), period }
            }
            (Repeats { since: a, period: p }, Repeats { since: b, period: q }) => {
                let period = p.zip(q).and_then(|(p, q)| (p / gcd(p, q)).checked_mul(q));
                Repeats { since: a.max(b), period }
            }
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// One machine's run over a stretch in which nothing is set from outside.
pub(super) struct Stretch<'r> {
    runner: &'r mut Runner,
    machine: MachineId,
    vars: Vec<Var>,
    /// The steps from one checkpoint to the next, which is a power of two.
    spacing: u64,
    /// The hash and the states at each checkpoint.
    hashes: Vec<u64>,
    states: Vec<u32>,
    by_hash: FxHashMap<u64, usize>,
}

impl<'r> Stretch<'r> {
    pub fn new(runner: &'r mut Runner, machine: MachineId) -> Self {
        let vars = runner.program.plan.machines[machine].vars.clone();
        let (hashes, states, by_hash) = Default::default();
        Self { runner, machine, vars, spacing: 1, hashes, states, by_hash }
    }

    /// Takes the machine `steps` on from step `start`. `progress` is told how many of those are done.
    pub fn run(
        mut self,
        start: u64,
        steps: u64,
        pace: Pace,
        progress: &mut dyn FnMut(u64),
    ) -> Fate {
        let mut now = 0;
        let checkpoint = loop {
            let hash = self.runner.hash();
            if let Some(checkpoint) = self.find(hash) {
                break checkpoint;
            }
            if now == steps {
                return Fate::Moving;
            }
            if now & (self.spacing - 1) == 0 {
                self.record(hash);
            }
            if self.runner.step_by(self.machine, 1) == 0 {
                return Fate::Settled { since: start + now };
            }
            now += 1;
            if now % BATCH == 0 {
                progress(now);
            }
        };

        let then = checkpoint as u64 * self.spacing;
        let period = now - then;
        let since = start + self.first_in_cycle(then, period);
        match pace {
            Pace::Skip => self.go_to(then + (steps - now) % period),
            Pace::EveryStep => {
                self.go_to(then);
                self.step_plainly(now, steps, progress);
            }
        }
        Fate::Repeats { since, period: Some(period) }
    }

    /// Takes every step from `now` to `steps`, and looks for no cycle.
    pub fn step_plainly(&mut self, mut now: u64, steps: u64, progress: &mut dyn FnMut(u64)) {
        while now < steps && self.runner.step_by(self.machine, BATCH.min(steps - now)) > 0 {
            now += BATCH.min(steps - now);
            progress(now);
        }
    }

    /// The checkpoint at which the machine was as it is now.
    fn find(&self, hash: u64) -> Option<usize> {
        let &checkpoint = self.by_hash.get(&hash)?;
        let stored = &self.states[checkpoint * self.vars.len()..][..self.vars.len()];
        self.present().eq(stored.iter().copied()).then_some(checkpoint)
    }

    fn record(&mut self, hash: u64) {
        let width = self.vars.len();
        let most = (MAX_STORED_STATES / width).clamp(CHECKPOINTS.0, CHECKPOINTS.1) & !1;
        if self.hashes.len() == most {
            self.spacing *= 2;
            self.hashes = self.hashes.iter().step_by(2).copied().collect();
            self.states = self.states.chunks(width).step_by(2).flatten().copied().collect();
            self.by_hash = self.hashes.iter().copied().zip(0..).collect();
        }
        self.by_hash.insert(hash, self.hashes.len());
        self.hashes.push(hash);
        self.states.extend(self.vars.iter().map(|&var| self.runner.states()[var]));
    }

    /// Where the cycle begins, given the first checkpoint that is in it.
    fn first_in_cycle(&mut self, checkpoint: u64, period: u64) -> u64 {
        let (mut outside, mut inside) = (checkpoint.saturating_sub(self.spacing), checkpoint);
        while inside - outside > 1 {
            let middle = outside.midpoint(inside);
            self.go_to(middle);
            let states: Vec<u32> = self.present().collect();
            self.go_to(middle + period);
            *(if self.present().eq(states) { &mut inside } else { &mut outside }) = middle;
        }
        inside
    }

    /// Puts the machine as it was after a number of steps that it has been past.
    fn go_to(&mut self, step: u64) {
        let stored = &self.states[(step / self.spacing) as usize * self.vars.len()..];
        self.vars.iter().zip(stored).for_each(|(&var, &state)| self.runner.set(var, state));
        self.runner.step_by(self.machine, step % self.spacing);
    }

    fn present(&self) -> impl Iterator<Item = u32> {
        self.vars.iter().map(|&var| self.runner.states()[var])
    }
}
