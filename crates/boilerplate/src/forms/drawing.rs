//! Drawings: text with one character for each cell.
//!
//! The first row that is not blank is y = 0, and its first character is x = 0. A line with only a
//! comment is no row. Lines are parsed one at a time, so the parser's memory does not grow with the file.

use dslc_diagnostics::{Diagnostic, Diagnostics, Lookalike, Span, quoted};
use dslc_grammars::boilerplate::drawing::{DrawingParser, Rule};
use pest::Parser as _;
use pest::iterators::Pair;

use super::names::Tile;
use super::text::{self, merge_conflict, offset_in};
use crate::codes::{NOT_A_WORLD, TAB_IN_DRAWING, TOO_MANY_CELLS, UNKNOWN_CELL};
use crate::limits::MAX_DRAWING_SIDE;
use crate::world::{Cell, Draft, Pos, Rules};

/// Neighbouring characters of one meaning.
pub(crate) struct Run<'a> {
    pub text: &'a str,
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    /// Each character is one of these.
    Tiles(Tile),
    Comment,
    Tabs,
    Stray,
}

/// A line of a drawing.
pub(crate) struct Line<'a> {
    /// The offset of the line in the file.
    pub start: usize,
    /// Its y, if it is a row.
    pub y: Option<i32>,
    /// From left to right, without the spaces at its end.
    pub runs: Vec<Run<'a>>,
}

/// Fills `draft` in reading order, and gives the rules of the form.
pub(super) fn read(file: &str, draft: &mut Draft) -> Result<Rules, Diagnostics> {
    if let Some(conflict) = merge_conflict(file) {
        return Err(conflict.into());
    }
    let mut has_rows = false;
    for line in lines(file) {
        let Line { y: Some(y), runs, .. } = line? else { continue };
        has_rows = true;
        read_row(&runs, y, draft);
        if draft.is_full() {
            break;
        }
    }
    if has_rows { Ok(Rules::Classic) } else { Err(empty("the file has only comments").into()) }
}

fn read_row(runs: &[Run], y: i32, draft: &mut Draft) {
    let mut x = 0;
    for run in runs {
        let tile = match run.meaning {
            Meaning::Comment => return,
            Meaning::Tiles(tile) => tile,
            Meaning::Tabs => {
                draft.faults.push_with(&TAB_IN_DRAWING, || tabs(run));
                Tile::Ground(Cell::Nothing)
            }
            Meaning::Stray => {
                draft.faults.push_with(&UNKNOWN_CELL, || stray(run));
                Tile::Ground(Cell::Nothing)
            }
        };
        for (offset, character) in run.text.char_indices() {
            let at = run.span.range().start + offset;
            let (pos, span) = (Pos::new(x, y), Some(Span::new(at, at + character.len_utf8())));
            match tile {
                Tile::Rock => {}
                Tile::Ground(cell) => draft.dig(pos, Some(cell), span),
                Tile::Shuttle { solid } => draft.dig_shuttle(pos, solid, span),
            }
            x += 1;
        }
    }
}

/// The lines of a drawing, from the first that is not blank. One past the limits is a fault.
pub(crate) fn lines(file: &str) -> impl Iterator<Item = Result<Line<'_>, Diagnostic>> {
    let mut rows = 0;
    text::lines(file).filter_map(move |text| {
        let start = offset_in(file, text);
        if rows == 0 && text.trim_ascii().is_empty() {
            return None;
        }
        if text.len() > MAX_DRAWING_SIDE || rows >= MAX_DRAWING_SIDE {
            return Some(Err(too_large(start)));
        }
        let runs = runs(text, start);
        let is_row = runs.first().is_none_or(|first| first.meaning != Meaning::Comment);
        let y = is_row.then_some(rows as i32);
        rows += usize::from(is_row);
        Some(Ok(Line { start, y, runs }))
    })
}

/// Parses a line that starts at `start` in its file. The grammar takes any text.
fn runs(line: &str, start: usize) -> Vec<Run<'_>> {
    let pairs = DrawingParser::parse(Rule::line, line).into_iter().flatten();
    let run = |pair: Pair<'_, Rule>| {
        let (from, to) = (pair.as_span().start(), pair.as_span().end());
        let span = Span::new(start + from, start + to);
        Some(Run { text: &line[from..to], span, meaning: meaning(pair.as_rule())? })
    };
    pairs.filter_map(run).collect()
}

fn meaning(rule: Rule) -> Option<Meaning> {
    Some(match rule {
        Rule::margin | Rule::rock => Meaning::Tiles(Tile::Rock),
        Rule::nothing => Meaning::Tiles(Tile::Ground(Cell::Nothing)),
        Rule::thinsolid => Meaning::Tiles(Tile::Ground(Cell::ThinSolid)),
        Rule::positive => Meaning::Tiles(Tile::Ground(Cell::Positive)),
        Rule::negative => Meaning::Tiles(Tile::Ground(Cell::Negative)),
        Rule::bridge => Meaning::Tiles(Tile::Ground(Cell::Bridge)),
        Rule::shuttle => Meaning::Tiles(Tile::Shuttle { solid: true }),
        Rule::thinshuttle => Meaning::Tiles(Tile::Shuttle { solid: false }),
        Rule::comment => Meaning::Comment,
        Rule::tabs => Meaning::Tabs,
        Rule::stray => Meaning::Stray,
        _ => return None,
    })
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

/// The fault of a file that holds no world at all.
pub(super) fn empty(message: &str) -> Diagnostic {
    NOT_A_WORLD.at(Span::point(0), message).help("a world of plain rock is written `{}`")
}

fn too_large(at: usize) -> Diagnostic {
    let message = format!("the drawing is more than {MAX_DRAWING_SIDE} cells wide or high");
    TOO_MANY_CELLS.at(Span::point(at), message).help("a flat file holds cells that lie far apart")
}

fn tabs(run: &Run) -> Diagnostic {
    TAB_IN_DRAWING
        .at(run.span, "a tab leaves the columns of this row in doubt")
        .help("write `#` for each cell of rock and `.` for each open one")
}

/// Offers the cells that a run of lookalikes stands for. A long dash may have been typed as one
/// engine or as two, so that fix is left to the author.
fn with_plain_cells(fault: Diagnostic, run: &Run) -> Diagnostic {
    let cells = |character| Some(Lookalike::of(character)?.plain);
    match run.text.chars().map(cells).collect::<Option<String>>() {
        Some(plain) if plain.chars().all(|cell| " .".contains(cell)) => {
            fault.safe_fix(run.span, plain)
        }
        Some(plain) if !plain.contains(['\'', '"']) => fault.fix(run.span, plain),
        _ => fault,
    }
}

fn stray(run: &Run) -> Diagnostic {
    let span = run.span;
    match run.text.chars().find_map(Lookalike::of) {
        Some(lookalike) => {
            let fault = UNKNOWN_CELL.at(span, format!("{} is not a cell", lookalike.name));
            with_plain_cells(fault.help(lookalike.help()), run)
        }
        None => UNKNOWN_CELL.at(span, format!("{} is not a cell", quoted(run.text))).help(
            "a drawing has `#` rock, `.` open, `x` grille, `b` bridge, `+` `-` engines and `S` `s` shuttles",
        ),
    }
}
