//! Byte offsets to lines and columns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A place as people count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

/// The offset at which each line starts. A line ends in LF, CRLF or a lone CR.
///
/// ```
/// assert!(dslc_diagnostics::line_starts("a\nb\r\nc\r").eq([0, 2, 5, 7]));
/// ```
pub fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    let ends = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

/// Where the lines of a text start. Offsets and lines past the end stand for the end.
///
/// ```
/// use dslc_diagnostics::{LineIndex, Position};
///
/// assert_eq!(LineIndex::new("a\r\n🐝b").position(7), Position { line: 2, column: 2 });
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> LineIndex<'a> {
    /// Indexes `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, starts: line_starts(text).map(|start| start as u32).collect() }
    }

    /// The line that holds `offset`, from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line, counted from 0, without its line break.
    pub fn line(&self, line: usize) -> Range<usize> {
        let start_of =
            |line: usize| self.starts.get(line).map_or(self.text.len(), |&start| start as usize);
        let start = start_of(line);
        let content =
            self.text[start..start_of(line.saturating_add(1))].trim_end_matches(['\n', '\r']);
        start..start + content.len()
    }

    /// The line and column of `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let before = &self.text[self.starts[line] as usize..offset];
        Position { line: line + 1, column: before.chars().count() + 1 }
    }
}
