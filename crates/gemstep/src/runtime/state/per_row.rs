//! A value for each agent, and the renumbering of rows after agents are removed.
//!
//! Invariant: a row that was never written holds the default, and costs nothing.

use std::ops::Range;

use index_vec::IndexVec;

use crate::program::Row;

#[derive(Clone, Debug, Default)]
pub struct PerRow<T> {
    written: Vec<T>,
    default: T,
}

impl<T: Copy> PerRow<T> {
    pub fn new(default: T) -> Self {
        Self { written: Vec::new(), default }
    }

    #[inline(always)]
    pub fn get(&self, row: Row) -> T {
        *self.written.get(row.index()).unwrap_or(&self.default)
    }

    /// [`get`](Self::get) for a loop, which then need not find the column again at each turn.
    #[inline(always)]
    pub fn reader<'a>(&'a self) -> impl Fn(Row) -> &'a T + Copy {
        let (written, default) = (&self.written[..], &self.default);
        move |row| written.get(row.index()).unwrap_or(default)
    }

    #[inline(always)]
    pub fn get_each(&self, rows: &[Row]) -> impl Iterator<Item = T> {
        rows.iter().copied().map(self.reader()).copied()
    }

    /// The values of a run of rows, if they have all been written.
    #[inline(always)]
    pub fn run(&mut self, rows: Range<usize>) -> Option<&mut [T]> {
        self.written.get_mut(rows)
    }

    #[inline(always)]
    pub fn set_each(&mut self, rows: &[Row], values: &[T]) {
        let mut written = &mut self.written[..];
        for (&row, &value) in rows.iter().zip(values) {
            if row.index() >= written.len() {
                self.reach(row);
                written = &mut self.written[..];
            }
            written[row.index()] = value;
        }
    }

    #[inline(always)]
    pub fn at(&mut self, row: Row) -> &mut T {
        if row.index() >= self.written.len() {
            return self.reach(row);
        }
        &mut self.written[row.index()]
    }

    /// The values of the first so many rows.
    #[inline]
    pub fn first(&mut self, rows: usize) -> &mut [T] {
        self.written.resize(self.written.len().max(rows), self.default);
        &mut self.written[..rows]
    }

    /// The rows up to the last that was written.
    #[inline]
    pub fn written(&mut self) -> &mut [T] {
        &mut self.written
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        renumbering.keep(&mut self.written);
    }

    #[cold]
    fn reach(&mut self, row: Row) -> &mut T {
        self.written.resize(row.index() + 1, self.default);
        &mut self.written[row.index()]
    }
}

/// The new row of each old one. Rows keep their order, and those of removed agents are dropped.
pub struct Renumbering(IndexVec<Row, Row>);

impl Renumbering {
    pub fn new(kept: impl Iterator<Item = bool>) -> Self {
        let mut next = (0..).map(Row::new);
        Self(kept.map(|kept| kept.then(|| next.next()).flatten().unwrap_or(Row::GONE)).collect())
    }

    /// Gives `row` its new number, and says whether its agent is still there.
    pub fn apply(&self, row: &mut Row) -> bool {
        *row = self.0.get(*row).copied().unwrap_or(Row::GONE);
        *row != Row::GONE
    }

    /// Drops the items of removed agents from a list that has one for each row.
    pub fn keep<T>(&self, items: &mut Vec<T>) {
        let mut rows = self.0.iter();
        items.retain(|_| rows.next() != Some(&Row::GONE));
    }
}
