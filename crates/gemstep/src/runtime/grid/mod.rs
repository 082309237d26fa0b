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
mod raster;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use index_vec::IndexVec;

pub use self::area::{Area, Bounds, distance, squared_distance, squared_limit};
use self::cells::{CellRun, Cells};
pub use self::nearest::Nearest;
use self::raster::Raster;
use self::tree::Tree;
use crate::program::{BlueprintId, Program, Row};

/// With at most this many boxes, looking at each is quicker than building a grid.
const FEW: usize = 24;
const LEVELS: usize = 6;
/// How many times larger the boxes of one level are than those of the level below.
const LEVEL_STEP: f64 = 4.0;
/// In a search for the nearest, a run of more boxes than this is left to the tree.
const CROWD_FOR_NEAREST: usize = 32;
/// Boxes that have stood still for so many fills get a raster.
const FILLS_UNTIL_STILL: u64 = 4;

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
    /// The boxes in the order given, as entries of no line.
    all: Vec<(Area, i32)>,
    /// Empty if there are few boxes.
    levels: Vec<Level>,
    /// How many of them there are, up to the last that has a box.
    levels_in_use: usize,
    usual_reach: f64,
    /// The bounds of all the boxes, if they are points and there are levels.
    bounds: Option<Bounds>,
    /// How many fills of points have differed from the one before them.
    version: u64,
    /// How many fills of boxes have changed nothing since the last that did.
    still_fills: u64,
    raster: Option<Raster>,
    /// Room for the runs that a search has listed, each with its area and level.
    runs: Vec<(Area, usize, CellRun)>,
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
        let has_changed = self.take(areas);
        if self.all.len() > FEW && (has_changed || self.usual_reach != usual_reach) {
            self.sort_into_levels(usual_reach);
        }
        self.still_fills += 1;
        if self.still_fills == FILLS_UNTIL_STILL && !self.levels.is_empty() {
            self.raster = Raster::of(self.boxes(), self.usual_reach);
        }
    }

    /// Indexes points for [`offer`](Self::offer), in cells that suit how densely they lie.
    #[inline]
    pub fn fill_with_points(&mut self, points: impl Iterator<Item = (Row, [f64; 2])>) {
        if !self.take(points.map(|(row, at)| Area::square(row, at, 0.0))) {
            return;
        }
        (self.version, self.bounds) = (self.version + 1, None);
        if self.all.len() > FEW {
            let [width, height] = self.bounds.insert(Bounds::of(self.boxes())).extent();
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

    /// Offers the points that might be nearest.
    #[inline]
    pub fn offer(&mut self, nearest: &mut Nearest<impl Fn(Row) -> bool>) {
        let (Some(Level { cells, tree }), Some(bounds)) = (self.levels.first_mut(), &self.bounds)
        else {
            return self.boxes().for_each(|point| nearest.offer(point));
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
                    is_crowded |= run.entries().len() > CROWD_FOR_NEAREST;
                    if !is_crowded {
                        cells.entries[run.entries()]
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
            None => self.boxes().for_each(|point| nearest.offer(point)),
        }
    }

    fn boxes(&self) -> impl ExactSizeIterator<Item = &Area> + Clone {
        self.all.iter().map(|(area, _)| area)
    }

    /// Replaces the boxes, and says whether that is a change.
    #[inline]
    fn take(&mut self, mut areas: impl Iterator<Item = Area>) -> bool {
        let (mut count, mut has_changed) = (0, false);
        for ((old, _), new) in self.all.iter_mut().zip(&mut areas) {
            if !old.is_same(&new) {
                (*old, has_changed) = (new, true);
            }
            count += 1;
        }
        let before = self.all.len();
        self.all.truncate(count);
        self.all.extend(areas.map(|area| (area, 0)));
        if self.all.len() <= FEW {
            self.levels.clear();
        }
        has_changed || self.all.len() != before
    }

    fn sort_into_levels(&mut self, usual_reach: f64) {
        self.usual_reach = if usual_reach > 0.0 { usual_reach } else { 1e-3 };
        (self.still_fills, self.raster) = (0, None);
        self.levels.resize_with(LEVELS, Level::default);
        for Level { cells, tree } in &mut self.levels {
            cells.clear();
            tree.clear();
        }
        // A box with no position overlaps nothing.
        for (area, _) in
            self.all.iter().filter(|(area, _)| !area.center.iter().any(|at| at.is_nan()))
        {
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
