//! The way between byte offsets and the protocol's positions, whose columns count UTF-16 units.
//!
//! Invariant: finding a position takes no longer on a long line, since a project may be one line.

use gen_lsp_types::Position;

const BLOCK_BYTES: usize = 64;

/// An index of one text, which its methods must be given again.
pub struct Positions {
    line_starts: Vec<u32>,
    /// The number of units before each block.
    blocks: Vec<u32>,
}

impl Positions {
    pub fn new(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let totals = text.as_bytes().chunks_exact(BLOCK_BYTES).scan(0, |total, block| {
            *total += if block.is_ascii() { BLOCK_BYTES as u32 } else { units(block) };
            Some(*total)
        });
        Self {
            line_starts: std::iter::once(0).chain(breaks).collect(),
            blocks: std::iter::once(0).chain(totals).collect(),
        }
    }

    /// The character boundary at `position`. Past the end of a line or the text means that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return text.len();
        };
        let (start, mut column) = (start as usize, 0);
        let line = text[start..].lines().next().unwrap_or_default().trim_end_matches('\r');
        let is_past = |character: char| {
            column += character.len_utf16();
            column > position.character as usize
        };
        start + line.find(is_past).unwrap_or(line.len())
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let units_before = |offset: usize| {
            let block = offset / BLOCK_BYTES;
            self.blocks[block] + units(&text.as_bytes()[block * BLOCK_BYTES..offset])
        };
        let offset = text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start as usize <= offset) - 1;
        let character = units_before(offset) - units_before(self.line_starts[line] as usize);
        Position { line: line as u32, character }
    }
}

/// The units of the characters that start in `bytes`. One of four bytes takes two.
pub fn units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(!matches!(byte, 0x80..0xc0)) + u32::from(byte >= 0xf0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_across_blocks() {
        let line = "aé€🐝b".repeat(20);
        let text = format!("{line}\r\n{line}");
        let positions = Positions::new(&text);
        for (at, _) in line.char_indices().chain([(line.len(), ' ')]) {
            let position =
                Position { line: 1, character: line[..at].encode_utf16().count() as u32 };
            let offset = line.len() + 2 + at;
            assert_eq!(positions.position(&text, offset), position);
            assert_eq!(positions.offset(&text, position), offset);
        }
    }

    #[test]
    fn a_position_that_is_not_there_stands_for_the_nearest_before_it() {
        let text = "a🐝\r\nb";
        let offset =
            |line, character| Positions::new(text).offset(text, Position { line, character });
        assert_eq!([offset(0, 2), offset(0, 9), offset(5, 0)], [1, 5, 8]);
    }
}
