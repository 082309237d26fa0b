//! What an editor asks about a script or a project.
//!
//! Invariant: what a name means, and which names may stand somewhere, is the checker's to say. Only
//! directives and the kinds of tokens are known here.

mod complete;
mod directives;
mod highlight;
mod outline;

use dslc_diagnostics::editor::Hover;
use dslc_diagnostics::{Source, Span};

pub(crate) use complete::complete;
pub(crate) use highlight::highlight;
pub(crate) use outline::outline;

use crate::check::{self, Mention};
use crate::document;
use crate::file::File;
use crate::syntax::Arena;

pub(crate) fn hover(source: &Source, offset: usize) -> Option<Hover> {
    let mention = mention_at(source, offset).filter(|mention| !mention.help.is_empty())?;
    Some(Hover { span: mention.span, markdown: mention.help })
}

pub(crate) fn definition(source: &Source, offset: usize) -> Option<Span> {
    mention_at(source, offset)?.definition
}

/// Between two names, the cursor is on the one that starts there.
fn mention_at(source: &Source, offset: usize) -> Option<Mention> {
    let arena = Arena::new();
    let (file, _) = File::parse(source, &arena);
    let mut touched = Vec::new();
    file.for_each_script(&mut |script| {
        let lines =
            script.iter().filter(|line| line.span().is_some_and(|span| span.touches(offset)));
        touched.extend(lines.flat_map(directives::mentions).filter(|it| it.span.touches(offset)));
    });
    let document = document::interpret(source, file, &arena).0;
    touched.extend(check::mentions(&document, offset));
    touched.into_iter().min_by_key(|mention| mention.span.end as usize == offset)
}
