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
pub struct CellRun {
    pub entries: Range<usize>,
    /// Only those on this line count, if it is given.
    line: Option<i32>,
}

impl CellRun {
    #[inline]
    pub fn counts(&self, &(_, line): &(Area, i32)) -> bool {
        self.line.is_none_or(|own| own == line)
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

    /// Visits the runs of entries that hold every box which overlaps or touches an area.
    #[inline(always)]
    pub fn cover(&self, area: &Area, mut visit: impl FnMut(CellRun)) {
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
            return visit(CellRun { entries: 0..self.entries.len(), line: None });
        }
        if columns < 0 {
            return;
        }
        for line in top..=bottom {
            let (first, last) = (self.bucket(left, line), self.bucket(right, line));
            let (mut start, end) = (self.starts[first] as usize, self.starts[last + 1] as usize);
            if first > last {
                visit(CellRun { entries: start..self.entries.len(), line: Some(line) });
                start = 0;
            }
            visit(CellRun { entries: start..end, line: Some(line) });
        }
    }
}
