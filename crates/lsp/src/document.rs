//! An open file, with its faults and its positions.

use dslc_diagnostics::{Diagnostics, Language, Source, Span};
use gen_lsp_types::{Position, Range, TextEdit, Uri};
use serde::Deserialize;

use crate::positions::Positions;
use crate::surrogates::STAND_IN;

/// A new text for a range, or for the whole document. The protocol's own type would take a change
/// whose range is malformed for the latter.
#[derive(Deserialize)]
pub struct Change {
    range: Option<Range>,
    text: String,
}

pub struct Document {
    pub uri: Uri,
    pub language: &'static dyn Language,
    pub version: i32,
    pub source: Source,
    /// The faults of the present text.
    pub diagnostics: Diagnostics,
    positions: Positions,
}

impl Document {
    pub fn new(uri: Uri, language: &'static dyn Language, version: i32, text: String) -> Self {
        let source = Source::new(uri.to_string(), text);
        let (diagnostics, positions) = (language.check(&source), Positions::new(&source.text));
        Self { uri, language, version, source, diagnostics, positions }
    }

    pub fn edit(&mut self, version: i32, changes: Vec<Change>) {
        for Change { range, text } in changes {
            let replaced = range.map_or(0..self.source.text.len(), |range| {
                self.split_pair_at(range.start);
                self.split_pair_at(range.end);
                self.span(range).range()
            });
            self.replace(replaced, &text);
        }
        self.version = version;
        self.diagnostics = self.language.check(&self.source);
    }

    /// If `position` is between the two UTF-16 units of a character, makes each a lone surrogate.
    fn split_pair_at(&mut self, position: Position) {
        let offset = self.offset(position);
        let is_pair = self.source.text[offset..].starts_with(|next: char| next.len_utf16() == 2);
        if is_pair && self.positions.position(&self.source.text, offset) != position {
            self.replace(offset..offset + 4, &STAND_IN.repeat(2));
        }
    }

    fn replace(&mut self, bytes: std::ops::Range<usize>, text: &str) {
        self.source.text.replace_range(bytes, text);
        self.positions = Positions::new(&self.source.text);
    }

    /// The edits that make the text `new`. They go round each lone surrogate, which only the editor
    /// knows, and there are none if that cannot be done.
    pub fn edits_to(&self, new: &str) -> Vec<TextEdit> {
        let (old, new) = (self.source.text.split(STAND_IN), new.split(STAND_IN));
        if old.clone().count() != new.clone().count() {
            return Vec::new();
        }
        let (mut edits, mut start) = (Vec::new(), 0);
        for (old, new) in old.zip(new) {
            if old != new {
                let range = self.range(Span::new(start, start + old.len()));
                edits.push(TextEdit { range, new_text: new.to_owned() });
            }
            start += old.len() + STAND_IN.len();
        }
        edits
    }

    /// The character boundary at `position`. Past the end of a line or the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        self.positions.offset(&self.source.text, position)
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        Span::new(start, self.offset(range.end).max(start))
    }

    pub fn range(&self, span: Span) -> Range {
        let position = |offset| self.positions.position(&self.source.text, offset as usize);
        Range { start: position(span.start), end: position(span.end) }
    }
}
