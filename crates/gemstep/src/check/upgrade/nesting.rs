//! Reports each `when` inside a block, with an edit that moves it to where it runs.

use dslc_diagnostics::{Span, quoted};

use crate::check::codes::NESTED_WHEN;
use crate::check::reporter::Reporter;
use crate::document::Document;
use crate::file::{Embedding, Splice};
use crate::syntax::{Statement, walk};
use crate::vocabulary::{Keyword, Term};

/// How many warnings in one statement offer its edit, which is as long as the statement.
const OFFERS: usize = 8;

/// `whens` has the place of each, and the keyword of the block around it.
pub fn report(document: &Document, whens: &[(Span, &str)], reporter: &mut Reporter) {
    if whens.is_empty() {
        return;
    }
    let mut whens = whens.to_vec();
    whens.sort();
    // Outside any blueprint, a `when` at the top level has another owner than a nested one.
    let loose =
        document.loose.iter().map(|section| section.span).reduce(Span::to).unwrap_or_default();
    for top in document.scripts().flatten() {
        let Some(span) = top.span() else { continue };
        let own = &whens[whens.partition_point(|(when, _)| when.start < span.start)..];
        let own = &own[..own.partition_point(|(when, _)| when.start < span.end)];
        let edit = own
            .first()
            .filter(|_| !document.is_damaged)
            .and_then(|_| lift(&document.embedding, top));
        let is_safe = edit.is_some() && loose.to(span) != loose && !moves_declarations(top);
        for (index, &(when, outer)) in own.iter().enumerate() {
            let message = format!(
                "this `when` is lifted out of its block, and runs on every tick whatever the {} around it says",
                quoted(outer)
            );
            let warning = NESTED_WHEN
                .at(when, message)
                .help("put the `when` at the top level, and the other test inside it");
            reporter.report(match edit.as_ref().filter(|_| index < OFFERS) {
                Some(edit) if is_safe => warning.safe_fix(edit.span, &edit.text),
                Some(edit) => warning.fix(edit.span, &edit.text),
                None => warning,
            });
        }
    }
}

/// Rewrites a statement of the top level as several, with every `when` in it among them. They keep
/// the order in which they run: each `when` after those inside it, and after any other statement.
fn lift(file: &Embedding, top: &Statement) -> Option<Splice> {
    let span = top.span_with_comment()?;
    let (indent, mut statements) = (file.indent(span), Vec::new());
    let rest = without_whens(file, top, &indent, &mut statements)?;
    statements.insert(if keyword(top) == Some(Keyword::When) { statements.len() } else { 0 }, rest);
    Some(Splice { span, text: statements.join(&format!("\n{indent}")) })
}

/// The text of a statement, moved to `indent`, and without the `when` statements in its blocks.
/// Those are added to `lifted`. `None` if one of them shares a line with another statement.
fn without_whens(
    file: &Embedding,
    statement: &Statement,
    indent: &str,
    lifted: &mut Vec<String>,
) -> Option<String> {
    let span = statement.span_with_comment()?;
    let (mut text, mut done) = (String::new(), span.start);
    for when in outermost_whens(statement) {
        let lines = file.whole_lines(when.span_with_comment()?)?;
        let moved = without_whens(file, when, indent, lifted)?;
        lifted.push(moved);
        text += &file.plain(Span { start: done, end: lines.start });
        done = lines.end;
    }
    text += &file.plain(Span { start: done, end: span.end });
    Some(text.replace(&format!("\n{}", file.indent(span)), &format!("\n{indent}")))
}

/// The `when` statements in the blocks of `statement` that lie in no other of them.
fn outermost_whens<'s>(statement: &Statement<'s>) -> Vec<&'s Statement<'s>> {
    let found = |inner: &'s Statement<'s>| match keyword(inner) {
        Some(Keyword::When) => vec![inner],
        _ => outermost_whens(inner),
    };
    statement.blocks().flatten().flat_map(found).collect()
}

/// Whether a nested `when` holds a declaration or a handler, whose order counts too.
fn moves_declarations(top: &Statement) -> bool {
    let mut found = false;
    for block in outermost_whens(top).into_iter().flat_map(Statement::blocks) {
        walk(block, &mut |inner| {
            found |= keyword(inner).is_some_and(|it| it.is_hoisted() && it != Keyword::When);
        });
    }
    found
}

fn keyword(statement: &Statement) -> Option<Keyword> {
    statement.keyword().and_then(Keyword::find)
}
