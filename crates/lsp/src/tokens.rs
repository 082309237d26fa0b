//! Highlights as semantic tokens: sorted, cut at line ends, and each placed relative to the last.

use dslc_diagnostics::Span;
use gen_lsp_types::{Position, Range, SemanticToken, SemanticTokens};

use crate::document::Document;
use crate::roles;

pub fn semantic_tokens(document: &Document) -> SemanticTokens {
    let text = &document.source.text;
    let mut highlights = document.language.highlight(&document.source);
    highlights.sort_by_key(|highlight| highlight.span);

    let mut data = Vec::with_capacity(highlights.len());
    let (mut previous, mut done) = (Position { line: 0, character: 0 }, 0);
    for highlight in highlights {
        let mut offset = highlight.span.range().start.max(done);
        let content = text.get(offset..highlight.span.range().end).unwrap_or_default();
        for piece in content.split(['\n', '\r']) {
            if !piece.is_empty() {
                done = offset + piece.len();
                let Range { start, end } = document.range(Span::new(offset, done));
                let margin = if start.line == previous.line { previous.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: start.line - previous.line,
                    delta_start: start.character - margin,
                    length: end.character - start.character,
                    token_type: roles::token_type(highlight.role) as u32,
                    token_modifiers_bitset: 0,
                });
                previous = start;
            }
            offset += piece.len() + 1;
        }
    }
    SemanticTokens { result_id: None, data }
}
