//! Setting signals and checking them, which events and the rows of tables both do.

use dslc_diagnostics::{Diagnostic, Span, quoted};

use crate::codes::{
    FAILED_EXPECTATION, NO_SUCH_BUTTON, NO_SUCH_SHUTTLE, NO_SUCH_STATE, SHUTTLES_OVERLAP,
};
use crate::inputs::{Action, Probe, Script};
use crate::native::{Simulation, StateError};

/// The lines and rows that have been checked.
#[derive(Clone, Debug, Default)]
pub(super) struct Checks {
    pub count: usize,
    /// All are kept, as there is at most one for each line.
    pub failures: Vec<Diagnostic>,
}

impl Checks {
    /// Checks what the line at `span` expects.
    pub fn expect(
        &mut self,
        actions: impl Iterator<Item = Action> + Clone,
        span: Span,
        script: &Script,
        simulation: &mut Simulation,
    ) {
        self.count += 1;
        let holds = |action: Action| script.signals[action.signal].read(simulation) == action.value;
        if !actions.clone().all(holds) {
            self.failures.push(failure(actions, span, script, simulation));
        }
    }
}

fn failure(
    actions: impl Iterator<Item = Action>,
    span: Span,
    script: &Script,
    simulation: &mut Simulation,
) -> Diagnostic {
    let (mut differences, mut wrong_bit) = (Vec::new(), None);
    for Action { signal, value, .. } in actions {
        let signal = &script.signals[signal];
        let found = signal.read(simulation);
        if found != value {
            differences.push(format!("{} should be {value}, but is {found}", quoted(&signal.text)));
            // A fault in a low bit often spoils the higher ones, so the lowest is the place to look.
            let bits = signal.split(value).zip(signal.split(found));
            wrong_bit = wrong_bit.or(bits.filter(|(wanted, found)| wanted != found).last());
        }
    }
    let step = simulation.steps();
    let fault =
        FAILED_EXPECTATION.at(span, differences.join("; ")).label(format!("at step {step}"));
    match wrong_bit.and_then(|((probe, _), _)| probe.place(simulation)) {
        Some(pos) => fault.help(format!(
            "`dslc boilerplate why WORLD {pos} --steps {step}`, with the same `--inputs`, shows the cause"
        )),
        None => fault,
    }
}

/// Sets signals, each for the line at its span. Shuttles move together, so two can change places.
pub(super) fn set(
    actions: impl Iterator<Item = (Action, Span)> + Clone,
    script: &Script,
    simulation: &mut Simulation,
) -> Result<(), Diagnostic> {
    let changes = actions.flat_map(|(Action { signal, value, .. }, span)| {
        script.signals[signal].split(value).map(move |(probe, value)| (probe, value as u32, span))
    });
    let moves = changes.clone().filter_map(|(probe, state, _)| match probe {
        Probe::Shuttle(shuttle) => Some((shuttle, state)),
        _ => None,
    });
    let result = simulation.set_together(moves).and_then(|()| {
        changes.clone().try_for_each(|(probe, value, _)| match probe {
            Probe::Button(button) => simulation.set_button(button, value == 1),
            _ => Ok(()),
        })
    });
    result.map_err(|error| refusal(error, changes, simulation.steps()))
}

/// Points at the last line that sets something which the error names.
#[cold]
fn refusal(
    error: StateError,
    changes: impl Iterator<Item = (Probe, u32, Span)>,
    step: u64,
) -> Diagnostic {
    let (code, named) = match error {
        StateError::NoSuchShuttle(id) => (&NO_SUCH_SHUTTLE, [Probe::Shuttle(id); 2]),
        StateError::NoSuchState(id, _) => (&NO_SUCH_STATE, [Probe::Shuttle(id); 2]),
        StateError::NoSuchButton(id) => (&NO_SUCH_BUTTON, [Probe::Button(id); 2]),
        StateError::Overlap(first, second) => {
            (&SHUTTLES_OVERLAP, [first, second].map(Probe::Shuttle))
        }
    };
    let last = changes.filter(|(probe, ..)| named.contains(probe)).last();
    let span = last.map(|(.., span)| span).unwrap_or_default();
    let fault = code.at(span, format!("before step {step}, {error}"));
    match error {
        StateError::Overlap(..) => {
            fault.help("set the other shuttle to another state at the same step")
        }
        _ => fault,
    }
}
