//! Turns the pairs of the grammar's error productions into diagnostics.
//!
//! Invariant: each wrong word, number and comma is reported until a part loses its shape. That gets
//! one diagnostic, and the faults that follow from it get none.

use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Lookalike, Span, closest};
use dslc_grammars::gcgame::{Grammar, Rule};
use pest::Parser;

use super::slot::{Keyword, Slot};
use super::{Reading, faults};
use crate::codes::{BAD_NOTE, BAD_NUMBER, STRAY_TEXT, SYNTAX, UNCLOSED_BRACKET, UNKNOWN_WORD};
use crate::limits::MAX_SYNTAX_ERRORS;

/// The part of a file in which a fault lies.
#[derive(Clone, Copy)]
pub enum Part {
    Board,
    Sensor,
    Games,
    Game,
    State,
}

impl Part {
    /// Its name, what may come next in its list, and the keyword whose form to show.
    fn wording(self) -> (&'static str, &'static str, Keyword) {
        match self {
            Self::Board => ("board", "a sensor", Keyword::Board),
            Self::Sensor => ("sensor", "`)` after the sensor's id, x and y", Keyword::Board),
            Self::Games => ("list of games", "`game`", Keyword::Game),
            Self::Game => ("game", "`game_state`", Keyword::Game),
            Self::State => ("state", "a colour", Keyword::State),
        }
    }
}

/// The token at which a fault is shown. It is empty at the end of the text.
#[derive(Clone, Copy)]
struct Token {
    span: Span,
    is_note: bool,
    /// Whether an earlier fault may be all that makes it look out of place.
    is_explained: bool,
}

pub struct Recovery<'t> {
    text: &'t str,
    faults: Diagnostics,
    wanted: Option<Slot>,
    /// Whether the part being read has lost its shape.
    is_recovering: bool,
    /// The last token that a fault has explained.
    explained: Option<Span>,
    /// The last run of text that is no part of the language, with the blanks inside it.
    stray: Span,
}

