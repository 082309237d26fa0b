//! Boxes of about one size, sorted into cells that fit them.
//!
//! Cells wrap round a table of fixed length, so an agent far off the stage slows nothing.
//!
//! Invariant: the boxes of a bucket keep the order in which they were added.

use std::ops::Range;

use super::area::Area;

#[derive(Default)]
pub struct Cells {
    /// The boxes and the line of cells that each is on, in order of bucket.
    pub entries: Vec<(Area, i32)>,
    unsorted: Vec<(Area, i32)>,
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<u32>,
    /// The largest reach of a box.
    reach: [f64; 2],
    cells_per_unit: [f64; 2],
    /// How many buckets lie between a cell and the one below it.
    stride: u32,
}

/// Entries that lie together and may overlap an area.
#[derive(Clone, Copy, Default)]
pub struct CellRun {
    start: u32,
    end: u32,
    /// Only those count that are on this line, or up to so many lines past it.
    lines: (i32, u32),
}

impl CellRun {
    /// The first so many entries, whatever their lines.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self { start: 0, end: count as u32, lines: (0, u32::MAX) }
    }

    #[inline(always)]
    pub fn entries(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn counts(&self, line: i32) -> bool {
        line.wrapping_sub(self.lines.0).cast_unsigned() <= self.lines.1
    }
}

impl Cells {
    pub fn clear(&mut self) {
        self.unsorted.clear();
    }

    #[inline]
    pub fn add(&mut self, area: Area) {
        self.unsorted.push((area, 0));
    }

    /// Makes the entries, for searches that mostly have about this reach.
    pub fn sort(&mut self, usual_reach: f64) {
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
        self.starts.resize((4 * self.unsorted.len()).next_power_of_two() + 1, 0);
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

    /// Lists the runs of entries that hold every box which overlaps or touches an area, a line of
    /// cells at a time. Some may be empty.
    #[inline(always)]
    pub fn cover(&self, area: &Area, mut list: impl FnMut(CellRun)) {
        let reach = [0, 1].map(|axis| area.reach_with(axis, self.reach[axis]));
        let [[left, top], [right, bottom]] = [-1.0, 1.0]
            .map(|way| [0, 1].map(|axis| self.cell(axis, area.center[axis] + way * reach[axis])));
        let extent = |low: i32, high: i32| high.wrapping_sub(low).cast_unsigned();
        let (lines, all) = (extent(top, bottom), self.entries.len());
        if !((extent(left, right).max(lines) as usize) < all && reach[0] + reach[1] <= f64::MAX) {
            std::hint::cold_path();
            let is_inside_out = reach.iter().any(|&reach| reach < 0.0);
            return list(CellRun::first(if is_inside_out { 0 } else { all }));
        }
        for line in (0..lines + 1).map(|step| top.wrapping_add_unsigned(step)) {
            let [first, last] = [left, right].map(|column| self.bucket(column, line));
            let mut run =
                CellRun { start: self.starts[first], end: self.starts[last + 1], lines: (line, 0) };
            if first > last {
                std::hint::cold_path();
                list(CellRun { end: all as u32, ..run });
                run.start = 0;
            }
            list(run);
        }
    }
}
