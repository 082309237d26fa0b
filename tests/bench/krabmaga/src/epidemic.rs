//! `epidemic.gemscript`: people who walk straight, fall sick near the sick, and are immune a while.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use crate::project::Project;
use crate::world::{Mark, World};

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Well,
    Sick,
    Immune,
}

#[derive(Clone)]
struct Person {
    id: usize,
    place: [f64; 2],
    last_place: [f64; 2],
    stride: [f64; 2],
    seed: u32,
    health: Health,
    days: u32,
}

pub fn set_up(project: &Project) -> (World, Schedule) {
    let mut schedule = Schedule::new();
    for (id, instance) in project.instances.iter().enumerate() {
        let (place, stride, seed) =
            (instance.place(), instance.stride(), instance.get("seed") as u32);
        let person =
            Person { id, place, last_place: place, stride, seed, health: Health::Well, days: 0 };
        schedule.schedule_repeating(Box::new(person), 0.0, 0);
    }
    (World::new(project.edge, 40.0), schedule)
}

impl Agent for Person {
    fn step(&mut self, state: &mut dyn State) {
        let world = World::of(state);
        let exposure =
            world.neighbors(self.id, self.last_place).filter(|it| it.shown[0] > 0.0).count();
        self.seed = (self.seed * 75 + 74) % 65537;
        self.days += 1;
        match (self.health, self.days) {
            (Health::Well, _) if self.seed % 4096 <= 200 * exposure as u32 => {
                (self.health, self.days) = (Health::Sick, 0);
                world.total += 1.0;
            }
            (Health::Sick, 120) => self.health = Health::Immune,
            (Health::Immune, 300) => self.health = Health::Well,
            _ => {}
        }
        let is_sick = self.health == Health::Sick;
        world.mark(Mark { id: self.id, place: self.place, shown: [is_sick.into(), 0.0] });
        (self.last_place, self.place) = (self.place, world.wrapped(self.place, self.stride));
    }
}
