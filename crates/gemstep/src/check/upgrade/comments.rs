//! Moves to lines of their own the comments that the GEM-STEP app takes for arguments.

use crate::check::differences::{Difference, Differences};
use crate::document::Document;
use crate::file::{Embedding, Splice};
use crate::syntax::{Statement, walk};

/// Gives each warning of such comments one edit that moves them all.
pub fn offer_fixes(document: &Document, differences: &mut Differences) {
    for difference in [Difference::CommentForBlock, Difference::CommentForArgument] {
        let (places, mut edits) = (differences.places(difference), Vec::new());
        for script in document.scripts().filter(|_| !places.is_empty()) {
            walk(script, &mut |statement| {
                if statement.comment.is_some_and(|comment| places.contains(&comment.span)) {
                    edits.extend(moved(&document.embedding, statement));
                }
            });
        }
        if let Some(edit) = document.embedding.combine(edits) {
            differences.offer(difference, edit);
        }
    }
}

/// A comment goes above a statement of one line, and below one that has blocks.
fn moved(file: &Embedding, statement: &Statement) -> Option<Splice> {
    let (span, comment) = (statement.span()?, statement.comment?.span);
    let line_break = format!("\n{}", file.indent(span));
    Some(match statement.blocks().next() {
        Some(_) => {
            Splice { span: (span.range().end..comment.range().start).into(), text: line_break }
        }
        None => Splice {
            span: span.to(comment),
            text: file.plain(comment).into_owned() + &line_break + &file.plain(span),
        },
    })
}
