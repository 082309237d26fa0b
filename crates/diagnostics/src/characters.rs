//! Characters that get into files by accident, and users' text made safe to show.

use std::borrow::Cow;

/// A character that word processors and web pages put in place of a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookalike {
    /// What to call it in a message, such as `a curly quote`.
    pub name: &'static str,
    /// What was meant. Empty for a character that should not be there at all.
    pub plain: &'static str,
}

impl Lookalike {
    /// Recognises a lookalike.
    ///
    /// ```
    /// assert_eq!(dslc_diagnostics::Lookalike::of('–').unwrap().plain, "-");
    /// ```
    pub fn of(character: char) -> Option<Self> {
        let (name, plain) = match character {
            '‘' | '’' | '‚' | '‛' => ("a curly quote", "'"),
            '“' | '”' | '„' | '‟' => ("a curly quote", "\""),
            '‐'..='―' | '−' => ("a typographic dash", "-"),
            '…' => ("an ellipsis", "..."),
            '\u{a0}' | '\u{202f}' => ("a no-break space", " "),
            '\u{80}'.. if character.is_whitespace() => ("a typographic space", " "),
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", ""),
            _ => return None,
        };
        Some(Self { name, plain })
    }

    /// The way to mend it.
    pub fn help(self) -> String {
        match self.plain {
            "" => "delete it".to_owned(),
            " " => "type a plain space in its place".to_owned(),
            plain => format!("type a plain `{plain}`; word processors change it as you type"),
        }
    }
}

/// Whether `line` starts with a marker that version control leaves in an unfinished merge.
pub fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| line.starts_with(marker))
}

/// Whether a terminal would obey `character` instead of showing it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with control characters written as escapes, so that a terminal only shows it.
///
/// ```
/// assert_eq!(dslc_diagnostics::printable("a\x1b[2J"), r"a\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    Cow::Owned(safe)
}

/// A whole file made [`printable`]. It keeps its tabs, and each line ends in a line feed.
///
/// ```
/// assert_eq!(dslc_diagnostics::printable_lines("a\tb\r\n\x1b"), "a\tb\n\\u{1b}\n");
/// ```
pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
    text.lines().map(line).collect()
}

/// A user's word for a message: in backticks, [`printable`], and cut short if it is long.
pub fn quoted(word: &str) -> String {
    const MAX_SHOWN: usize = 48;
    match word.char_indices().nth(MAX_SHOWN) {
        Some((cut, _)) => ["`", &printable(&word[..cut]), "…`"].concat(),
        None => ["`", &printable(word), "`"].concat(),
    }
}
