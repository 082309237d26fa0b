//! Turns what a production of the grammar has matched into nodes.
//!
//! Invariant: the text has passed the grammar, so the order of its pairs and the spelling of its
//! words are known, and the only fault left to find is a number that is too large.

use std::iter::Peekable;

use dslc_diagnostics::{Diagnostics, Span};
use dslc_grammars::gcgame::{Grammar, Rule};
use pest::iterators::Tokens;
use pest::{Parser, Token};

use super::faults;
use super::item::{BoardNode, Field, GameNode, SensorNode, StateNode};
use super::slot::Keyword;
use crate::words::{Color, Selection, StateKind, Timing};

/// The starts and ends of the pairs of one match, in order. Walking these costs far less than
/// building a `Pair` for each.
pub struct Match<'t> {
    text: &'t str,
    offset: usize,
    edges: Peekable<Tokens<'t, Rule>>,
    /// Where the match ends in the text, less any punctuation after its last pair.
    pub end: usize,
}

impl<'t> Match<'t> {
    /// Matches `rule` at `offset`, looking at most `window` bytes ahead.
    pub fn at(text: &'t str, offset: usize, window: usize, rule: Rule) -> Option<Self> {
        let ahead = &text[offset..text.floor_char_boundary(offset.saturating_add(window))];
        let mut edges = Grammar::parse(rule, ahead).ok()?.tokens();
        edges.next();
        let outer_end = edges.next_back()?;
        let (Token::Start { pos, .. } | Token::End { pos, .. }) =
            edges.clone().next_back().unwrap_or(outer_end);
        Some(Self { text, offset, edges: edges.peekable(), end: offset + pos.pos() })
    }

    /// Moves into the next pair, and gives its rule and start.
    pub fn enter(&mut self) -> Option<(Rule, usize)> {
        self.edges.find_map(|edge| match edge {
            Token::Start { rule, pos } => Some((rule, self.offset + pos.pos())),
            Token::End { .. } => None,
        })
    }

    /// The rest of a `game_board` that was entered at `start`.
    pub fn board(&mut self, start: usize, faults: &mut Diagnostics) -> BoardNode {
        let (width, height) = (self.number(faults), self.number(faults));
        let mut sensors = Vec::new();
        let end = loop {
            match self.edge() {
                (true, at) => sensors.push(self.sensor(at, faults)),
                (false, at) => break at,
            }
        };
        let (span, keyword) = (Span::new(start, end), keyword(start, Keyword::Board));
        BoardNode { span, keyword, width, height, sensors, sound: true }
    }

    /// The rest of a `sensor_xy` that was entered at `start`.
    pub fn sensor(&mut self, start: usize, faults: &mut Diagnostics) -> SensorNode {
        let (id, x, y) = (self.number(faults), self.number(faults), self.number(faults));
        SensorNode { span: Span::new(start, self.edge().1), id, x, y }
    }

    /// The rest of a `game_head` that was entered at `start`.
    pub fn game(&mut self, start: usize, faults: &mut Diagnostics) -> GameNode {
        GameNode {
            keyword: keyword(start, Keyword::Game),
            id: self.number(faults),
            timing: self.word(Timing::from_name),
            selection: self.word(Selection::from_name),
            duration: self.number(faults),
        }
    }

    /// The rest of a state that was entered at `start`, and any note after it.
    pub fn state<'c>(
        &mut self,
        start: usize,
        colors: &'c mut Vec<Color>,
        faults: &mut Diagnostics,
    ) -> StateNode<'c> {
        let (kind, duration) = (self.word(StateKind::from_name), self.number(faults));
        let color_list = self.leaf();
        colors.clear();
        decode_colors(&self.text[color_list.range()], colors);
        let bracket_end = self.edge().1;
        let has_note = matches!(self.edges.peek(), Some(Token::Start { rule: Rule::note, .. }));
        let note = has_note.then(|| self.leaf());
        let end = note.map_or(bracket_end, |note| note.range().end);
        let (span, keyword) = (Span::new(start, end), keyword(start, Keyword::State));
        StateNode { span, keyword, kind, duration, colors, color_list, note, sound: true }
    }

    fn number(&mut self, faults: &mut Diagnostics) -> Field<u32> {
        let span = self.leaf();
        decode_number(self.text, span, faults)
    }

    fn word<T>(&mut self, from_name: impl Fn(&str) -> Option<T>) -> Field<T> {
        let span = self.leaf();
        Field { span, value: from_name(&self.text[span.range()]) }
    }

    /// The next pair, which has none inside it.
    #[inline]
    fn leaf(&mut self) -> Span {
        Span::new(self.edge().1, self.edge().1)
    }

    /// Whether the next edge starts a pair, and where it is.
    #[inline]
    fn edge(&mut self) -> (bool, usize) {
        match self.edges.next() {
            Some(Token::Start { pos, .. }) => (true, self.offset + pos.pos()),
            Some(Token::End { pos, .. }) => (false, self.offset + pos.pos()),
            None => (false, self.end),
        }
    }
}

fn keyword(start: usize, keyword: Keyword) -> Span {
    Span::new(start, start + keyword.name().len())
}

/// The value of the digits at `span`.
#[inline]
pub fn decode_number(text: &str, span: Span, faults: &mut Diagnostics) -> Field<u32> {
    let value = text[span.range()].parse().ok();
    if value.is_none() {
        faults::number_too_large(faults, span);
    }
    Field { span, value }
}

/// Appends the colours of a list that the grammar has matched.
pub fn decode_colors(list: &str, colors: &mut Vec<Color>) {
    /// No two colours share a third letter. Its low five bits are the same in either case.
    const BY_THIRD_LETTER: [(Color, u8); 32] = {
        let mut table = [(Color::Off, 0); 32];
        let mut index = 0;
        while index < Color::ALL.len() {
            let color = Color::ALL[index];
            table[color.name().as_bytes()[2] as usize % 32] = (color, color.name().len() as u8);
            index += 1;
        }
        table
    };

    let mut rest = list.as_bytes();
    while let [first, _, third, ..] = *rest {
        if first.is_ascii_alphabetic() {
            let (color, length) = BY_THIRD_LETTER[usize::from(third) % 32];
            colors.push(color);
            rest = rest.get(usize::from(length) + ",".len()..).unwrap_or_default();
        } else {
            rest = &rest[1..];
        }
    }
}
