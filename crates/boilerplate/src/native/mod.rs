//! The native engine, which follows a program's plan.

mod actions;
mod cycle;
mod events;
mod flood;
mod play;
mod rows;
mod runner;
mod simulation;
mod slots;
mod walker;

pub use cycle::{Fate, Pace};
pub use simulation::{Simulation, StateError};
