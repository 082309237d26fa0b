//! The state of a run: agents, their props, and the values that those hold.
//!
//! Invariant: nothing here runs a script or knows the order of a tick.

mod convert;
mod heap;
mod operators;
mod per_row;
mod prop_methods;
mod random;
mod roster;
mod table;
mod world;

pub use heap::Heap;
pub use operators::IndexedResult;
pub use per_row::{PerRow, Renumbering};
pub use prop_methods::Arguments;
pub use random::Random;
pub use table::{Rows, columns};
pub use world::{Motion, World, Write};
