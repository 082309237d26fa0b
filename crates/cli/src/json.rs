//! JSON that is ended by a line break and safe for a terminal.

use std::io::{self, BufWriter, Write};

use dslc_diagnostics::PrintableJson;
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

fn write(out: &mut impl Write, value: &impl Serialize, layout: impl Formatter) -> Result {
    let mut buffer = BufWriter::new(PrintableJson(&mut *out));
    value.serialize(&mut Serializer::with_formatter(&mut buffer, layout))?;
    let PrintableJson(out) = buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(out.write_all(b"\n")?)
}
