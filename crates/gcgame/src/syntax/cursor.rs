//! A place in the text, from which the reader takes single tokens or whole runs.
//!
//! Invariant: text that is no part of the language is reported once, here, and never handed on.

use std::collections::VecDeque;

use dslc_diagnostics::{Diagnostic, Diagnostics, Lookalike, Span, is_conflict_marker};
use dslc_grammars::gcgame::Rule;

use super::faults;
use super::production::Match;
use super::slot::Keyword;
use crate::codes::STRAY_TEXT;
use crate::limits::{MAX_LOOSE_TOKENS, MAX_SYNTAX_ERRORS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The bracket that opens the list of games.
    GamesOpen,
    Open,
    Close,
    Comma,
    /// A keyword, or a slip for one with a bracket after it.
    Part(Keyword),
    /// Any other word with a bracket after it.
    UnknownPart,
    Word,
    Number,
    /// A number with a sign, a fraction or a unit.
    OddNumber,
    Note,
    /// A note with a quote missing or wrong.
    OddNote,
    End,
}

impl Kind {
    /// Whether the token could fill a field, rightly or wrongly.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Word | Self::Number | Self::OddNumber)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// Whether a fault just before it may be all that makes it look out of place.
    pub excused: bool,
}

pub struct Cursor<'t> {
    pub text: &'t str,
    pub faults: Diagnostics,
    /// The end of what has been taken.
    at: usize,
    /// Tokens that have been looked at but not taken, and the end of the last.
    ahead: VecDeque<Token>,
    seen_to: usize,
    excuse_next: bool,
    tokens_left: usize,
    stopped: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        let at = text.len() - text.trim_start_matches('\u{feff}').len();
        Self {
            text,
            faults: Diagnostics::new(),
            at,
            ahead: VecDeque::new(),
            seen_to: at,
            excuse_next: false,
            tokens_left: MAX_LOOSE_TOKENS,
            stopped: false,
        }
    }

    /// The end of what has been taken.
    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn slice(&self, token: Token) -> &'t str {
        &self.text[token.span.range()]
    }

    /// The token that lies `skip` tokens ahead.
    pub fn peek(&mut self, skip: usize) -> Token {
        while self.ahead.len() <= skip {
            let token = self.lex();
            self.ahead.push_back(token);
        }
        self.ahead[skip]
    }

    /// The kind of the next token.
    pub fn kind(&mut self) -> Kind {
        self.peek(0).kind
    }

    /// Takes the next token.
    pub fn bump(&mut self) -> Token {
        let token = self.peek(0);
        self.ahead.pop_front();
        self.at = token.span.range().end;
        token
    }

    /// Takes the next token if it is of one kind.
    pub fn eat(&mut self, kind: Kind) -> Option<Token> {
        (self.kind() == kind).then(|| self.bump())
    }

    /// Spares the next token any complaint that it is out of place.
    pub fn excuse(&mut self) {
        self.peek(0);
        self.ahead[0].excused = true;
    }

    /// Takes what `rule` matches within `window` bytes, unless that is nothing.
    pub fn take(&mut self, rule: Rule, window: usize) -> Option<Match<'t>> {
        if self.stopped {
            return None;
        }
        let run = Match::at(self.text, self.at, window, rule).filter(|run| run.end > self.at)?;
        self.at = run.end;
        self.seen_to = self.seen_to.max(run.end);
        self.ahead.retain(|token| token.span.range().start >= run.end);
        Some(run)
    }

    /// Reports a fault that ends the reading. From here on the text seems to be over.
    pub fn stop(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
        self.ahead.clear();
        self.stopped = true;
    }

    fn lex(&mut self) -> Token {
        let mut stray_end = None;
        loop {
            let (rule, span) = self.next_pair().unwrap_or((Rule::EOI, Span::point(self.at)));
            let found = &self.text[span.range()];
            let kind = match rule {
                Rule::games_open => Kind::GamesOpen,
                Rule::open => Kind::Open,
                Rule::close => Kind::Close,
                Rule::separator => Kind::Comma,
                Rule::head => Keyword::meant_by(found).map_or(Kind::UnknownPart, Kind::Part),
                Rule::word => Keyword::from_name(found).map_or(Kind::Word, Kind::Part),
                Rule::whole_number => Kind::Number,
                Rule::odd_number => Kind::OddNumber,
                Rule::note => Kind::Note,
                Rule::open_note | Rule::odd_note => Kind::OddNote,
                Rule::comment => {
                    self.faults.push_with(&STRAY_TEXT, || faults::comment(span));
                    continue;
                }
                Rule::stray => {
                    if stray_end.replace(span.end) != Some(span.start) {
                        self.stray(span);
                    }
                    continue;
                }
                _ => Kind::End,
            };
            let excused = std::mem::take(&mut self.excuse_next) || self.stopped;
            return Token { kind, span, excused };
        }
    }

    fn next_pair(&mut self) -> Option<(Rule, Span)> {
        if !self.stopped && (self.tokens_left == 0 || self.faults.len() >= MAX_SYNTAX_ERRORS) {
            self.stop(faults::too_many_faults(Span::point(self.seen_to)));
        }
        if self.stopped {
            return None;
        }
        self.tokens_left -= 1;
        let mut token = Match::at(self.text, self.seen_to, usize::MAX, Rule::token)?;
        let (rule, start) = token.enter()?;
        self.seen_to = token.end;
        Some((rule, Span::new(start, token.end)))
    }

    fn stray(&mut self, span: Span) {
        let (start, rest) = (span.range().start, &self.text[span.range().start..]);
        let character = rest.chars().next().unwrap_or_default();
        if is_conflict_marker(rest) {
            self.seen_to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
            let line = Span::new(start, self.seen_to);
            self.faults.push_with(&STRAY_TEXT, || faults::conflict_marker(line));
        } else {
            self.faults.push_with(&STRAY_TEXT, || faults::stray(span, character));
        }
        // Anything but an odd space may have been typed in place of a comma or a bracket.
        self.excuse_next |= Lookalike::of(character).is_none_or(|odd| !odd.plain.trim().is_empty());
    }
}
