//! Drawings: text with one character for each cell.
//!
//! The first row that is not blank is y = 0, and its first character is x = 0. Rows are parsed one at a
//! time, so the parser's memory does not grow with the file.

use dslc_diagnostics::{Diagnostic, Diagnostics, Lookalike, Span, quoted};
use dslc_grammars::boilerplate::{DrawingParser, Rule};
use pest::Parser as _;

use super::names::Tile;
use super::text::{merge_conflict, offset_in, without_bom};
use crate::codes::{TAB_IN_DRAWING, TOO_MANY_CELLS, UNKNOWN_CELL};
use crate::limits::MAX_DRAWING_SIDE;
use crate::world::{Cell, Draft, Pos, Rules};

/// Neighbouring characters of one meaning.
pub(crate) struct Run<'a> {
    pub text: &'a str,
    /// The offset of the text in the file.
    pub start: usize,
    /// What each character stands for, if anything.
    pub tile: Option<Tile>,
}

/// A line of a drawing.
pub(crate) struct Row<'a> {
    text: &'a str,
    pub y: i32,
    /// The offset of the row in the file.
    pub start: usize,
}

/// Fills `draft` in reading order, and gives the rules of the form.
pub(super) fn read(file: &str, draft: &mut Draft) -> Result<Rules, Diagnostics> {
    if let Some(conflict) = merge_conflict(file) {
        return Err(conflict.into());
    }
    for row in rows(file) {
        if !row.fits() {
            let message = format!("the drawing is more than {MAX_DRAWING_SIDE} cells wide or high");
            let large = TOO_MANY_CELLS.at(Span::point(row.start), message);
            return Err(large.help("a flat file holds cells that lie far apart").into());
        }
        let mut x = 0;
        for run in row.runs() {
            if run.tile.is_none() {
                let code = if run.text.starts_with('\t') { &TAB_IN_DRAWING } else { &UNKNOWN_CELL };
                draft.faults.push_with(code, || stray(&run));
            }
            for (offset, character) in run.text.char_indices() {
                let at = run.start + offset;
                let (pos, span) =
                    (Pos::new(x, row.y), Some(Span::new(at, at + character.len_utf8())));
                match run.tile.unwrap_or(Tile::Ground(Cell::Nothing)) {
                    Tile::Rock => {}
                    Tile::Ground(cell) => draft.dig(pos, Some(cell), span),
                    Tile::Shuttle { solid } => draft.dig_shuttle(pos, solid, span),
                }
                x += 1;
            }
        }
        if draft.is_full() {
            break;
        }
    }
    Ok(Rules::Classic)
}

/// The rows of a drawing, from the first that is not blank.
pub(crate) fn rows(file: &str) -> impl Iterator<Item = Row<'_>> {
    without_bom(file)
        .lines()
        .flat_map(|line| line.split('\r'))
        .skip_while(|line| line.trim_ascii().is_empty())
        .zip(0..)
        .map(move |(text, y)| Row { text, y, start: offset_in(file, text) })
}

impl<'a> Row<'a> {
    /// Whether the row is within the limits of a drawing.
    pub fn fits(&self) -> bool {
        self.text.len() <= MAX_DRAWING_SIDE && (self.y as usize) < MAX_DRAWING_SIDE
    }

    /// The row from left to right, without its trailing spaces. The grammar takes any text.
    pub fn runs(&self) -> impl Iterator<Item = Run<'a>> + use<'a> {
        let start = self.start;
        DrawingParser::parse(Rule::row, self.text).into_iter().flatten().filter_map(move |pair| {
            let tile = match pair.as_rule() {
                Rule::margin | Rule::rock => Some(Tile::Rock),
                Rule::nothing => Some(Tile::Ground(Cell::Nothing)),
                Rule::thinsolid => Some(Tile::Ground(Cell::ThinSolid)),
                Rule::positive => Some(Tile::Ground(Cell::Positive)),
                Rule::negative => Some(Tile::Ground(Cell::Negative)),
                Rule::bridge => Some(Tile::Ground(Cell::Bridge)),
                Rule::shuttle => Some(Tile::Shuttle { solid: true }),
                Rule::thinshuttle => Some(Tile::Shuttle { solid: false }),
                Rule::tab | Rule::stray => None,
                _ => return None,
            };
            Some(Run { text: pair.as_str(), start: start + pair.as_span().start(), tile })
        })
    }
}

/// The character that is written for a tile, if a drawing can hold it.
pub(crate) fn symbol(tile: Tile) -> Option<char> {
    Some(match tile {
        Tile::Rock => '#',
        Tile::Ground(Cell::Nothing) => '.',
        Tile::Ground(Cell::ThinSolid) => 'x',
        Tile::Ground(Cell::Positive) => '+',
        Tile::Ground(Cell::Negative) => '-',
        Tile::Ground(Cell::Bridge) => 'b',
        Tile::Ground(_) => return None,
        Tile::Shuttle { solid: true } => 'S',
        Tile::Shuttle { solid: false } => 's',
    })
}

fn stray(run: &Run) -> Diagnostic {
    let span = run.start..run.start + run.text.len();
    if run.text.starts_with('\t') {
        return TAB_IN_DRAWING
            .at(span, "a tab leaves the columns of this row in doubt")
            .help("write `#` for each cell of rock and `.` for each open one");
    }
    match run.text.chars().find_map(Lookalike::of) {
        Some(lookalike) => {
            UNKNOWN_CELL.at(span, format!("{} is not a cell", lookalike.name)).help(lookalike.help())
        }
        None => UNKNOWN_CELL.at(span, format!("{} is not a cell", quoted(run.text))).help(
            "a drawing has `#` rock, `.` open, `x` grille, `b` bridge, `+` `-` engines and `S` `s` shuttles",
        ),
    }
}
