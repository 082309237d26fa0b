//! The spatial index: which boxes may overlap a given one, and which is nearest.
//!
//! Boxes are sorted by size into levels, and each level is a grid of cells that fit its boxes, so a
//! large box does not slow the search among small ones. Where cells are crowded, a tree takes over.
//!
//! Invariant: a search visits every box that overlaps or touches the area and passes its test, and
//! none twice. It may visit others too. The tree never changes the order of the visits.

mod area;
mod cells;
mod nearest;
#[cfg(test)]
mod tests;
mod tree;

use index_vec::IndexVec;

pub use self::area::{Area, Bounds, distance, squared_distance, squared_limit};
use self::cells::{CellRun, Cells};
pub use self::nearest::Nearest;
use self::tree::Tree;
use crate::program::{BlueprintId, Program, Row};

/// With at most this many boxes, looking at each is quicker than building a grid.
const FEW: usize = 24;
const LEVELS: usize = 6;
/// How many times larger the boxes of one level are than those of the level below.
const LEVEL_STEP: f64 = 4.0;
/// A run of more boxes than this is filtered by the tree.
const CROWD: usize = 256;
/// The same in a search for the nearest, where the tree rules out far more.
const CROWD_FOR_NEAREST: usize = 32;
/// The tree is used only if it keeps at most one box in this many.
const FILTERED_SHARE: usize = 16;

/// A grid for the agents of each blueprint, filled when it is first needed in a tick.
pub struct Grids {
    /// Each with the generation in which it was last filled.
    grids: IndexVec<BlueprintId, (Grid, u64)>,
    generation: u64,
}

impl Grids {
    pub fn new(program: &Program) -> Self {
        Self {
            grids: program.blueprints.iter().map(|_| Default::default()).collect(),
            generation: 1,
        }
    }

    /// Marks every grid as out of date.
    pub fn expire(&mut self) {
        self.generation += 1;
    }

    #[inline]
    pub fn of(&mut self, blueprint: BlueprintId, fill: impl FnOnce(&mut Grid)) -> &mut Grid {
        let (grid, filled) = &mut self.grids[blueprint];
        if std::mem::replace(filled, self.generation) != self.generation {
            fill(grid);
        }
        grid
    }
}

#[derive(Default)]
pub struct Grid {
    /// The boxes in the order given.
    all: Vec<Area>,
    /// Empty if there are few boxes.
    levels: Vec<Level>,
    /// How many of them there are, up to the last that has a box.
    levels_in_use: usize,
    usual_reach: f64,
    /// The bounds of all the boxes, if they are points and there are levels.
    bounds: Option<Bounds>,
    /// The boxes of the fill before, and how many fills of points have differed from the one before them.
    earlier: Vec<Area>,
    version: u64,
}

#[derive(Default)]
struct Level {
    cells: Cells,
    /// A k-d tree of the cells' entries.
    tree: Tree,
}

impl Grid {
    /// Indexes `areas` for searches that mostly have about this reach, unless nothing has changed.
    #[inline]
    pub fn fill(&mut self, areas: impl Iterator<Item = Area>, usual_reach: f64) {
        let is_many = self.take(areas);
        if is_many && (self.all != self.earlier || self.usual_reach != usual_reach) {
            self.sort_into_levels(usual_reach);
        }
    }

    /// Indexes points for [`offer`](Self::offer), in cells that suit how densely they lie.
    #[inline]
    pub fn fill_with_points(&mut self, points: impl Iterator<Item = (Row, [f64; 2])>) {
        let is_many = self.take(points.map(|(row, at)| Area::square(row, at, 0.0)));
        if self.all == self.earlier {
            return;
        }
        (self.version, self.bounds) = (self.version + 1, None);
        if is_many {
            let [width, height] = self.bounds.insert(Bounds::of(self.all.iter())).extent();
            let count = self.all.len() as f64;
            let spacing = (width * height / count).sqrt().max(width.max(height) / count);
            self.sort_into_levels(if spacing.is_finite() { 0.8 * spacing } else { 0.0 });
        }
    }

