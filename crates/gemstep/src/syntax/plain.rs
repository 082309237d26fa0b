//! Splits the text between two of the grammar's pairs into tokens.
//!
//! Invariant: the text is one that the first alternatives of the rule `lines` have accepted. So a
//! token's first byte says what it is, and a word or number ends at a gap.

use dslc_grammars::gemstep::script::Rule;

use super::marks::Extent;

/// What plain text is made of, apart from spaces.
pub(super) enum Piece {
    /// A word of ASCII letters and digits, which is most tokens.
    BareWord,
    LineBreak,
    Token(Rule),
}

/// The pieces of one extent of `text`.
#[inline]
pub(super) fn split(text: &str, (mut at, end): Extent) -> impl Iterator<Item = (Piece, Extent)> {
    let bytes = text.as_bytes();
    std::iter::from_fn(move || {
        while at < end {
            let (start, rest) = (at, &bytes[at..]);
            let to_gap = |rule| (Piece::Token(rule), find_below(rest, b'!'));
            let (piece, length) = match rest[0] {
                b'[' => (Piece::Token(Rule::open), 2),
                b']' => (Piece::Token(Rule::close), 2),
                // Of the bytes in a word, only a dot comes before the digits.
                b'A'.. => match find_below(rest, b'0') {
                    length if rest.get(length) == Some(&b'.') => to_gap(Rule::word),
                    length => (Piece::BareWord, length),
                },
                b'\n' => (Piece::LineBreak, 1),
                b'0'.. => to_gap(Rule::number),
                b'/' => {
                    (Piece::Token(Rule::comment), memchr::memchr(b'\n', rest).unwrap_or(rest.len()))
                }
                b'\'' => (Piece::Token(Rule::string), memchr::memchr(b'\'', &rest[1..])? + 2),
                b'#' => (Piece::Token(Rule::directive), 1),
                _ => {
                    at += 1;
                    continue;
                }
            };
            at += length + spaces(&rest[length..]);
            return Some((piece, (start, start + length)));
        }
        None
    })
}

/// A loop over single bytes would guess wrong at the end of nearly every word, so the searches below
/// look at this many at once.
const WIDTH: usize = 16;

/// `byte` in every place.
const fn splat(byte: u8) -> u128 {
    u128::from_ne_bytes([byte; WIDTH])
}

/// The offset of the first byte that is less than `limit`, which is ASCII, or else the length.
#[inline]
fn find_below(text: &[u8], limit: u8) -> usize {
    // A borrow can mark only bytes after one that is rightly marked.
    find(text, |bytes| bytes.wrapping_sub(splat(limit)) & !bytes & splat(0x80))
}

/// How many spaces `text` starts with.
#[inline]
fn spaces(text: &[u8]) -> usize {
    find(text, |bytes| bytes ^ splat(b' '))
}

/// The offset of the first byte in whose place `mark` sets a bit. It must do so for a zero.
#[inline]
fn find(text: &[u8], mark: impl Fn(u128) -> u128) -> usize {
    let mut at = 0;
    loop {
        let chunk = text[at..].first_chunk().copied().unwrap_or_else(|| padded(&text[at..]));
        match mark(u128::from_le_bytes(chunk)) {
            0 => at += WIDTH,
            marks => return at + marks.trailing_zeros() as usize / 8,
        }
    }
}

#[cold]
fn padded(end: &[u8]) -> [u8; WIDTH] {
    let mut chunk = [0; WIDTH];
    chunk[..end.len()].copy_from_slice(end);
    chunk
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn both_agree_with_a_loop(text in " {0,40}[0-9a-zé]{0,40}[ .\n!0a]{0,4}", skip in 0..40_usize) {
            let text = &text.as_bytes()[skip.min(text.len())..];
            let count = |keep: fn(&&u8) -> bool| text.iter().take_while(keep).count();
            prop_assert_eq!(super::spaces(text), count(|&&byte| byte == b' '));
            prop_assert_eq!(super::find_below(text, b'0'), count(|&&byte| byte >= b'0'));
        }
    }
}
