//! The hand-written JavaScript in `runtime/`.
//!
//! The files are ES modules, so that they can be linted and type-checked. They share one scope once
//! they are written out, so their top-level names must differ.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::code::Code;

/// A name that an `if` tests, and its value for this world.
type Flag = (&'static str, bool);

/// A file's address, and the flags that it was written with.
type Variant = (*const u8, Vec<Flag>);

thread_local! {
    /// The declarations of each variant so far. Making them is a third of compiling a small world.
    static WRITTEN: RefCell<FxHashMap<Variant, Vec<String>>> = RefCell::default();
}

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
    pub const NETWORKS: Self = Self(include_str!("runtime/networks.js"));
    pub const PRESSURE: Self = Self(include_str!("runtime/pressure.js"));
    pub const ROAMERS: Self = Self(include_str!("runtime/roamers.js"));
    pub const ROWS: Self = Self(include_str!("runtime/rows.js"));
    pub const SEEDS: Self = Self(include_str!("runtime/seeds.js"));
    pub const SORT: Self = Self(include_str!("runtime/sort.js"));
    pub const STEAM: Self = Self(include_str!("runtime/steam.js"));
    pub const SWITCHES: Self = Self(include_str!("runtime/switches.js"));
    pub const UNPACK: Self = Self(include_str!("runtime/unpack.js"));
    pub const WATCHES: Self = Self(include_str!("runtime/watches.js"));
    pub const WIRES: Self = Self(include_str!("runtime/wires.js"));

    /// Writes the file without its imports, exports, comments and needless spaces, a declaration to a
    /// line. Each import must be on one line, and each comment on lines of its own.
    pub fn write(self, code: &mut Code) {
        self.write_with(code, &[]);
    }

    /// The same, and settles each one-line `if` that tests one of these flags.
    pub fn write_with(self, code: &mut Code, flags: &[Flag]) {
        WRITTEN.with_borrow_mut(|written| {
            let variant = written.entry((self.0.as_ptr(), flags.to_vec()));
            for declaration in variant.or_insert_with(|| self.declarations(flags)) {
                code.line(declaration);
            }
        });
    }

    fn declarations(self, flags: &[Flag]) -> Vec<String> {
        let (mut declarations, mut declaration) = (Vec::new(), String::new());
        for line in self.0.lines().filter(|line| !line.starts_with("import ")) {
            if matches!(line.trim_start().bytes().next(), None | Some(b'/' | b'*')) {
                continue;
            }
            squeeze(
                settle(line.trim_start(), flags).trim_start_matches("export "),
                &mut declaration,
            );
            if !line.starts_with(' ') && line.ends_with([';', '}']) {
                declarations.push(declaration.replace(";}", "}"));
                declaration.clear();
            }
        }
        declarations
    }
}

/// A line without its test of a flag, or nothing if the test fails.
fn settle<'a>(line: &'a str, flags: &[Flag]) -> &'a str {
    let Some((test, rest)) = line.strip_prefix("if (").and_then(|it| it.split_once(") ")) else {
        return line;
    };
    match flags.iter().find(|(name, _)| *name == test.trim_start_matches('!')) {
        Some(&(_, is_set)) if is_set != test.starts_with('!') => rest,
        Some(_) => "",
        None => line,
    }
}

/// Adds a line to `text` with only the spaces that are in a string or between two words.
fn squeeze(line: &str, text: &mut String) {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut is_quoted = false;
    for piece in line.split(' ') {
        if is_quoted || (text.ends_with(is_word) && piece.starts_with(is_word)) {
            text.push(' ');
        }
        text.push_str(piece);
        is_quoted ^= piece.bytes().filter(|byte| b"\"`".contains(byte)).count() % 2 == 1;
    }
}
