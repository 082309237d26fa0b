//! A run to look at: a [`Replay`] page with charts, or an [`svg`] picture of one tick.
//!
//! Both show what the native simulation did. The page plays recorded frames, and simulates nothing.
//! Costumes come from the caller, as a function from a costume's name and frame to a [`Sprite`]; an
//! agent without one is drawn as its blueprint's shape.
//!
//! ```
//! use dslc_gemstep::Source;
//! use dslc_gemstep::render::{self, Replay};
//! use dslc_gemstep::runtime::{Model, Setup, Simulation};
//!
//! let script = "# BLUEPRINT Snail\n# PROGRAM UPDATE\nprop x add 1";
//! let model = Model::compile(&Source::new("snail.gemscript", script))?.value;
//! let setup = Setup { spawn: vec![("Snail".into(), 3)], ..Setup::default() };
//! let mut simulation = Simulation::new(&model, &setup)?;
//! let mut replay = Replay::new(&model, |_, _| None);
//! replay.record(&simulation)?;
//! while simulation.tick() < 30 && simulation.step()? {
//!     replay.record(&simulation)?;
//! }
//! assert!(replay.finish(&simulation, "Snails", "a race")?.html.contains("30 ticks"));
//! assert!(render::svg(&model, &simulation, |_, _| None, "Snails", "a race")?.contains("Tick 30"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cast;
mod figure;
mod floor;
mod journal;
mod life;
mod recording;
mod replay;
mod sample;
mod still;
mod wardrobe;

pub use replay::{Replay, ReplayPage};
pub use still::svg;
pub use wardrobe::Sprite;
