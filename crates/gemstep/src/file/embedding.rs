//! How a script's plain text is spelled in its file: a project escapes it, and lines end as the
//! file's do.
//!
//! Invariant: every fix to a script is made in plain text, and is adapted to its file here, once.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostics, Span};

use super::codes::{APP_CANNOT_LOAD, BAD_JSON};
use super::escapes::{self, Quotes};
use super::{File, Splice, Value};
use crate::syntax::Statement;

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
                if let Cow::Owned(spelled) = self.spelled(&fix.replacement, fix.span) {
                    fix.replacement = spelled;
                }
                if *line_end != "\n" {
                    fix.replacement = fix.replacement.replace('\n', line_end);
                }
            }
        }
    }

    /// The plain text at `span`, with line feeds.
    pub fn plain(&self, span: Span) -> Cow<'a, str> {
        self.unspelled(self.text.get(span.range()).unwrap_or_default(), span)
    }

    /// The white space before `span`, if nothing else is on its line before it.
    pub fn indent(&self, span: Span) -> Cow<'a, str> {
        let start = self.indent_start(span);
        self.line_break_before(span)
            .map_or_else(Cow::default, |_| self.plain(Span::new(start, span.range().start)))
    }

    /// Where the line break before `span` starts, if only white space lies between them.
    pub fn line_break_before(&self, span: Span) -> Option<usize> {
        let before = &self.text[..self.indent_start(span)];
        self.line_breaks(span).iter().find_map(|it| before.strip_suffix(it)).map(str::len)
    }

    /// Whether only white space follows `span` on its line.
    pub fn ends_line(&self, span: Span) -> bool {
        let rest = self.text[span.range().end..].trim_start_matches([' ', '\t']);
        let at = self.text.len() - rest.len();
        let ends_script =
            self.quoted_around(span).map_or(rest.is_empty(), |it| it.range().end == at + 1);
        ends_script || self.line_breaks(span).iter().any(|it| rest.starts_with(it))
    }

    /// `span` with the line break before it and the white space around it, if it has its lines to itself.
    pub fn whole_lines(&self, span: Span) -> Option<Span> {
        let rest = self.text[span.range().end..].trim_start_matches([' ', '\t']);
        let start = self.line_break_before(span).filter(|_| self.ends_line(span))?;
        Some(Span::new(start, self.text.len() - rest.len()))
    }

    /// The edit that deletes a statement, and its line if nothing else is on that.
    pub fn deletion(&self, statement: &Statement) -> Option<Splice> {
        let span = statement.span()?;
        Some(Splice { span: self.whole_lines(span).unwrap_or(span), text: String::new() })
    }

    /// One edit that makes all of `edits`, which may lie in several scripts and between them. `None`
    /// if there are none, or two overlap.
    pub fn combine(&self, mut edits: Vec<Splice>) -> Option<Splice> {
        edits.sort_by_key(|edit| edit.span);
        let span = edits.iter().map(|edit| edit.span).reduce(Span::to)?;
        let (mut written, mut done) = (String::new(), span.range().start);
        for edit in edits {
            written += self.text.get(done..edit.span.range().start)?;
            written += &self.spelled(&edit.text, edit.span);
            done = edit.span.range().end;
        }
        Some(Splice { span, text: self.unspelled(&written, span).into_owned() })
    }

    /// What `written` stands for at `span`.
    fn unspelled<'w>(&self, written: &'w str, span: Span) -> Cow<'w, str> {
        match self.quoted_around(span) {
            Some(_) => escapes::unescaped(written).into(),
            None => escapes::with_line_feeds(written),
        }
    }

    /// Where the spaces and tabs before `span` start.
    fn indent_start(&self, span: Span) -> usize {
        let mut before = self.text[..span.range().start].trim_end_matches([' ', '\t']);
        while let Some(rest) =
            before.strip_suffix("\\t").filter(|_| self.quoted_around(span).is_some())
        {
            before = rest.trim_end_matches([' ', '\t']);
        }
        before.len()
    }

    /// The ways to write a line break at `span`, the longest first.
    fn line_breaks(&self, span: Span) -> &'static [&'static str] {
        const ALL: &[&str] = &["\\r\\n", "\\n", "\\r", "\r\n", "\n", "\r"];
        if self.quoted_around(span).is_some() { ALL } else { &ALL[3..] }
    }

    /// `plain` as it must be written to stand at `span`.
    fn spelled<'p>(&self, plain: &'p str, span: Span) -> Cow<'p, str> {
        let quotes = self.quoted_around(span).map(|text| Quotes::of(&self.text[text.range()]));
        quotes.map_or(plain.into(), |quotes| escapes::escape(plain, quotes).into())
    }

    /// The text, with its quotes, that `span` lies inside.
    fn quoted_around(&self, span: Span) -> Option<Span> {
        let before = self.quoted.partition_point(|text| text.start < span.start);
        self.quoted[..before].last().copied().filter(|text| span.end < text.end)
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