    /// Stays the same for as long as the points do.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Visits the boxes that may overlap an area, and says how many it looked at. A group whose
    /// bounds fail `may_pass` can be left out.
    #[inline]
    pub fn search(
        &mut self,
        area: &Area,
        may_pass: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(&Area),
    ) -> usize {
        if self.levels.is_empty() {
            self.all.iter().for_each(visit);
            return self.all.len();
        }
        let mut looked_at = 0;
        for Level { cells, tree } in
            self.levels[..self.levels_in_use].iter_mut().filter(|it| !it.cells.entries.is_empty())
        {
            cells.cover(
                area,
                #[inline(always)]
                |run| {
                    if run.entries.len() > CROWD
                        && area.center.iter().all(|at| at.is_finite())
                        && let Some(filtered) = filter(cells, tree, &run, &may_pass, &mut visit)
                    {
                        return looked_at += filtered;
                    }
                    looked_at += run.entries.len();
                    let entries = cells.entries[run.entries.clone()].iter();
                    entries.filter(|entry| run.counts(entry)).for_each(|(area, _)| visit(area));
                },
            );
        }
        looked_at
    }

    /// Offers the points that might be nearest.
    #[inline]
    pub fn offer(&mut self, nearest: &mut Nearest<impl Fn(Row) -> bool>) {
        let (Some(Level { cells, tree }), Some(bounds)) = (self.levels.first_mut(), &self.bounds)
        else {
            return self.all.iter().for_each(|point| nearest.offer(point));
        };
        let best_possible @ (gap, _) = nearest.rank_of(bounds);
        if !(nearest.from.center.iter().all(|at| at.is_finite())
            && nearest.is_beaten_by(best_possible))
        {
            return;
        }
        // The cells are enough if a point is near and they are not crowded.
        for most in
            [1.0, 3.0].map(|times| times * self.usual_reach).into_iter().filter(|&it| it >= gap)
        {
            let (reach, mut is_crowded) = (nearest.reach().min(most), false);
            cells.cover(
                &Area { reach: [reach; 2], ..nearest.from },
                #[inline(always)]
                |run| {
                    is_crowded |= run.entries.len() > CROWD_FOR_NEAREST;
                    if !is_crowded {
                        cells.entries[run.entries]
                            .iter()
                            .for_each(|(point, _)| nearest.offer(point));
                    }
                },
            );
            if is_crowded {
                break;
            } else if nearest.reach() <= reach {
                return;
            }
        }
        match tree.of(&cells.entries, cells.entries.len()) {
            Some(tree) => tree.offer(nearest),
            None => self.all.iter().for_each(|point| nearest.offer(point)),
        }
    }

    /// Replaces the boxes, and says whether they are enough to need levels.
    #[inline]
    fn take(&mut self, areas: impl Iterator<Item = Area>) -> bool {
        std::mem::swap(&mut self.all, &mut self.earlier);
        self.all.clear();
        self.all.extend(areas);
        if self.all.len() <= FEW {
            self.levels.clear();
        }
        self.all.len() > FEW
    }

    fn sort_into_levels(&mut self, usual_reach: f64) {
        self.usual_reach = if usual_reach > 0.0 { usual_reach } else { 1e-3 };
        self.levels.resize_with(LEVELS, Level::default);
        for Level { cells, tree } in &mut self.levels {
            cells.clear();
            tree.clear();
        }
        // A box with no position overlaps nothing.
        for area in self.all.iter().filter(|area| !area.center.iter().any(|at| at.is_nan())) {
            let (mut level, mut fits) = (0, self.usual_reach * LEVEL_STEP);
            while level + 1 < LEVELS && area.reach[0].max(area.reach[1]) > fits {
                (level, fits) = (level + 1, fits * LEVEL_STEP);
            }
            self.levels[level].cells.add(*area);
        }
        self.levels.iter_mut().for_each(|level| level.cells.sort(self.usual_reach));
        let last = self.levels.iter().rposition(|level| !level.cells.entries.is_empty());
        self.levels_in_use = last.map_or(0, |last| last + 1);
    }
}

/// Visits those boxes of a crowded run that may pass, and says how many it looked at. `None` if
/// going through them all is cheaper.
#[cold]
fn filter(
    cells: &Cells,
    tree: &mut Tree,
    run: &CellRun,
    may_pass: &dyn Fn(&Bounds) -> bool,
    visit: &mut impl FnMut(&Area),
) -> Option<usize> {
    let tree = tree.of(&cells.entries, run.entries.len())?;
    let places = tree.filter(may_pass, run.entries.len() / FILTERED_SHARE)?;
    let inside = places.iter().map(|&place| place as usize).filter(|it| run.entries.contains(it));
    let entries = inside.map(|place| &cells.entries[place]);
    entries.filter(|entry| run.counts(entry)).for_each(|(area, _)| visit(area));
    Some(places.len())
}
