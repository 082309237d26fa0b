//! JSON that is safe for a terminal. JSON itself lets DEL and the C1 controls through as they are.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::Result;

/// Writes a value on one line, and ends the line.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> Result {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Compact))?;
    Ok(out.write_all(b"\n")?)
}

/// Writes a stretch of a string that JSON does not need escaped.
#[inline]
pub fn write_fragment(out: &mut (impl Write + ?Sized), text: &str) -> io::Result<()> {
    if text.bytes().all(|byte| byte < 0x7f) {
        return out.write_all(text.as_bytes());
    }
    text.chars().try_for_each(|character| match character.is_control() {
        true => write!(out, "\\u{:04x}", u32::from(character)),
        false => write!(out, "{character}"),
    })
}

struct Compact;

impl Formatter for Compact {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        write_fragment(out, text)
    }
}
