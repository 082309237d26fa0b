//! The single steps of reading by tokens: a field, a comma, a bracket. Each finds its feet again
//! after a fault.
//!
//! Invariant: each wrong word, number and comma is reported, until a part loses its shape. That gets
//! one complaint, and not one for every token after it.

use dslc_diagnostics::{Code, Diagnostic, Span};

use super::cursor::{Cursor, Kind, Token};
use super::faults;
use super::item::Field;
use super::production::decode_number;
use super::slot::{Keyword, Slot};
use crate::codes::{BAD_NUMBER, SYNTAX, UNCLOSED_BRACKET, UNKNOWN_WORD};

/// A list whose elements each follow a comma.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Sensors,
    States,
    Colors,
    /// What follows a sensor's last number, which should be nothing.
    EndOfSensor,
}

impl List {
    fn starts_element(self, kind: Kind) -> bool {
        match self {
            Self::Sensors => kind == Kind::Open,
            Self::States => matches!(kind, Kind::Part(Keyword::State) | Kind::UnknownPart),
            Self::Colors => kind.is_value(),
            Self::EndOfSensor => false,
        }
    }

    /// Whether a token that starts no element shows that the list is over.
    fn ends_at(self, kind: Kind) -> bool {
        match kind {
            Kind::Close | Kind::End | Kind::Part(_) | Kind::UnknownPart | Kind::GamesOpen => true,
            Kind::Open => self == Self::EndOfSensor,
            _ => false,
        }
    }

    fn wanted(self) -> (&'static str, Keyword) {
        match self {
            Self::Sensors => ("a sensor", Keyword::Board),
            Self::States => ("`game_state`", Keyword::Game),
            Self::Colors => ("a colour", Keyword::State),
            Self::EndOfSensor => ("`)` after the sensor's id, x and y", Keyword::Board),
        }
    }
}

pub struct Stepper<'t> {
    pub cursor: Cursor<'t>,
    /// The first slot at which the text was found to be over.
    pub wanted: Option<Slot>,
    /// Whether the part being read has lost its shape.
    muddled: bool,
}

