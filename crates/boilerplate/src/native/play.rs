//! Long runs: with events from an inputs file, and skipping what repeats between them.

use dslc_diagnostics::Diagnostic;

use super::cycle::{BATCH, Fate, Pace, Stretch};
use super::simulation::{Simulation, StateError};
use crate::codes::{NO_SUCH_BUTTON, NO_SUCH_SHUTTLE, NO_SUCH_STATE, SHUTTLES_OVERLAP};
use crate::inputs::{Action, Event, Inputs};

impl Simulation {
    /// Goes so many steps on, and skips whole turns of any cycle. The result is exactly that of
    /// [`step_by`](Self::step_by).
    pub fn advance(&mut self, steps: u64) -> Fate {
        self.run_alone(steps, Pace::Skip, true, &mut |_| {})
    }

    /// Runs until [`steps`](Self::steps) is `until`, and applies each event on the way before the
    /// step of its number. The fate is that since the last of them.
    ///
    /// It can be called again with the same inputs, to go further. Now and then, `progress` is told
    /// how far the run has come, as a number of steps.
    ///
    /// # Errors
    ///
    /// Stops at an event that would put two shuttles on one cell, or that does not fit this world.
    pub fn play(
        &mut self,
        inputs: &Inputs,
        until: u64,
        pace: Pace,
        mut progress: impl FnMut(u64),
    ) -> Result<Fate, Diagnostic> {
        let events = inputs.events();
        let events = &events[events.partition_point(|event| event.step < self.steps)..];
        let events = &events[..events.partition_point(|event| event.step < until)];
        for batch in events.chunk_by(|a, b| a.step == b.step) {
            let before = self.steps;
            match batch[0].step - before {
                short @ ..BATCH => self.step_by(short),
                long => drop(self.run_alone(long, pace, pace == Pace::Skip, &mut progress)),
            }
            self.apply(batch)?;
            if before / BATCH != self.steps / BATCH {
                progress(self.steps);
            }
        }
        Ok(self.run_alone(until.saturating_sub(self.steps), pace, true, &mut progress))
    }

    /// Runs each machine in turn over a stretch without events.
    fn run_alone(
        &mut self,
        steps: u64,
        pace: Pace,
        seek_cycles: bool,
        progress: &mut dyn FnMut(u64),
    ) -> Fate {
        let start = self.steps;
        let steps = steps.min(u64::MAX - start);
        let plan = self.program().plan.clone();
        let machines = &plan.machines;
        let mut fate = Fate::Settled { since: start };
        for machine in machines.indices() {
            let mut progress = |done: u64| {
                let work = u128::from(machine.raw()) * u128::from(steps) + u128::from(done);
                progress(start + (work / machines.len() as u128) as u64);
            };
            let mut stretch = Stretch::new(&mut self.runner, machine);
            if seek_cycles {
                fate = fate.and(stretch.run(start, steps, pace, &mut progress));
            } else {
                stretch.plod(0, steps, &mut progress);
                fate = Fate::Moving;
            }
        }
        self.steps += steps;
        fate
    }

    /// Applies the events of one step. Shuttles move together, so two can change places.
    fn apply(&mut self, batch: &[Event]) -> Result<(), Diagnostic> {
        let changes = batch.iter().filter_map(|event| match event.action {
            Action::Set { shuttle, state } => Some((shuttle, state)),
            Action::Button { .. } => None,
        });
        self.set_together(changes).map_err(|error| refusal(error, batch))?;
        for event in batch {
            if let Action::Button { button, down } = event.action {
                self.set_button(button, down).map_err(|error| refusal(error, &[*event]))?;
            }
        }
        Ok(())
    }
}

/// Points at the last of a step's events that sets a shuttle which the error names.
fn refusal(error: StateError, batch: &[Event]) -> Diagnostic {
    let (code, named) = match error {
        StateError::NoSuchShuttle(shuttle) => (&NO_SUCH_SHUTTLE, vec![shuttle]),
        StateError::NoSuchState(shuttle, _) => (&NO_SUCH_STATE, vec![shuttle]),
        StateError::NoSuchButton(_) => (&NO_SUCH_BUTTON, vec![]),
        StateError::Overlap(first, second) => (&SHUTTLES_OVERLAP, vec![first, second]),
    };
    let is_named = |event: &&Event| matches!(event.action, Action::Set { shuttle, .. } if named.contains(&shuttle));
    let event = batch.iter().rfind(is_named).unwrap_or(&batch[0]);
    let fault = code.at(event.span, format!("before step {}, {error}", event.step));
    match error {
        StateError::Overlap(..) => {
            fault.help("set the other shuttle to another state at the same step")
        }
        _ => fault,
    }
}
