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

    #[inline(always)]
    pub fn get_each(&self, rows: &[Row]) -> impl Iterator<Item = T> {
        let (written, default) = (&self.written[..], self.default);
        rows.iter().map(move |row| written.get(row.index()).map_or(default, |&value| value))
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
            self.reach(row);
        }
        &mut self.written[row.index()]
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
    fn reach(&mut self, row: Row) {
        self.written.resize(row.index() + 1, self.default);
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
