//! Names the word that a statement has for an operator or function of other languages.

use dslc_diagnostics::{Diagnostic, quoted};

use crate::syntax::characters::{is_line_end, is_space};
use crate::syntax::codes::STRAY_TEXT;
use crate::syntax::origin::Excerpt;

const COMPARISONS: &[(&str, &str)] = &[
    (">=", "greaterThanOrEqual"),
    ("<=", "lessThanOrEqual"),
    (">", "greaterThan"),
    ("<", "lessThan"),
    ("!==", "notEqual"),
    ("!=", "notEqual"),
    ("===", "equal"),
    ("==", "equal"),
    ("=", "equal"),
];
const CHANGES: &[(&str, &str)] =
    &[("=", "setTo"), ("+=", "add"), ("-=", "sub"), ("*=", "mul"), ("/=", "div")];

/// The fault of what stands at `start` of `lines`, if the language has a word for it.
pub(super) fn foreign_operator(lines: Excerpt, start: usize) -> Option<Diagnostic> {
    let (before, rest) = lines.text.split_at(start);
    let line = before.rsplit(is_line_end).next()?;
    let words: Vec<_> = line.split(is_space).filter(|word| !word.is_empty()).collect();
    if let (Some(call), true) = (line.strip_suffix("Math.random"), rest.starts_with("()")) {
        let span = lines.place(start - line.len() + call.len(), start + 2);
        let fault = STRAY_TEXT.at(span, "scripts have no `Math.random()`").help(super::RANDOM);
        return Some(match call.trim_end_matches(is_space).strip_suffix(" setTo") {
            Some(prop) => {
                fault.fix(lines.place(start - line.len() + prop.len(), start + 2), " setToRnd 0 1")
            }
            None => fault,
        });
    }
    let table = match words[..] {
        ["ifProp", _] | ["ifFeatProp", _] | ["ifFeatProp", _, _] => COMPARISONS,
        ["prop", _] | ["featProp", _] | ["featProp", _, _] => CHANGES,
        _ => return None,
    };
    let (symbol, word) = table.iter().find(|(symbol, _)| rest.starts_with(symbol))?;
    let span = lines.place(start, start + symbol.len());
    let space = |is_there: bool| if is_there { "" } else { " " };
    let (left, right) =
        (space(line.ends_with(is_space)), space(rest[symbol.len()..].starts_with(is_space)));
    let fault = STRAY_TEXT.at(span, format!("{} cannot stand here", quoted(symbol)));
    let help = format!("`{}` has a word for it: write `{word}`", words[0]);
    Some(fault.help(help).fix(span, format!("{left}{word}{right}")))
}
