//! The spatial index: which boxes may overlap a given one.
//!
//! Boxes are sorted by size into levels, and each level is a grid of cells that fit its boxes, so a
//! backdrop does not slow the search among specks. Cells wrap round a table of fixed length, so
//! neither does an agent far off the stage.
//!
//! Invariant: a search visits every box that overlaps or touches the area, and none twice. It may
//! visit others too.

use crate::program::Row;
use crate::runtime::sprites::Size;

/// With so few boxes, looking at each is quicker than building a grid.
const FEW: usize = 24;
const LEVELS: usize = 6;
/// How many times larger the boxes of one level are than those of the level below.
const LEVEL_STEP: f64 = 4.0;

/// An upright box that belongs to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub row: Row,
    pub center: [f64; 2],
    /// Half the width and half the height.
    pub reach: [f64; 2],
}

impl Area {
    #[inline]
    pub fn new(row: Row, center: [f64; 2], size: Size) -> Self {
        Self { row, center, reach: [size.width / 2.0, size.height / 2.0] }
    }

    #[inline]
    pub fn square(row: Row, center: [f64; 2], reach: f64) -> Self {
        Self { row, center, reach: [reach; 2] }
    }

    #[inline]
    pub fn distance(&self, other: &Self) -> f64 {
        distance(self.center, other.center)
    }
}

#[inline]
pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    let (across, down) = (a[0] - b[0], a[1] - b[1]);
    (across * across + down * down).sqrt()
}

#[derive(Default)]
pub struct Grid {
    /// The boxes in the order given.
    all: Vec<Area>,
    /// Empty if there are few boxes.
    levels: Vec<Level>,
}

#[derive(Default)]
struct Level {
    /// The boxes and the line of cells that each is on, in order of bucket.
    entries: Vec<(Area, i32)>,
    unsorted: Vec<(Area, i32)>,
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<u32>,
    /// The largest reach of a box.
    reach: [f64; 2],
    cells_per_unit: [f64; 2],
    /// How many buckets lie between a cell and the one below it.
    stride: u32,
}

