//! Byte offsets to and from offsets in UTF-16 units, which editors and JavaScript count.
//!
//! Invariant: a conversion takes no longer on a long line, since a project may be one line.

const BLOCK_BYTES: usize = 64;

/// An index of one text, which its methods must be given again.
///
/// ```
/// let text = "é🐝b";
/// let index = dslc_diagnostics::Utf16Index::new(text);
/// assert_eq!(index.units(text, 6), 3);
/// assert_eq!(index.bytes(text, 3), 6);
/// ```
#[derive(Clone, Debug)]
pub struct Utf16Index {
    /// The number of units before each block.
    blocks: Vec<u32>,
}

impl Utf16Index {
    /// Indexes `text`.
    pub fn new(text: &str) -> Self {
        let totals = text.as_bytes().chunks_exact(BLOCK_BYTES).scan(0, |total, block| {
            *total += if block.is_ascii() { BLOCK_BYTES } else { count_units(block) } as u32;
            Some(*total)
        });
        Self { blocks: std::iter::once(0).chain(totals).collect() }
    }

    /// The number of units before the character that holds the byte at `offset`.
    pub fn units(&self, text: &str, offset: usize) -> usize {
        let offset = text.floor_char_boundary(offset);
        let block = offset / BLOCK_BYTES;
        self.blocks[block] as usize + count_units(&text.as_bytes()[block * BLOCK_BYTES..offset])
    }

    /// The number of bytes before the character that holds the unit at `offset`.
    pub fn bytes(&self, text: &str, offset: usize) -> usize {
        let block = self.blocks.partition_point(|&before| before as usize <= offset) - 1;
        let start = text.floor_char_boundary(block * BLOCK_BYTES);
        let mut units = self.units(text, start);
        let is_past = |character: char| {
            units += character.len_utf16();
            units > offset
        };
        text[start..].find(is_past).map_or(text.len(), |at| start + at)
    }
}

/// The units of the characters that start in `bytes`. One of four bytes takes two.
fn count_units(bytes: &[u8]) -> usize {
    let units = |&byte: &u8| usize::from(!matches!(byte, 0x80..0xc0)) + usize::from(byte >= 0xf0);
    bytes.iter().map(units).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_stands_for_the_start_of_its_character() {
        let text = "aé€🐝b".repeat(40);
        let index = Utf16Index::new(&text);
        for (at, character) in text.char_indices().chain([(text.len(), '🐝')]) {
            let units = text[..at].encode_utf16().count();
            for inside in 0..character.len_utf8() {
                assert_eq!(index.units(&text, at + inside), units);
            }
            for inside in 0..character.len_utf16() {
                assert_eq!(index.bytes(&text, units + inside), at);
            }
        }
    }
}
