//! An open file, with its faults and its positions.

use dslc_diagnostics::{Diagnostics, Language, Source, Span};
use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, Uri};

use crate::positions::Positions;

pub struct Document {
    pub uri: Uri,
    pub language: &'static dyn Language,
    pub source: Source,
    /// The faults of the present text.
    pub diagnostics: Diagnostics,
    positions: Positions,
}

impl Document {
    pub fn new(uri: Uri, language: &'static dyn Language, text: String) -> Self {
        let source = Source::new(uri.to_string(), text);
        let (diagnostics, positions) = (language.check(&source), Positions::new(&source.text));
        Self { uri, language, source, diagnostics, positions }
    }

    pub fn edit(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    self.source.text = whole.text
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let span = self.span(part.range);
                    self.source.text.replace_range(span.range(), &part.text);
                }
            }
            self.positions = Positions::new(&self.source.text);
        }
        self.diagnostics = self.language.check(&self.source);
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
