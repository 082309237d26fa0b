//! Numbers in sentences.

use std::fmt::Display;

/// A count with commas between its thousands.
///
/// ```
/// assert_eq!(dslc_diagnostics::grouped(1_234_567), "1,234,567");
/// ```
pub fn grouped(count: impl Display) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// So many of a thing whose plural adds an `s`.
///
/// ```
/// assert_eq!(dslc_diagnostics::counted(1, "cell"), "1 cell");
/// assert_eq!(dslc_diagnostics::counted(733, "cell"), "733 cells");
/// assert_eq!(dslc_diagnostics::counted(733_400, "cell"), "733,400 cells");
/// ```
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
