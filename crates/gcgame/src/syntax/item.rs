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
            Self::Game(game) => game.span,
            Self::State(state) => state.span,
        }
    }

    /// Shows `visit` each word and number that is there, with the sensor that it is about, if any.
    pub fn visit_fields(self, mut visit: impl FnMut(Slot, Span, SensorIndex)) {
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
                for (index, color) in state.colors.iter().enumerate() {
                    visit(Slot::Color, color.span, index);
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

impl<T> Default for Field<T> {
    fn default() -> Self {
        Self { span: Span::default(), value: None }
    }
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
    pub span: Span,
    pub keyword: Span,
    pub id: Field<u32>,
    pub timing: Field<Timing>,
    pub selection: Field<Selection>,
    pub duration: Field<u32>,
}

#[derive(Debug)]
pub struct StateNode<'a> {
    /// From the keyword to the closing bracket, or to the end of the note.
    pub span: Span,
    pub keyword: Span,
    pub kind: Field<StateKind>,
    pub duration: Field<u32>,
    pub colors: &'a [Field<Color>],
    pub note: Option<NoteNode<'a>>,
    /// Whether its brackets and commas were right, so that the number of colours can be trusted.
    pub sound: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct NoteNode<'a> {
    /// With its quotes.
    pub span: Span,
    pub text: &'a str,
}
