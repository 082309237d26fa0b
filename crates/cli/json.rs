//! JSON in three layouts, each ended by a line break and safe for a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter, Serializer};

use crate::failure::Result;

/// Writes a value on one line.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, CompactFormatter)
}

/// Writes a value with one key or item a line.
pub fn write_indented(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, PrettyFormatter::new())
}

/// Writes a value with a line for each object in a list, which suits long lists of small records.
pub fn write_rows(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, Rows { depth: 0 })
}

fn write(out: &mut impl Write, value: &impl Serialize, layout: impl Formatter) -> Result {
    value.serialize(&mut Serializer::with_formatter(Escaping(&mut *out), layout))?;
    Ok(out.write_all(b"\n")?)
}

/// Escapes DEL and the C1 controls, which JSON lets through and a terminal would obey. They occur
/// only in strings, and the serialiser never cuts a character in two.
struct Escaping<W>(W);

impl<W: Write> Escaping<W> {
    #[cold]
    fn write_wide(&mut self, bytes: &[u8]) -> io::Result<()> {
        String::from_utf8_lossy(bytes).chars().try_for_each(|character| match character {
            '\u{7f}'..='\u{9f}' => write!(self.0, "\\u{:04x}", u32::from(character)),
            _ => write!(self.0, "{character}"),
        })
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.iter().all(|&byte| byte < 0x7f) {
            self.0.write_all(bytes)
        } else {
            self.write_wide(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Rows {
    /// How many arrays are open.
    depth: usize,
}

impl Formatter for Rows {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.depth > 0 {
            out.write_all(b"\n")?;
            (0..self.depth).try_for_each(|_| out.write_all(b"  "))?;
        }
        out.write_all(b"{")
    }
}
