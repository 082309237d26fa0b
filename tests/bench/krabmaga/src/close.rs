//! `close`: bees that fly straight, and take nectar from the flowers that they pass.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use crate::project::Project;
use crate::world::{Mark, World};

#[derive(Clone)]
struct Bee {
    id: usize,
    place: [f64; 2],
    last_place: [f64; 2],
    stride: [f64; 2],
    pollen: f64,
}

#[derive(Clone)]
struct Flower(Mark);

pub fn set_up(project: &Project) -> (World, Schedule) {
    let (mut world, mut schedule) = (World::new(project.edge, 30.0), Schedule::new());
    world.shared = vec![50.0; project.instances.len()];
    for (id, instance) in project.instances.iter().enumerate() {
        let place = instance.place();
        let agent: Box<dyn Agent> = match instance.blueprint.as_str() {
            "Bee" => Box::new(Bee {
                id,
                place,
                last_place: place,
                stride: instance.stride(),
                pollen: 0.0,
            }),
            _ => Box::new(Flower(Mark { id, place, shown: [0.0; 2] })),
        };
        schedule.schedule_repeating(agent, 0.0, 0);
    }
    (world, schedule)
}

impl Agent for Bee {
    fn step(&mut self, state: &mut dyn State) {
        let world = World::of(state);
        for flower in world.neighbors(self.id, self.last_place) {
            self.pollen += 1.0;
            world.shared[flower.id] = (world.shared[flower.id] - 2.0).max(0.0);
            world.total += 1.0;
        }
        (self.last_place, self.place) = (self.place, world.wrapped(self.place, self.stride));
    }
}

impl Agent for Flower {
    fn step(&mut self, state: &mut dyn State) {
        let world = World::of(state);
        world.shared[self.0.id] = (world.shared[self.0.id] + 1.0).min(100.0);
        world.mark(self.0);
    }
}
