//! JSON as dslc prints it: safe for a terminal, and ended by a line break.
//!
//! Each function fails if `out` does, and leaves flushing it to the caller.
//!
//! ```
//! let mut out = Vec::new();
//! dslc_diagnostics::print_json::line(&mut out, &["\u{9b}£"])?;
//! assert_eq!(out, "[\"\\u009b£\"]\n".as_bytes());
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter, Serializer};

/// Writes a value on one line.
pub fn line(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    with_layout(out, value, CompactFormatter)
}

/// Writes a value with one key or item a line.
pub fn indented(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    with_layout(out, value, PrettyFormatter::new())
}

/// Writes a value in a layout of the caller's.
pub fn with_layout(
    out: impl Write,
    value: &impl Serialize,
    layout: impl Formatter,
) -> io::Result<()> {
    let mut buffer = BufWriter::new(Printable(out));
    value.serialize(&mut Serializer::with_formatter(&mut buffer, layout))?;
    buffer.write_all(b"\n")?;
    buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// Passes JSON on with DEL and the C1 controls escaped, which JSON allows and a terminal would obey.
/// Each write must hold whole characters, as serde_json's do, directly or through a `BufWriter`.
struct Printable<W>(W);

impl<W: Write> Write for Printable<W> {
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
