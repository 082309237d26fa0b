//! A world's cells in reading order, each with its neighbours.
//!
//! Invariant: sites are sorted by y and then x, so comparing two sites compares their positions.

use index_vec::IndexVec;

use crate::world::{Cell, CellId, Dir, Pos, World};

index_vec::define_index_type! {
    /// Names a cell by its place in reading order.
    pub(crate) struct Site = u32;
}

/// Cells that lie side by side in one row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: Pos,
    pub first: Site,
    pub len: u32,
}

#[derive(Debug)]
pub(crate) struct Grid {
    pub positions: IndexVec<Site, Pos>,
    pub cells: IndexVec<Site, Cell>,
    /// What the world calls each cell.
    pub ids: IndexVec<Site, CellId>,
    pub runs: Vec<Run>,
    /// By direction. A cell is its own neighbour on a side that is rock.
    neighbours: IndexVec<Site, [Site; 4]>,
}

impl Grid {
    pub fn of(world: &World) -> Self {
        let mut ids: IndexVec<Site, CellId> = world.cells().map(|(id, ..)| id).collect();
        ids.sort_by_key(|&id| reading_key(world.pos(id)));
        let positions: IndexVec<Site, Pos> = ids.iter().map(|&id| world.pos(id)).collect();
        let mut neighbours: IndexVec<Site, _> = positions.indices().map(|site| [site; 4]).collect();
        let mut runs: Vec<Run> = Vec::new();
        // Trails one row behind `site`.
        let mut above = Site::new(0);
        for (site, &pos) in positions.iter_enumerated() {
            match runs.last_mut() {
                Some(run) if positions[site - 1] == pos.step(Dir::Left) => {
                    run.len += 1;
                    neighbours[site][Dir::Left as usize] = site - 1;
                    neighbours[site - 1][Dir::Right as usize] = site;
                }
                _ => runs.push(Run { start: pos, first: site, len: 1 }),
            }
            while reading_key(positions[above]) < reading_key(pos.step(Dir::Up)) {
                above += 1;
            }
            if positions[above] == pos.step(Dir::Up) {
                neighbours[site][Dir::Up as usize] = above;
                neighbours[above][Dir::Down as usize] = site;
            }
        }
        let cells = ids.iter().map(|&id| world.cell(id)).collect();
        Self { positions, cells, ids, runs, neighbours }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells in reading order.
    #[cfg(feature = "render")]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, Cell)> {
        self.positions.iter().copied().zip(self.cells.iter().copied())
    }

    pub fn site_at(&self, pos: Pos) -> Option<Site> {
        let key = reading_key(pos);
        let run =
            self.runs[..self.runs.partition_point(|run| reading_key(run.start) <= key)].last()?;
        let along = key.abs_diff(reading_key(run.start));
        (along < u64::from(run.len)).then(|| run.first + along as usize)
    }

    pub fn neighbour(&self, site: Site, dir: Dir) -> Option<Site> {
        Some(self.neighbours[site][dir as usize]).filter(|&other| other != site)
    }
}

/// One number that sorts as the position does, and grows by one from a cell to the next on its right.
fn reading_key(pos: Pos) -> i64 {
    (i64::from(pos.y) << 32) + i64::from(pos.x)
}
