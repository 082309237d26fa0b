//! Boilerplate as `check`, `explain` and the language server see it.

use dslc_diagnostics::editor::{Highlight, Hover, Role};
use dslc_diagnostics::{Checked, Code, Diagnostics, Language, Source, Span};

use crate::analysis::Analysis;
use crate::codes::CODES;
use crate::forms::drawing::{self, Line, Meaning, Run};
use crate::forms::is_json;
use crate::forms::names::Tile;
use crate::world::{Cell, Pos, World};

/// The Boilerplate language. Editors know JSON already, so only drawings get colours and hover help.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boilerplate;

impl Language for Boilerplate {
    fn name(&self) -> &'static str {
        "boilerplate"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["bp"]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &["json", "jsonl"]
    }

    fn codes(&self) -> Vec<&'static Code> {
        CODES.to_vec()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        match World::parse(&source.text) {
            Ok(Checked { value, mut warnings }) => {
                warnings.extend(Analysis::of(&value).err());
                warnings
            }
            Err(faults) => faults,
        }
    }

    /// A cell's place and its shuttle's id, which inputs files need and a drawing does not show.
    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        let line = lines(source).take_while(|line| line.start <= offset).last()?;
        let world = World::parse(&source.text).ok()?.value;
        let pos = Pos::new((offset - line.start).try_into().ok()?, line.y?);
        let id = world.id_at(pos)?;
        let markdown = match world.occupant(id) {
            Some(occupant) => {
                format!(
                    "`{}` at {pos}, part of shuttle {}",
                    occupant.at(pos).name(),
                    occupant.shuttle
                )
            }
            None => format!("`{}` at {pos}", world.cell(id).name()),
        };
        Some(Hover { span: Span::new(offset, offset + 1), markdown })
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        lines(source).flat_map(|line| line.runs).filter_map(|run| highlight(&run)).collect()
    }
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
