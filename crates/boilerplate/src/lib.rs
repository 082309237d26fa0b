//! Compile and run Boilerplate worlds of air pressure and shuttles.

mod analysis;
pub mod ast;
mod board;
mod budget;
mod circuit;
mod codes;
mod collections;
mod compile;
mod forms;
mod inputs;
mod js;
mod language;
pub mod limits;
mod native;
mod plan;
mod program;
#[cfg(feature = "render")]
pub mod render;
mod sketch;
mod world;

pub use analysis::Passage;
pub use budget::Budget;
pub use compile::{CompileError, compile, compile_text};
pub use forms::{Conversion, Form};
pub use inputs::{Action, Event, Inputs};
pub use js::{FillMode, JsOptions, Module};
pub use language::Boilerplate;
pub use native::{Fate, Pace, Simulation, StateError};
pub use program::Program;
pub use sketch::{Glyph, Sketch};
pub use world::{
    Bounds, Button, ButtonId, Cell, CellId, Dir, Glue, Occupant, Offset, Pos, PoseError, Rules,
    Shuttle, ShuttleCell, ShuttleId, World,
};
