//! Packs a table of numbers into a short string, which `runtime/unpack.js` reads.
//!
//! The differences between neighbours are compressed by LZ77, since a world repeats its parts with
//! their ids shifted. A token is a difference in zigzag form, doubled, or else an odd number that
//! holds a length and is followed by a distance. Tokens are written five bits at a time, the lowest
//! first.

use crate::collections::portable_hash;

/// The characters for 0 in the last digit of a token, and in any other. Neither range has a quote, a
/// backslash, or the `/` and `!` that could end a script in a page.
const LAST_DIGIT: u8 = b';';
const OTHER_DIGIT: u8 = b']';

/// A repeat is looked up by so many differences. If there is one, a longer is sought by more of them.
const SHORT_KEY: usize = 4;
const LONG_KEY: usize = 24;
const MAX_SLOTS: usize = 1 << 16;

pub(super) fn pack(numbers: &[i32], text: &mut String) {
    let before = std::iter::once(&0).chain(numbers);
    let deltas: Vec<i32> = numbers.iter().zip(before).map(|(a, b)| a.wrapping_sub(*b)).collect();
    let mut by_short = vec![0; deltas.len().next_power_of_two().min(MAX_SLOTS)];
    let mut by_long = by_short.clone();
    write_token(deltas.len() as u64, text);
    let mut at = 0;
    while at < deltas.len() {
        if let Some(short) = repeat::<SHORT_KEY>(&deltas, at, &mut by_short) {
            let (length, from) =
                short.max(repeat::<LONG_KEY>(&deltas, at, &mut by_long).unwrap_or(short));
            write_token(2 * length as u64 + 1, text);
            write_token((at - from) as u64, text);
            at += length;
        } else {
            let zigzag = (deltas[at] << 1) ^ (deltas[at] >> 31);
            write_token(2 * u64::from(zigzag.cast_unsigned()), text);
            at += 1;
        }
    }
}

/// The length and the start of the last stretch that began with the same `KEY` differences as the
/// one at `at`, which is noted in its place.
fn repeat<const KEY: usize>(
    deltas: &[i32],
    at: usize,
    last_seen: &mut [u32],
) -> Option<(usize, usize)> {
    let key = deltas[at..].first_chunk::<KEY>()?;
    let slot = portable_hash(key) & (last_seen.len() - 1);
    let from = std::mem::replace(&mut last_seen[slot], at as u32) as usize;
    (from < at && deltas[from..].first_chunk() == Some(key)).then(|| {
        let alike = deltas[at..].iter().zip(&deltas[from..]).take_while(|(a, b)| a == b);
        (alike.count(), from)
    })
}

fn write_token(mut token: u64, text: &mut String) {
    while token >= 32 {
        text.push(char::from(OTHER_DIGIT + (token % 32) as u8));
        token /= 32;
    }
    text.push(char::from(LAST_DIGIT + token as u8));
}
