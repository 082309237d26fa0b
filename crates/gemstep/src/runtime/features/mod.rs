//! What the features do. Each has a module, with its methods and its steps of the tick.
//!
//! Invariant: nothing here runs a block. Methods that take one are in the machine.

mod animation;
pub mod body;
mod color;
mod costume;
pub mod counting;
pub mod graphing;
pub mod graphs;
mod movement;
mod mover;
mod seeking;
mod sprite_sizes;
mod steering;
mod touches;
mod vision;

pub use costume::Costume;
pub use movement::Movement;
pub use steering::{Goal, Steering};
pub use touches::Touches;
pub use vision::{Vision, can_see_color};

use super::simulation::Setup;
use super::state::{Renumbering, World};

/// What the features keep from tick to tick.
pub struct Features {
    pub movement: Movement,
    pub costume: Costume,
    pub touches: Touches,
    pub vision: Vision,
    pub steering: Steering,
}

impl Features {
    pub fn new(world: &mut World, setup: &Setup) -> Self {
        Self {
            movement: Movement::new(world.program, &mut world.heap),
            costume: Costume::new(setup),
            touches: Touches::new(world.program),
            steering: Steering::new(world.program),
            vision: Vision::new(world.program),
        }
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.movement.renumber(renumbering);
        self.costume.renumber(renumbering);
        self.touches.renumber(renumbering);
        self.steering.renumber(renumbering);
        self.vision.renumber(renumbering);
    }
}
