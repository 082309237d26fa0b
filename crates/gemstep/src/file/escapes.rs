//! JSON's escapes, which hold between backticks as they do between quotes.
//!
//! Invariant: a script that is written here is one that the GEM-STEP app can load. The app only
//! swaps the line breaks between two backticks for `\n` before it reads a project as JSON.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostics, Span};

use super::codes::{APP_CANNOT_LOAD, BAD_JSON};
use crate::syntax::{Arena, Origin};

/// What a project's text stands between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quotes {
    Double,
    Backticks,
}

impl Quotes {
    /// Those that `raw` starts with.
    pub fn of(raw: &str) -> Self {
        if raw.starts_with('`') { Self::Backticks } else { Self::Double }
    }

    /// `text` as a value of a project.
    pub fn around(self, text: &str) -> String {
        let quote = if self == Self::Backticks { '`' } else { '"' };
        format!("{quote}{}{quote}", escape(text, self))
    }
}

/// The text of `raw`, which has its quotes or backticks and lies at `span`.
pub(super) fn decode<'a>(
    raw: &'a str,
    span: Span,
    arena: &'a Arena,
    faults: &mut Diagnostics,
) -> (&'a str, Origin) {
    let (inside, start) = (inside(raw), span.range().start + 1);
    let mut origin = Origin::at(start);
    let mut text = String::new();
    // `inside[..copied]` is in `text`, and `inside[..seen]` has been looked at.
    let (mut copied, mut seen) = (0, 0);
    let in_backticks = Quotes::of(raw) == Quotes::Backticks;
    for at in memchr::memchr3_iter(b'\\', b'"', b'`', inside.as_bytes()) {
        if at < seen {
            continue;
        }
        let place = Span::new(start + at, start + at + 1);
        let (what, escape) = match (inside.as_bytes()[at], unescape(&inside[at..])) {
            (_, Some((character, length))) => {
                text.push_str(&inside[copied..at]);
                text.push(character);
                (copied, seen) = (at + length, at + length);
                origin.anchor(text.len(), start + copied);
                continue;
            }
            (b'\\', None) => ("a lone backslash", "\\\\"),
            _ if !in_backticks => continue,
            (b'"', None) => ("a bare double quote", "\\\""),
            _ => ("a backtick", "\\u0060"),
        };
        let code = if in_backticks { &APP_CANNOT_LOAD } else { &BAD_JSON };
        faults.push_with(code, || {
            let message = if in_backticks {
                format!("the GEM-STEP app cannot load a project with {what} in a script")
            } else {
                format!("{what} cannot stand between double quotes")
            };
            let fault = code.at(place, message).help(format!("write `{escape}`"));
            if in_backticks { fault.safe_fix(place, escape) } else { fault.fix(place, escape) }
        });
    }
    match copied {
        0 => (inside, origin),
        _ => (arena.text(&(text + &inside[copied..])), origin),
    }
}

/// The text of `raw`, which has its quotes and lies at `span`, as an editor shows it: with a line
/// feed for each line break, however that is written.
pub(crate) fn plain_text(raw: &str, span: Span) -> (String, Origin) {
    let (mut text, start) = (String::new(), span.range().start + 1);
    let (mut origin, mut characters) = (Origin::at(start), characters(inside(raw)).peekable());
    while let Some((character, end)) = characters.next() {
        let line_feed = characters.next_if(|&(next, _)| (character, next) == ('\r', '\n'));
        text.push(if character == '\r' { '\n' } else { character });
        origin.anchor(text.len(), start + line_feed.map_or(end, |(_, end)| end));
    }
    (text, origin)
}

/// Where the text of `raw`, which has its quotes and lies at `span`, is in the file.
pub(crate) fn origin(raw: &str, span: Span) -> Origin {
    decode(raw, span, &Arena::new(), &mut Diagnostics::new()).1
}

/// The text that part of a project's script stands for, with line feeds.
pub(crate) fn unescaped(written: &str) -> String {
    let text: String = characters(written).map(|(character, _)| character).collect();
    with_line_feeds(&text).into_owned()
}

pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

fn inside(raw: &str) -> &str {
    &raw[1..raw.len() - 1]
}

/// Each character that `written` stands for, and the offset just after it.
fn characters(written: &str) -> impl Iterator<Item = (char, usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = &written[end..];
        let first = rest.chars().next()?;
        let (character, length) = unescape(rest).unwrap_or((first, first.len_utf8()));
        end += length;
        Some((character, end))
    })
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn unescape(text: &str) -> Option<(char, usize)> {
    let character = match text.strip_prefix('\\')?.bytes().next()? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        same @ (b'"' | b'\\' | b'/') => char::from(same),
        _ => {
            let units = std::iter::once(code_unit(text)?).chain(code_unit(&text[6..]));
            let character =
                char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Some((character, 6 * character.len_utf16()));
        }
    };
    Some((character, 2))
}

fn code_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("\\u")?.get(..4).filter(|digits| !digits.starts_with('+'))?;
    u16::from_str_radix(digits, 16).ok()
}

/// `text` as it is written between `quotes`.
pub(crate) fn escape(text: &str, quotes: Quotes) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' if quotes == Quotes::Backticks => escaped.push(character),
            '\n' => escaped.push_str("\\n"),
            '\t' => escaped.push_str("\\t"),
            '"' | '\\' => escaped.extend(['\\', character]),
            ..' ' | '`' => escaped.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped
}
