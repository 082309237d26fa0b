//! The analysis of a world in the shape that boilerplate-compiler gives it.
//!
//! Invariant: this is a view. Its per-state lists grow with cells times states, so nothing that
//! compiles or runs a world depends on it.

mod build;
mod regions;
mod sweep;
mod types;

pub use types::{
    Ast, Axis, Button, Connection, Edge, Engine, Moves, Point, Push, Region, RegionId, Shuttle,
    ShuttleType, State,
};
