//! The machine that runs scripts on the world.
//!
//! Invariant: while a script runs, no agent changes its row and no text moves. Both happen only
//! in [`Machine::compact`].
//!
//! One executor runs every statement, for a [`batch`] of agents. A batch has many where
//! [`dependence`] finds that their order does not matter, and otherwise one.
//!
//! The functions that recurse are inlined only in optimised builds. In a debug build, inlining makes
//! their frames too large for the deepest calls that a script may make.

mod batch;
mod calls;
mod dependence;
mod expressions;
mod formulas;
mod lookups;
mod names;
mod overrides;
mod population;
mod records;
mod statements;
mod watch;

use dslc_diagnostics::Diagnostic;
use rustc_hash::FxHashMap;

use super::condition_cache::ConditionCache;
use super::error::Result;
use super::features::Features;
use super::log::Log;
use super::model::Model;
use super::simulation::Setup;
use super::state::World;
use super::target::PropTarget;
use super::value::Value;
use crate::limits::MAX_HEAP_BYTES;
use crate::program::{BlueprintId, Row, Statement, Symbol, Val};
use crate::vocabulary::Event;

/// Compaction waits until there is at least this much to gain.
const MIN_REMOVED: usize = 16;
const MIN_GARBAGE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoundEnd {
    /// With its end script and RoundStop.
    Stop,
    /// With neither.
    Skip,
}

pub struct Machine<'p> {
    pub world: World<'p>,
    pub features: Features,
    pub cache: ConditionCache<'p>,
    pub log: Log,
    pub names: names::Names<'p>,
    /// The events that people have asked for since the last tick.
    pub asked_events: Vec<Event>,
    /// The first time that a prop's limits changed a value which the setup gave it.
    pub limited: Option<Diagnostic>,
    /// How a script has asked for the round to end.
    pub round_end: Option<RoundEnd>,
    /// How many statements have run in this tick.
    pub work: usize,

    /// The agent whose script is running.
    runner: Row,
    /// The other agent of the pair, while a `when` is running.
    partner: Row,
    stack: Vec<Val>,
    /// How many blocks are running inside one another.
    depth: usize,

    /// Whether a blueprint's agents can run a phase as a batch, as far as that has been asked.
    can_batch: FxHashMap<(BlueprintId, usize), bool>,
    requests: population::Requests<'p>,
    /// Each agent's named blocks. The one for a click has no name.
    functions: FxHashMap<(Row, Option<Symbol>), &'p [Statement]>,
    /// The props that the setup sets on each new agent.
    overrides: Vec<(PropTarget, Value)>,
    watch: watch::Watch,
    /// The size of the heap at which to compact it next.
    compact_at_bytes: usize,
}

impl<'p> Machine<'p> {
    pub fn new(model: &'p Model, setup: &Setup) -> Self {
        let mut world = World::new(&model.program, setup.seed);
        Self {
            features: Features::new(&mut world, setup),
            cache: ConditionCache::new(&world, &model.tests),
            world,
            log: Log::default(),
            names: names::Names::new(&model.program),
            asked_events: Vec::new(),
            limited: None,
            round_end: None,
            work: 0,
            runner: Row::GLOBAL,
            partner: Row::GLOBAL,
            stack: Vec::new(),
            depth: 0,
            can_batch: FxHashMap::default(),
            requests: population::Requests::new(&model.program),
            functions: FxHashMap::default(),
            overrides: Vec::new(),
            watch: watch::Watch::default(),
            compact_at_bytes: MIN_GARBAGE_BYTES,
        }
    }

    /// Frees what removed agents and old texts hold, once that is a large part of the whole. No
    /// request may be waiting.
    #[inline]
    pub fn compact(&mut self) -> Result {
        let roster = &mut self.world.roster;
        roster.prune();
        let has_gaps = roster.forgotten() > MIN_REMOVED + roster.records.len() / 4;
        if has_gaps || self.world.heap.bytes() > self.compact_at_bytes {
            self.compact_now()
        } else {
            Ok(())
        }
    }

    fn compact_now(&mut self) -> Result {
        self.note_writes(None);
        self.features.steering.release_removed(&mut self.world);
        let renumbering = self.world.compact()?;
        self.features.renumber(&renumbering);
        self.cache.renumber(&renumbering);
        let functions = self.functions.drain().filter_map(|((mut row, name), block)| {
            renumbering.apply(&mut row).then_some(((row, name), block))
        });
        self.functions = functions.collect();
        self.names.renumber();
        let (kept, rows) = (self.world.heap.bytes(), self.world.roster.records.len());
        self.compact_at_bytes =
            (2 * kept + 256 * rows + MIN_GARBAGE_BYTES).min(kept.midpoint(MAX_HEAP_BYTES));
        Ok(())
    }
}
