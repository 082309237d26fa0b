//! JSON with places. A value stays a slice of the file until it is asked for, so its place costs
//! nothing to keep, and no depth of nesting can overflow the stack.

use std::borrow::Cow;
use std::fmt;

use dslc_diagnostics::{Diagnostic, Lookalike, Span, is_conflict_marker};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Error};

use crate::codes::{INVALID_JSON, MERGE_CONFLICT, NOT_A_WORLD};

/// A well-formed JSON value.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    text: &'a str,
    start: usize,
}

/// An entry of an object.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub key: Json<'a>,
    pub value: Json<'a>,
}

impl<'a> Json<'a> {
    /// The first value of a file. Further values may follow, as in a trace, but not on the same line.
    pub fn first_in(file: &'a str) -> Result<Self, Diagnostic> {
        let body = file.trim_start_matches('\u{feff}');
        let whole = Self { text: file, start: 0 };
        let mut values = Deserializer::from_str(body).into_iter::<&RawValue>().map(|value| {
            value.map(|raw| whole.part(raw)).map_err(|error| syntax_fault(file, body, &error))
        });
        let first = values.next().unwrap_or(Ok(whole))?;
        let mut end = first.span().range().end;
        for value in values {
            let value = value?;
            if !value.text.starts_with('{') || !file[end..value.start].contains('\n') {
                let extra = INVALID_JSON.at(value.span(), "this comes after the end of the world");
                return Err(extra.help("look for a `}` too many before it"));
            }
            end = value.span().range().end;
        }
        Ok(first)
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// The place of a string without its quotes, or of any other value whole.
    pub fn inner_span(self) -> Span {
        let quote = usize::from(self.text.starts_with('"'));
        Span::new(self.start + quote, self.start + self.text.len() - quote)
    }

    /// The value as it is written.
    pub fn raw(self) -> &'a str {
        self.text
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inner.bytes().any(|byte| byte == b'\\') {
            serde_json::from_str(self.text).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inner))
        }
    }

    /// A whole number, however it is written. One that does not fit becomes the nearest that does.
    pub fn integer(self) -> Option<i32> {
        let number: f64 = self.text.parse().ok()?;
        (number.fract() == 0.0).then_some(number as i32)
    }

    /// Visits the entries of an object in the file's order. `what` names the object in a fault.
    pub fn each_member(self, what: &str, visit: impl FnMut(Member<'a>)) -> Result<(), Diagnostic> {
        Deserializer::from_str(self.text).deserialize_map(Members { object: self, visit }).map_err(
            |_| {
                NOT_A_WORLD
                    .at(self.span(), format!("{what} must be a JSON object"))
                    .help(r#"list cells by place, as in {"0,0": "nothing", "1,0": "negative"}"#)
            },
        )
    }

    /// A value that serde found inside this one.
    fn part(self, raw: &'a RawValue) -> Self {
        let text = raw.get();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

struct Members<'a, F> {
    object: Json<'a>,
    visit: F,
}

impl<'a, F: FnMut(Member<'a>)> Visitor<'a> for Members<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            (self.visit)(Member { key: self.object.part(key), value: self.object.part(value) });
        }
        Ok(())
    }
}

/// The first merge marker in a file, which explains any other fault in its syntax.
pub(super) fn merge_conflict(file: &str) -> Option<Diagnostic> {
    let line = file.trim_start_matches('\u{feff}').lines().find(|line| is_conflict_marker(line))?;
    let start = line.as_ptr().addr() - file.as_ptr().addr();
    let marker = MERGE_CONFLICT.at(start..start + line.len(), "the file has an unfinished merge");
    Some(marker.help("keep one side and delete the marker lines"))
}

/// Places serde's error in `file`, of which it read the tail `body`, and names the likely cause.
fn syntax_fault(file: &str, body: &str, error: &Error) -> Diagnostic {
    if let Some(conflict) = merge_conflict(file) {
        return conflict;
    }
    if error.is_eof() {
        return INVALID_JSON
            .at(Span::point(file.trim_end().len()), "the file ends in the middle of the world")
            .help("it may have been cut short, or lack a closing `}`");
    }
    let lines_before = body.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start = file.len() - body.len() + lines_before.map(str::len).sum::<usize>();
    let at = file.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let found = file[at..].chars().next().unwrap_or(' ');
    let span = at..(at + found.len_utf8()).min(file.len());

    if let Some(lookalike) = Lookalike::of(found) {
        return INVALID_JSON
            .at(span.clone(), format!("{} cannot stand here in JSON", lookalike.name))
            .help(lookalike.help())
            .fix(span, lookalike.plain);
    }
    let before = file[..at].trim_end();
    if matches!(found, '}' | ']') && before.ends_with(',') {
        let comma = before.len() - 1..before.len();
        return INVALID_JSON
            .at(comma.clone(), "JSON has no comma after the last entry")
            .help("delete it")
            .fix(comma, "");
    }
    let reason = error.to_string();
    let reason = reason.split(" at line ").next().unwrap_or_default();
    let fault = INVALID_JSON.at(span, format!("this is not JSON: {reason}"));
    match found {
        '\'' => fault.help("JSON has only double quotes"),
        '/' | '#' => fault.help("JSON has no comments"),
        _ => fault,
    }
}
