//! A text from JavaScript, and places in it as JavaScript counts them.

use std::cell::OnceCell;

use dslc_diagnostics::{
    Diagnostic, Diagnostics, LineIndex, Outcome, Severity, Source, Span, Utf16Index,
};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown};

/// A decoded text.
#[wasm_bindgen]
#[derive(Clone)]
pub struct File {
    pub(crate) source: Source,
    /// How many units decoding dropped from the start of the caller's string: its byte-order mark.
    dropped: usize,
    undecodable: Option<Diagnostic>,
    index: OnceCell<Utf16Index>,
}

/// A [`Span`] in UTF-16 units.
#[derive(Clone, Copy, Serialize)]
pub struct Range {
    start: usize,
    end: usize,
}

/// A [`Diagnostic`] with its places in UTF-16 units.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    file: String,
    severity: Severity,
    code: &'static str,
    message: String,
    help: Option<String>,
    #[serde(flatten)]
    range: Range,
    line: usize,
    column: usize,
    labels: Vec<Label>,
    fix: Option<Fix>,
}

#[derive(Serialize)]
struct Label {
    #[serde(flatten)]
    range: Range,
    text: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix {
    #[serde(flatten)]
    range: Range,
    replacement: String,
    is_safe: bool,
}

#[wasm_bindgen]
impl File {
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(name: String, text: String) -> Self {
        let dropped = text.starts_with('\u{feff}').into();
        Self { dropped, ..Self::from_bytes(name, text.into_bytes()) }
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Self {
        let (source, undecodable) = dslc_diagnostics::decode(name, bytes);
        Self { undecodable, ..source.into() }
    }

    pub fn text(&self) -> Result<String> {
        Ok(self.decoded()?.text.clone())
    }
}

impl From<Source> for File {
    fn from(source: Source) -> Self {
        Self { source, dropped: 0, undecodable: None, index: OnceCell::new() }
    }
}

impl File {
    /// The source, unless its bytes were no text.
    pub(crate) fn decoded(&self) -> Result<&Source> {
        self.undecodable.clone().map_or(Ok(&self.source), |fault| Err(self.reject(fault)))
    }

    /// Runs one of a library's readers on the source.
    pub(crate) fn read<T>(&self, reader: impl FnOnce(&Source) -> Outcome<T>) -> Result<T> {
        Ok(reader(self.decoded()?).map_err(|faults| self.reject(faults))?.value)
    }

    pub(crate) fn reject(&self, faults: impl Into<Diagnostics>) -> Thrown {
        let faults = faults.into();
        let diagnostics = self.faults(&faults);
        Thrown::Faults { message: faults.with_source(&self.source).to_string(), diagnostics }
    }

    pub(crate) fn faults<'a>(
        &self,
        faults: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Vec<Fault> {
        let lines = LineIndex::new(&self.source.text);
        faults.into_iter().map(|fault| self.fault(fault, &lines)).collect()
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        let span = span.range();
        Range { start: self.units(span.start), end: self.units(span.end) }
    }

    /// The byte offset of the caller's `offset`.
    pub(crate) fn offset(&self, offset: usize) -> usize {
        self.index().bytes(&self.source.text, offset.saturating_sub(self.dropped))
    }

    pub(crate) fn units(&self, offset: usize) -> usize {
        self.index().units(&self.source.text, offset) + self.dropped
    }

    fn index(&self) -> &Utf16Index {
        self.index.get_or_init(|| Utf16Index::new(&self.source.text))
    }

    fn fault(&self, fault: &Diagnostic, lines: &LineIndex) -> Fault {
        let span = fault.span().unwrap_or_default();
        let (range, line) = (self.range(span), lines.line_of(span.range().start));
        let labels = fault.labels.iter();
        Fault {
            file: self.source.name.clone(),
            severity: fault.severity(),
            code: fault.code.name,
            message: fault.message.clone(),
            help: fault.help.clone(),
            range,
            line: line + 1,
            column: range.start - self.units(lines.line(line).start) + 1,
            labels: labels
                .map(|label| Label { range: self.range(label.span), text: label.text.clone() })
                .collect(),
            fix: fault.fix.as_ref().map(|fix| Fix {
                range: self.range(fix.span),
                replacement: fix.replacement.clone(),
                is_safe: fix.is_safe,
            }),
        }
    }
}
