//! Packs a table of numbers into a short string, which `runtime/unpack.js` reads.
//!
//! The differences between neighbours are compressed by LZ77, since a world repeats its parts with their
//! ids shifted. A token is a difference in zigzag form, doubled, or else an odd number that holds a length
//! and is followed by a distance. Tokens are written five bits at a time, the lowest first.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// The characters for 0 in the last digit of a token, and in any other. Neither range has a quote, a
/// backslash, or the `/` and `!` that could end a script in a page.
const LAST_DIGIT: u8 = b';';
const OTHER_DIGIT: u8 = b']';

/// Repeats are looked up by so many differences, and by a short run if that finds none.
const KEY_LENGTHS: [usize; 2] = [24, 4];
const MAX_SLOTS: usize = 1 << 16;

pub(super) fn pack(numbers: &[i32], text: &mut String) {
    let before = std::iter::once(&0).chain(numbers);
    let steps: Vec<i32> = numbers.iter().zip(before).map(|(a, b)| a.wrapping_sub(*b)).collect();
    let mut last_seen =
        vec![[0; KEY_LENGTHS.len()]; steps.len().next_power_of_two().min(MAX_SLOTS)];
    write_token(steps.len() as u64, text);
    let mut at = 0;
    while at < steps.len() {
        let (length, from) = longest_repeat(&steps, at, &mut last_seen);
        if length >= KEY_LENGTHS[1] {
            write_token(2 * length as u64 + 1, text);
            write_token((at - from) as u64, text);
            at += length;
        } else {
            let zigzag = (steps[at] << 1) ^ (steps[at] >> 31);
            write_token(2 * u64::from(zigzag.cast_unsigned()), text);
            at += 1;
        }
    }
}

/// The length and the start of an earlier stretch that is like the one at `at`, which is then noted.
fn longest_repeat(steps: &[i32], at: usize, last_seen: &mut [[u32; 2]]) -> (usize, usize) {
    let mut longest = (0, 0);
    for (index, length) in KEY_LENGTHS.into_iter().enumerate() {
        let Some(key) = steps.get(at..at + length) else { continue };
        let slot = FxBuildHasher.hash_one(key) as usize & (last_seen.len() - 1);
        let from = std::mem::replace(&mut last_seen[slot][index], at as u32) as usize;
        if from < at {
            let alike = steps[at..].iter().zip(&steps[from..]).take_while(|(a, b)| a == b);
            longest = longest.max((alike.count(), from));
        }
    }
    longest
}

fn write_token(mut token: u64, text: &mut String) {
    while token >= 32 {
        text.push(char::from(OTHER_DIGIT + (token % 32) as u8));
        token /= 32;
    }
    text.push(char::from(LAST_DIGIT + token as u8));
}
