//! JSON with each sensor, game and state on a line of its own, so that it reads and diffs well.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::Result;
use crate::shell::Out;

pub fn write(out: &mut Out, value: &impl Serialize) -> Result {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Rows { depth: 0 }))?;
    Ok(writeln!(out)?)
}

/// Starts a line at each object that is inside an array.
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

    /// JSON lets DEL and the C1 controls through as they are, but a terminal would obey them.
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match character.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
    }
}
