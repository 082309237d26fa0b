//! Runs a world under an inputs file: its events, then its truth tables, and then on to the end.
//!
//! Invariant: the result does not depend on how the run is cut into calls of
//! [`advance`](Testbench::advance), but for how much is learnt of the world's [`Fate`].

mod actions;
mod events;
mod record;
mod report;
mod tables;

use std::collections::HashSet;

use dslc_diagnostics::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use actions::Checks;
use events::EventPlayer;
pub use record::Recording;
pub use report::Report;
use tables::TablePlayer;

use crate::inputs::Inputs;
use crate::limits::MAX_LOOP_STEPS;
use crate::native::{Fate, Pace, Simulation};
use crate::program::Program;

/// How long a [`Testbench`] runs, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RunOptions {
    /// The number of steps. Without it, the run lasts to the last event or row of the inputs.
    pub steps: Option<u64>,
    /// Whether cycles are skipped.
    pub pace: Pace,
}

/// The length of a run, in the unit in which its progress is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    /// So many steps.
    Steps(u64),
    /// As long as it takes for so many rows of truth tables to settle.
    Rows(u64),
}

/// A simulation that is driven and checked by an inputs file.
///
/// ```
/// use dslc_boilerplate::{Inputs, Program, RunOptions, Testbench, World};
///
/// // A valve, which lets an engine push a piston once it has been slid aside.
/// let program = Program::new(&World::parse("##+\nSsSS.\n##x\n##xS.")?.value)?;
/// let inputs = "name valve 1,1\nname piston 3,3\ntable valve -> piston\n0 -> 0\n1 -> 1";
/// let inputs = Inputs::parse(inputs, &program)?.value;
///
/// let mut testbench = Testbench::new(&program, &inputs, RunOptions::default());
/// testbench.run(|_| {})?;
/// assert_eq!(testbench.values(), [1, 1]);
/// assert_eq!(testbench.verify()?.checked, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Testbench {
    simulation: Simulation,
    inputs: Inputs,
    options: RunOptions,
    events: EventPlayer,
    tables: TablePlayer,
    checks: Checks,
}

impl Testbench {
    /// Starts at step 0, before any event.
    pub fn new(program: &Program, inputs: &Inputs, options: RunOptions) -> Self {
        Self {
            simulation: Simulation::new(program),
            events: EventPlayer::new(inputs, 0, options.pace),
            tables: TablePlayer::new(inputs),
            inputs: inputs.clone(),
            options,
            checks: Checks::default(),
        }
    }

    /// The last step before a world, with its inputs all done, is as it has been before. That is the
    /// length of an animation that loops. `None` if it is over [`MAX_LOOP_STEPS`].
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn loop_length(program: &Program, inputs: &Inputs) -> Result<Option<u64>, Diagnostics> {
        let options = RunOptions { steps: Some(MAX_LOOP_STEPS), pace: Pace::EveryStep };
        let mut testbench = Self::new(program, inputs, options);
        let mut seen = HashSet::new();
        for step in 0..=MAX_LOOP_STEPS {
            if testbench.has_used_inputs() && !seen.insert(testbench.simulation.states().to_vec()) {
                return Ok(Some(step - 1));
            }
            testbench.advance(1, |_| {})?;
        }
        Ok(None)
    }

    /// The world that is being run.
    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// The present value of each of the inputs' [names](Inputs::names).
    pub fn values(&mut self) -> Vec<i128> {
        self.inputs.script.named().iter().map(|signal| signal.read(&mut self.simulation)).collect()
    }

    /// How long the whole run is.
    pub fn length(&self) -> Length {
        match (self.options.steps, self.inputs.script.rows.len()) {
            (Some(steps), _) => Length::Steps(steps),
            (None, 0) => Length::Steps(self.inputs.script.last_step()),
            (None, rows) => Length::Rows(rows as u64),
        }
    }

    /// Whether the run has come to its end.
    pub fn is_done(&self) -> bool {
        match self.options.steps {
            Some(steps) => self.simulation.steps() >= steps,
            None => self.has_used_inputs() || self.simulation.steps() == u64::MAX,
        }
    }

