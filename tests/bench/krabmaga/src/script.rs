//! `script`: bees that fly, tire and rest, and never meet.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use crate::project::Project;
use crate::world::World;

#[derive(Clone)]
struct Bee {
    place: [f64; 2],
    speed: [f64; 2],
    seed: u32,
    energy: f64,
    is_resting: bool,
    mood: &'static str,
    visits: u32,
}

pub fn set_up(project: &Project) -> (World, Schedule) {
    let mut schedule = Schedule::new();
    for instance in &project.instances {
        let bee = Bee {
            place: instance.place(),
            speed: [2.0, -1.0],
            seed: instance.get("seed") as u32,
            energy: 50.0,
            is_resting: false,
            mood: "calm",
            visits: 0,
        };
        schedule.schedule_repeating(Box::new(bee), 0.0, 0);
    }
    // Nobody searches, so the field has one cell.
    (World::new(0.0, 1.0), schedule)
}

impl Agent for Bee {
    fn step(&mut self, state: &mut dyn State) {
        self.seed = (self.seed * 75 + 74) % 65537;
        if self.seed.is_multiple_of(16) {
            self.speed = [f64::from(self.seed % 7) - 3.0, f64::from(self.seed % 5) - 2.0];
        }
        if self.is_resting {
            self.energy = (self.energy + 4.0).min(100.0);
            self.is_resting = self.energy < 80.0;
        } else {
            self.place = [0, 1].map(|axis| self.place[axis] + self.speed[axis]);
            self.energy = (self.energy - squared(self.speed) / 4.0 - 1.0).max(0.0);
            if self.energy <= 0.0 {
                self.is_resting = true;
                World::of(state).total += 1.0;
            }
        }
        if squared(self.place) > 250_000.0 && !self.is_resting {
            self.place = self.place.map(|at| at * 0.5);
        }
        self.mood = match self.energy {
            energy if energy > 60.0 => "keen",
            energy if energy > 20.0 => "calm",
            _ => "tired",
        };
        if self.visits > 30 {
            (self.energy, self.visits) = ((self.energy + 5.0).min(100.0), 0);
        }
        self.visits += 1;
    }
}

fn squared([x, y]: [f64; 2]) -> f64 {
    x * x + y * y
}
