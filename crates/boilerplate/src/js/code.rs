//! Indented text, with long lists wrapped.

use std::fmt::{self, Write as _};
use std::io;

use index_vec::Idx;

use crate::collections::Lists;

/// A list is wrapped once its line is this long.
const WIDTH: usize = 92;

/// Writes one formatted line.
macro_rules! emit {
    ($code:expr, $($format:tt)+) => { $code.formatted(format_args!($($format)+)) };
}
pub(super) use emit;

/// Text is handed to the writer in pieces of about this size.
const PIECE: usize = 1 << 14;

pub(super) struct Code<'a> {
    out: &'a mut dyn io::Write,
    /// What has not been handed over yet.
    text: String,
    depth: usize,
    /// After the writer's first failure, text is dropped.
    result: io::Result<()>,
}

impl<'a> Code<'a> {
    /// Writes what `fill` produces.
    pub fn write(out: &'a mut dyn io::Write, fill: impl FnOnce(&mut Self)) -> io::Result<()> {
        let mut code = Self { out, text: String::new(), depth: 0, result: Ok(()) };
        fill(&mut code);
        code.hand_over();
        code.result
    }

    pub fn line(&mut self, line: &str) {
        if !line.is_empty() {
            self.indent();
        }
        self.text.push_str(line);
        self.end_line();
    }

    pub fn formatted(&mut self, line: fmt::Arguments) {
        self.indent();
        self.text.write_fmt(line).expect("a string takes any text");
        self.end_line();
    }

    pub fn blank(&mut self) {
        self.line("");
    }

    /// A blank line, and a comment on what follows.
    pub fn section(&mut self, comment: &str) {
        self.blank();
        comment.lines().for_each(|text| emit!(self, "// {text}"));
    }

    /// A line that opens a block.
    pub fn open(&mut self, line: impl fmt::Display) {
        emit!(self, "{line}");
        self.depth += 1;
    }

    pub fn close(&mut self, line: &str) {
        self.depth -= 1;
        self.line(line);
    }

    /// A line that closes one block and opens another.
    pub fn reopen(&mut self, line: impl fmt::Display) {
        self.depth -= 1;
        self.open(line);
    }

    /// A list of numbers between `start` and `end`, on one line if it is short.
    pub fn list(&mut self, start: &str, numbers: impl IntoIterator<Item = i32>, end: &str) {
        self.indent();
        self.text.push_str(start);
        let first = self.text.len();
        let mut line_start = first - start.len();
        let mut is_wrapped = false;
        let mut digits = itoa::Buffer::new();
        for (index, number) in numbers.into_iter().enumerate() {
            if self.text.len() - line_start > WIDTH {
                if !std::mem::replace(&mut is_wrapped, true) {
                    self.text.insert_str(first, &format!("\n{}", "  ".repeat(self.depth + 1)));
                }
                self.text.push(',');
                self.end_line();
                self.text.push_str("  ");
                line_start = self.text.len();
                self.indent();
            } else if index > 0 {
                self.text.push_str(", ");
            }
            self.text.push_str(digits.format(number));
        }
        if is_wrapped {
            self.text.push_str(",\n");
            self.indent();
        }
        self.text.push_str(end);
        self.end_line();
    }

    /// A constant array of numbers.
    pub fn table(&mut self, name: &str, numbers: impl IntoIterator<Item = i32>) {
        self.list(&format!("const {name} = new Int32Array(["), numbers, "]);");
    }

    /// Lists end to end as the table `name`, and where each starts as `name_AT`.
    pub fn lists<K: Idx, T: Idx>(&mut self, name: &str, lists: &Lists<K, T>) {
        self.table(name, lists.items().iter().map(|&item| number(item)));
        self.table(&format!("{name}_AT"), lists.starts().iter().map(|&start| start.cast_signed()));
    }

    /// The same, for lists of plain numbers.
    pub fn number_lists(
        &mut self,
        name: &str,
        lists: impl Iterator<Item = impl IntoIterator<Item = i32>>,
    ) {
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        for list in lists {
            items.extend(list);
            starts.push(items.len() as i32);
        }
        self.table(name, items);
        self.table(&format!("{name}_AT"), starts);
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        if self.text.len() >= PIECE {
            self.hand_over();
        }
    }

    fn hand_over(&mut self) {
        if self.result.is_ok() {
            self.result = self.out.write_all(self.text.as_bytes());
        }
        self.text.clear();
    }

    fn indent(&mut self) {
        (0..self.depth).for_each(|_| self.text.push_str("  "));
    }
}

/// An id as it is written in a table.
pub(super) fn number(id: impl Idx) -> i32 {
    id.index() as i32
}

/// The narrowest typed array for numbers below `end`, and how many of them make a 32-bit word.
pub(super) fn array_type(end: u32) -> (&'static str, usize) {
    match end {
        ..=0x100 => ("Uint8Array", 4),
        0x101..=0x1_0000 => ("Uint16Array", 2),
        _ => ("Uint32Array", 1),
    }
}
