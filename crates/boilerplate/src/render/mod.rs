//! A world to look at: as [`svg`], [`png`](png()), an [`Animation`], or a live [`page`].
//!
//! All four draw the same art, in steam.dance's colours. Air under pressure is tinted and signed.
//! [`picture`](picture()) runs a world and makes any of them in one call.
//! A [`Scene`] and its [`Frame`]s let another page draw a native simulation with the same painter.
//!
//! ```
//! use dslc_boilerplate::render::{self, View};
//! use dslc_boilerplate::{Program, Simulation, World};
//!
//! let program = Program::new(&World::parse("+.S..")?.value)?;
//! let mut simulation = Simulation::new(&program);
//! simulation.step();
//! assert!(render::svg(&mut simulation, View::default(), "Piston")?.starts_with("<svg"));
//! assert!(render::png(&mut simulation, View::default())?.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod hold;
mod live;
mod palette;
mod picture;
mod raster;
mod scene;
mod tiles;
mod vector;
mod view;

pub use hold::step_holding;
pub use live::page;
pub use palette::{Swatch, palette};
pub use picture::{Format, Picture, PictureError, PictureOptions, picture};
pub use raster::{Animation, png};
pub use scene::{Frame, Scene};
pub use vector::svg;
pub use view::View;
