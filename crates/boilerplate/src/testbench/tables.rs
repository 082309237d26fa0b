//! Plays the rows of truth tables. Each sets its left side, runs until the world settles, and checks
//! its right side.
//!
//! A row ends with the first step in which nothing moves, so a waveform shows every row's result.

use std::sync::Arc;

use dslc_diagnostics::{Diagnostic, counted};

use super::actions::{self, Checks};
use crate::codes::NEVER_SETTLES;
use crate::inputs::{Inputs, Row, Script, Verb};
use crate::limits::MAX_SETTLE_STEPS;
use crate::native::{Fate, Simulation};

/// A row that is still moving after so many steps is searched for a cycle.
const STEPS_BEFORE_SEARCH: u64 = 256;

#[derive(Clone, Debug)]
pub(super) struct TablePlayer {
    script: Arc<Script>,
    /// The index of the first row that has not been checked.
    next: usize,
    /// The step at which that row began, if it has.
    began: Option<u64>,
    /// The shuttles' states at that step.
    first_states: Vec<u32>,
    /// Whether a row took too long, after which no more are tried.
    has_given_up: bool,
}

impl TablePlayer {
    pub fn new(inputs: &Inputs) -> Self {
        let script = Arc::clone(&inputs.script);
        Self { script, next: 0, began: None, first_states: Vec::new(), has_given_up: false }
    }

    pub fn rows_done(&self) -> usize {
        self.next
    }

    pub fn is_done(&self) -> bool {
        self.has_given_up || self.next == self.script.rows.len()
    }

    /// Sets the left side of the next row, unless one is under way.
    pub fn begin_row(&mut self, simulation: &mut Simulation) -> Result<(), Diagnostic> {
        if self.began.is_none() && !self.is_done() {
            let row = &self.script.rows[self.next];
            let changes = self.script.row_actions(row, Verb::Set).map(|action| (action, row.span));
            actions::set(changes, &self.script, simulation)?;
            self.began = Some(simulation.steps());
            simulation.states().clone_into(&mut self.first_states);
        }
        Ok(())
    }

    /// Steps until the row that is under way ends, or to step `until`.
    pub fn step(&mut self, simulation: &mut Simulation, until: u64, checks: &mut Checks) -> Fate {
        let Some(began) = self.began else { return Fate::Moving };
        let row = &self.script.rows[self.next];
        let search_at = began.saturating_add(STEPS_BEFORE_SEARCH);
        let stop = if simulation.steps() < search_at { search_at.min(until) } else { until };

        let fate = if simulation.settle(stop.saturating_sub(simulation.steps())) {
            let since = simulation.steps();
            simulation.step();
            let expected = self.script.row_actions(row, Verb::Expect);
            checks.expect(expected, row.span, &self.script, simulation);
            Fate::Settled { since }
        } else if simulation.steps() == search_at {
            // The search goes back to the start of the row, to find the step at which a cycle begins.
            let mut search = simulation.clone();
            search.set_states(&self.first_states).expect("the shuttles have stood there");
            search.count_from(began);
            let fate = search.advance(MAX_SETTLE_STEPS);
            if let Fate::Settled { .. } = fate {
                return Fate::Moving;
            }
            checks.count += 1;
            checks.failures.push(never_settles(row, fate));
            self.has_given_up = fate == Fate::Moving;
            fate
        } else {
            return Fate::Moving;
        };
        (self.next, self.began) = (self.next + 1, None);
        fate
    }
}

fn never_settles(row: &Row, fate: Fate) -> Diagnostic {
    let message = match fate {
        Fate::Repeats { period: Some(period), .. } => {
            format!(
                "the world never settles: it repeats with a period of {}",
                counted(period, "step")
            )
        }
        Fate::Repeats { .. } => "the world never settles: it repeats with a vast period".to_owned(),
        _ => format!("the world has not settled after {}", counted(MAX_SETTLE_STEPS, "step")),
    };
    let help =
        "a row waits for every shuttle to stop; `STEP expect` checks a world that keeps moving";
    NEVER_SETTLES.at(row.span, message).help(help)
}
