//! The kinds of character that the parser and its messages both tell apart.

/// Whether a character separates tokens.
pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// White space of any kind, as it is trimmed from the ends of a script.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The characters that are not part of a string, with their offsets.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut escaped) = (None, false);
    text.char_indices().filter(move |&(_, character)| {
        match quote {
            Some(_) if escaped || character == '\\' => escaped = !escaped,
            Some(open) => quote = (character != open).then_some(open),
            None if matches!(character, '\'' | '"') => quote = Some(character),
            None => return true,
        }
        false
    })
}
