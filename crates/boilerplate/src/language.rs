//! Boilerplate as `check`, `explain` and the language server see it.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Role, Symbol};
use dslc_diagnostics::{Checked, Code, Diagnostics, Language, Source, Span};

use crate::analysis::Analysis;
use crate::codes::CODES;
use crate::forms::drawing::{self, Line, Meaning, Run};
use crate::forms::names::Tile;
use crate::forms::{has_cells, is_json};
use crate::inputs::{Inputs, editor};
use crate::world::{Cell, Pos, World};

const INPUTS_EXTENSION: &str = "bpinputs";

/// The Boilerplate language: worlds, and inputs files. Editors know JSON already, so a world gets
/// colours and hover help only as a drawing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boilerplate;

impl Language for Boilerplate {
    fn name(&self) -> &'static str {
        "boilerplate"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["bp", INPUTS_EXTENSION]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &["json", "jsonl"]
    }

    fn recognizes(&self, start: &str) -> bool {
        has_cells(start)
    }

    fn codes(&self) -> Vec<&'static Code> {
        CODES.to_vec()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        if let Some(text) = inputs(source) {
            return Inputs::check(text);
        }
        match World::read(source, None) {
            Ok(Checked { value, mut warnings }) => {
                warnings.extend(Analysis::of(&value).err());
                warnings
            }
            Err(faults) => faults,
        }
    }

    fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        inputs(source).map(|text| editor::complete(text, offset)).unwrap_or_default()
    }

    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        inputs(source).map_or_else(|| hover(source, offset), |text| editor::hover(text, offset))
    }

    fn definition(&self, source: &Source, offset: usize) -> Option<Span> {
        editor::definition(inputs(source)?, offset)
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        inputs(source).map(editor::outline).unwrap_or_default()
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        match inputs(source) {
            Some(text) => editor::highlight(text),
            None => {
                lines(source).flat_map(|line| line.runs).filter_map(|run| highlight(&run)).collect()
            }
        }
    }
}

/// The text, if it is an inputs file and not a world.
fn inputs(source: &Source) -> Option<&str> {
    source.has_extension(INPUTS_EXTENSION).then_some(&source.text)
}

/// A cell's place and its shuttle's id, which inputs files need and a drawing does not show.
fn hover(source: &Source, offset: usize) -> Option<Hover> {
    let line = lines(source).take_while(|line| line.start <= offset).last()?;
    let world = World::parse(&source.text).ok()?.value;
    let pos = Pos::new((offset - line.start).try_into().ok()?, line.y?);
    let id = world.id_at(pos)?;
    let markdown = match world.occupant(id) {
        Some(occupant) => {
            format!("`{}` at {pos}, part of shuttle {}", occupant.at(pos).name(), occupant.shuttle)
        }
        None => format!("`{}` at {pos}", world.cell(id).name()),
    };
    Some(Hover { span: Span::new(offset, offset + 1), markdown })
}

fn lines(source: &Source) -> impl Iterator<Item = Line<'_>> {
    drawing::lines(if is_json(&source.text) { "" } else { &source.text }).map_while(Result::ok)
}

fn highlight(run: &Run) -> Option<Highlight> {
    let tile = match run.meaning {
        Meaning::Tiles(tile) => tile,
        Meaning::Comment => return Some(Highlight { span: run.span, role: Role::Comment }),
        Meaning::Tabs | Meaning::Stray => return None,
    };
    let role = match tile {
        Tile::Rock => Role::Comment,
        Tile::Shuttle { solid: true } => Role::Keyword,
        Tile::Shuttle { solid: false } => Role::Variable,
        Tile::Ground(Cell::Positive) => Role::String,
        Tile::Ground(Cell::Negative) => Role::Number,
        Tile::Ground(Cell::Bridge) => Role::Function,
        Tile::Ground(Cell::ThinSolid) => Role::Type,
        Tile::Ground(_) => return None,
    };
    Some(Highlight { span: run.span, role })
}
