//! Text to syntax: a stream of [`Item`]s, and a fault for everything that is not one.
//!
//! The reader matches the largest production of the grammar that it can. A short, sound file is one
//! match. Any other is read in runs of sensors and states, a window at a time, and where no run
//! matches the reader steps through single tokens to say what is wrong.
//!
//! Invariant: no tree is built, so memory does not grow with the number of games or states.

mod cursor;
mod faults;
mod item;
mod production;
mod reader;
mod slot;
mod stepper;

pub use item::{BoardNode, Field, GameNode, Item, SensorNode, StateNode, is_word_character};
pub use reader::{Games, read};
pub use slot::{Keyword, Slot};
