//! How a script's plain text is spelled in its file: a project escapes it, and lines end as the
//! file's do.
//!
//! Invariant: every fix to a script is made in plain text, and is adapted to its file here, once.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostics, Span};

use super::codes::{APP_CANNOT_LOAD, BAD_JSON};
use super::escapes::{self, Quotes};
use super::{File, Value};

/// A file's text, and where a project has texts between quotes or backticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Embedding<'a> {
    pub text: &'a str,
    /// Each text with its quotes, in order.
    quoted: Vec<Span>,
    /// Whether the file is a bundle, which is mended by making it again.
    is_bundle: bool,
}

impl<'a> Embedding<'a> {
    pub fn of(text: &'a str, file: &File) -> Self {
        let mut quoted = Vec::new();
        if let File::Project(project) = file {
            project.for_each(&mut |json| {
                if matches!(json.value, Value::Text(_) | Value::Script(_)) {
                    quoted.push(json.span);
                }
            });
        }
        Self { text, quoted, is_bundle: matches!(file, File::Bundle(_)) }
    }

    /// Rewrites the fixes of `faults` for where they land. Those of the JSON itself are left alone.
    pub fn adapt_fixes(&self, faults: &mut Diagnostics) {
        let mut known_line_end = None;
        for fault in faults.iter_mut() {
            fault.fix.take_if(|_| self.is_bundle);
            if let Some(fix) = &mut fault.fix
                && ![&BAD_JSON, &APP_CANNOT_LOAD].contains(&fault.code)
            {
                let line_end = known_line_end.get_or_insert_with(|| line_end(self.text));
                fix.replacement = self.spelled(&fix.replacement, fix.span).replace('\n', line_end);
            }
        }
    }

    /// `plain` as it must be written to stand at `span`.
    fn spelled<'p>(&self, plain: &'p str, span: Span) -> Cow<'p, str> {
        self.quotes_around(span)
            .map_or(plain.into(), |quotes| escapes::escape(plain, quotes).into())
    }

    fn quotes_around(&self, span: Span) -> Option<Quotes> {
        let before = self.quoted.partition_point(|text| text.start < span.start);
        let text = self.quoted[..before].last().filter(|text| span.end < text.end)?;
        Some(Quotes::of(&self.text[text.range()]))
    }
}

/// How the first line of `text` ends.
pub(crate) fn line_end(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
