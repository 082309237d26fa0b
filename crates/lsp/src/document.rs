//! An open file, and the way between its byte offsets and the protocol's UTF-16 positions.

use dslc_diagnostics::{Diagnostics, Language, Source, Span};
use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, Uri};
use line_index::{LineIndex, WideEncoding, WideLineCol};

pub struct Document {
    pub uri: Uri,
    pub language: &'static dyn Language,
    pub source: Source,
    /// The faults of the present text.
    pub diagnostics: Diagnostics,
    lines: LineIndex,
}

impl Document {
    pub fn new(uri: Uri, language: &'static dyn Language, text: String) -> Self {
        let source = Source::new(uri.to_string(), text);
        let (diagnostics, lines) = (language.check(&source), LineIndex::new(&source.text));
        Self { uri, language, source, diagnostics, lines }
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
            self.lines = LineIndex::new(&self.source.text);
        }
        self.diagnostics = self.language.check(&self.source);
    }

    /// The character boundary at `position`. Past the end of a line or the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        let text = &self.source.text;
        let Some(line) = self.lines.line(position.line) else {
            return text.len();
        };
        let length = text[line].trim_end_matches(['\n', '\r']).len() as u32;
        let wide = WideLineCol { line: position.line, col: position.character.min(length) };
        let column =
            self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(length, |at| at.col.min(length));
        text.floor_char_boundary(usize::from(line.start()) + column as usize)
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        Span::new(start, self.offset(range.end).max(start))
    }

    pub fn position(&self, offset: usize) -> Position {
        let at = self.lines.line_col((self.source.text.floor_char_boundary(offset) as u32).into());
        let character = self.lines.to_wide(WideEncoding::Utf16, at).map_or(at.col, |wide| wide.col);
        Position { line: at.line, character }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start as usize), end: self.position(span.end as usize) }
    }
}
