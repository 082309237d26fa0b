//! Check, measure and generate GCGameDSL games for boards of light-up sensors.
//!
//! A file declares one [`Board`] and the [`Game`]s played on it. [`parse`] and [`load`] read it, or
//! its JSON, into a [`Program`], which is plain data: it serialises with serde, and prints as
//! GCGameDSL. [`Stats`] measures its games, and [`generate`] makes one.
//!
//! ```
//! use dslc_gcgame::{Board, Color, Game, Program, Selection, SensorIndex, State, StateKind, Timing};
//!
//! let board = Board::new(60, 40, [(10, 10), (50, 40)]);
//! let states = vec![
//!     State::new(StateKind::Start, &board, [(SensorIndex::new(0), Color::White)]),
//!     State::new(StateKind::Normal, &board, [(SensorIndex::new(1), Color::Green)]),
//! ];
//! let (timing, selection) = (Timing::Stopwatch, Selection::Sequence);
//! let game = Game { id: 1, timing, selection, duration: 0, states };
//! assert_eq!(game.distance(&board), 50.0);
//!
//! let program = Program { board, games: vec![game] };
//! let text = program.to_string();
//! assert!(text.ends_with("game_state(normal, 0, off, green))\n"));
//! assert_eq!(dslc_gcgame::parse(&text)?.value, program);
//! # Ok::<(), dslc_gcgame::Diagnostics>(())
//! ```

mod boards;
mod build;
mod check;
mod codes;
mod editor;
mod form;
mod format;
mod generate;
mod language;
pub mod limits;
mod model;
mod parse;
mod print;
#[cfg(feature = "render")]
pub mod render;
mod route;
mod stats;
mod syntax;
mod words;

pub use boards::KnownBoard;
pub use dslc_diagnostics::{
    Checked, Diagnostic, Diagnostics, Language, Outcome, Severity, Source, Span,
};
pub use form::Form;
pub use format::format;
pub use generate::{Generated, Request, TOLERANCE, append, generate};
pub use language::GcGame;
pub use model::{Board, Game, Note, NoteError, Program, Sensor, SensorIndex, State};
pub use parse::{check, load, load_board, parse};
pub use stats::{GameStats, SensorUse, Sides, Stats};
pub use words::{Color, Selection, StateKind, Timing};