impl Grid {
    /// Indexes `areas` for searches that mostly have about this reach.
    #[inline]
    pub fn fill(&mut self, areas: impl Iterator<Item = Area>, usual_reach: f64) {
        self.all.clear();
        self.all.extend(areas);
        if self.all.len() <= FEW {
            self.levels.clear();
        } else {
            self.sort_into_levels(if usual_reach > 0.0 { usual_reach } else { 1e-3 });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether every search visits every box.
    pub fn is_few(&self) -> bool {
        self.levels.is_empty()
    }

    /// Visits the boxes that may overlap an area, and says how many it looked at.
    #[inline]
    pub fn search(&self, area: &Area, mut visit: impl FnMut(&Area)) -> usize {
        if self.is_few() {
            self.all.iter().for_each(visit);
            return self.all.len();
        }
        let levels = self.levels.iter().filter(|level| !level.entries.is_empty());
        levels.map(|level| level.search(area, &mut visit)).sum()
    }

    fn sort_into_levels(&mut self, usual_reach: f64) {
        self.levels.resize_with(LEVELS, Level::default);
        self.levels.iter_mut().for_each(|level| level.unsorted.clear());
        // A box with no position overlaps nothing.
        for area in self.all.iter().filter(|area| !area.center.iter().any(|at| at.is_nan())) {
            let (mut level, mut fits) = (0, usual_reach * LEVEL_STEP);
            while level + 1 < LEVELS && area.reach[0].max(area.reach[1]) > fits {
                (level, fits) = (level + 1, fits * LEVEL_STEP);
            }
            self.levels[level].unsorted.push((*area, 0));
        }
        self.levels.iter_mut().for_each(|level| level.sort(usual_reach));
    }
}

impl Level {
    fn sort(&mut self, usual_reach: f64) {
        self.entries.clear();
        let Some(&first) = self.unsorted.first() else { return };
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        self.reach = [0.0; 2];
        for (area, _) in &self.unsorted {
            (left, right) = (left.min(area.center[0]), right.max(area.center[0]));
            self.reach = [0, 1].map(|axis| self.reach[axis].max(area.reach[axis]));
        }
        // A usual search then covers two cells on each axis.
        self.cells_per_unit = self.reach.map(|reach| 0.5 / (reach + usual_reach));
        self.stride =
            (self.cell(0, right).wrapping_sub(self.cell(0, left)) as u32).wrapping_add(1) | 1;

        self.starts.clear();
        self.starts.resize((2 * self.unsorted.len()).next_power_of_two() + 1, 0);
        for index in 0..self.unsorted.len() {
            let center = self.unsorted[index].0.center;
            let line = self.cell(1, center[1]);
            let bucket = self.bucket(self.cell(0, center[0]), line);
            self.unsorted[index].1 = line;
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.entries.resize(self.unsorted.len(), first);
        for entry in self.unsorted.iter().rev() {
            let bucket = self.bucket(self.cell(0, entry.0.center[0]), entry.1);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = *entry;
        }
    }

    /// The cast saturates and keeps order, which is all that a search needs.
    #[inline]
    fn cell(&self, axis: usize, position: f64) -> i32 {
        (position * self.cells_per_unit[axis]) as i32
    }

    #[inline]
    fn bucket(&self, column: i32, line: i32) -> usize {
        let unwrapped = (line as u32).wrapping_mul(self.stride).wrapping_add(column as u32);
        unwrapped as usize & (self.starts.len() - 2)
    }

    #[inline]
    fn search(&self, area: &Area, visit: &mut impl FnMut(&Area)) -> usize {
        let cells = |axis: usize| {
            // The slack covers the rounding in callers' own tests.
            let reach = area.reach[axis] + self.reach[axis];
            let reach = reach + (reach + area.center[axis].abs()) * 1e-12;
            (
                self.cell(axis, area.center[axis] - reach),
                self.cell(axis, area.center[axis] + reach),
                reach,
            )
        };
        let ((left, right, across), (top, bottom, down)) = (cells(0), cells(1));
        let (columns, lines) =
            (i64::from(right) - i64::from(left), i64::from(bottom) - i64::from(top));
        if columns.max(lines) >= self.entries.len() as i64 || !(across + down).is_finite() {
            self.entries.iter().for_each(|(area, _)| visit(area));
            return self.entries.len();
        }
        if columns < 0 {
            return 0;
        }
        let mut looked_at = 0;
        for line in top..=bottom {
            let (first, last) = (self.bucket(left, line), self.bucket(right, line));
            let (start, end) = (self.starts[first] as usize, self.starts[last + 1] as usize);
            let mut visit_all = |entries: &[(Area, i32)]| {
                looked_at += entries.len();
                entries.iter().filter(|entry| entry.1 == line).for_each(|(area, _)| visit(area));
            };
            if first <= last {
                visit_all(&self.entries[start..end]);
            } else {
                visit_all(&self.entries[start..]);
                visit_all(&self.entries[..end]);
            }
        }
        looked_at
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn areas() -> impl Strategy<Value = Vec<Area>> {
        let position = || {
            prop_oneof![
                40 => -400.0..400.0,
                20 => (-12..12).prop_map(|step| f64::from(step) * 16.0),
                1 => prop::sample::select(vec![1e9, -1e300, f64::INFINITY, f64::NAN]),
            ]
        };
        let reach = || {
            prop_oneof![
                30 => prop::sample::select(vec![0.0, 8.0, 16.0]),
                10 => 0.0..40.0,
                2 => 0.0..5000.0,
                1 => prop::sample::select(vec![1e12, f64::INFINITY]),
            ]
        };
        prop::collection::vec(([position(), position()], [reach(), reach()]), 0..120).prop_map(
            |boxes| {
                let numbered = boxes.into_iter().enumerate();
                numbered
                    .map(|(row, (center, reach))| Area { row: Row::new(row), center, reach })
                    .collect()
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 128,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_grid_finds_the_same_pairs_as_testing_them_all(
            targets in areas(), probes in areas(), usual_reach in 0.0..50.0,
        ) {
            let mut grid = Grid::default();
            grid.fill(probes.iter().copied(), 1.0);
            grid.fill(targets.iter().copied(), usual_reach);
            for probe in &probes {
                let overlaps = |other: &Area| (0..2).all(|axis| {
                    (probe.center[axis] - other.center[axis]).abs() <= probe.reach[axis] + other.reach[axis]
                });
                let mut found = Vec::new();
                grid.search(probe, |other| found.extend(overlaps(other).then_some(other.row)));
                found.sort();
                let all: Vec<_> = targets.iter().filter(|it| overlaps(it)).map(|it| it.row).collect();
                prop_assert_eq!(found, all);
            }
        }
    }
}
