//! Parses an expression, and builds its tree.
//!
//! Invariant: nesting is counted before the grammar runs, and a tree is never taller than its limit,
//! so neither can overflow the stack.

use std::iter::Peekable;

use dslc_diagnostics::Span;
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser as _;
use pest::iterators::Pairs;
use smallvec::SmallVec;

use super::{Pair, Read, literals};
use crate::limits::{MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};
use crate::syntax::characters::unquoted;
use crate::syntax::codes::BAD_EXPRESSION;
use crate::syntax::origin::Excerpt;
use crate::syntax::{Arena, BinaryOp, Expr, ExprKind, Name, UnaryOp, mistakes};

/// A whole expression, and how many nodes it has.
pub(in crate::syntax) struct Tree<'a> {
    pub root: &'a Expr<'a>,
    pub nodes: usize,
}

/// Reads `text`, which has no braces and no space at its ends.
pub(in crate::syntax) fn expression<'a>(text: Excerpt<'a, '_>, arena: &'a Arena) -> Read<Tree<'a>> {
    if let Some(fault) = mistakes::lookalike(&BAD_EXPRESSION, text, text) {
        return Err(fault.into());
    }
    if let Some(at) = nested_too_deeply(text.text) {
        return Err(mistakes::too_deep(text.place(at, at + 1)).into());
    }
    let mut pairs = Grammar::parse(Rule::expression, text.text)
        .map_err(|error| mistakes::expression(text, error))?;
    let mut builder = Builder { text, arena, nodes: 0 };
    let root = builder.choice(next(&mut pairs))?.expr;
    Ok(Tree { root, nodes: builder.nodes })
}

/// The offset of the first bracket or `?` that is past the limit.
fn nested_too_deeply(text: &str) -> Option<usize> {
    // A `?` adds a level until the next comma, or the end of the brackets around it.
    let (mut depth, mut outside) = (0, SmallVec::<[usize; 8]>::new());
    unquoted(text).find_map(|(at, character)| {
        match character {
            '(' | '[' => {
                outside.push(depth);
                depth += 1;
            }
            '?' => depth += 1,
            ',' => depth = outside.last().map_or(0, |outer| outer + 1),
            ')' | ']' => depth = outside.pop().unwrap_or(0),
            _ => {}
        }
        (depth > MAX_BRACKET_DEPTH).then_some(at)
    })
}

struct Builder<'a, 'o> {
    text: Excerpt<'a, 'o>,
    arena: &'a Arena,
    nodes: usize,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    expr: &'a Expr<'a>,
    height: usize,
}

impl<'a> Builder<'a, '_> {
    fn choice(&mut self, pair: Pair<'a>) -> Read<Node<'a>> {
        let parts = &mut pair.into_inner().peekable();
        let test = self.binary(parts, 0)?;
        let Some(yes) = parts.next() else { return Ok(test) };
        let (yes, no) = (self.choice(yes)?, self.choice(next(parts))?);
        let kind = ExprKind::Conditional(self.arena.one([*test.expr, *yes.expr, *no.expr]));
        self.node(kind, test.expr.span.to(no.expr.span), test.height.max(yes.height).max(no.height))
    }

    /// Operands joined by operators that bind tighter than `loosest`.
    fn binary(&mut self, parts: &mut Peekable<Pairs<'a, Rule>>, loosest: u8) -> Read<Node<'a>> {
        let mut left = self.unary(next(parts))?;
        while let Some(operator) = parts.peek().and_then(|it| BinaryOp::from_symbol(it.as_str()))
            && operator.precedence() > loosest
        {
            parts.next();
            let right = self.binary(parts, operator.precedence())?;
            let kind = ExprKind::Binary(operator, left.expr, right.expr);
            left =
                self.node(kind, left.expr.span.to(right.expr.span), left.height.max(right.height))?;
        }
        Ok(left)
    }

    fn unary(&mut self, pair: Pair<'a>) -> Read<Node<'a>> {
        let (mut parts, mut signs) = (pair.into_inner(), Vec::new());
        let mut part = next(&mut parts);
        while part.as_rule() == Rule::sign {
            let span = self.text.matched(&part).span();
            signs.extend(UnaryOp::from_symbol(part.as_str()).map(|sign| (sign, span)));
            part = next(&mut parts);
        }
        let primary = self.primary(part)?;
        let operand = parts.try_fold(primary, |object, suffix| self.suffix(object, suffix))?;
        signs.into_iter().try_rfold(operand, |inner, (sign, span)| {
            self.node(ExprKind::Unary(sign, inner.expr), span.to(inner.expr.span), inner.height)
        })
    }

    fn primary(&mut self, pair: Pair<'a>) -> Read<Node<'a>> {
        let own = self.text.matched(&pair);
        let (text, span) = (own.text, own.span());
        let kind = match pair.as_rule() {
            Rule::choice => return self.choice(pair),
            Rule::array => {
                let (elements, height) = self.list(pair)?;
                return self.node(ExprKind::Array(elements), span, height);
            }
            Rule::name => ExprKind::Name(text),
            Rule::this => ExprKind::This,
            Rule::constant => ExprKind::Literal(literals::constant(text), text),
            Rule::string => ExprKind::Literal(literals::string(text, self.arena), text),
            _ => {
                let too_large = || BAD_EXPRESSION.at(span, "this number is too large");
                ExprKind::Literal(literals::number(text).ok_or_else(too_large)?, text)
            }
        };
        self.node(kind, span, 0)
    }

    fn suffix(&mut self, object: Node<'a>, pair: Pair<'a>) -> Read<Node<'a>> {
        let span = object.expr.span.to(self.text.matched(&pair).span());
        let (kind, height) = match pair.as_rule() {
            Rule::member => {
                let name = self.text.matched(&next(&mut pair.into_inner()));
                (ExprKind::Member(object.expr, Name { text: name.text, span: name.span() }), 0)
            }
            Rule::call => {
                let (arguments, height) = self.list(pair)?;
                (ExprKind::Call(object.expr, arguments), height)
            }
            _ => {
                let index = self.choice(next(&mut pair.into_inner()))?;
                (ExprKind::Index(object.expr, index.expr), index.height)
            }
        };
        self.node(kind, span, object.height.max(height))
    }

    /// The trees of the items in `pair`, and the greatest of their heights.
    fn list(&mut self, pair: Pair<'a>) -> Read<(&'a [Expr<'a>], usize)> {
        let (mut items, mut height) = (SmallVec::<[Expr; 4]>::new(), 0);
        for item in pair.into_inner() {
            let item = self.choice(item)?;
            items.push(*item.expr);
            height = height.max(item.height);
        }
        Ok((self.arena.list(&items), height))
    }

    fn node(&mut self, kind: ExprKind<'a>, span: Span, height_below: usize) -> Read<Node<'a>> {
        if height_below == MAX_EXPRESSION_DEPTH {
            return Err(mistakes::too_deep(self.text.span()).into());
        }
        self.nodes += 1;
        Ok(Node { expr: self.arena.one(Expr { kind, span }), height: height_below + 1 })
    }
}

fn next<'a>(pairs: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    pairs.next().expect("the grammar has this part")
}
