//! Writes an edited world back into the text of the file that it came from.
//!
//! Invariant: the new text has the world's cells, glue and rules, and every comment of the old one.

use dslc_diagnostics::json::{self, Json};
use dslc_diagnostics::{Diagnostic, Diagnostics};
use serde::Serialize;

use super::drawing::{self, Line, Meaning, symbol};
use super::names::Tile;
use super::text::unnamed;
use super::write::{Flat, Layered};
use super::{Form, is_json};
use crate::codes::{INVALID_JSON, LOSSY_CONVERSION};
use crate::limits::MAX_DRAWING_AREA;
use crate::world::{Bounds, Offset, Pos, Rules, World};

/// The text of a file after an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rewritten {
    /// The whole file.
    pub text: String,
    /// How far every cell has moved. A drawing that grows upward or to the left has a new origin.
    pub shift: Offset,
    /// Says so if the file has become layered.
    pub note: Option<&'static str>,
}

impl World {
    /// The world in the form and layout of `original`, which is the text of a world.
    ///
    /// A drawing keeps its comments and the rows that have not changed. JSON stays on one line if it
    /// was. An image save becomes layered, and so does a flat file that cannot hold the world.
    ///
    /// ```
    /// use dslc_boilerplate::World;
    ///
    /// let longer = World::parse("+S...")?.value;
    /// assert_eq!(longer.rewrite("// A piston\n+S. // moves right\n")?.text, "// A piston\n+S... // moves right\n");
    /// # Ok::<(), dslc_boilerplate::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if something would be lost: the world does not fit a drawing, or the file has more in it
    /// than one world.
    pub fn rewrite(&self, original: &str) -> Result<Rewritten, Diagnostics> {
        let rewrite = if is_json(original) { rewrite_json } else { redraw };
        rewrite(self, original).map_err(|faults| faults.with_source(&unnamed(original)))
    }
}

fn refuse(message: &str) -> Diagnostics {
    LOSSY_CONVERSION.unplaced(message).help("write the world to a file of its own").into()
}

fn rewrite_json(world: &World, original: &str) -> Result<Rewritten, Diagnostics> {
    let values: Vec<Json> =
        json::values(&INVALID_JSON, original, "world").take(2).collect::<Result<_, _>>()?;
    let [value] = values[..] else {
        return Err(refuse("a trace would lose the steps after its first"));
    };
    let (mut was_layered, mut was_image, mut is_record) = (false, false, false);
    value.members(|member| match member.key.string().as_deref() {
        Some("base" | "shuttles") => was_layered = true,
        Some("img") => was_image = true,
        Some("data") => is_record = true,
        _ => {}
    });
    if is_record {
        return Err(refuse("a saved-world record would lose its dates and its owner"));
    }

    let is_indented = value.raw().contains(['\n', '\r']);
    let stays_flat = !(was_layered || was_image)
        && world.rules() == Rules::Classic
        && world.convert(Form::Flat).is_ok();
    let text = if stays_flat {
        to_json(&Flat(world), is_indented)
    } else {
        to_json(&Layered(world), is_indented)
    };
    let note = (!was_layered && !stays_flat).then_some(if was_image {
        "the image save is now a layered file, which has the same cells as text"
    } else {
        "a flat file cannot hold this world, so it is now a layered one"
    });
    Ok(Rewritten { text, shift: Offset::default(), note })
}

fn to_json(form: &impl Serialize, is_indented: bool) -> String {
    let write = if is_indented { serde_json::to_string_pretty } else { serde_json::to_string };
    write(form).expect("a world's keys are strings") + "\n"
}

fn redraw(world: &World, original: &str) -> Result<Rewritten, Diagnostics> {
    if world.rules() != Rules::Classic {
        return Err(refuse("a drawing always has the classic rules"));
    }
    world.convert(Form::Drawing)?;
    let Bounds { min, max } = world.bounds().unwrap_or(Bounds::ORIGIN);
    let frame = Bounds { min: Pos::new(min.x.min(0), min.y.min(0)), max };
    if frame.width().saturating_mul(frame.height()) > MAX_DRAWING_AREA {
        return Err(refuse("the drawing would be too large"));
    }
    let row = |y| (frame.min.x..=max.x).map(move |x| tile_at(world, Pos::new(x, y)));
    let new_row = |y| draw_row(&[('#', Tile::Rock)], row(y)) + "\n";

    let lines: Vec<_> = drawing::lines(original).collect::<Result<_, Diagnostic>>()?;
    let (mut text, mut copied, mut rows) = (String::new(), 0, 0);
    for line in &lines {
        let Some(y) = line.y else { continue };
        text += &original[copied..line.start];
        if y == 0 {
            text.extend((frame.min.y..0).map(new_row));
        }
        let old = characters(line, frame.min.x.unsigned_abs() as usize);
        text += &draw_row(&old, row(y));
        copied = tile_runs(line).last().map_or(line.start, |(run, _)| run.span.range().end);
        rows = y + 1;
    }
    text += &original[copied..];
    if rows <= max.y && !text.ends_with(['\n', '\r']) {
        text.push('\n');
    }
    text.extend((rows..=max.y).map(new_row));
    Ok(Rewritten { text, shift: Pos::default() - frame.min, note: None })
}

fn tile_at(world: &World, pos: Pos) -> Tile {
    world.id_at(pos).map_or(Tile::Rock, |id| Tile::on_top(world, id))
}

fn tile_runs<'a>(line: &'a Line) -> impl Iterator<Item = (&'a drawing::Run<'a>, Tile)> {
    line.runs.iter().filter_map(|run| match run.meaning {
        Meaning::Tiles(tile) => Some((run, tile)),
        _ => None,
    })
}

/// The characters of a row with their meanings, after so many new columns of rock.
fn characters(line: &Line, new_columns: usize) -> Vec<(char, Tile)> {
    let old: Vec<_> = tile_runs(line)
        .flat_map(|(run, tile)| run.text.chars().map(move |it| (it, tile)))
        .collect();
    let rock = match old.first() {
        None => return old,
        Some(&(character, Tile::Rock)) => character,
        Some(_) => '#',
    };
    std::iter::repeat_n((rock, Tile::Rock), new_columns).chain(old).collect()
}

/// A row of `tiles`, in the `old` characters wherever those still say the same.
fn draw_row(old: &[(char, Tile)], tiles: impl Iterator<Item = Tile>) -> String {
    let mut tiles: Vec<_> = tiles.collect();
    let used = tiles.iter().rposition(|&tile| tile != Tile::Rock).map_or(0, |last| last + 1);
    tiles.resize(used.max(old.len()), Tile::Rock);
    // A space is rock before a row's first other character, and open after it.
    let mut is_in_margin = true;
    let character = |(x, tile): (usize, Tile)| {
        let kept = old.get(x).filter(|&&(character, meaning)| {
            meaning == tile && (character != ' ' || is_in_margin == (tile == Tile::Rock))
        });
        let character = kept.map(|&(character, _)| character).or(symbol(tile)).unwrap_or('#');
        is_in_margin &= character == ' ';
        character
    };
    tiles.into_iter().enumerate().map(character).collect()
}
