//! Diagnostics as people and programs read them.
//!
//! Invariant: a report is short and holds no control codes, whatever the file holds.

mod excerpt;
mod record;

use std::collections::HashSet;
use std::fmt::Write;

use miette::{GraphicalReportHandler, GraphicalTheme};

use crate::{Diagnostic, Diagnostics, LineIndex, Source, printable};
use excerpt::Excerpts;
pub use record::{Record, records};

/// How many faults of one file [`full`] draws.
pub const MAX_DRAWN: usize = 25;

/// How many faults of one file [`concise`] and [`records`] list.
pub const MAX_LISTED: usize = 200;

/// Draws each fault with its source lines and hint.
pub fn full(source: &Source, diagnostics: &Diagnostics, color: bool) -> String {
    if diagnostics.is_empty() {
        return String::new();
    }
    let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    let text = excerpt::displayable(&source.text);
    let excerpts = Excerpts::new(&source.name, &text);
    let mut out = String::new();
    let shown = select(diagnostics, MAX_DRAWN);
    for diagnostic in &shown {
        // Writing to a string cannot fail, nor can reading an excerpt.
        let _ = handler.render_report(&mut out, &excerpts.around(diagnostic));
        out.push('\n');
    }
    out + &rest(source, diagnostics, shown.len())
}

/// Lists each fault on one line: `file:line:column: severity[code]: message`.
pub fn concise(source: &Source, diagnostics: &Diagnostics) -> String {
    if diagnostics.is_empty() {
        return String::new();
    }
    let shown = select(diagnostics, MAX_LISTED);
    list(source, shown.iter().copied()) + &rest(source, diagnostics, shown.len())
}

/// Leaves no fault out, as befits the failures of a test: the first are drawn, and the rest listed.
pub fn every(source: &Source, faults: &[Diagnostic], color: bool) -> String {
    let (drawn, listed) = faults.split_at(faults.len().min(MAX_DRAWN));
    let mut out = full(source, &drawn.iter().cloned().collect(), color);
    if !listed.is_empty() {
        out += &list(source, listed.iter());
    }
    out
}

fn list<'a>(source: &Source, faults: impl Iterator<Item = &'a Diagnostic>) -> String {
    let lines = LineIndex::new(&source.text);
    let mut out = String::new();
    for diagnostic in faults {
        let at = lines.position(diagnostic.span().unwrap_or_default().range().start);
        let hint = diagnostic
            .help
            .as_deref()
            .map_or(String::new(), |help| format!(" ({})", sentence(help)));
        let _ = writeln!(
            out,
            "{}:{}:{}: {}[{}]: {}{hint}",
            printable(&source.name),
            at.line,
            at.column,
            diagnostic.severity().name(),
            diagnostic.code.name,
            sentence(&diagnostic.message),
        );
    }
    out
}

/// At most `most` faults in source order. Errors get their places before warnings do, and the first
/// fault of each kind before any repeat, so that a flood of one kind hides no other.
fn select(diagnostics: &Diagnostics, most: usize) -> Vec<&Diagnostic> {
    let mut kinds = HashSet::new();
    let mut ranked: Vec<_> = diagnostics
        .iter()
        .enumerate()
        .map(|(place, fault)| (place, fault, !kinds.insert(fault.code.name)))
        .collect();
    ranked.sort_by_key(|&(_, fault, is_repeat)| (fault.severity(), is_repeat));
    ranked.truncate(most);
    ranked.sort_by_key(|&(place, ..)| place);
    ranked.into_iter().map(|(_, fault, _)| fault).collect()
}

/// The line that counts the faults left out.
fn rest(source: &Source, diagnostics: &Diagnostics, shown: usize) -> String {
    match diagnostics.len() - shown {
        0 => String::new(),
        rest => format!("{}: {rest} more not shown\n", printable(&source.name)),
    }
}

/// A message, label or hint made fit for a terminal.
fn sentence(text: &str) -> String {
    const MAX_BYTES: usize = 600;
    let cut = text.floor_char_boundary(MAX_BYTES);
    format!("{}{}", printable(&text[..cut]), if cut < text.len() { "…" } else { "" })
}
