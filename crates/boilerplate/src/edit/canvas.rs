//! The two layers of a world while they are edited.
//!
//! Invariant: glue is mutual, and every shuttle cell has ground under it.

use dslc_diagnostics::{Diagnostic, Diagnostics};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Brush, Clip};
use crate::codes::TOO_MANY_CELLS;
use crate::forms::names::Tile;
use crate::limits::MAX_CELLS;
use crate::world::{Bounds, Cell, Dir, Glue, Pos, Rules, ShuttleCell, World};

/// Cells in the order that gives shuttles and buttons their ids. One that is deleted stays as `None`,
/// since removal would shift all those after it.
type Layer<T> = IndexMap<Pos, Option<T>, FxBuildHasher>;

pub(super) struct Canvas {
    pub rules: Rules,
    ground: Layer<Cell>,
    shuttles: Layer<ShuttleCell>,
}

impl Canvas {
    pub fn of(world: &World) -> Self {
        let ground = world.cells().map(|(_, pos, cell)| (pos, Some(cell))).collect();
        let shuttles = world.shuttle_cells().map(|cell| (cell.pos, Some(cell))).collect();
        Self { rules: world.rules(), ground, shuttles }
    }

    pub fn paint_line(&mut self, brush: Brush, from: Pos, to: Pos) -> Result<(), Diagnostic> {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        check_size(across + down)?;
        let sideways = if to.x > from.x { Dir::Right } else { Dir::Left };
        let vertical = if to.y > from.y { Dir::Down } else { Dir::Up };
        let (mut pos, mut done) = (from, [0, 0]);
        self.paint(brush, pos);
        while pos != to {
            // Cross whichever edge of this cell the straight line meets first.
            let goes_across = (2 * done[0] + 1) * down < (2 * done[1] + 1) * across;
            let direction = if goes_across { sideways } else { vertical };
            done[usize::from(!goes_across)] += 1;
            pos = pos.step(direction);
            self.paint(brush, pos);
            self.glue(pos, direction.opposite(), true);
        }
        Ok(())
    }

    pub fn fill(&mut self, brush: Brush, area: Bounds) -> Result<(), Diagnostic> {
        let area = area.ordered();
        if brush == Brush::ROCK {
            self.clear(area);
            return Ok(());
        }
        check_size(area.width().saturating_mul(area.height()))?;
        for y in area.min.y..=area.max.y {
            for pos in (area.min.x..=area.max.x).map(|x| Pos::new(x, y)) {
                self.paint(brush, pos);
                for side in
                    [Dir::Up, Dir::Left].into_iter().filter(|&it| area.contains(pos.step(it)))
                {
                    self.glue(pos, side, true);
                }
            }
        }
        Ok(())
    }

    pub fn paste(&mut self, clip: &Clip, at: Pos) {
        let shift = at - Pos::default();
        self.clear(Bounds { min: at, max: clip.area().max + shift });
        self.ground.extend(clip.world().cells().map(|(_, pos, cell)| (pos + shift, Some(cell))));
        for cell in clip.world().shuttle_cells() {
            let pos = cell.pos + shift;
            self.shuttles.insert(pos, Some(ShuttleCell { pos, ..cell }));
        }
    }

    /// Joins or parts the shuttle cells on either side of an edge, if there are two.
    pub fn glue(&mut self, pos: Pos, side: Dir, glued: bool) {
        let other = pos.step(side);
        if other == pos {
            return;
        }
        if let [Some(Some(a)), Some(Some(b))] = self.shuttles.get_disjoint_mut([&pos, &other]) {
            for (cell, side) in [(a, side), (b, side.opposite())] {
                cell.glue = if glued { cell.glue.with(side) } else { cell.glue.without(side) };
            }
        }
    }

    /// Presses the button cells that touch pressed ones, and checks the world.
    pub fn finish(mut self) -> Result<World, Diagnostics> {
        let pressed = self.ground.iter().filter(|(_, cell)| **cell == Some(Cell::ButtonDown));
        let mut pending: Vec<_> = pressed.map(|(&pos, _)| pos).collect();
        while let Some(pos) = pending.pop() {
            for next in Dir::ALL.map(|side| pos.step(side)) {
                if let Some(Some(cell @ Cell::ButtonUp)) = self.ground.get_mut(&next) {
                    *cell = Cell::ButtonDown;
                    pending.push(next);
                }
            }
        }
        let ground = self.ground.into_iter().filter_map(|(pos, cell)| Some((pos, cell?)));
        Ok(World::from_layers(self.rules, ground, self.shuttles.into_values().flatten())?.value)
    }

    fn paint(&mut self, Brush(tile): Brush, pos: Pos) {
        match tile {
            Tile::Rock => self.set_ground(pos, None),
            Tile::Ground(cell) => self.set_ground(pos, Some(cell)),
            Tile::Shuttle { solid } => self.stand(pos, solid),
        }
    }

    /// Also takes away any shuttle cell that stands there.
    fn set_ground(&mut self, pos: Pos, cell: Option<Cell>) {
        Dir::ALL.into_iter().for_each(|side| self.glue(pos, side, false));
        self.shuttles.entry(pos).and_modify(|shuttle| *shuttle = None);
        self.ground.insert(pos, cell);
    }

    /// A shuttle cell that is painted over keeps its glue.
    fn stand(&mut self, pos: Pos, solid: bool) {
        let ground = self.ground.entry(pos).or_default();
        *ground = ground.filter(|cell| cell.admits_shuttle(self.rules)).or(Some(Cell::Nothing));
        let cell = self.shuttles.entry(pos).or_default();
        *cell = Some(ShuttleCell { pos, solid, glue: cell.map_or(Glue::NONE, |old| old.glue) });
        if self.rules == Rules::Classic {
            Dir::ALL.into_iter().for_each(|side| self.glue(pos, side, true));
        }
    }

    fn clear(&mut self, area: Bounds) {
        let inside: Vec<_> =
            self.ground.keys().copied().filter(|&pos| area.contains(pos)).collect();
        inside.into_iter().for_each(|pos| self.set_ground(pos, None));
        self.shuttles.retain(|_, cell| cell.is_some());
    }
}

fn check_size(cells: u64) -> Result<(), Diagnostic> {
    if cells > MAX_CELLS as u64 {
        return Err(
            TOO_MANY_CELLS.unplaced(format!("this would paint more than {MAX_CELLS} cells"))
        );
    }
    Ok(())
}
