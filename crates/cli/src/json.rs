//! JSON in three layouts, each ended by a line break and safe for a terminal.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use crate::failure::Result;

/// Writes a value on one line.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, CompactFormatter)
}

/// Writes a value with one key or item a line.
pub fn write_indented(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, Indented { depth: 0, is_empty: true })
}

/// Writes a value with a line for each object in a list, which suits long lists of small records.
pub fn write_rows(out: &mut impl Write, value: &impl Serialize) -> Result {
    write(out, value, Rows { depth: 0 })
}

fn write(out: &mut impl Write, value: &impl Serialize, layout: impl Formatter) -> Result {
    let mut buffer = BufWriter::new(Escaping(&mut *out));
    value.serialize(&mut Serializer::with_formatter(&mut buffer, layout))?;
    let Escaping(out) = buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(out.write_all(b"\n")?)
}

/// Escapes DEL and the C1 controls, which JSON lets through and a terminal would obey. They occur
/// only in strings, and neither the serialiser nor a buffer cuts a character in two.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut done = 0;
        for at in memchr::memchr2_iter(0x7f, 0xc2, bytes) {
            let (code, length) = match bytes[at..] {
                [0x7f, ..] => (0x7f, 1),
                [_, code @ 0x80..=0x9f, ..] => (code, 2),
                _ => continue,
            };
            self.0.write_all(&bytes[done..at])?;
            write!(self.0, "\\u{code:04x}")?;
            done = at + length;
        }
        self.0.write_all(&bytes[done..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Starts a line with two spaces a level.
fn new_line<W: ?Sized + Write>(out: &mut W, depth: usize) -> io::Result<()> {
    const SPACES: [u8; 64] = [b' '; 64];
    out.write_all(b"\n")?;
    (0..2 * depth / SPACES.len()).try_for_each(|_| out.write_all(&SPACES))?;
    out.write_all(&SPACES[..2 * depth % SPACES.len()])
}

/// The layout of serde_json's `PrettyFormatter`, which writes each level of indentation on its own.
struct Indented {
    depth: usize,
    /// Whether the innermost open bracket has no item yet.
    is_empty: bool,
}

impl Indented {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        out.write_all(&[bracket])
    }

    fn item<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if !is_first {
            out.write_all(b",")?;
        }
        self.is_empty = false;
        new_line(out, self.depth)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_empty) {
            new_line(out, self.depth)?;
        }
        out.write_all(&[bracket])
    }
}

impl Formatter for Indented {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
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
            new_line(out, self.depth)?;
        }
        out.write_all(b"{")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn the_indented_layout_is_the_usual_one_at_any_depth() {
        let value = (0..40).fold(json!([[], {}]), |inner, _| json!({"a": [inner, 1], "b": {}}));
        let mut written = Vec::new();
        assert!(super::write_indented(&mut written, &value).is_ok());
        assert_eq!(String::from_utf8(written).unwrap(), format!("{value:#}\n"));
    }
}
