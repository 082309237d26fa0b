//! How each brush looks and is named, for a page that edits a world.

use serde::Serialize;

use super::art::{self, Mark};
use super::scene::shown_name;
use crate::edit::Brush;
use crate::forms::names::Tile;
use crate::world::Cell;

/// A brush, with its name on the screen and its marks in the inks of a [`Scene`](super::Scene).
#[derive(Clone, Debug, Serialize)]
pub struct Swatch {
    brush: Brush,
    name: &'static str,
    /// A wire's number.
    lane: Option<u8>,
    marks: Vec<Mark>,
}

/// A swatch for every brush.
pub fn palette() -> Vec<Swatch> {
    let swatch = |brush: Brush| {
        let (name, marks) = match brush.0 {
            Tile::Rock => ("rock", Vec::new()),
            Tile::Ground(cell) => (shown_name(cell), art::Tile::bare(cell).marks()),
            Tile::Shuttle { solid: true } => ("shuttle", art::Tile::lone_shuttle(true).marks()),
            Tile::Shuttle { solid } => ("thin shuttle", art::Tile::lone_shuttle(solid).marks()),
        };
        let lane = if let Tile::Ground(Cell::Ins(lane)) = brush.0 { Some(lane + 1) } else { None };
        Swatch { brush, name, lane, marks }
    };
    Brush::all().map(swatch).collect()
}
