//! Bounds the memory and the stack of the project grammar before it runs.

use dslc_diagnostics::Diagnostic;
use dslc_grammars::gemstep::project::{Grammar, Rule};
use pest::Parser as _;

use super::mistakes;
use crate::limits::{MAX_BLOCK_DEPTH, MAX_EXPRESSION_DEPTH, MAX_JSON_DEPTH, MAX_JSON_VALUES};

/// A bundle nests four times for each block and twice for each level of an expression, below a few
/// levels of its own.
const MAX_BUNDLE_DEPTH: usize = 4 * MAX_BLOCK_DEPTH + 2 * MAX_EXPRESSION_DEPTH + 16;

/// The two kinds of JSON file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Project,
    /// A file that has `conditions`, and no blueprint with a `scriptText`.
    Bundle,
}

/// Checks the limits, and gives the kind of file, on which its deepest nesting depends.
pub(super) fn check(text: &str) -> Result<Kind, Box<Diagnostic>> {
    let starts_value = |byte: &u8| matches!(byte, b',' | b'[' | b'{' | b'"');
    if text.len() > MAX_JSON_VALUES && text.bytes().filter(starts_value).count() > MAX_JSON_VALUES {
        return Err(mistakes::too_large().into());
    }
    // Where each depth is first reached.
    let mut first_at = Vec::new();
    let (mut at, mut depth, mut has_conditions, mut has_script) = (0, 0_usize, false, false);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'[' | b'{' => {
                first_at.extend((depth == first_at.len()).then_some(at));
                depth += 1;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' | b'`' => {
                // The grammar will go no further than a text that is not closed.
                let Some(quoted) = quoted(&text[at..]) else { break };
                has_conditions |= depth == 1 && quoted == "\"conditions\"";
                has_script |= depth == 3 && quoted == "\"scriptText\"";
                at += quoted.len() - 1;
            }
            _ => {}
        }
        at += 1;
    }
    let (kind, limit) = match has_conditions && !has_script {
        true => (Kind::Bundle, MAX_BUNDLE_DEPTH),
        false => (Kind::Project, MAX_JSON_DEPTH),
    };
    first_at.get(limit).map_or(Ok(kind), |&at| Err(mistakes::too_deep(at, limit).into()))
}

/// The text between quotes or backticks that `rest` starts with.
fn quoted(rest: &str) -> Option<&str> {
    if rest.starts_with('`') {
        return Grammar::parse(Rule::backticks, rest).ok().map(|pairs| pairs.as_str());
    }
    let mut end = 1;
    loop {
        end += memchr::memchr2(b'"', b'\\', rest.as_bytes().get(end..)?)?;
        if rest.as_bytes()[end] == b'"' {
            return Some(&rest[..=end]);
        }
        end += 2;
    }
}
