//! What a run has come to, and how to say it.

use dslc_diagnostics::{Diagnostic, Diagnostics, counted, grouped};
use serde::Serialize;

use super::Testbench;
use super::actions::Checks;
use crate::inputs::{Event, Verb};
use crate::native::Fate;
use crate::why::Why;
use crate::world::Pos;

/// The result of a [`Testbench`]'s run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// How many steps have passed.
    pub steps: u64,
    /// What the world does from here, if that is known.
    pub fate: Fate,
    /// How many expectations were checked. A row of a table is one.
    pub checked: usize,
    /// Those that failed, each at its line.
    pub failures: Vec<Diagnostic>,
    /// How many expectations the run did not reach.
    pub unchecked: usize,
    /// How many other events it did not reach.
    pub unused_events: usize,
}

impl Testbench {
    /// The result so far. What is expected at the present step is checked too.
    pub fn report(&self) -> Report {
        let (script, steps) = (&self.inputs.script, self.simulation.steps());
        let is_check = |event: &&Event| script.action(event).verb == Verb::Expect;
        let (mut events, mut checks) = (self.events.clone(), self.checks.clone());
        if events.pending().iter().find(is_check).is_some_and(|check| check.step == steps) {
            let stop = events.apply(steps, &mut self.simulation.clone(), &mut checks).err();
            checks.failures.extend(stop);
        }
        let rows_left = script.rows.len() - self.tables.rows_done();
        Report {
            steps,
            fate: self.events.fate,
            checked: checks.count,
            failures: checks.failures,
            unchecked: events.pending().iter().filter(is_check).count() + rows_left,
            unused_events: self.events.pending().iter().filter(|event| !is_check(event)).count(),
        }
    }

    /// [Explains](crate::Simulation::why) a cell. If an expectation of the present step is going to
    /// fail, it shows the world as that finds it, after the events before it.
    pub fn why(&self, pos: Pos) -> Why {
        let (mut events, mut simulation) = (self.events.clone(), self.simulation.clone());
        let mut checks = Checks::default();
        while events.is_due(simulation.steps())
            && events.apply_next(&mut simulation, &mut checks).is_ok()
        {
            if !checks.failures.is_empty() {
                return simulation.why(pos);
            }
        }
        self.simulation.why(pos)
    }

    /// The [`report`](Self::report), if no expectation has failed.
    ///
    /// # Errors
    ///
    /// Gives the failures, tied to the inputs file.
    pub fn verify(&self) -> Result<Report, Diagnostics> {
        let report = self.report();
        if report.failures.is_empty() {
            return Ok(report);
        }
        Err(self.inputs.locate(report.failures.into_iter().collect()))
    }
}

impl Report {
    /// The length of the run and the world's fate, as sentences. Steps are plain digits, as options
    /// and inputs files take them.
    pub fn summary(&self) -> String {
        let steps = |count: u64| counted(count, "step").replace(',', "");
        let news = match self.fate {
            Fate::Moving => String::new(),
            Fate::Settled { since } => format!(" The world settled at step {since}."),
            Fate::Repeats { since, period } => {
                let period = period.map_or_else(|| format!("over {}", steps(u64::MAX)), steps);
                format!(" From step {since} the world repeats, with a period of {period}.")
            }
        };
        format!("After {}.{news}", steps(self.steps))
    }

    /// How the expectations fared, as a sentence, if any were checked.
    pub fn verdict(&self) -> Option<String> {
        let checked = counted(self.checked, "expectation");
        (self.checked > 0).then(|| match self.failures.len() {
            0 => format!("Checked {checked}: none failed."),
            failed => format!("Checked {checked}: {} failed.", grouped(failed)),
        })
    }

    /// What the inputs have that the run did not reach.
    pub fn notes(&self) -> Vec<String> {
        let note = |(count, noun)| match count {
            0 => None,
            1 => Some(format!("the run ends before the last {noun}")),
            _ => Some(format!("the run ends before the last {}", counted(count, noun))),
        };
        let left = [(self.unused_events, "event"), (self.unchecked, "expectation")];
        left.into_iter().filter_map(note).collect()
    }

    /// For a job that only looks at a run: the [`notes`](Self::notes), and that expectations failed.
    pub fn notes_and_failures(&self) -> Vec<String> {
        let mut notes = self.notes();
        if !self.failures.is_empty() {
            let failed = counted(self.failures.len(), "expectation");
            notes.push(format!("{failed} failed on the way; `dslc boilerplate run` says how"));
        }
        notes
    }
}
