//! Check, measure and generate GCGameDSL games for boards of light-up sensors.
//!
//! A file declares one [`Board`] and the [`Game`]s played on it. [`parse`] reads it into a
//! [`Program`], which is plain data: it serialises with serde, and prints as GCGameDSL.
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
mod format;
mod generate;
mod json;
mod language;
pub mod limits;
mod model;
mod parse;
mod print;
#[cfg(feature = "render")]
pub mod render;
mod stats;
mod syntax;
mod words;

pub use boards::KnownBoard;
pub use dslc_diagnostics::{
    Checked, Diagnostic, Diagnostics, Language, Outcome, Severity, Source, Span,
};
pub use format::format;
pub use generate::{Generated, Request, TOLERANCE, generate};
pub use language::GcGame;
pub use model::{Board, Game, Note, NoteError, Program, Sensor, SensorIndex, State};
pub use parse::{check, color_spans, parse, parse_board, to_json};
pub use stats::{GameStats, SensorUse, Stats};
pub use words::{Color, Selection, StateKind, Timing};
