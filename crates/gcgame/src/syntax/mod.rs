//! Text to syntax: a stream of [`Item`]s, and a fault for everything that is not one.
//!
//! With the error productions of `gcgame_recovery.pest`, the grammar matches every text. [`reader`]
//! builds the items from its pairs, and [`recovery`] reports the pairs that are faults. [`json`] gives
//! the same items for a program in JSON.

mod faults;
mod item;
mod json;
mod reader;
mod recovery;
mod slot;

use dslc_diagnostics::Diagnostics;

use crate::form::Form;
pub use item::{BoardNode, Field, GameNode, Item, SensorNode, StateNode};
pub use slot::{Keyword, Slot};

/// What is known once a text has been read.
pub struct Reading {
    pub faults: Diagnostics,
    /// What the text would have to go on with, if it ends where a word could start.
    pub wanted: Option<Slot>,
}

/// Hands every part of `text` that can be made out to `emit`.
pub fn read(text: &str, emit: &mut dyn FnMut(Item)) -> Reading {
    match Form::of(text) {
        Form::Gcg => reader::read(text, emit),
        Form::Json => Reading { faults: json::read(text, emit), wanted: None },
    }
}
