//! What an editor learns from a check. The checker tells it of each name, and never asks it anything.

use dslc_diagnostics::editor::{Completion, Highlight};

use super::meaning::{Meaning, Mention};
use super::table::SymbolTable;
use super::word::Word;

#[derive(Default)]
pub struct Observer {
    /// Every name that was resolved, if they are wanted.
    pub highlights: Option<Vec<Highlight>>,
    /// The known names at the cursor.
    pub mentions: Vec<Mention>,
    /// What could stand in place of an unknown name at the cursor.
    pub candidates: Vec<Completion>,
    cursor: Option<usize>,
}

impl Observer {
    /// Wants to know of every name.
    pub fn of_all() -> Self {
        Self { highlights: Some(Vec::new()), ..Self::default() }
    }

    /// Wants to know of the names at one offset.
    pub fn at(cursor: usize) -> Self {
        Self { cursor: Some(cursor), ..Self::default() }
    }

    /// Takes note of what a word means.
    pub fn mention(&mut self, word: Word, meaning: Meaning, table: &SymbolTable) {
        if let Some(highlights) = &mut self.highlights {
            highlights.push(Highlight { span: word.span, role: meaning.role() });
        }
        if self.is_at(word) {
            let definition = match meaning {
                Meaning::Blueprint(id) => table.declared[id].span,
                Meaning::OwnProp(id, index) => table.declared[id].prop_spans[index],
                _ => None,
            };
            let help = meaning.hover(table);
            self.mentions.push(Mention { span: word.span, role: meaning.role(), help, definition });
        }
    }

    /// Takes note of what could stand in place of a word.
    pub fn offer(
        &mut self,
        word: Word,
        table: &SymbolTable,
        candidates: impl FnOnce() -> Vec<Meaning>,
    ) {
        if self.is_at(word) {
            let offered = candidates().into_iter().filter(|meaning| !meaning.is_retired());
            self.candidates = offered.map(|meaning| meaning.completion(table)).collect();
        }
    }

    fn is_at(&self, word: Word) -> bool {
        self.cursor.is_some_and(|cursor| word.span.touches(cursor))
    }
}
