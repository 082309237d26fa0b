//! The checked model of a world. It knows no file form, and nothing of air or movement.

mod cell;
mod draft;
mod geometry;
mod model;
mod places;
mod shuttle;

pub use cell::{Cell, Rules};
pub(crate) use draft::Draft;
pub use geometry::{Bounds, Dir, Offset, Pos};
pub use model::{Button, ButtonId, CellId, PoseError, World};
pub use shuttle::{Glue, Occupant, Shuttle, ShuttleCell, ShuttleId};