    /// Runs to the end.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn run(&mut self, progress: impl FnMut(u64)) -> Result<(), Diagnostics> {
        self.advance(u64::MAX, progress)
    }

    /// Takes so many steps, or those that are left. Now and then, `progress` is told how much of the
    /// [`length`](Self::length) is done. An expectation that fails goes into the
    /// [`report`](Self::report), and the run goes on.
    ///
    /// # Errors
    ///
    /// Stops at a line that would put two shuttles on one cell. The failures so far come with it.
    pub fn advance(
        &mut self,
        steps: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Diagnostics> {
        let until = self.simulation.steps().saturating_add(steps);
        let until = until.min(self.options.steps.unwrap_or(u64::MAX));
        self.advance_to(until, &mut progress).map_err(|fault| self.stopped_by(fault))
    }

    fn advance_to(&mut self, until: u64, progress: &mut dyn FnMut(u64)) -> Result<(), Diagnostic> {
        let (length, last_event) = (self.length(), self.inputs.script.last_step());
        if !self.tables.is_done() {
            self.play_events(until.min(last_event), progress)?;
        }
        while !self.tables.is_done() && self.simulation.steps() < until {
            self.apply_due()?;
            self.events.fate = self.tables.step(&mut self.simulation, until, &mut self.checks);
            progress(self.progress());
        }
        if let Length::Steps(end) = length {
            self.play_events(until.min(end), progress)?;
            if self.options.steps.is_none() {
                // The last event is part of a run that lasts until it.
                self.events.apply(end, &mut self.simulation, &mut self.checks)?;
            }
        }
        Ok(())
    }

    fn play_events(&mut self, until: u64, progress: &mut dyn FnMut(u64)) -> Result<(), Diagnostic> {
        let length = self.length();
        let progress = &mut |step| {
            if let Length::Steps(_) = length {
                progress(step);
            }
        };
        let find_fate = length == Length::Steps(until);
        self.events.play(&mut self.simulation, until, find_fate, progress, &mut self.checks)
    }

    /// Does what comes before the next step: its events, and the left side of a row that begins.
    fn apply_due(&mut self) -> Result<(), Diagnostic> {
        if self.is_done() {
            return Ok(());
        }
        self.events.apply(self.simulation.steps(), &mut self.simulation, &mut self.checks)?;
        if self.events.pending().is_empty() {
            self.tables.begin_row(&mut self.simulation)?;
        }
        Ok(())
    }

    /// How much of the [`length`](Self::length) is done.
    fn progress(&self) -> u64 {
        match self.length() {
            Length::Steps(_) => self.simulation.steps(),
            Length::Rows(_) => self.tables.rows_done() as u64,
        }
    }

    fn has_used_inputs(&self) -> bool {
        self.events.pending().is_empty() && self.tables.is_done()
    }

    fn stopped_by(&self, fault: Diagnostic) -> Diagnostics {
        self.inputs.locate(self.checks.failures.iter().cloned().chain([fault]).collect())
    }
}

impl Simulation {
    /// Runs until [`steps`](Self::steps) is `until`, and applies each event on the way before the
    /// step of its number. The fate is that since the last change. Truth tables need a [`Testbench`].
    ///
    /// It can be called again with the same inputs, to go further. Now and then, `progress` is told
    /// how far the run has come, as a number of steps.
    ///
    /// # Errors
    ///
    /// Gives each expectation that fails. Stops at an event that would put two shuttles on one cell,
    /// or that does not fit this world.
    pub fn play(
        &mut self,
        inputs: &Inputs,
        until: u64,
        pace: Pace,
        mut progress: impl FnMut(u64),
    ) -> Result<Fate, Diagnostics> {
        let mut events = EventPlayer::new(inputs, self.steps(), pace);
        let mut checks = Checks::default();
        let stop = events.play(self, until, true, &mut progress, &mut checks).err();
        let faults = checks.failures.into_iter().chain(stop).collect();
        inputs.locate(faults).finish(events.fate).map(|checked| checked.value)
    }
}
