//! JSON with places. serde checks the syntax once. After that a value stays a slice of the file until
//! it is asked for, so its place costs nothing to keep, and no nesting can overflow the stack.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostic, Lookalike, Span};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Error};

use super::text::{merge_conflict, offset_in, without_bom};
use crate::codes::{INVALID_JSON, NOT_A_WORLD};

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
        let body = without_bom(file);
        let mut values = Deserializer::from_str(body).into_iter::<&RawValue>().map(|value| {
            let text = value.map_err(|error| syntax_fault(file, body, &error))?.get();
            Ok(Self { text, start: offset_in(file, text) })
        });
        let first = values.next().unwrap_or(Ok(Self { text: "", start: 0 }))?;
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

    #[inline]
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

    /// The entries of an object in the file's order. `what` names the object in a fault.
    pub fn members(self, what: &str) -> Result<Members<'a>, Diagnostic> {
        if self.text.starts_with('{') {
            return Ok(Members { object: self, at: 1 });
        }
        let fault = NOT_A_WORLD.at(self.span(), format!("{what} must be a JSON object"));
        Err(fault.help(r#"list cells by place, as in {"0,0": "nothing", "1,0": "negative"}"#))
    }
}

/// Walks an object that is known to be well formed, and so only has to find where values end.
pub(super) struct Members<'a> {
    object: Json<'a>,
    at: usize,
}

impl<'a> Iterator for Members<'a> {
    type Item = Member<'a>;

    #[inline]
    fn next(&mut self) -> Option<Member<'a>> {
        Some(Member { key: self.value()?, value: self.value()? })
    }
}

impl<'a> Members<'a> {
    /// The next key or value, unless the object ends first.
    #[inline]
    fn value(&mut self) -> Option<Json<'a>> {
        let bytes = self.object.text.as_bytes();
        let is_between = |byte: &u8| matches!(byte, b',' | b':' | b'}' | ..=b' ');
        let start = self.at + bytes[self.at..].iter().position(|byte| !is_between(byte))?;
        self.at = match bytes[start] {
            b'"' => string_end(bytes, start),
            b'{' | b'[' => bracket_end(bytes, start),
            _ => start + bytes[start..].iter().position(is_between)?,
        };
        Some(Json { text: &self.object.text[start..self.at], start: self.object.start + start })
    }
}

#[inline]
fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        match bytes[at] {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn bracket_end(bytes: &[u8], start: usize) -> usize {
    let (mut at, mut depth) = (start + 1, 1_usize);
    while depth > 0 {
        match bytes[at] {
            b'"' => at = string_end(bytes, at) - 1,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at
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
