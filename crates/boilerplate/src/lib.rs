//! Compile and run Boilerplate worlds of air pressure and shuttles.

mod codes;
mod forms;
mod inputs;
mod language;
pub mod limits;
mod sketch;
mod world;

pub use forms::{Conversion, Form};
pub use inputs::{Action, Event, Inputs};
pub use language::Boilerplate;
pub use sketch::{Glyph, Sketch};
pub use world::{
    Bounds, Button, ButtonId, Cell, CellId, Dir, Glue, Occupant, Offset, Pos, PoseError, Rules,
    Shuttle, ShuttleCell, ShuttleId, World,
};
