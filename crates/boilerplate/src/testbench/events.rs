//! Plays the lines that start with a step, and skips what repeats between them.

use std::iter::once;
use std::sync::Arc;

use dslc_diagnostics::Diagnostic;

use super::actions::{self, Checks};
use crate::inputs::{Event, Inputs, Script, Verb};
use crate::native::{Fate, Pace, Simulation};

/// A shorter stretch between two events is not worth a search for cycles, or a report of progress.
const SHORT_STRETCH: u64 = 256;

#[derive(Clone, Debug)]
pub(super) struct EventPlayer {
    script: Arc<Script>,
    /// The index of the first event that has not happened.
    next: usize,
    pace: Pace,
    /// What has been learnt since the last change from outside.
    pub fate: Fate,
}

impl EventPlayer {
    /// Starts with the events of `step`.
    pub fn new(inputs: &Inputs, step: u64, pace: Pace) -> Self {
        let next = inputs.script.events.partition_point(|event| event.step < step);
        Self { script: Arc::clone(&inputs.script), next, pace, fate: Fate::Moving }
    }

    pub fn pending(&self) -> &[Event] {
        &self.script.events[self.next..]
    }

    /// Runs up to step `until`, and leaves that step's events pending.
    pub fn play(
        &mut self,
        simulation: &mut Simulation,
        until: u64,
        find_fate: bool,
        progress: &mut dyn FnMut(u64),
        checks: &mut Checks,
    ) -> Result<(), Diagnostic> {
        let watch_from = find_fate.then(|| self.last_change(until));
        loop {
            let (now, next) = (simulation.steps(), self.pending().first().map(|event| event.step));
            let stop = next.unwrap_or(until).min(until);
            let steps = stop.saturating_sub(now);
            if self.fate == Fate::Moving && watch_from.is_some_and(|from| from <= now) {
                self.fate = simulation.run_alone(steps, self.pace, true, progress);
            } else if steps >= SHORT_STRETCH {
                simulation.run_alone(steps, self.pace, self.pace == Pace::Skip, progress);
            } else {
                simulation.step_by(steps);
            }
            if now / SHORT_STRETCH != stop / SHORT_STRETCH {
                progress(simulation.steps());
            }
            if stop == until {
                return Ok(());
            }
            self.apply(stop, simulation, checks)?;
        }
    }

    /// Applies the events of `step`, in the file's order, if the simulation has come to it.
    pub fn apply(
        &mut self,
        step: u64,
        simulation: &mut Simulation,
        checks: &mut Checks,
    ) -> Result<(), Diagnostic> {
        while simulation.steps() >= step && self.is_due(step) {
            self.apply_next(simulation, checks)?;
        }
        Ok(())
    }

    /// Whether an event is pending at `step`, or before it.
    pub fn is_due(&self, step: u64) -> bool {
        self.pending().first().is_some_and(|event| event.step <= step)
    }

    /// Applies the first event that is pending. The changes of one step that have no expectation
    /// between them take effect together.
    pub fn apply_next(
        &mut self,
        simulation: &mut Simulation,
        checks: &mut Checks,
    ) -> Result<(), Diagnostic> {
        let script = &*self.script;
        let is_change = |event: &Event| script.action(event).verb == Verb::Set;
        let together = |a: &Event, b: &Event| a.step == b.step && is_change(a) && is_change(b);
        let Some(batch) = script.events[self.next..].chunk_by(together).next() else {
            return Ok(());
        };
        if is_change(&batch[0]) {
            let changes = batch.iter().map(|event| (script.action(event), event.span));
            actions::set(changes, script, simulation)?;
            self.fate = Fate::Moving;
        } else {
            checks.expect(once(script.action(&batch[0])), batch[0].span, script, simulation);
        }
        self.next += batch.len();
        Ok(())
    }

    /// The step of the last change that is pending before step `until`, or else 0.
    fn last_change(&self, until: u64) -> u64 {
        let due = &self.pending()[..self.pending().partition_point(|event| event.step < until)];
        let change = due.iter().rfind(|event| self.script.action(event).verb == Verb::Set);
        change.map_or(0, |event| event.step)
    }
}
