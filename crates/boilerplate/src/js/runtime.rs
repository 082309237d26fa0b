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
    pub const BUTTONS: Self = Self(include_str!("runtime/buttons.js"));
    pub const CELLS: Self = Self(include_str!("runtime/cells.js"));
    pub const CLASSIC: Self = Self(include_str!("runtime/classic.js"));
    pub const CROWDS: Self = Self(include_str!("runtime/crowds.js"));
    pub const DIAGRAMS: Self = Self(include_str!("runtime/diagrams.js"));
    pub const FLOOD: Self = Self(include_str!("runtime/flood.js"));
    pub const GRID: Self = Self(include_str!("runtime/grid.js"));
    pub const MENDING: Self = Self(include_str!("runtime/mending.js"));
    pub const MOTION: Self = Self(include_str!("runtime/motion.js"));
    pub const PRESSURE: Self = Self(include_str!("runtime/pressure.js"));
    pub const ROWS: Self = Self(include_str!("runtime/rows.js"));
    pub const STEAM: Self = Self(include_str!("runtime/steam.js"));

    /// Writes the file without its imports and exports. Each import must be on one line.
    pub fn write(self, code: &mut Code) {
        for line in self.0.lines().filter(|line| !line.starts_with("import ")) {
            code.line(line.strip_prefix("export ").unwrap_or(line));
        }
    }
}
