//! What an editor asks about a script or a project.
//!
//! Invariant: what a name means, and which names may stand somewhere, is the checker's to say. Only
//! directives and the look of tokens are known here.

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
use crate::syntax::{Arena, walk};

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
    let touched = mentions(File::parse(source, &arena).0, &arena)
        .into_iter()
        .filter(|mention| mention.span.touches(offset));
    touched.min_by_key(|mention| mention.span.end as usize == offset)
}

/// Every name in a file that has a meaning.
fn mentions<'a>(file: File<'a>, arena: &'a Arena) -> Vec<Mention> {
    let mut mentions = Vec::new();
    file.for_each_script(&mut |script| {
        walk(script, &mut |statement| mentions.extend(directives::mentions(statement)));
    });
    mentions.extend(check::mentions(&document::interpret(file, arena, &mut Default::default())));
    mentions
}
