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
use crate::words::{Color, Word};

/// Blanks, commas and brackets come before this byte, and digits and letters do not.
const FIRST_OF_FIELD: u8 = b'0';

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

    /// The rest of a game's head that was entered at `start`.
    pub fn game(&mut self, start: usize, faults: &mut Diagnostics) -> GameNode {
        let keyword = keyword(start, Keyword::Game);
        let mut fields = Fields { text: self.text, at: keyword.range().end };
        GameNode {
            keyword,
            id: fields.number(faults),
            timing: fields.word(),
            selection: fields.word(),
            duration: fields.number(faults),
        }
    }

    /// The rest of a state that was entered at `start`, and any note after it.
    pub fn state<'c>(
        &mut self,
        start: usize,
        colors: &'c mut Vec<Color>,
        faults: &mut Diagnostics,
    ) -> StateNode<'c> {
        let (keyword, bracket_end) = (keyword(start, Keyword::State), self.edge().1);
        let mut fields = Fields { text: self.text, at: keyword.range().end };
        let (kind, duration) = (fields.word(), fields.number(faults));
        let list = self.text[fields.at..bracket_end - ")".len()].trim_ascii_end();
        let color_list = Span::new(fields.at, fields.at + list.len());
        colors.clear();
        decode_colors(list, colors);
        let has_note = matches!(self.edges.peek(), Some(Token::Start { rule: Rule::note, .. }));
        let note = has_note.then(|| self.leaf());
        let span = Span::new(start, note.map_or(bracket_end, |note| note.range().end));
        StateNode { span, keyword, kind, duration, colors, color_list, note, sound: true }
    }

    fn number(&mut self, faults: &mut Diagnostics) -> Field<u32> {
        let span = self.leaf();
        decode_number(self.text, span, faults)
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
    let mut rest = list.as_bytes();
    while let [first, _, third, ..] = *rest {
        if first >= FIRST_OF_FIELD {
            let (color, length) = Color::by_third_letter(third);
            colors.push(color);
            rest = rest.get(length + ",".len()..).unwrap_or_default();
        } else {
            rest = &rest[1..];
        }
    }
}

/// The words and numbers of a head or a state that the grammar has matched, in turn.
struct Fields<'t> {
    text: &'t str,
    at: usize,
}

impl Fields<'_> {
    #[inline]
    fn word<T: Word>(&mut self) -> Field<T> {
        self.skip(|byte| byte < FIRST_OF_FIELD);
        let start = self.at;
        let (word, length) = T::by_third_letter(self.text.as_bytes()[start + 2]);
        self.at += length;
        Field { span: Span::new(start, self.at), value: Some(word) }
    }

    #[inline]
    fn number(&mut self, faults: &mut Diagnostics) -> Field<u32> {
        self.skip(|byte| byte < FIRST_OF_FIELD);
        let start = self.at;
        self.skip(|byte| byte >= FIRST_OF_FIELD);
        decode_number(self.text, Span::new(start, self.at), faults)
    }

    #[inline]
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().take_while(|&&byte| is_skipped(byte)).count();
    }
}
