//! Long runs, which skip what repeats.

use super::cycle::{Fate, Pace, Stretch};
use super::simulation::{Simulation, StateError};
use crate::world::ShuttleId;

impl Simulation {
    /// Goes so many steps on, and skips whole turns of any cycle. The result is exactly that of
    /// [`step_by`](Self::step_by).
    pub fn advance(&mut self, steps: u64) -> Fate {
        self.run_alone(steps, Pace::Skip, true, &mut |_| {})
    }

    /// Runs each machine in turn over a stretch without events.
    pub(crate) fn run_alone(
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

    /// Goes on counting steps from `steps`.
    pub(crate) fn count_from(&mut self, steps: u64) {
        self.steps = steps;
    }

    /// Moves all of these shuttles at once, or none.
    pub(crate) fn move_shuttles(
        &mut self,
        moves: impl IntoIterator<Item = (ShuttleId, u32)>,
    ) -> Result<(), StateError> {
        self.set_together(moves)
    }
}
