//! Rows of text in columns, for a person to read.

use std::fmt;

use crate::printable;

/// A longer cell sticks out of its column, so that it does not push every row's other cells aside.
const MAX_WIDTH: usize = 60;

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// A table whose columns are two spaces apart. Control characters in it are shown as escapes.
///
/// ```
/// use dslc_diagnostics::{Align, Table};
///
/// let mut table = Table::new([Align::Left, Align::Right]);
/// table.row(["", "start", "end"]);
/// table.row(["Fish", "5", "1200"]);
/// assert_eq!(table.to_string(), "      start   end\nFish      5  1200\n");
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    aligns: Vec<Align>,
    widths: Vec<usize>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows. The last of `aligns` holds for all further columns.
    pub fn new(aligns: impl IntoIterator<Item = Align>) -> Self {
        Self { aligns: aligns.into_iter().collect(), widths: Vec::new(), rows: Vec::new() }
    }

    /// Adds a row, of any length.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl fmt::Display>) {
        let row: Vec<_> =
            cells.into_iter().map(|cell| printable(&cell.to_string()).into_owned()).collect();
        self.widths.resize(self.widths.len().max(row.len()), 0);
        for (width, cell) in self.widths.iter_mut().zip(&row) {
            *width = cell.chars().count().clamp(*width, MAX_WIDTH);
        }
        self.rows.push(row);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        let mut line = String::new();
        for row in &self.rows {
            line.clear();
            for (column, (cell, &width)) in row.iter().zip(&self.widths).enumerate() {
                match self.aligns.get(column).or(self.aligns.last()) {
                    Some(Align::Right) => write!(line, "{cell:>width$}  ")?,
                    _ => write!(line, "{cell:width$}  ")?,
                }
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
