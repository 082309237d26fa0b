//! Text on its way into a page or picture.

use std::borrow::Cow;
use std::fmt::Write;

use maud::{Escaper, Render};

/// A user's text, as markup that shows it.
///
/// Besides escaping, this replaces control codes, which make an SVG file unreadable.
///
/// ```
/// use maud::Render;
/// assert_eq!(dslc_page::Text("<b>\tx\u{1b}").render().into_string(), "&lt;b&gt; x\u{fffd}");
/// ```
pub struct Text<'a>(pub &'a str);

impl Render for Text<'_> {
    fn render_to(&self, buffer: &mut String) {
        let mut escaper = Escaper::new(buffer);
        for c in self.0.chars() {
            let shown = match c {
                '\t' | '\n' | '\r' => ' ',
                '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
                _ if c.is_control() => char::REPLACEMENT_CHARACTER,
                _ => c,
            };
            // Writing to a string cannot fail.
            let _ = escaper.write_char(shown);
        }
    }
}

/// At most `most` characters of `text`, the last an ellipsis if any were cut.
///
/// ```
/// assert_eq!(dslc_page::shorten("žoga", 3), "žo…");
/// assert_eq!(dslc_page::shorten("žoga", 4), "žoga");
/// ```
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most || text.chars().nth(most).is_none() {
        return text.into();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect::<String>().into()
}

/// Breaks text between words into lines of at most `width` characters. A longer word stays whole.
///
/// ```
/// assert_eq!(dslc_page::wrap("jump to the left\nnow", 8), ["jump to", "the left", "now"]);
/// ```
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let mut used = None;
        for word in paragraph.split_whitespace() {
            let length = word.chars().count();
            match (used, lines.last_mut()) {
                (Some(before), Some(line)) if before + 1 + length <= width => {
                    line.extend([" ", word]);
                    used = Some(before + 1 + length);
                }
                _ => {
                    lines.push(word.to_owned());
                    used = Some(length);
                }
            }
        }
    }
    lines
}
