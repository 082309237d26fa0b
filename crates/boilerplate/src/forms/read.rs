//! The ways in which a world comes into being: from a file's text, from serde, or from cells.

use dslc_diagnostics::{Outcome, Source};
use serde::{Deserialize, Deserializer, de};

use super::text::{lines, unnamed, without_bom};
use super::{drawing, json};
use crate::codes::UNKNOWN_CELL;
use crate::world::{Cell, Draft, Pos, Rules, ShuttleCell, World};

impl World {
    /// Reads a world in any form: flat, layered, an image save, a drawing, or the first line of a trace.
    ///
    /// ```
    /// use dslc_boilerplate::World;
    ///
    /// let flat = World::parse(r#"{"0,0":"shuttle","1,0":"nothing","2,0":"negative"}"#)?;
    /// assert_eq!(flat.value, World::parse("S.-")?.value);
    /// # Ok::<(), dslc_boilerplate::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives every fault in the text, each at its place.
    pub fn parse(text: &str) -> Outcome<Self> {
        Self::parse_with(text, None)
    }

    /// Like [`parse`](Self::parse), but `rules`, if given, take the place of the file's own.
    ///
    /// # Errors
    ///
    /// Gives every fault in the text, each at its place.
    pub fn parse_with(text: &str, rules: Option<Rules>) -> Outcome<Self> {
        read(text, rules).map_err(|faults| faults.with_source(&unnamed(text)))
    }

    /// Like [`parse_with`](Self::parse_with), for a text that has a name to report faults under.
    ///
    /// ```
    /// use dslc_boilerplate::{Source, World};
    ///
    /// let error = World::read(&Source::new("piston.bp", "#\n+S?"), None).unwrap_err();
    /// assert_eq!(error.to_string(), "piston.bp:2:3: `?` is not a cell");
    /// ```
    ///
    /// # Errors
    ///
    /// Gives every fault in the text, each at its place.
    pub fn read(source: &Source, rules: Option<Rules>) -> Outcome<Self> {
        read(&source.text, rules).map_err(|faults| faults.with_source(source))
    }

    /// Reads a grid value in any JSON form. The places of its faults are in `grid.to_string()`.
    ///
    /// ```
    /// let grid = serde_json::json!({"0,0": "shuttle", "1,0": "nothing", "2,0": "negative"});
    /// assert_eq!(dslc_boilerplate::World::from_value(&grid)?.value.len(), 3);
    /// # Ok::<(), dslc_boilerplate::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives every fault in the grid.
    pub fn from_value(grid: &serde_json::Value) -> Outcome<Self> {
        let text = grid.to_string();
        let mut draft = Draft::default();
        let world = json::read(&text, &mut draft).and_then(|rules| draft.finish(rules));
        world.map_err(|faults| faults.with_source(&unnamed(&text)))
    }

    /// Builds a world from its two layers. Shuttles are numbered in the order given.
    ///
    /// ```
    /// use dslc_boilerplate::{Cell, Glue, Pos, Rules, ShuttleCell, World};
    ///
    /// let ground = (0..4).map(|x| (Pos::new(x, 0), Cell::Nothing));
    /// let apart = (0..2).map(|x| ShuttleCell { pos: Pos::new(x, 0), solid: true, glue: Glue::NONE });
    /// let world = World::from_layers(Rules::Steam, ground, apart)?.value;
    /// assert_eq!(world.shuttles().len(), 2);
    /// # Ok::<(), dslc_boilerplate::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives the faults that the same world would have in a layered file.
    pub fn from_layers(
        rules: Rules,
        ground: impl IntoIterator<Item = (Pos, Cell)>,
        shuttles: impl IntoIterator<Item = ShuttleCell>,
    ) -> Outcome<Self> {
        let mut draft = Draft::default();
        for (pos, cell) in ground {
            match cell {
                Cell::Ins(lane) if lane >= Cell::LANES => {
                    let message =
                        format!("the wire at {pos} is on lane {lane}, which ribbons lack");
                    draft.faults.push(UNKNOWN_CELL.unplaced(message));
                }
                _ => draft.dig(pos, Some(cell), None),
            }
        }
        shuttles.into_iter().for_each(|cell| draft.stand(cell, None));
        draft.finish(rules)
    }
}

fn read(text: &str, rules: Option<Rules>) -> Outcome<World> {
    let mut draft = Draft::default();
    let own_rules = match opening(text) {
        None => return Err(drawing::empty("the file is empty").into()),
        Some(_) if is_json(text) => json::read(text, &mut draft)?,
        Some(_) => drawing::read(text, &mut draft)?,
    };
    draft.finish(rules.unwrap_or(own_rules))
}

/// Whether a file is meant as JSON, even if a comment or the like comes first. A drawing has these
/// characters only in its comments.
pub(crate) fn is_json(text: &str) -> bool {
    let is_in_code = |mark: char| {
        lines(text).any(|line| line.find(mark).is_some_and(|at| !line[..at].contains("//")))
    };
    matches!(opening(text), Some('{' | '[' | '"')) || is_in_code('{') && is_in_code('"')
}

fn opening(text: &str) -> Option<char> {
    without_bom(text).trim_start().chars().next()
}

/// Takes any JSON form, such as the grid value `{"0,0": "shuttle", "1,0": "nothing"}`.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let grid = serde_json::Value::deserialize(deserializer)?;
        Self::from_value(&grid).map(|checked| checked.value).map_err(de::Error::custom)
    }
}
