//! JSON with places, and what to say of text that is not JSON.
//!
//! serde does all the reading. A [`Json`] value stays a slice of its file until it is asked for, so
//! its place costs nothing to keep, and no nesting can overflow the stack.
//!
//! In each function, `code` is the code to report, and `what` is the file's content, such as `world`.
//!
//! ```
//! use dslc_diagnostics::{CODES, json};
//!
//! let root = json::read(CODES[0], r#"{"size": 3}"#, "board")?;
//! let mut spans = Vec::new();
//! root.members(|member| spans.push(member.value.span().range()));
//! assert_eq!(spans, [9..10]);
//!
//! let fault = json::read(CODES[0], r#"{"size": 3,}"#, "board").unwrap_err();
//! assert_eq!(fault.message, "JSON has no comma after the last entry");
//! # Ok::<(), dslc_diagnostics::Diagnostic>(())
//! ```

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Error};

use crate::{Code, Diagnostic, Lookalike, Span};

/// A well-formed value, and its place in a file.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    text: &'a str,
    start: usize,
}

/// An entry of an object.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// The key, which is a string.
    pub key: Json<'a>,
    /// The value.
    pub value: Json<'a>,
}

/// Reads a file that holds one value.
///
/// # Errors
///
/// Fails if the file is not JSON, or goes on after the value.
pub fn read<'a>(code: &'static Code, file: &'a str, what: &str) -> Result<Json<'a>, Diagnostic> {
    let mut values = values(code, file, what);
    let root = values.next().unwrap_or_else(|| Err(cut_short(code, file, what)))?;
    match values.next().transpose()? {
        Some(extra) => Err(after_the_end(code, extra.span(), what)),
        None => Ok(root),
    }
}

/// Reads values that follow one another, up to the first fault.
pub fn values<'a>(
    code: &'static Code,
    file: &'a str,
    what: &str,
) -> impl Iterator<Item = Result<Json<'a>, Diagnostic>> {
    let whole = Json { text: file, start: 0 };
    Deserializer::from_str(without_bom(file)).into_iter().map(move |value| match value {
        Ok(value) => Ok(whole.part(value)),
        Err(error) => Err(fault(code, file, &error, what)),
    })
}

impl<'a> Json<'a> {
    /// The place of the value.
    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// The place of a string without its quotes, or of any other value whole.
    #[inline]
    pub fn inner_span(self) -> Span {
        let quote = usize::from(self.text.starts_with('"'));
        Span::new(self.start + quote, self.start + self.text.len() - quote)
    }

    /// The value as it is written.
    pub fn raw(self) -> &'a str {
        self.text
    }

    /// Whether the value is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// The text, if the value is a string.
    #[inline]
    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inner.bytes().any(|byte| byte == b'\\') {
            serde_json::from_str(self.text).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inner))
        }
    }

    /// The number, if the value is one.
    pub fn number(self) -> Option<f64> {
        self.text.parse().ok()
    }

    /// Visits the entries of an object in the file's order, repeated keys included. Says whether
    /// the value is an object.
    pub fn members(self, visit: impl FnMut(Member<'a>)) -> bool {
        Deserializer::from_str(self.text).deserialize_map(Members(self, visit)).is_ok()
    }

    /// Visits the items of an array. Says whether the value is an array.
    pub fn items(self, visit: impl FnMut(Self)) -> bool {
        Deserializer::from_str(self.text).deserialize_seq(Items(self, visit)).is_ok()
    }

    /// Places a value that serde has borrowed from this one.
    #[inline]
    fn part(self, value: &'a RawValue) -> Self {
        let text = value.get();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

struct Members<'a, F>(Json<'a>, F);

impl<'a, F: FnMut(Member<'a>)> Visitor<'a> for Members<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(object, mut visit) = self;
        while let Some((key, value)) = map.next_entry()? {
            visit(Member { key: object.part(key), value: object.part(value) });
        }
        Ok(())
    }
}

struct Items<'a, F>(Json<'a>, F);

