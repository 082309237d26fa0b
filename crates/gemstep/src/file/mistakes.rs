//! Says, in an author's terms, why a file or a project's JSON cannot be read.

use dslc_diagnostics::{Diagnostic, Span, json, quoted};
use dslc_grammars::gemstep::project::Rule;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::codes::BAD_JSON;
use crate::limits::{MAX_JSON_DEPTH, MAX_JSON_VALUES};
use crate::syntax::codes::{STRAY_TEXT, TOO_DEEP, TOO_LARGE};
use crate::syntax::{is_decimal_comma, misplaced_character};

const WHAT: &str = "project";

/// The fault of a file that was pasted with its Markdown fence.
pub(super) fn fence(text: &str) -> Option<Diagnostic> {
    let rest = text.trim_start_matches('\u{feff}').trim_start();
    let at = text.len() - rest.len();
    rest.starts_with("```").then(|| {
        STRAY_TEXT
            .at(at..at + 3, "this file starts with a Markdown fence")
            .help("delete this line, and the line of backticks at the end")
    })
}

/// Turns the grammar's failure into a message.
pub(super) fn explain(text: &str, error: Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives: wanted, .. } = error.variant else {
        return too_deep(at, MAX_JSON_DEPTH);
    };
    let (before, rest) = text.split_at(at);
    if let Some(fault) = misplaced_character(rest, |length| Span::new(at, at + length)) {
        return fault;
    }
    if let Some(comma) = at.checked_sub(1).filter(|&comma| is_decimal_comma(text, comma)) {
        let comma = Span::new(comma, at);
        let fault = BAD_JSON.at(comma, "a number cannot have a decimal comma");
        return fault.help("write `1.5` for one and a half").fix(comma, ".");
    }
    let span = Span::new(at, text.ceil_char_boundary(at + 1));
    let is_first = before.trim_start_matches('\u{feff}').trim().is_empty();
    let (message, help) = match rest.chars().next() {
        None if is_first => {
            ("this project is empty", "the least that a project holds is `{\"blueprints\": []}`")
        }
        _ if is_first => (
            "a project starts with `{`",
            "a script belongs in a file whose name ends in `.gemscript`",
        ),
        Some(_) if wanted.contains(&Rule::EOI) => {
            return json::after_the_end(&BAD_JSON, span, WHAT);
        }
        Some(_) if wanted.contains(&Rule::colon) => {
            ("a `:` is missing here", "a key and its value look like `\"label\": \"Bees\"`")
        }
        Some('}' | ']') if !before.trim_end().ends_with(':') => (
            "this bracket does not match the one that it closes",
            "look for a missing `]` or `}` above",
        ),
        _ if let Some(slip) = json::slip(&BAD_JSON, text, at, WHAT) => return slip,
        Some('`') if wanted.contains(&Rule::backticks) => (
            "this script is never closed",
            "end it with a backtick, followed by a comma and the next key, or by `}`",
        ),
        Some('"') if wanted.contains(&Rule::string) => {
            ("this text has no closing quote on its line", "write a line break as `\\n`")
        }
        _ if wanted.contains(&Rule::missing_comma) => return missing_comma(text, span),
        _ if wanted.contains(&Rule::number) => {
            ("a value is missing here", "text goes in double quotes")
        }
        _ => ("a key is missing here", "a key goes in double quotes: `\"label\"`"),
    };
    BAD_JSON.at(span, message).help(help)
}

/// No comma stands before the item that starts at `next`.
pub(super) fn missing_comma(text: &str, next: Span) -> Diagnostic {
    let place = Span::point(text[..next.start as usize].trim_end().len());
    BAD_JSON
        .at(place, "a comma is missing here")
        .help("put a comma between two entries")
        .fix(place, ",")
}

pub(super) fn bare_word(word: &str, span: Span) -> Diagnostic {
    BAD_JSON
        .at(span, format!("{} is not a value that a project can hold", quoted(word)))
        .help("write a plain number such as `0.5`, `true`, `false`, or text in double quotes")
        .suggest(word, ["true", "false", "null"])
}

pub(super) fn too_deep(at: usize, limit: usize) -> Diagnostic {
    TOO_DEEP
        .at(Span::point(at), "the project's brackets are nested too deeply here")
        .help(format!("the limit is {limit}"))
}

pub(super) fn too_large() -> Diagnostic {
    TOO_LARGE
        .unplaced("this project is too large")
        .help(format!("the limit is {MAX_JSON_VALUES} commas, opening brackets and double quotes"))
}
