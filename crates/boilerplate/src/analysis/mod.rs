//! What a world's shape alone decides: where each shuttle can go, which shuttles can meet, and
//! which passages always hold the same air.
//!
//! Invariant: nothing here grows with cells times states.

mod air;
mod axis;
mod grid;
mod shape;
mod shuttles;

use std::sync::Arc;

use dslc_diagnostics::Diagnostic;

pub use air::Passage;
pub(crate) use air::{Air, AirId};
pub(crate) use axis::Axis;
pub(crate) use grid::{Grid, Site};
pub(crate) use shape::Part;
pub(crate) use shuttles::{Floor, FloorId, GroupId, Shuttles};

use crate::world::World;

#[derive(Debug)]
pub(crate) struct Analysis {
    pub grid: Grid,
    pub shuttles: Arc<Shuttles>,
    pub air: Air,
}

impl Analysis {
    /// Fails only if the shuttles have more states than the limit.
    pub fn of(world: &World) -> Result<Self, Diagnostic> {
        let grid = Grid::of(world);
        let shuttles = Shuttles::of(world, &grid)?;
        let air = Air::of(world, &grid, &shuttles);
        Ok(Self { grid, shuttles: Arc::new(shuttles), air })
    }
}
