//! JSON with places. A value stays a slice of the file until it is asked for, so its place costs
//! nothing to keep, and no nesting can overflow the stack.
//!
//! A world is one long object of plain strings, and those are split here. serde checks every other
//! value, and says what is wrong with a file.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostic, Lookalike, Span};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Error};

use super::text::{merge_conflict, offset_in, without_bom};
use crate::codes::{INVALID_JSON, NOT_A_WORLD};

/// A well-formed JSON value.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    text: &'a str,
    start: usize,
    /// Whether it is a string without escapes.
    is_plain: bool,
}

/// An entry of an object.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub key: Json<'a>,
    pub value: Json<'a>,
}

impl<'a> Json<'a> {
    /// Visits the entries of the object that a file starts with. Further objects may follow, as in a
    /// trace, but not on the same line.
    pub fn members_of_file(file: &'a str, visit: impl FnMut(Member<'a>)) -> Result<(), Diagnostic> {
        let body = without_bom(file);
        // If there is no sound object, serde starts from the beginning and finds out why.
        let object = Self::at(body, file.len() - body.len()).walk(visit);
        let rest = object.map_or(body, |length| &body[length..]);
        let mut end = file.len() - rest.len();
        for value in Deserializer::from_str(rest).into_iter::<&RawValue>() {
            let text = value.map_err(|error| syntax_fault(file, rest, &error))?.get();
            let value = Self::at(text, offset_in(file, text));
            if object.is_none() {
                return Err(value.not_an_object("a world"));
            }
            if !value.text.starts_with('{') || !file[end..value.start].contains('\n') {
                let extra = INVALID_JSON.at(value.span(), "this comes after the end of the world");
                return Err(extra.help("look for a `}` too many before it"));
            }
            end = value.span().range().end;
        }
        Ok(())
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

    #[inline]
    pub fn string(self) -> Option<Cow<'a, str>> {
        if self.is_plain {
            return Some(Cow::Borrowed(&self.text[1..self.text.len() - 1]));
        }
        self.text.starts_with('"').then(|| serde_json::from_str(self.text).ok().map(Cow::Owned))?
    }

    /// A whole number, however it is written. One that does not fit becomes the nearest that does.
    pub fn integer(self) -> Option<i32> {
        let number: f64 = self.text.parse().ok()?;
        (number.fract() == 0.0).then_some(number as i32)
    }

    /// Visits the entries of an object in the file's order. `what` names the object in a fault.
    pub fn members(self, what: &str, visit: impl FnMut(Member<'a>)) -> Result<(), Diagnostic> {
        self.walk(visit).map(drop).ok_or_else(|| self.not_an_object(what))
    }

    fn at(text: &'a str, start: usize) -> Self {
        Self { text, start, is_plain: false }
    }

    /// Visits the entries of the object that the text starts with, and gives its length if it is sound.
    fn walk(self, mut visit: impl FnMut(Member<'a>)) -> Option<usize> {
        let mut cursor = Cursor { within: self, at: 0 };
        cursor.take(b'{')?;
        if let Some(end) = cursor.take(b'}') {
            return Some(end);
        }
        loop {
            let key = cursor.value().filter(|key| key.text.starts_with('"'))?;
            cursor.take(b':')?;
            visit(Member { key, value: cursor.value()? });
            if cursor.take(b',').is_none() {
                return cursor.take(b'}');
            }
        }
    }

    fn not_an_object(self, what: &str) -> Diagnostic {
        let fault = NOT_A_WORLD.at(self.span(), format!("{what} must be a JSON object"));
        fault.help(r#"list cells by place, as in {"0,0": "nothing", "1,0": "negative"}"#)
    }
}

struct Cursor<'a> {
    within: Json<'a>,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Passes over any blanks, and gives what follows.
    #[inline(always)]
    fn rest(&mut self) -> &'a [u8] {
        let mut rest = &self.within.text.as_bytes()[self.at..];
        while let [b' ' | b'\t' | b'\r' | b'\n', after @ ..] = rest {
            (rest, self.at) = (after, self.at + 1);
        }
        rest
    }

    /// Passes over a mark if it comes next, and gives its end.
    #[inline(always)]
    fn take(&mut self, mark: u8) -> Option<usize> {
        self.rest().first().filter(|&&byte| byte == mark)?;
        self.at += 1;
        Some(self.at)
    }

    #[inline(always)]
    fn value(&mut self) -> Option<Json<'a>> {
        let plain = plain_string_length(self.rest());
        let (rest, start) = (&self.within.text[self.at..], self.within.start + self.at);
        let text = match plain {
            Some(length) => &rest[..length],
            None => <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get(),
        };
        self.at += text.len();
        Some(Json { text, start, is_plain: plain.is_some() })
    }
}

#[inline(always)]
fn plain_string_length(bytes: &[u8]) -> Option<usize> {
    let inner = bytes.strip_prefix(b"\"")?;
    let length = inner.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    (inner[length] == b'"').then_some(length + 2)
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
        '`' => fault.help("delete the Markdown fence around the world"),
        _ => fault,
    }
}
