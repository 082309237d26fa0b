//! A world under construction. Every reader fills one, so the checks that do not depend on a file's
//! form are made here, once.

use std::sync::Arc;

use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Outcome, Span};
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::cell::{Cell, Rules};
use super::geometry::{Dir, Pos};
use super::model::{Button, ButtonId, CellId, Layout, World};
use super::places::Places;
use super::shuttle::{Glue, Occupant, Shuttle, ShuttleCell, ShuttleId};
use crate::codes::{
    BUTTON_DISAGREES, DUPLICATE_CELL, ONE_SIDED_GLUE, SHUTTLE_IN_WALL, TOO_FAR, TOO_MANY_CELLS,
};
use crate::limits::{MAX_CELLS, MAX_COORDINATE};

/// Cells in the order given, each with the place in the file that gave it, if there is a file.
#[derive(Default)]
pub(crate) struct Draft {
    pub faults: Diagnostics,
    places: Places,
    cells: IndexVec<CellId, Cell>,
    spans: IndexVec<CellId, Option<Span>>,
    /// Rock that the file spells out, kept to catch a cell that is given twice.
    rock: FxHashMap<Pos, Option<Span>>,
    shuttle_places: Places,
    shuttle_cells: Vec<(ShuttleCell, Option<Span>)>,
    full: bool,
}

impl Draft {
    /// Makes room for `cells` more cells.
    pub fn reserve(&mut self, cells: usize) {
        let cells = cells.min(MAX_CELLS);
        self.places.reserve(cells);
        self.cells.reserve(cells);
        self.spans.reserve(cells);
    }

    /// Whether the limit on cells was passed, so that reading on is of no use.
    pub fn is_full(&self) -> bool {
        self.full
    }

    /// Sets the ground at `pos`. `None` is rock.
    pub fn dig(&mut self, pos: Pos, cell: Option<Cell>, span: Option<Span>) {
        if !self.has_room(pos, self.cells.len() + self.rock.len(), span) {
            return;
        }
        let earlier = match (self.rock.get(&pos), cell) {
            (Some(&earlier), _) => earlier,
            (None, Some(cell)) => match self.places.insert(pos) {
                Some(earlier) => self.spans[earlier],
                None => {
                    self.cells.push(cell);
                    self.spans.push(span);
                    return;
                }
            },
            (None, None) => match self.places.id(pos) {
                Some(earlier) => self.spans[earlier],
                None => {
                    self.rock.insert(pos, span);
                    return;
                }
            },
        };
        self.given_twice(pos, span, earlier);
    }

    /// Stands a shuttle cell on the ground. Its glue may point at nothing.
    pub fn stand(&mut self, cell: ShuttleCell, span: Option<Span>) {
        if self.has_room(cell.pos, self.shuttle_cells.len(), span) {
            match self.shuttle_places.insert(cell.pos) {
                Some(earlier) => self.given_twice(cell.pos, span, self.shuttle_cells[earlier].1),
                None => self.shuttle_cells.push((cell, span)),
            }
        }
    }

    /// Digs `nothing` and stands a shuttle cell in it that is glued to all that it touches, as in the
    /// forms that have one layer.
    pub fn dig_shuttle(&mut self, pos: Pos, solid: bool, span: Option<Span>) {
        let before = self.cells.len();
        self.dig(pos, Some(Cell::Nothing), span);
        if self.cells.len() > before {
            self.stand(ShuttleCell { pos, solid, glue: Glue::ALL }, span);
        }
    }

    /// Groups the cells into shuttles and buttons, and checks them.
    pub fn finish(mut self, rules: Rules) -> Outcome<World> {
        if self.full {
            return Err(self.faults);
        }
        let shuttles = self.shuttles();
        let occupants = self.occupants(&shuttles, rules);
        let (buttons, button_at) = self.buttons();
        let layout = Arc::new(Layout { places: self.places, button_at });
        self.faults.finish(World { rules, layout, cells: self.cells, occupants, shuttles, buttons })
    }

    fn has_room(&mut self, pos: Pos, taken: usize, span: Option<Span>) -> bool {
        if pos.x.unsigned_abs().max(pos.y.unsigned_abs()) > MAX_COORDINATE.unsigned_abs() {
            self.faults.push_with(&TOO_FAR, || {
                fault(&TOO_FAR, span, "this cell is too far from the origin".into())
                    .help(format!("x and y run from -{MAX_COORDINATE} to {MAX_COORDINATE}"))
            });
            return false;
        }
        if taken >= MAX_CELLS && !self.full {
            self.full = true;
            let message = format!("the world has more than {MAX_CELLS} cells");
            self.faults.push(fault(&TOO_MANY_CELLS, span, message).help("split it into parts"));
        }
        !self.full
    }

    fn given_twice(&mut self, pos: Pos, span: Option<Span>, earlier: Option<Span>) {
        self.faults.push_with(&DUPLICATE_CELL, || {
            let twice = fault(&DUPLICATE_CELL, span, format!("the cell at {pos} is given twice"));
            also(twice, earlier, "first given here").help("keep the one that you mean")
        });
    }

