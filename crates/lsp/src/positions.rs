//! Byte offsets to and from the protocol's positions, whose columns count UTF-16 units.

use dslc_diagnostics::{Utf16Index, line_starts};
use gen_lsp_types::Position;

/// An index of one text, which its methods must be given again.
pub struct Positions {
    line_starts: Vec<usize>,
    utf16: Utf16Index,
}

impl Positions {
    pub fn new(text: &str) -> Self {
        Self { line_starts: line_starts(text).collect(), utf16: Utf16Index::new(text) }
    }

    /// The character boundary at `position`. Past the end of a line or the text means that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let start_of = |line: usize| self.line_starts.get(line).map_or(text.len(), |&start| start);
        let line = position.line as usize;
        let (start, next) = (start_of(line), start_of(line.saturating_add(1)));
        let end = start + text[start..next].trim_end_matches(['\n', '\r']).len();
        let units = self.utf16.units(text, start).saturating_add(position.character as usize);
        self.utf16.bytes(text, units).min(end)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let column =
            self.utf16.units(text, offset) - self.utf16.units(text, self.line_starts[line]);
        Position { line: line as u32, character: column as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_after_any_line_end() {
        let line = "aé€🐝b".repeat(20);
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("{line}{end}{line}");
            let positions = Positions::new(&text);
            for (at, _) in line.char_indices().chain([(line.len(), ' ')]) {
                let position =
                    Position { line: 1, character: line[..at].encode_utf16().count() as u32 };
                let offset = line.len() + end.len() + at;
                assert_eq!(positions.position(&text, offset), position);
                assert_eq!(positions.offset(&text, position), offset);
            }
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
