//! What the reader hands out, in the order of the text: a board, then each game and its states.

use dslc_diagnostics::Span;

use super::slot::{Keyword, Slot};
use crate::model::SensorIndex;
use crate::words::{Color, Selection, StateKind, Timing};

/// One part of a file. A state belongs to the game before it.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Board(&'a BoardNode),
    Game(&'a GameNode),
    State(&'a StateNode<'a>),
}

impl Item<'_> {
    /// All of its text, which for a game stops before the first state.
    pub fn span(self) -> Span {
        match self {
            Self::Board(board) => board.span,
            Self::Game(game) => game.span(),
            Self::State(state) => state.span,
        }
    }

    /// Shows `visit` each word and number that is there, with the sensor that it is about, if any.
    pub fn visit_fields(self, text: &str, mut visit: impl FnMut(Slot, Span, SensorIndex)) {
        let mut visit = |slot, span: Span, sensor| {
            if span.start < span.end {
                visit(slot, span, SensorIndex::new(sensor));
            }
        };
        match self {
            Self::Board(board) => {
                visit(Slot::Keyword(Keyword::Board), board.keyword, 0);
                visit(Slot::Width, board.width.span, 0);
                visit(Slot::Height, board.height.span, 0);
                for (index, sensor) in board.sensors.iter().enumerate() {
                    visit(Slot::SensorId, sensor.id.span, index);
                    visit(Slot::X, sensor.x.span, index);
                    visit(Slot::Y, sensor.y.span, index);
                }
            }
            Self::Game(game) => {
                visit(Slot::Keyword(Keyword::Game), game.keyword, 0);
                visit(Slot::GameId, game.id.span, 0);
                visit(Slot::Timing, game.timing.span, 0);
                visit(Slot::Selection, game.selection.span, 0);
                visit(Slot::GameDuration, game.duration.span, 0);
            }
            Self::State(state) => {
                visit(Slot::Keyword(Keyword::State), state.keyword, 0);
                visit(Slot::Kind, state.kind.span, 0);
                visit(Slot::StateDuration, state.duration.span, 0);
                for (index, span) in state.color_spans(text).enumerate() {
                    visit(Slot::Color, span, index);
                }
            }
        }
    }
}

/// A number or word, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field<T> {
    /// Empty if the field is missing.
    pub span: Span,
    /// `None` if the field is missing or wrong, which the reader has reported.
    pub value: Option<T>,
}

#[derive(Debug)]
pub struct BoardNode {
    pub span: Span,
    pub keyword: Span,
    pub width: Field<u32>,
    pub height: Field<u32>,
    pub sensors: Vec<SensorNode>,
    /// Whether its brackets and commas were right, so that the number of sensors can be trusted.
    pub sound: bool,
}

#[derive(Debug)]
pub struct SensorNode {
    pub span: Span,
    pub id: Field<u32>,
    pub x: Field<u32>,
    pub y: Field<u32>,
}

/// A game up to its first state.
#[derive(Debug)]
pub struct GameNode {
    pub keyword: Span,
    pub id: Field<u32>,
    pub timing: Field<Timing>,
    pub selection: Field<Selection>,
    pub duration: Field<u32>,
}

impl GameNode {
    pub fn span(&self) -> Span {
        self.keyword.to(self.duration.span)
    }
}

#[derive(Debug)]
pub struct StateNode<'a> {
    /// From the keyword to the closing bracket, or to the end of the note.
    pub span: Span,
    pub keyword: Span,
    pub kind: Field<StateKind>,
    pub duration: Field<u32>,
    /// A word that is no colour, which the reader has reported, stands here as white.
    pub colors: &'a [Color],
    /// From the end of the duration to the end of the last colour.
    pub color_list: Span,
    /// The note with its quotes.
    pub note: Option<Span>,
    /// Whether its brackets and commas were right, so that the number of colours can be trusted.
    pub sound: bool,
}

impl StateNode<'_> {
    /// Where each colour stands. Few callers ask, so the spans are found again and not stored.
    pub fn color_spans(&self, text: &str) -> impl Iterator<Item = Span> {
        let end = self.color_list.range().end;
        let mut at = self.color_list.range().start;
        std::iter::from_fn(move || {
            let start = at + text[at..end].find(is_word_character)?;
            let length = text[start..end].find(|next| !is_word_character(next));
            at = length.map_or(end, |length| start + length);
            Some(Span::new(start, at))
        })
        .take(self.colors.len())
    }
}

/// Whether `character` can be part of a word, rightly spelt or not.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}
