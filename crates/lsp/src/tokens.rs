//! Highlights as semantic tokens: sorted, cut at line ends, and each placed relative to the last.

use gen_lsp_types::{SemanticToken, SemanticTokens};

use crate::document::Document;
use crate::positions::units;
use crate::roles;

pub fn semantic_tokens(document: &Document) -> SemanticTokens {
    let text = &document.source.text;
    let mut highlights = document.language.highlight(&document.source);
    highlights.sort_by_key(|highlight| highlight.span);

    let mut data = Vec::with_capacity(highlights.len());
    // The start and the end of the previous token.
    let (mut anchor, mut done) = (0, 0);
    for highlight in highlights {
        let mut start = highlight.span.range().start.max(done);
        for piece in
            text.get(start..highlight.span.range().end).unwrap_or_default().split_inclusive('\n')
        {
            let content = piece.trim_end_matches(['\n', '\r']);
            if !content.is_empty() {
                let between = &text[anchor..start];
                data.push(SemanticToken {
                    delta_line: between.bytes().filter(|&byte| byte == b'\n').count() as u32,
                    delta_start: units(
                        between.as_bytes().rsplit(|&byte| byte == b'\n').next().unwrap_or_default(),
                    ),
                    length: units(content.as_bytes()),
                    token_type: roles::token_type(highlight.role) as u32,
                    token_modifiers_bitset: 0,
                });
                (anchor, done) = (start, start + content.len());
            }
            start += piece.len();
        }
    }
    SemanticTokens { result_id: None, data }
}
