//! Runs a checked project without a browser.
//!
//! A [`Model`] is checked once. Each [`Simulation`] of it has a seed, and the same seed always
//! gives the same run.
//!
//! ```
//! use dslc_gemstep::Source;
//! use dslc_gemstep::runtime::{Model, Setup, Simulation, Value};
//!
//! let script = "# BLUEPRINT Fish\naddProp energy Number 10\n# PROGRAM UPDATE\nprop energy sub 1";
//! let model = Model::compile(&Source::new("fish.gemscript", script))?.value;
//! let setup = Setup { spawn: vec![("Fish".into(), 2)], ..Setup::default() };
//! let mut run = Simulation::new(&model, &setup)?;
//!
//! let first = run.agents().next().unwrap().id();
//! run.set_prop(first, "energy", 50.0)?;
//! run.run(3)?;
//! assert_eq!(run.agent(first).unwrap().prop("energy"), Some(Value::Number(47.0)));
//! assert_eq!(run.census()[0].means, [("energy", Some(27.0))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
pub(crate) mod codes;
mod condition_cache;
mod error;
mod features;
mod grid;
pub(crate) mod inputs;
mod log;
mod machine;
mod measure;
mod missing_sprites;
mod model;
mod observe;
mod pairs;
mod schedule;
mod simulation;
mod sprite_folder;
mod sprites;
mod state;
pub(crate) mod target;
mod value;

pub use agent::{Agent, AgentId, Appearance, Graph, MeterPosition};
pub(crate) use codes::CODES;
pub use error::RunError;
pub use inputs::{Action, Input, Inputs};
pub use log::LogLine;
pub(crate) use measure::UnusedTarget;
pub use missing_sprites::missing_costumes;
pub use model::{CompileOptions, Model, Tests};
pub use observe::{Census, TestResult};
pub use simulation::{Setup, Simulation};
pub use sprite_folder::{Files, Frame, SpriteFolder};
pub use sprites::{Size, Sprites};
pub use value::Value;

pub use crate::program::{LogKind, TICKS_PER_SECOND};
pub use crate::vocabulary::Event;
