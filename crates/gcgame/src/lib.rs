//! Check, measure and generate GCGameDSL games for boards of light-up sensors.

mod model;
mod words;

pub use model::{Board, Game, Note, NoteError, Program, Sensor, SensorIndex, State};
pub use words::{Color, Selection, StateKind, Timing};