impl<'a, F: FnMut(Json<'a>)> Visitor<'a> for Items<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(array, mut visit) = self;
        while let Some(item) = items.next_element()? {
            visit(array.part(item));
        }
        Ok(())
    }
}

/// Places an error that serde found in `file`, read from after any byte order mark, and names its
/// likely cause.
pub fn fault(code: &'static Code, file: &str, error: &Error, what: &str) -> Diagnostic {
    if error.is_eof() {
        return cut_short(code, file, what);
    }
    // serde counts only line feeds, and its columns are bytes.
    let body = without_bom(file);
    let lines_before = body.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start = file.len() - body.len() + lines_before.map(str::len).sum::<usize>();
    let at = file.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let span = at..file.ceil_char_boundary(at + 1);

    let described = error.to_string();
    let reason = described.rsplit_once(" at line ").map_or(&*described, |(reason, _)| reason);
    if error.is_data() {
        return code.at(span, format!("this is not a {what}: {}", crate::printable(reason)));
    }
    slip(code, file, at, what).unwrap_or_else(|| {
        let fault = code.at(span, format!("this is not JSON: {reason}"));
        if file[at..].starts_with('`') {
            return fault.help(format!("delete the Markdown fence around the {what}"));
        }
        fault
    })
}

/// The cause, if a parser stopped at offset `at` for a common slip: the end of the file, a lookalike
/// character, a comma before a closing bracket, a single quote or a comment.
pub fn slip(code: &'static Code, file: &str, at: usize, what: &str) -> Option<Diagnostic> {
    let Some(found) = file[at..].chars().next() else {
        return Some(cut_short(code, file, what));
    };
    let span = at..at + found.len_utf8();
    if let Some(lookalike) = Lookalike::of(found) {
        let fault = code.at(span.clone(), format!("{} cannot stand here in JSON", lookalike.name));
        return Some(fault.help(lookalike.help()).fix(span, lookalike.plain));
    }
    match found {
        '}' | ']' => {
            let comma = file[..at].trim_end().strip_suffix(',')?.len();
            Some(extra_comma(code, Span::new(comma, comma + 1)))
        }
        '\'' => Some(code.at(span, "JSON has only double quotes").help("type `\"` in its place")),
        '/' | '#' => Some(code.at(span, "JSON has no comments").help("delete this one")),
        _ => None,
    }
}

/// The fault of a comma that stands just before a closing bracket.
pub fn extra_comma(code: &'static Code, comma: Span) -> Diagnostic {
    code.at(comma, "JSON has no comma after the last entry").help("delete it").fix(comma, "")
}

/// The fault of text at `span` that follows the file's value.
pub fn after_the_end(code: &'static Code, span: Span, what: &str) -> Diagnostic {
    code.at(span, format!("this comes after the end of the {what}"))
        .help("look for a `}` too many before it")
}

fn cut_short(code: &'static Code, file: &str, what: &str) -> Diagnostic {
    let end = Span::point(file.trim_end().len());
    code.at(end, format!("the file ends in the middle of the {what}"))
        .help("it may have been cut short, or lack a closing `}`")
}

fn without_bom(file: &str) -> &str {
    file.trim_start_matches('\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CODES;

    #[test]
    fn parts_keep_their_places_at_any_depth() {
        let file = "\u{feff} {\"é\" : [ 1.5,\"a\\n\" ], \"é\": null}";
        let mut parts = Vec::new();
        assert!(read(CODES[0], file, "list").unwrap().members(|Member { key, value }| {
            parts.push(key);
            assert_eq!(value.items(|item| parts.push(item)), !value.is_null());
        }));
        let placed: Vec<_> = parts.iter().map(|part| &file[part.inner_span().range()]).collect();
        assert_eq!(placed, ["é", "1.5", "a\\n", "é"]);
        assert_eq!((parts[1].number(), parts[2].string()), (Some(1.5), Some("a\n".into())));
    }

    #[test]
    fn a_file_holds_exactly_one_value() {
        let message = |file| read(CODES[0], file, "list").unwrap_err().message;
        assert_eq!(message(" "), "the file ends in the middle of the list");
        assert_eq!(message("[] 1"), "this comes after the end of the list");
    }
}
