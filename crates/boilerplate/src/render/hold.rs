//! Stepping while a user holds a shuttle. `web/runner.js` does the same for the generated script.

use crate::{ShuttleId, Simulation, StateError};

/// Takes a step in which `held` does not move, nor any shuttle that would take its place, and so on.
///
/// ```
/// use dslc_boilerplate::{Program, ShuttleId, Simulation, World, render};
///
/// let program = Program::new(&World::parse("+S..")?.value)?;
/// let mut simulation = Simulation::new(&program);
/// render::step_holding(&mut simulation, ShuttleId::new(0));
/// assert_eq!((simulation.steps(), simulation.states()), (1, &[0][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn step_holding(simulation: &mut Simulation, held: ShuttleId) {
    let before = simulation.states().to_vec();
    simulation.step();
    if simulation.states().get(held.index()) == before.get(held.index()) {
        return;
    }
    let mut states = simulation.states().to_vec();
    states[held.index()] = before[held.index()];
    // The loop ends, since no two overlapped before the step and each pass puts back at least one more.
    while let Err(StateError::Overlap(first, second)) = simulation.set_states(&states) {
        for shuttle in [first.index(), second.index()] {
            states[shuttle] = before[shuttle];
        }
    }
}
