//! Compile and run Boilerplate worlds of air pressure and shuttles.
//!
//! A [`World`] is read from any form of file. A [`Program`] is that world made ready to step. It can
//! be [written as JavaScript](Program::write_js), or run natively by a [`Simulation`].
//!
//! ```
//! use dslc_boilerplate::{Fate, JsOptions, Program, Simulation, Sketch, World};
//!
//! // An engine, a shuttle, and room for it to move.
//! let world = World::parse("+S..")?.value;
//! let program = Program::new(&world)?;
//!
//! let mut simulation = Simulation::new(&program);
//! assert_eq!(simulation.advance(100), Fate::Settled { since: 2 });
//! assert!(Sketch::of(&simulation.world()).to_string().contains("+..S"));
//!
//! let mut script = Vec::new();
//! program.write_js(&JsOptions::default(), &mut script)?;
//! assert!(String::from_utf8(script)?.contains("function step()"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Make JavaScript in one call | [`compile_source`] |
//! | Drive a world from an inputs file, check it, and record waveforms | [`Testbench`] |
//! | Find out why a cell has its pressure | [`why`] |
//! | Edit a world while it runs | [`edit`] |
//! | See what the compiler finds out about a world | [`ast`] |

mod analysis;
pub mod ast;
mod board;
mod budget;
mod circuit;
mod codes;
mod collections;
mod compile;
pub mod edit;
mod error;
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
mod testbench;
pub mod why;
mod world;

pub use analysis::Passage;
pub use budget::Budget;
pub use compile::{compile, compile_source, compile_text};
pub use dslc_diagnostics::{
    Checked, Diagnostic, Diagnostics, Language, Outcome, Severity, Source, Span,
};
pub use error::OutputError;
pub use forms::{Conversion, Form};
pub use inputs::Inputs;
pub use js::{FillMode, JsOptions, Module};
pub use language::Boilerplate;
pub use native::{Fate, Pace, Simulation, StateError};
pub use program::Program;
pub use sketch::{Glyph, Sketch};
pub use testbench::{Length, Recording, Report, RunOptions, Testbench};
pub use world::{
    Bounds, Button, ButtonId, Cell, CellId, Dir, Glue, Occupant, Offset, Pos, PoseError, Rules,
    Shuttle, ShuttleCell, ShuttleId, World,
};
