//! `flock.gemscript`: birds that follow a few neighbours, and turn away from a crowd.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use crate::project::Project;
use crate::world::{Mark, World};

const TOP_SPEED: f64 = 6.0;

#[derive(Clone)]
struct Bird {
    id: usize,
    place: [f64; 2],
    last_place: [f64; 2],
    speed: [f64; 2],
}

pub fn set_up(project: &Project) -> (World, Schedule) {
    let mut schedule = Schedule::new();
    for (id, instance) in project.instances.iter().enumerate() {
        let (place, speed) = (instance.place(), ["vx", "vy"].map(|axis| instance.get(axis)));
        schedule.schedule_repeating(Box::new(Bird { id, place, last_place: place, speed }), 0.0, 0);
    }
    (World::new(project.edge, 80.0), schedule)
}

impl Agent for Bird {
    fn step(&mut self, state: &mut dyn State) {
        let world = World::of(state);
        let (mut seen, mut pull) = (0.0, [0.0; 2]);
        for other in world.neighbors(self.id, self.last_place) {
            seen += 1.0;
            pull = [0, 1].map(|axis| pull[axis] + other.shown[axis] - self.place[axis]);
        }
        world.total += seen;
        if seen > 0.0 {
            let weight = seen * if seen > 6.0 { -40.0 } else { 40.0 };
            let steered = |axis: usize| self.speed[axis] + f64::from((pull[axis] / weight) as i32);
            self.speed = [0, 1].map(|axis| steered(axis).clamp(-TOP_SPEED, TOP_SPEED));
        }
        self.last_place = self.place;
        self.place = [0, 1].map(|axis| match self.place[axis] + self.speed[axis] {
            at if at.abs() > world.edge => -world.edge.copysign(at),
            at => at,
        });
        // Others steer toward where it will be in eight ticks.
        let shown = [0, 1].map(|axis| self.place[axis] + 8.0 * self.speed[axis]);
        world.mark(Mark { id: self.id, place: self.last_place, shown });
    }
}
