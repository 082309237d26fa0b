//! The hand-written JavaScript in `runtime/`.
//!
//! The files are ES modules, so that they can be linted and type-checked. They share one scope once
//! they are written out, so their top-level names must differ.

use super::code::Code;

#[derive(Clone, Copy)]
pub(super) struct File(&'static str);

impl File {
    pub const ACTIONS: Self = Self(include_str!("runtime/actions.js"));
    pub const BOARD: Self = Self(include_str!("runtime/board.js"));
    pub const BODIES: Self = Self(include_str!("runtime/bodies.js"));
    pub const CELLS: Self = Self(include_str!("runtime/cells.js"));
    pub const CHANGES: Self = Self(include_str!("runtime/changes.js"));
    pub const CLASSIC: Self = Self(include_str!("runtime/classic.js"));
    pub const DIAGRAMS: Self = Self(include_str!("runtime/diagrams.js"));
    pub const GRID: Self = Self(include_str!("runtime/grid.js"));
    pub const PRESSURE: Self = Self(include_str!("runtime/pressure.js"));
    pub const ROAMERS: Self = Self(include_str!("runtime/roamers.js"));
    pub const ROWS: Self = Self(include_str!("runtime/rows.js"));
    pub const SORT: Self = Self(include_str!("runtime/sort.js"));
    pub const STEAM: Self = Self(include_str!("runtime/steam.js"));
    pub const SWITCHES: Self = Self(include_str!("runtime/switches.js"));
    pub const UNPACK: Self = Self(include_str!("runtime/unpack.js"));
    pub const WATCHES: Self = Self(include_str!("runtime/watches.js"));

    /// Writes the file without its imports, exports, comments and needless spaces, a declaration to a
    /// line. Each import must be on one line, and each comment on lines of its own.
    pub fn write(self, code: &mut Code) {
        let mut declaration = String::new();
        for line in self.0.lines().filter(|line| !line.starts_with("import ")) {
            if matches!(line.trim_start().bytes().next(), None | Some(b'/' | b'*')) {
                continue;
            }
            squeeze(line.strip_prefix("export ").unwrap_or(line), &mut declaration);
            if !line.starts_with(' ') && line.ends_with([';', '}']) {
                code.line(&declaration);
                declaration.clear();
            }
        }
    }
}

/// Adds a line to `text` with only the spaces that are in a string or between two words.
fn squeeze(line: &str, text: &mut String) {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut is_quoted = false;
    for piece in line.trim_start().split(' ') {
        if is_quoted || (text.ends_with(is_word) && piece.starts_with(is_word)) {
            text.push(' ');
        }
        text.push_str(piece);
        is_quoted ^= piece.bytes().filter(|byte| b"\"`".contains(byte)).count() % 2 == 1;
    }
}
