//! A running world, as callers see it.
//!
//! Invariant: every state is in range, and no two shuttles stand on one cell.

use super::runner::Runner;
use crate::analysis::Passage;
use crate::circuit::PipeId;
use crate::program::Program;
use crate::world::{ButtonId, Pos, ShuttleId, World};

/// A [`Program`] being run natively. It keeps the program alive, so it can be stored and sent to
/// another thread.
///
/// ```
/// use dslc_boilerplate::{Fate, Pos, Program, Simulation, World};
///
/// let program = Program::new(&World::parse("+S..")?.value)?;
/// let mut simulation = Simulation::new(&program);
/// simulation.step();
/// assert_eq!(simulation.states(), [1]);
/// assert_eq!(simulation.pressure(Pos::new(1, 0)), 1);
///
/// assert_eq!(simulation.advance(1_000_000_000_000), Fate::Settled { since: 2 });
/// assert_eq!(simulation.world(), World::parse("+..S")?.value);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(super) runner: Runner,
    pub(crate) steps: u64,
    /// Changes from outside, until they are known to be allowed.
    changes: Vec<(ShuttleId, u32)>,
}

/// Why a change from outside was refused. The simulation is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// The world has no such shuttle.
    #[error("there is no shuttle {0}")]
    NoSuchShuttle(ShuttleId),
    /// The shuttle has no such state.
    #[error("shuttle {0} has no state {1}")]
    NoSuchState(ShuttleId, u32),
    /// The world has no such button.
    #[error("there is no button {0}")]
    NoSuchButton(ButtonId),
    /// Two shuttles would stand on one cell.
    #[error("shuttles {0} and {1} would stand on the same cell")]
    Overlap(ShuttleId, ShuttleId),
}

impl Program {
    /// The world with its shuttles in these states, by id.
    ///
    /// ```
    /// use dslc_boilerplate::{Program, World};
    ///
    /// let program = Program::new(&World::parse("S..")?.value)?;
    /// assert_eq!(program.world_at(&[2])?, World::parse("..S")?.value);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Simulation::set_states`].
    pub fn world_at(&self, states: &[u32]) -> Result<World, StateError> {
        let mut simulation = Simulation::new(self);
        simulation.set_states(states)?;
        Ok(simulation.world())
    }
}

impl Simulation {
    /// Starts from the world that the program was compiled from.
    pub fn new(program: &Program) -> Self {
        Self { runner: Runner::new(program), steps: 0, changes: Vec::new() }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.runner.program
    }

    /// How many steps have passed, skipped ones included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Each shuttle's state, by id.
    pub fn states(&self) -> &[u32] {
        &self.runner.states().raw[..self.runner.program.initial_states().len()]
    }

    /// Takes one step.
    pub fn step(&mut self) {
        self.step_by(1);
    }

    /// Takes so many steps, and looks for no cycle. [`advance`](Self::advance) does.
    pub fn step_by(&mut self, steps: u64) {
        for machine in self.runner.program.plan.machines.indices() {
            self.runner.step_by(machine, steps);
        }
        self.steps = self.steps.saturating_add(steps);
    }

    /// Steps until nothing moves, and says whether that took fewer than `most_steps`. Only the steps in
    /// which something moved are counted.
    ///
    /// ```
    /// use dslc_boilerplate::{Program, Simulation, World};
    ///
    /// let mut simulation = Simulation::new(&Program::new(&World::parse("+S...")?.value)?);
    /// assert!(!simulation.settle(2));
    /// assert!(simulation.settle(100));
    /// assert_eq!(simulation.steps(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn settle(&mut self, most_steps: u64) -> bool {
        let machines = self.program().plan.machines.indices();
        let moving = machines.map(|it| self.runner.step_by(it, most_steps)).max().unwrap_or(0);
        self.steps = self.steps.saturating_add(moving);
        moving < most_steps
    }

    /// Puts a shuttle in a state.
    ///
    /// # Errors
    ///
    /// Fails if there is no such shuttle or state, or another shuttle is in the way.
    pub fn set_state(&mut self, shuttle: ShuttleId, state: u32) -> Result<(), StateError> {
        self.set_together([(shuttle, state)])
    }

    /// Puts the shuttles in these states, by id, all at once. Any past the end stay as they are.
    ///
    /// # Errors
    ///
    /// As for [`set_state`](Self::set_state).
    pub fn set_states(&mut self, states: &[u32]) -> Result<(), StateError> {
        self.set_together((0..).map(ShuttleId::new).zip(states.iter().copied()))
    }

    /// Presses or releases a button.
    ///
    /// # Errors
    ///
    /// Fails if there is no such button.
    pub fn set_button(&mut self, button: ButtonId, down: bool) -> Result<(), StateError> {
        let program = &self.runner.program;
        program.world().buttons().get(button.index()).ok_or(StateError::NoSuchButton(button))?;
        self.runner.set(program.circuit.button_var(button), down.into());
        Ok(())
    }

    /// The pressure in a cell, which is 0 where there is no air. On a bridge it is that of the way
    /// across, and on a ribbon that of the first lane.
    pub fn pressure(&mut self, pos: Pos) -> i32 {
        self.passage_pressure(pos, Passage::default())
    }

    /// The pressure in one passage of a cell. Asking for every cell costs one flood fill in all.
    pub fn passage_pressure(&mut self, pos: Pos, passage: Passage) -> i32 {
        self.pipe_pressure(self.pipe_at(pos, passage))
    }

    /// The pipe that a passage is part of. It never changes, so a picture asks only once.
    pub(crate) fn pipe_at(&self, pos: Pos, passage: Passage) -> Option<PipeId> {
        let Program { analysis, circuit, .. } = &self.runner.program;
        let site = analysis.grid.site_at(pos)?;
        circuit.pipe_of[analysis.air.passages[site][passage.index(analysis.grid.cells[site])?]]
    }

    pub(crate) fn pipe_pressure(&mut self, pipe: Option<PipeId>) -> i32 {
        pipe.map_or(0, |pipe| self.runner.pressure(pipe))
    }

    /// Whether each button is pressed, by id.
    pub fn buttons(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.runner.states().raw[self.states().len()..].iter().map(|&state| state == 1)
    }

    /// Whether a button is pressed. One that the world lacks is not.
    pub fn is_pressed(&self, button: ButtonId) -> bool {
        self.runner.states().raw[self.states().len()..].get(button.index()) == Some(&1)
    }

    /// The world as it now stands.
    pub fn world(&self) -> World {
        let program = &self.runner.program;
        let offsets = self
            .states()
            .iter()
            .enumerate()
            .map(|(id, &state)| program.offset(ShuttleId::new(id), state));
        let world = program.world().posed(offsets, self.buttons());
        world.expect("shuttles keep to their states, and off one another")
    }

    /// Makes all the changes, or none.
    pub(crate) fn set_together(
        &mut self,
        changes: impl IntoIterator<Item = (ShuttleId, u32)>,
    ) -> Result<(), StateError> {
        self.changes.clear();
        for (shuttle, state) in changes {
            match self.program().state_count(shuttle) {
                0 => return Err(StateError::NoSuchShuttle(shuttle)),
                count if state as usize >= count => {
                    return Err(StateError::NoSuchState(shuttle, state));
                }
                _ => self.changes.push((shuttle, state)),
            }
        }
        if let Some([first, second]) = self.runner.overlap(&self.changes) {
            return Err(StateError::Overlap(first, second));
        }
        self.changes.iter().for_each(|&(shuttle, state)| self.runner.set(shuttle.into(), state));
        Ok(())
    }
}
