//! Rows of CSV.
//!
//! Invariant: no text can be taken for a formula by a spreadsheet, or holds a control code.

use std::borrow::Borrow;
use std::io::{self, Write};

use dslc_diagnostics::printable;

use crate::runtime::Value;

/// Writes a row. What has no value is empty, and a number that is not finite is `NaN`.
pub fn write_row(
    out: &mut impl Write,
    cells: impl IntoIterator<Item = impl Borrow<Value>>,
) -> io::Result<()> {
    write_cells(out, cells)?;
    out.write_all(b"\n")
}

pub fn write_cells(
    out: &mut impl Write,
    cells: impl IntoIterator<Item = impl Borrow<Value>>,
) -> io::Result<()> {
    for (column, cell) in cells.into_iter().enumerate() {
        if column > 0 {
            out.write_all(b",")?;
        }
        match cell.borrow() {
            Value::Unset | Value::Null => {}
            Value::Number(number) if !number.is_finite() => out.write_all(b"NaN")?,
            Value::Text(text) => write_text(out, text)?,
            value => serde_json::to_writer(&mut *out, value)?,
        }
    }
    Ok(())
}

fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let (guard, text) = (if is_formula { "'" } else { "" }, printable(text));
    if text.contains([',', '"']) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        write!(out, "{guard}{text}")
    }
}