impl<'t> Stepper<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { cursor: Cursor::new(text), wanted: None, muddled: false }
    }

    /// Moves to the board's keyword, and tells whether there is one before the games.
    pub fn seek_board(&mut self) -> bool {
        self.want(Slot::Keyword(Keyword::Board), 0);
        loop {
            let next = self.cursor.peek(0);
            if Keyword::meant_by(self.cursor.slice(next)) == Some(Keyword::Board) {
                return true;
            }
            self.misplaced(&SYNTAX, |_| faults::no_board(next.span));
            if matches!(next.kind, Kind::Part(_) | Kind::GamesOpen | Kind::End) {
                return false;
            }
            self.cursor.bump();
        }
    }

    /// Takes the word that opens a part, however it is spelt.
    pub fn keyword(&mut self, keyword: Keyword) -> Span {
        self.end_part();
        let is_meant = |word: &str| Keyword::from_name(word).filter(|&found| found == keyword);
        self.take_word(Slot::Keyword(keyword), is_meant).span
    }

    pub fn open(&mut self, part: Keyword) {
        if self.cursor.eat(Kind::Open).is_none() {
            self.unexpected("`(`", part);
        }
    }

    /// Takes the bracket that closes the `noun` which opened at `opening`.
    pub fn close(&mut self, noun: &str, opening: Span) {
        if self.cursor.eat(Kind::Close).is_some() {
            return;
        }
        let after = self.cursor.offset();
        let skip = usize::from(self.cursor.kind() == Kind::Comma);
        let next = self.cursor.peek(skip);
        if !next.excused {
            self.misplaced(&UNCLOSED_BRACKET, |text| {
                faults::unclosed(text, noun, opening, after, next.span)
            });
        }
        self.cursor.excuse();
    }

    /// Tells whether the part being read kept its shape, and starts afresh.
    pub fn end_part(&mut self) -> bool {
        !std::mem::take(&mut self.muddled)
    }

    /// From `start` to the end of what has been taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(Span::point(self.cursor.offset()))
    }

    pub fn number(&mut self, slot: Slot) -> Field<u32> {
        if let Some(missing) = self.reach(slot) {
            return missing;
        }
        let Token { kind, span, .. } = self.cursor.peek(0);
        let (text, faults) = (self.cursor.text, &mut self.cursor.faults);
        let mut field = Field { span, value: None };
        match kind {
            Kind::Number => field = decode_number(text, span, faults),
            Kind::OddNumber => faults.push_with(&BAD_NUMBER, || faults::odd_number(text, span)),
            _ => self.unexpected(slot.noun(), slot.part()),
        }
        self.cursor.bump();
        field
    }

    pub fn word<T>(&mut self, slot: Slot, from_name: impl Fn(&str) -> Option<T>) -> Field<T> {
        self.reach(slot).unwrap_or_else(|| self.take_word(slot, from_name))
    }

    /// Takes the next token as the word for `slot`.
    pub fn take_word<T>(&mut self, slot: Slot, from_name: impl Fn(&str) -> Option<T>) -> Field<T> {
        let token = self.cursor.peek(0);
        let value = from_name(self.cursor.slice(token));
        if matches!(token.kind, Kind::Number | Kind::OddNumber) {
            self.unexpected(slot.noun(), slot.part());
        } else if value.is_none() && !self.muddled {
            let text = self.cursor.text;
            self.cursor
                .faults
                .push_with(&UNKNOWN_WORD, || faults::unknown_word(text, token.span, slot));
        }
        self.cursor.bump();
        Field { span: token.span, value }
    }

    /// Moves past any comma to the token for `slot`. Gives an empty field if there is none.
    fn reach<T>(&mut self, slot: Slot) -> Option<Field<T>> {
        let is_first = matches!(slot, Slot::Width | Slot::SensorId | Slot::GameId | Slot::Kind);
        let has_comma = self.cursor.kind() == Kind::Comma;
        let skip = usize::from(has_comma);
        if is_first != has_comma {
            self.want(slot, skip);
        }
        let found = self.cursor.peek(skip);
        if !found.kind.is_value() {
            self.misplaced(&SYNTAX, |text| {
                faults::expected(text, found.span, slot.noun(), slot.part())
            });
            return Some(Field { span: Span::point(self.cursor.offset()), value: None });
        }
        match self.cursor.eat(Kind::Comma) {
            Some(comma) if is_first => self.extra_comma(comma),
            None if !is_first => self.missing_comma(),
            _ => {}
        }
        None
    }

    /// Moves to the next element of `list`, and tells whether there is one. A comma is left alone if
    /// a bracket is missing before it, since it then belongs to the list outside.
    pub fn next_in(&mut self, list: List) -> bool {
        loop {
            let has_comma = self.cursor.kind() == Kind::Comma;
            let ahead = self.cursor.peek(usize::from(has_comma)).kind;
            match list {
                List::States if has_comma => self.want(Slot::Keyword(Keyword::State), 1),
                List::Colors if has_comma => self.want(Slot::Color, 1),
                _ => {}
            }
            if list.starts_element(ahead) {
                if self.cursor.eat(Kind::Comma).is_none() {
                    self.missing_comma();
                }
                return true;
            }
            if has_comma && matches!(ahead, Kind::Close | Kind::Comma) {
                let comma = self.cursor.bump();
                self.extra_comma(comma);
            } else if list.ends_at(ahead) {
                return false;
            } else {
                self.cursor.eat(Kind::Comma);
                let (wanted, part) = list.wanted();
                self.unexpected(wanted, part);
                self.cursor.bump();
                self.cursor.excuse();
            }
        }
    }

    /// Notes that `slot` comes next, if the text is over after `skip` tokens.
    pub fn want(&mut self, slot: Slot, skip: usize) {
        let next = self.cursor.peek(skip);
        if next.kind == Kind::End && !self.cursor.peek(0).excused {
            self.wanted.get_or_insert(slot);
        }
    }

    /// Reports that the next token is not the thing `wanted`.
    pub fn unexpected(&mut self, wanted: &str, part: Keyword) {
        let Token { kind, span, .. } = self.cursor.peek(0);
        self.misplaced(&SYNTAX, |text| match kind {
            Kind::Note | Kind::OddNote => faults::misplaced_note(span),
            _ => faults::expected(text, span, wanted, part),
        });
    }

    pub fn empty_list(&mut self, part: Keyword) {
        let next = self.cursor.peek(0);
        self.misplaced(&SYNTAX, |_| faults::empty_list(next.span, part));
    }

    /// Reports a fault of shape at the next token, unless an earlier one may be its cause.
    pub fn misplaced(&mut self, code: &'static Code, fault: impl FnOnce(&str) -> Diagnostic) {
        if !self.muddled && !self.cursor.peek(0).excused {
            let text = self.cursor.text;
            self.cursor.faults.push_with(code, || fault(text));
        }
        self.muddled = true;
        self.cursor.excuse();
    }

    pub fn extra_comma(&mut self, comma: Token) {
        if !self.muddled && !comma.excused {
            self.cursor.faults.push_with(&SYNTAX, || faults::extra_comma(comma.span));
        }
    }

    fn missing_comma(&mut self) {
        let (text, after, next) = (self.cursor.text, self.cursor.offset(), self.cursor.peek(0));
        if !self.muddled && !next.excused {
            self.cursor.faults.push_with(&SYNTAX, || faults::missing_comma(text, after, next.span));
        }
    }
}
