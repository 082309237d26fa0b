//! Indented text, with long tables packed.

use std::fmt::{self, Write as _};
use std::io;

use index_vec::Idx;

use super::pack::pack;
use crate::collections::Lists;

/// The most numbers in a table that is not packed.
pub(super) const MAX_PLAIN: usize = 24;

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
    /// Whether any table needs `unpack`.
    pub has_packed: bool,
    /// After the writer's first failure, text is dropped.
    result: io::Result<()>,
}

impl<'a> Code<'a> {
    /// Writes what `fill` produces.
    pub fn write(out: &'a mut dyn io::Write, fill: impl FnOnce(&mut Self)) -> io::Result<()> {
        let mut code =
            Self { out, text: String::new(), depth: 0, has_packed: false, result: Ok(()) };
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

    pub fn line_if(&mut self, is_needed: bool, line: &str) {
        if is_needed {
            self.line(line);
        }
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

    /// An `Int32Array` between `start` and `end`, which is packed unless it is short.
    pub fn numbers(&mut self, start: &str, numbers: impl IntoIterator<Item = i32>, end: &str) {
        let numbers = Vec::from_iter(numbers);
        self.indent();
        self.text.push_str(start);
        if numbers.len() > MAX_PLAIN {
            self.has_packed = true;
            self.text.push_str("unpack(\"");
            pack(&numbers, &mut self.text);
            self.text.push('"');
        } else {
            self.text.push_str("Int32Array.of(");
            for (index, &number) in numbers.iter().enumerate() {
                self.text.push_str(if index == 0 { "" } else { ", " });
                self.text.push_str(itoa::Buffer::new().format(number));
            }
        }
        self.text.push(')');
        self.text.push_str(end);
        self.end_line();
    }

    /// A constant array of numbers.
    pub fn table(&mut self, name: &str, numbers: impl IntoIterator<Item = i32>) {
        self.numbers(&["const ", name, " = "].concat(), numbers, ";");
    }

    /// Lists end to end as the table `name`, and where each starts as `name_AT`.
    pub fn lists<K: Idx, T: Copy>(
        &mut self,
        name: &str,
        lists: &Lists<K, T>,
        number: fn(T) -> i32,
    ) {
        self.table(name, lists.items().iter().copied().map(number));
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

/// The same, or -1 for none.
pub(super) fn optional(id: Option<impl Idx>) -> i32 {
    id.map_or(-1, number)
}
