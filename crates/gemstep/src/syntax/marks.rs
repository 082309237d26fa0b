//! What the grammar matched, as one stream of starts and ends.
//!
//! This is pest's own record, read in order. Its `Pair`s are a view of the same, but each costs
//! more to make and drop than a token does.

use dslc_grammars::gemstep::script::Rule;
use pest::Token;
use pest::iterators::{Pairs, Tokens};

/// The start and end of a match, in the text that was parsed.
pub(super) type Extent = (usize, usize);

/// A place among the matches of one parse.
pub(super) struct Marks<'i> {
    /// The rule whose match starts or ends here.
    rule: Rule,
    is_start: bool,
    at: usize,
    rest: Tokens<'i, Rule>,
}

impl<'i> Marks<'i> {
    pub fn new(pairs: Pairs<'i, Rule>) -> Self {
        let mut marks = Self { rule: Rule::EOI, is_start: false, at: 0, rest: pairs.tokens() };
        marks.step();
        marks
    }

    /// The rule of the next match inside the present one.
    #[inline]
    pub fn peek(&self) -> Option<Rule> {
        self.is_start.then_some(self.rule)
    }

    /// Where that match starts.
    #[inline]
    pub fn next_start(&self) -> Option<usize> {
        self.is_start.then_some(self.at)
    }

    /// Goes into the next match, and gives its start.
    #[inline]
    pub fn enter(&mut self) -> usize {
        self.step()
    }

    /// Comes out of a match that has been read to its end, and gives that.
    #[inline]
    pub fn leave(&mut self) -> usize {
        debug_assert!(!self.is_start);
        self.step()
    }

    /// Passes over a match with nothing inside.
    #[inline]
    pub fn leaf(&mut self) -> Extent {
        (self.enter(), self.leave())
    }

    /// Comes out of a match of `rule`, which does not nest, from anywhere inside it, and gives its end.
    pub fn abandon(&mut self, rule: Rule) -> usize {
        while self.is_start || self.rule != rule {
            self.step();
        }
        self.leave()
    }

    #[inline]
    fn step(&mut self) -> usize {
        let passed = self.at;
        (self.rule, self.is_start, self.at) = match self.rest.next() {
            Some(Token::Start { rule, pos }) => (rule, true, pos.pos()),
            Some(Token::End { rule, pos }) => (rule, false, pos.pos()),
            None => (self.rule, false, passed),
        };
        passed
    }
}
