//! Games to look at: a [`storyboard`] of their states, and a [`page`] on which to play them. A
//! [`Scene`] is that page's data, for playing them inside another.
//!
//! ```
//! use dslc_gcgame::render;
//!
//! let text = "board(90, 30, (1, 15, 15), (2, 75, 15))
//!             game(1, stopwatch, sequence, 0,
//!               game_state(start, 0, white, off), game_state(normal, 0, off, red))";
//! let program = dslc_gcgame::parse(text)?.value;
//! assert!(render::storyboard(&program, "Dash", ..)?.contains("60.00 cm"));
//! assert!(render::page(&program, "Dash", 0)?.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crop;
mod look;
mod notes;
mod play;
mod route;
mod scene;
mod storyboard;

pub use crop::{CropError, crop};
pub use play::page;
pub use scene::Scene;
pub use storyboard::storyboard;
