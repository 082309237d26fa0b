//! Long runs, which skip what repeats.

use super::cycle::{Fate, Pace, Stretch};
use super::simulation::Simulation;
use crate::plan::MachineId;

impl Simulation {
    /// Goes so many steps on, and skips whole turns of any cycle. The result is exactly that of
    /// [`step_by`](Self::step_by).
    pub fn advance(&mut self, steps: u64) -> Fate {
        self.run_alone(steps, Pace::Skip, true, &mut |_| {})
    }

    /// Runs each machine in turn over a stretch in which nothing is set from outside.
    pub(crate) fn run_alone(
        &mut self,
        steps: u64,
        pace: Pace,
        seek_cycles: bool,
        progress: &mut dyn FnMut(u64),
    ) -> Fate {
        let start = self.steps;
        let steps = steps.min(u64::MAX - start);
        let machines = self.program().plan.machines.len();
        let mut fate = Fate::Settled { since: start };
        for machine in (0..machines).map(MachineId::new) {
            let mut progress = |done: u64| {
                let work = u128::from(machine.raw()) * u128::from(steps) + u128::from(done);
                progress(start + (work / machines as u128) as u64);
            };
            let mut stretch = Stretch::new(&mut self.runner, machine);
            if seek_cycles {
                fate = fate.and(stretch.run(start, steps, pace, &mut progress));
            } else {
                stretch.step_plainly(0, steps, &mut progress);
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
}
