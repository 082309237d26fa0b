//! The pieces of a source that miette draws: a few lines, or a window on a very long one.

use std::borrow::Cow;
use std::fmt;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::sentence;
use crate::characters::is_control;
use crate::{Diagnostic, Label, LineIndex, Span, printable};

/// A line of more bytes than this is shown only near the fault.
const LONG_LINE: usize = 240;
/// How many bytes of a long line are shown on each side of the fault, and of the fault itself.
const WINDOW: usize = 50;
/// A label over more lines than this marks only its first.
const MAX_LABEL_LINES: usize = 4;

/// `text` with each lone CR made a line feed, which miette needs, and each other control character
/// swapped for a visible one of as many bytes. So spans still hold.
pub fn displayable(text: &str) -> Cow<'_, str> {
    let mut shown = Cow::Borrowed(text);
    for (at, character) in text.char_indices().filter(|&(_, character)| is_control(character)) {
        let width = character.len_utf8();
        let stand_in = match character {
            '\n' | '\t' => continue,
            '\r' if text[at..].starts_with("\r\n") => continue,
            '\r' => "\n",
            _ => ["?", "¿", "�"][width - 1],
        };
        shown.to_mut().replace_range(at..at + width, stand_in);
    }
    shown
}

/// A source that hands out excerpts.
pub struct Excerpts<'a> {
    name: Cow<'a, str>,
    text: &'a str,
    lines: LineIndex<'a>,
}

impl<'a> Excerpts<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name: printable(name), text, lines: LineIndex::new(text) }
    }

    /// A copy of `diagnostic` that is safe to draw, tied to this source.
    pub fn around(&self, diagnostic: &Diagnostic) -> Drawable<'_> {
        let clip = |label: &Label| Label {
            span: self.clip(label.span),
            text: label.text.as_deref().map(sentence),
        };
        let mut labels: Vec<_> = diagnostic.labels.iter().map(clip).collect();
        // miette joins labels that are near in lines into one excerpt, which a window cannot hold.
        if labels.iter().any(|label| self.is_long(self.lines.line_of(label.span.range().start))) {
            labels.truncate(1);
        }
        let mut message = sentence(&diagnostic.message);
        if labels.is_empty() {
            message = format!("{}: {message}", self.name);
        }
        let help = diagnostic.help.as_deref().map(sentence);
        Drawable {
            diagnostic: Diagnostic { code: diagnostic.code, message, labels, help, fix: None },
            source: self,
        }
    }

    fn is_long(&self, line: usize) -> bool {
        self.lines.line(line).len() > LONG_LINE
    }

    /// The part of `span` that is worth underlining. It is empty only on an empty line.
    fn clip(&self, span: Span) -> Span {
        let mut start = self.text.floor_char_boundary(span.range().start);
        if start == self.text.len() {
            start = self.text.trim_end().len();
        }
        let end = self.text.ceil_char_boundary(span.range().end).max(start);
        let end = start + self.text[start..end].trim_end().len();
        let (first, last) = (self.lines.line_of(start), self.lines.line_of(end));
        let line = self.lines.line(first);
        let start = start.min(line.end);
        let end = if self.is_long(first) {
            end.min(line.end).min(self.text.ceil_char_boundary(start + WINDOW))
        } else if last - first >= MAX_LABEL_LINES || (first..=last).any(|line| self.is_long(line)) {
            line.end
        } else if first == last {
            end.min(line.end)
        } else {
            end
        };
        if start < end {
            Span::new(start, end)
        } else if start < line.end {
            Span::new(start, self.text.ceil_char_boundary(start + 1))
        } else {
            Span::new(self.text.floor_char_boundary(start.saturating_sub(1)).max(line.start), start)
        }
    }
}

impl SourceCode for Excerpts<'_> {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let (mut first, mut last) = (self.lines.line_of(start), self.lines.line_of(end));
        let shown = if self.is_long(first) {
            let line = self.lines.line(first);
            let from = self.text.floor_char_boundary(start.saturating_sub(WINDOW));
            from.max(line.start)..self.text.ceil_char_boundary(end + WINDOW).min(line.end)
        } else {
            first -= (first.saturating_sub(before)..first)
                .rev()
                .take_while(|&line| !self.is_long(line))
                .count();
            last += (last + 1..=last + after).take_while(|&line| !self.is_long(line)).count();
            self.lines.line(first).start..self.lines.line(last).end
        };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.to_string(),
            self.text[shown.clone()].as_bytes(),
            shown.into(),
            first,
            self.lines.position(start).column - 1,
            last - first,
        )))
    }
}

/// A diagnostic together with its source, as miette wants them.
pub struct Drawable<'a> {
    diagnostic: Diagnostic,
    source: &'a Excerpts<'a>,
}

impl fmt::Debug for Drawable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl fmt::Display for Drawable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for Drawable<'_> {}

impl miette::Diagnostic for Drawable<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!(
            "{}[{}]",
            self.diagnostic.severity().name(),
            self.diagnostic.code.name
        )))
    }

    fn severity(&self) -> Option<miette::Severity> {
        miette::Diagnostic::severity(&self.diagnostic)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        miette::Diagnostic::help(&self.diagnostic)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        self.diagnostic.labels()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.source)
    }
}
