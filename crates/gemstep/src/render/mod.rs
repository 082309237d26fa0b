//! A run to look at: a [`Replay`] page with charts, an [`svg`] picture of one tick, or a [`Frame`]
//! for another page to draw as the run goes on.
//!
//! All three show what the native simulation did, through one [`Scene`]. An agent whose costume is
//! not in the scene's sprites folder is drawn as its blueprint's shape. A [`Picture`] chooses
//! among these and the charts of an experiment, as `dslc gemstep render` does.
//!
//! ```
//! use dslc_gemstep::Source;
//! use dslc_gemstep::render::{self, Replay, Scene};
//! use dslc_gemstep::runtime::{Model, Setup, Simulation};
//!
//! let script = "# BLUEPRINT Snail\n# PROGRAM UPDATE\nprop x add 1";
//! let model = Model::compile(&Source::new("snail.gemscript", script))?.value;
//! let setup = Setup { spawn: vec![("Snail".into(), 3)], ..Setup::default() };
//! let mut simulation = Simulation::new(&model, &setup)?;
//! let mut replay = Replay::new(Scene::new(&model, None));
//! replay.record(&simulation)?;
//! while simulation.step_toward(30)? {
//!     replay.record(&simulation)?;
//! }
//! assert!(replay.finish(&simulation, "Snails", "a race")?.html.contains("30 ticks"));
//!
//! let mut scene = Scene::new(&model, None);
//! assert!(render::svg(&mut scene, &simulation, "Snails", "a race")?.contains("Tick 30"));
//! let frame = serde_json::to_value(scene.frame(&simulation))?;
//! assert_eq!(frame["figures"].as_array().map(Vec::len), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod experiment;
mod figure;
mod graph;
mod history;
mod journal;
mod label;
mod markers;
mod picture;
mod recording;
mod replay;
mod sample;
mod scene;
mod series;
mod still;
mod svg_figures;
mod viewport;

pub use experiment::ExperimentChart;
pub use picture::{Format, Picture, PictureFile};
pub use replay::{Replay, ReplayPage};
pub use scene::{Frame, Scene};
pub use series::Series;
pub use still::svg;
