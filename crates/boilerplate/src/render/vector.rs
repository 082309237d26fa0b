//! SVG: one path for each ink.

use std::fmt::Write;

use dslc_diagnostics::{Diagnostic, counted, grouped};
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::art::{Ink, Mark, Tile, UNITS};
use super::tiles::TileMap;
use super::view::{View, crop_hint};
use crate::Simulation;
use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::MAX_SVG_CELLS;

/// The world as it stands, as an SVG file. `title` is for screen readers.
///
/// # Errors
///
/// Fails if the picture would have more pixels or cells than the [`limits`](crate::limits) allow.
pub fn svg(simulation: &mut Simulation, view: View, title: &str) -> Result<String, Diagnostic> {
    let world = simulation.program().world();
    let mut map = TileMap::new(simulation, view)?;
    let cells = map.tiles().len();
    if cells > MAX_SVG_CELLS {
        let (cells, most) = (counted(cells, "cell"), grouped(MAX_SVG_CELLS));
        let message = format!("an SVG picture of {cells} is too large; the most is {most}");
        let help = format!("make a PNG, or {}", crop_hint(world));
        return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
    }
    map.update(simulation);
    let scale = f64::from(map.scale) / f64::from(UNITS);
    let content = html! {
        rect width="100%" height="100%" fill=(Ink::Rock.css()) {}
        g transform={ "scale(" (scale) ")" } shape-rendering="crispEdges" {
            (paths(map.tiles()))
        }
    };
    Ok(dslc_page::svg::document(map.width.into(), map.height.into(), title, content))
}

/// Tiles at their columns and rows, in the units of marks.
fn paths(tiles: impl IntoIterator<Item = ((u32, u32), Tile)>) -> Markup {
    let mut marks_of = FxHashMap::default();
    let mut layers = vec![Vec::<[u32; 4]>::new(); Ink::ALL.len()];
    for ((column, row), tile) in tiles {
        for &Mark(ink, x, y, width, height) in
            &*marks_of.entry(tile).or_insert_with(|| tile.marks())
        {
            let [x, y, width, height, side] = [x, y, width, height, UNITS].map(u32::from);
            let (x, y) = (column * side + x, row * side + y);
            match layers[ink as usize].last_mut() {
                Some([left, top, run, tall]) if (*left + *run, *top, *tall) == (x, y, height) => {
                    *run += width
                }
                _ => layers[ink as usize].push([x, y, width, height]),
            }
        }
    }
    html! {
        @for (ink, rectangles) in Ink::ALL.iter().zip(&layers) {
            @if !rectangles.is_empty() { path fill=(ink.css()) d=(outline(rectangles)) {} }
        }
    }
}

fn outline(rectangles: &[[u32; 4]]) -> String {
    let mut path = String::new();
    for [x, y, width, height] in rectangles {
        // Writing to a string cannot fail.
        let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
    }
    path
}