    /// Makes glue mutual, and gathers what it joins.
    fn shuttles(&mut self) -> IndexVec<ShuttleId, Shuttle> {
        let mut shuttles = IndexVec::<ShuttleId, Shuttle>::new();
        let mut owners: Vec<Option<(ShuttleId, Glue)>> = vec![None; self.shuttle_cells.len()];
        let mut pending = Vec::new();
        for first in 0..owners.len() {
            if owners[first].is_none() {
                pending.push((first, shuttles.push(Shuttle { cells: Vec::new() })));
            }
            while let Some((index, shuttle)) = pending.pop() {
                if owners[index].is_some() {
                    continue;
                }
                let mut glue = Glue::NONE;
                for side in Dir::ALL {
                    if let Some(neighbour) = self.glued_to(index, side) {
                        glue = glue.with(side);
                        pending.push((neighbour, shuttle));
                    }
                }
                owners[index] = Some((shuttle, glue));
            }
        }
        let owned = self.shuttle_cells.iter().zip(owners.into_iter().flatten());
        for (&(cell, _), (shuttle, glue)) in owned {
            shuttles[shuttle].cells.push(ShuttleCell { glue, ..cell });
        }
        shuttles
    }

    /// The shuttle cell on one side of another, if either has glue towards the other.
    fn glued_to(&mut self, index: usize, side: Dir) -> Option<usize> {
        let (cell, span) = self.shuttle_cells[index];
        let neighbour = self.shuttle_places.id(cell.pos.step(side))?;
        let (other, other_span) = self.shuttle_cells[neighbour];
        let (there, back) = (cell.glue.has(side), other.glue.has(side.opposite()));
        if there && !back {
            self.faults.push_with(&ONE_SIDED_GLUE, || {
                let (from, to) = (cell.pos, other.pos);
                let message = format!("{from} is glued to {to}, but {to} is not glued back");
                let missing = Glue::NONE.with(side.opposite()).bits();
                also(fault(&ONE_SIDED_GLUE, span, message), other_span, "no glue here").help(
                    format!("they are taken as one shuttle; add {missing} to the number of {to}"),
                )
            });
        }
        (there || back).then_some(neighbour)
    }

    fn occupants(
        &mut self,
        shuttles: &IndexVec<ShuttleId, Shuttle>,
        rules: Rules,
    ) -> IndexVec<CellId, Option<Occupant>> {
        let mut occupants: IndexVec<CellId, _> = index_vec![None; self.cells.len()];
        for (shuttle, Shuttle { cells }) in shuttles.iter_enumerated() {
            for &cell in cells {
                match self.places.id(cell.pos) {
                    Some(id) if self.cells[id].admits_shuttle(rules) => {
                        occupants[id] = Some(Occupant::of(shuttle, cell));
                    }
                    id => self.faults.push_with(&SHUTTLE_IN_WALL, || {
                        let span = self
                            .shuttle_places
                            .id(cell.pos)
                            .and_then(|at| self.shuttle_cells[at].1);
                        in_wall(cell.pos, id.map(|id| self.cells[id]), span)
                    }),
                }
            }
        }
        occupants
    }

    fn buttons(&mut self) -> (IndexVec<ButtonId, Button>, FxHashMap<Pos, ButtonId>) {
        let mut buttons = IndexVec::<ButtonId, Button>::new();
        let mut button_at = FxHashMap::default();
        for (first, &kind) in self.cells.iter_enumerated().filter(|(_, cell)| cell.is_button()) {
            let start = self.places.list[first.index()];
            let button = buttons.next_idx();
            if *button_at.entry(start).or_insert(button) != button {
                continue;
            }
            let (mut cells, mut pending, mut odd) = (Vec::new(), vec![start], None);
            while let Some(pos) = pending.pop() {
                cells.push(pos);
                for next in Dir::ALL.map(|side| pos.step(side)) {
                    if let Some(id) = self.places.id(next)
                        && self.cells[id].is_button()
                        && button_at.insert(next, button).is_none()
                    {
                        pending.push(next);
                        odd = odd.or((self.cells[id] != kind).then_some(id));
                    }
                }
            }
            if let Some(odd) = odd {
                let message = format!("the button at {start} is both up and down");
                let mixed = fault(&BUTTON_DISAGREES, self.spans[odd], message);
                self.faults.push(
                    also(mixed, self.spans[first], &format!("this cell is `{}`", kind.name()))
                        .help("touching button cells are one button; make them agree"),
                );
            }
            buttons.push(Button { cells, down: kind == Cell::ButtonDown });
        }
        (buttons, button_at)
    }
}

fn in_wall(pos: Pos, ground: Option<Cell>, span: Option<Span>) -> Diagnostic {
    let name = ground.map_or("rock".into(), |cell| format!("`{}`", cell.name()));
    let help = match ground {
        Some(cell) if cell.admits_shuttle(Rules::Steam) => "only the steam rules allow that",
        _ => "put `nothing` under it in `base`",
    };
    fault(&SHUTTLE_IN_WALL, span, format!("the shuttle cell at {pos} stands on {name}")).help(help)
}

fn fault(code: &'static Code, span: Option<Span>, message: String) -> Diagnostic {
    match span {
        Some(span) => code.at(span, message),
        None => code.unplaced(message),
    }
}

/// Adds a second label, unless it would only repeat the first, as it does within an image.
fn also(fault: Diagnostic, span: Option<Span>, text: &str) -> Diagnostic {
    match span {
        Some(span) if fault.span() != Some(span) => fault.also(span, text),
        _ => fault,
    }
}