impl<'t> Recovery<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            faults: Diagnostics::new(),
            wanted: None,
            is_recovering: false,
            explained: None,
            stray: Span::default(),
        }
    }

    pub fn finish(mut self) -> Reading {
        self.want(Slot::Keyword(Keyword::Game), self.token_at(self.text.len()));
        Reading { faults: self.faults, wanted: self.wanted }
    }

    /// Whether a pair of this rule marks punctuation that is wrong, or a faulty list's end.
    pub fn is_fault(rule: Rule) -> bool {
        use Rule::{extra_comma, list_end, missing_comma, no_bracket, stray_text, token};
        matches!(rule, extra_comma | list_end | missing_comma | no_bracket | stray_text | token)
    }

    /// Tells whether there are few enough faults to read on from `offset`.
    pub fn may_go_on(&mut self, offset: usize) -> bool {
        let is_within_limit = self.faults.len() < MAX_SYNTAX_ERRORS;
        if !is_within_limit {
            self.stop(faults::too_many_faults(Span::point(offset)));
        }
        is_within_limit
    }

    /// Reports a fault that ends the reading.
    pub fn stop(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
        self.explain(self.text.len());
    }

    /// Tells whether the part being read kept its shape, and starts afresh.
    pub fn end_part(&mut self) -> bool {
        !std::mem::take(&mut self.is_recovering)
    }

    /// `span` without the blanks and stray text at its end.
    pub fn trimmed(&self, span: Span) -> Span {
        Span::new(span.range().start, self.end_before(span.range().end).max(span.range().start))
    }

    /// Reports a pair of `rule` that lies in a `part` which opens at `opening`. The end of a list is
    /// a fault only where the list is empty.
    pub fn report(&mut self, rule: Rule, span: Span, part: Part, opening: Span) {
        let (text, at) = (self.text, span.range().start);
        let (noun, element, keyword) = part.wording();
        match rule {
            Rule::comment => self.stray(span, || faults::comment(span)),
            Rule::conflict_marker => self.stray(span, || faults::conflict_marker(span)),
            Rule::stray_characters => self.stray(span, || faults::stray(text, span)),
            Rule::bad_note => {
                self.faults.push_with(&BAD_NOTE, || faults::bad_note(text, span));
                self.explain(span.range().end);
            }
            Rule::extra_comma => {
                self.unless_explained(self.token_at(at), &SYNTAX, || faults::extra_comma(span));
            }
            Rule::missing_comma => {
                let (after, next) = (self.end_before(at), self.token_at(at));
                let fault = || faults::missing_comma(text, after, next.span);
                self.unless_explained(next, &SYNTAX, fault);
            }
            Rule::no_bracket => self.unexpected(self.token_at(at), "`(`", keyword),
            Rule::token => {
                self.unexpected(self.token_at(at), element, keyword);
                self.explain(span.range().end);
            }
            Rule::list_end => {
                self.want_element(part, at);
                self.misplaced(span, |found| faults::empty_list(found, keyword));
            }
            Rule::unclosed => {
                self.want_element(part, at);
                let (after, next) = (self.end_before(at), self.token_at(at));
                let found = self.past_comma(next);
                if !found.is_explained {
                    let fault = || faults::unclosed(text, noun, opening, after, found.span);
                    self.lose_shape(next, &UNCLOSED_BRACKET, fault);
                }
                self.explained = Some(next.span);
            }
            _ => {}
        }
    }

    /// Reports a field that has no value, and holds a pair of the rule `found` if any. Gives its place.
    #[cold]
    pub fn wrong_field(&mut self, found: Option<Rule>, span: Span, slot: Slot) -> Span {
        let (text, at) = (self.text, span.range().start);
        let is_digits = text[span.range()].bytes().all(|byte| byte.is_ascii_digit());
        match (found, slot.takes_words()) {
            (None | Some(Rule::any_number), false) if is_digits => {
                faults::number_too_large(&mut self.faults, span);
            }
            (Some(Rule::any_number), false) => {
                self.faults.push_with(&BAD_NUMBER, || faults::bad_number(text, span));
            }
            (Some(Rule::any_word), true) if self.is_recovering => {}
            (Some(Rule::any_word), true) => {
                self.faults.push_with(&UNKNOWN_WORD, || faults::unknown_word(text, span, slot));
            }
            (Some(Rule::missing), _) => {
                let (after, next) = (self.end_before(at), self.token_at(at));
                let follows_comma = text[..after].ends_with(',');
                if follows_comma || text[..after].ends_with('(') {
                    self.want(slot, next);
                }
                let found = if follows_comma { next } else { self.past_comma(next) };
                let fault = || faults::expected(text, found.span, slot.noun(), slot.part());
                let before = if follows_comma { self.token_at(after - 1) } else { next };
                self.lose_shape(
                    Token { is_explained: before.is_explained, ..next },
                    &SYNTAX,
                    fault,
                );
                return Span::point(after);
            }
            _ => self.unexpected(self.token_at(at), slot.noun(), slot.part()),
        }
        span
    }

    pub fn misspelt(&mut self, span: Span, keyword: Keyword) {
        let text = self.text;
        if keyword == Keyword::Board && closest(&text[span.range()], [keyword.name()]).is_none() {
            return self.no_board(span);
        }
        let fault = || faults::unknown_word(text, span, Slot::Keyword(keyword));
        self.faults.push_with(&UNKNOWN_WORD, fault);
    }

    pub fn no_board(&mut self, span: Span) {
        self.want(Slot::Keyword(Keyword::Board), self.token_at(span.range().start));
        self.misplaced(span, faults::no_board);
    }

    /// Reports anything that follows the list of games, which ends at `offset`.
    pub fn end_of_list(&mut self, offset: usize) {
        let next = self.token_at(offset);
        if !next.span.range().is_empty() {
            self.unexpected(next, "nothing after the list of games", Keyword::Game);
        }
    }

    /// Reports a fault of shape at the first token of `span`.
    pub fn misplaced(&mut self, span: Span, fault: impl FnOnce(Span) -> Diagnostic) {
        let token = self.token_at(span.range().start);
        self.lose_shape(token, &SYNTAX, || fault(token.span));
    }

    fn unexpected(&mut self, token: Token, wanted: &str, keyword: Keyword) {
        let text = self.text;
        self.lose_shape(token, &SYNTAX, || match token.is_note {
            true => faults::misplaced_note(token.span),
            false => faults::expected(text, token.span, wanted, keyword),
        });
    }

    fn lose_shape(&mut self, at: Token, code: &'static Code, fault: impl FnOnce() -> Diagnostic) {
        self.unless_explained(at, code, fault);
        (self.is_recovering, self.explained) = (true, Some(at.span));
    }

    fn unless_explained(
        &mut self,
        at: Token,
        code: &'static Code,
        fault: impl FnOnce() -> Diagnostic,
    ) {
        if !self.is_recovering && !at.is_explained {
            self.faults.push_with(code, fault);
        }
    }

    /// Spares the token at `offset` any complaint that it is out of place.
    fn explain(&mut self, offset: usize) {
        self.explained = Some(self.token_at(offset).span);
    }

    fn stray(&mut self, span: Span, fault: impl FnOnce() -> Diagnostic) {
        self.faults.push_with(&STRAY_TEXT, fault);
        self.stray = Span::new(self.end_before(span.range().start), span.range().end);
    }

    /// Notes that an element of `part`'s list comes next, if the text ends in a comma at `offset`.
    fn want_element(&mut self, part: Part, offset: usize) {
        let next = self.token_at(offset);
        let slot = match part {
            Part::Game => Slot::Keyword(Keyword::State),
            Part::State => Slot::Color,
            Part::Games => return self.want(Slot::Keyword(Keyword::Game), next),
            Part::Board | Part::Sensor => Slot::SensorId,
        };
        if self.is_comma(next) && !next.is_explained {
            self.want(slot, self.past_comma(next));
        }
    }

    /// Notes that `slot` comes next, if `next` is the end of the text.
    fn want(&mut self, slot: Slot, next: Token) {
        if next.span.range().is_empty() && !next.is_explained {
            self.wanted.get_or_insert(slot);
        }
    }

    /// The end of the last token before `offset`.
    fn end_before(&self, offset: usize) -> usize {
        let (end, stray) = (self.text[..offset].trim_ascii_end().len(), self.stray.range());
        if stray.start < end && end <= stray.end { stray.start } else { end }
    }

    fn is_comma(&self, token: Token) -> bool {
        &self.text[token.span.range()] == ","
    }

    fn past_comma(&self, token: Token) -> Token {
        if self.is_comma(token) { self.token_at(token.span.range().end) } else { token }
    }

    /// The first token at or after `offset`.
    fn token_at(&self, offset: usize) -> Token {
        let from = self.end_before(offset);
        let end = Span::point(self.text.len());
        let mut token = Token { span: end, is_note: false, is_explained: false };
        let pairs = Grammar::parse(Rule::next_token, &self.text[from..]);
        for pair in pairs.into_iter().flat_map(|pairs| pairs.flatten()) {
            match pair.as_rule() {
                Rule::token => {
                    let span = pair.as_span();
                    token.span = Span::new(from + span.start(), from + span.end());
                }
                Rule::note | Rule::bad_note => token.is_note = true,
                Rule::conflict_marker => token.is_explained = true,
                // Anything but an odd space may have been typed in place of a comma or a bracket.
                Rule::stray_characters => {
                    let is_space = |odd: Lookalike| odd.plain.trim().is_empty();
                    token.is_explained |=
                        !pair.as_str().chars().all(|it| Lookalike::of(it).is_some_and(is_space));
                }
                _ => {}
            }
        }
        token.is_explained |= self.explained == Some(token.span);
        token
    }
}
