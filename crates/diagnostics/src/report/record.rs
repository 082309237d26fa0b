//! Diagnostics as data for other programs.

use serde::Serialize;

use super::{MAX_LISTED, select};
use crate::{Diagnostics, LineIndex, Severity, Source};

/// One fault, with its place in lines and columns from 1. A fault of the whole file is at 1, 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    /// The name of the source.
    pub file: String,
    /// Whether the fault stops the work.
    pub severity: Severity,
    /// The stable name of its kind.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The line on which it starts.
    pub line: usize,
    /// The column at which it starts, in characters.
    pub column: usize,
    /// The line on which it ends.
    pub end_line: usize,
    /// The column just past its end.
    pub end_column: usize,
    /// The way forward.
    pub help: Option<String>,
    /// On a file's last record, how many more faults it has than are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted: Option<usize>,
}

/// The faults of one file as records.
pub fn records(source: &Source, diagnostics: &Diagnostics) -> Vec<Record> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(&source.text);
    let shown = select(diagnostics, MAX_LISTED);
    let omitted = diagnostics.len() - shown.len();
    let records = shown.iter().enumerate().map(|(index, diagnostic)| {
        let span = diagnostic.span().unwrap_or_default().range();
        let (start, end) = (lines.position(span.start), lines.position(span.end));
        Record {
            file: source.name.clone(),
            severity: diagnostic.severity(),
            code: diagnostic.code.name,
            message: diagnostic.message.clone(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            help: diagnostic.help.clone(),
            omitted: (omitted > 0 && index + 1 == shown.len()).then_some(omitted),
        }
    });
    records.collect()
}
