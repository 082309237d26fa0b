//! The state that the models share: a field of marks, and a total.
//!
//! An agent leaves a mark in each step, and reads those of the step before. A `when` likewise acts
//! on the pairs of the tick before.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Instant;

use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

pub struct World {
    pub total: f64,
    /// What each agent has that others change.
    pub shared: Vec<f64>,
    pub edge: f64,
    radius: f64,
    field: Field2D<Mark>,
}

/// An agent as its neighbours find it.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub id: usize,
    pub place: [f64; 2],
    /// Whatever else the model shows them.
    pub shown: [f64; 2],
}

impl World {
    /// `radius` is that of the model's searches. Cells are as large as they can be, since a search
    /// misses pairs if they are larger than its radius.
    pub fn new(edge: f64, radius: f64) -> Self {
        let side = 2.0 * edge as f32 + 1.0;
        let field = Field2D::new(side, side, radius as f32, true);
        Self { total: 0.0, shared: Vec::new(), edge, radius, field }
    }

    pub fn of(state: &mut dyn State) -> &mut Self {
        state.as_any_mut().downcast_mut().expect("the state is a `World`")
    }

    /// Runs so many ticks, and gives the seconds that one took and the total.
    pub fn run(mut self, mut schedule: Schedule, ticks: u32) -> (f64, f64) {
        let start = Instant::now();
        (0..ticks).for_each(|_| schedule.step(&mut self));
        (start.elapsed().as_secs_f64() / f64::from(ticks), self.total)
    }

    pub fn mark(&self, mark: Mark) {
        self.field.set_object_location(mark, self.in_field(mark.place));
    }

    /// The marks within the radius of a place, but for an agent's own.
    pub fn neighbors(&self, id: usize, [x, y]: [f64; 2]) -> impl Iterator<Item = Mark> + use<> {
        let radius = self.radius;
        let near =
            self.field.get_neighbors_within_relax_distance(self.in_field([x, y]), radius as f32);
        near.into_iter().filter(move |mark| {
            let (across, down) = (mark.place[0] - x, mark.place[1] - y);
            mark.id != id && across * across + down * down <= radius * radius
        })
    }

    /// Where a stride leads, on a stage that wraps as Movement's does.
    pub fn wrapped(&self, place: [f64; 2], stride: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| match place[axis] + stride[axis] {
            at if at <= -self.edge => self.edge - 1.0,
            at if at >= self.edge => 1.0 - self.edge,
            at => at,
        })
    }

    fn in_field(&self, [x, y]: [f64; 2]) -> Real2D {
        Real2D { x: (x + self.edge) as f32, y: (y + self.edge) as f32 }
    }
}

impl State for World {
    fn init(&mut self, _: &mut Schedule) {}

    fn reset(&mut self) {}

    fn update(&mut self, _: u64) {
        self.field.lazy_update();
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

impl Location2D<Real2D> for Mark {
    fn get_location(self) -> Real2D {
        Real2D { x: self.place[0] as f32, y: self.place[1] as f32 }
    }

    fn set_location(&mut self, to: Real2D) {
        self.place = [to.x.into(), to.y.into()];
    }
}

impl Eq for Mark {}

impl Hash for Mark {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
