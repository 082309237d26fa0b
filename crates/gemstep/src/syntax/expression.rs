//! Builds an expression's tree from the grammar's flat run of operands and operators.
//!
//! Invariant: a tree past the limits is never finished, so neither building nor dropping one can
//! overflow the stack.

use dslc_diagnostics::Span;
use dslc_grammars::gemstep::script::Rule;
use pest::iterators::{Pair, Pairs};

use super::expr::{BinaryOp, Expr, ExprKind, Literal, Name, UnaryOp};
use super::origin::Excerpt;
use super::values;
use crate::limits::{MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};

/// Why an expression that the grammar accepts has no tree.
pub(super) enum Refusal {
    TooDeep,
    HugeNumber(Span),
}

/// Builds the trees of the expressions in one excerpt.
pub(super) struct Builder<'a> {
    excerpt: Excerpt<'a>,
    brackets: usize,
    /// How many nodes have been made.
    pub nodes: usize,
}

/// A tree and its height.
type Node = Result<(Expr, usize), Refusal>;

/// The parts of one `expr`, with a look at the next.
struct Run<'i> {
    next: Option<Pair<'i, Rule>>,
    rest: Pairs<'i, Rule>,
}

impl<'i> Run<'i> {
    fn take_if(&mut self, wanted: impl FnOnce(&Pair<Rule>) -> bool) -> Option<Pair<'i, Rule>> {
        let taken = self.next.take_if(|pair| wanted(pair))?;
        self.next = self.rest.next();
        Some(taken)
    }
}

impl<'a> Builder<'a> {
    pub fn new(excerpt: Excerpt<'a>) -> Self {
        Self { excerpt, brackets: 0, nodes: 0 }
    }

    /// The tree of the one `expr` inside `pair`.
    pub fn inside(&mut self, pair: Pair<Rule>) -> Node {
        self.expr(pair.into_inner().next().expect("the grammar puts an expression here"))
    }

    fn expr(&mut self, pair: Pair<Rule>) -> Node {
        if self.brackets > MAX_BRACKET_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.brackets += 1;
        let mut rest = pair.into_inner();
        let mut run = Run { next: rest.next(), rest };
        let mut node = self.binary(&mut run, 0)?;
        if let Some(branches) = run.next {
            let (branches, height) = self.list(branches)?;
            let [yes, no] = branches.try_into().expect("the grammar gives two branches");
            let span = node.0.span.to(no.span);
            let kind = ExprKind::Conditional(Box::new([node.0, yes, no]));
            node = self.node(kind, span, height.max(node.1))?;
        }
        self.brackets -= 1;
        Ok(node)
    }

    /// Operands joined by operators that bind tighter than `loosest`.
    fn binary(&mut self, run: &mut Run, loosest: u8) -> Node {
        let mut left = self.operand(run)?;
        loop {
            let operator = run.next.as_ref().filter(|pair| pair.as_rule() == Rule::operator);
            let operator = operator.and_then(|pair| BinaryOp::from_symbol(pair.as_str()));
            let Some(operator) = operator.filter(|operator| operator.precedence() > loosest) else {
                return Ok(left);
            };
            run.next = run.rest.next();
            let right = self.binary(run, operator.precedence())?;
            let span = left.0.span.to(right.0.span);
            let kind = ExprKind::Binary(operator, Box::new(left.0), Box::new(right.0));
            left = self.node(kind, span, left.1.max(right.1))?;
        }
    }

    fn operand(&mut self, run: &mut Run) -> Node {
        let prefixes = run.take_if(|pair| pair.as_rule() == Rule::prefixes);
        let mut node =
            self.atom(run.take_if(|_| true).expect("the grammar puts an operand here"))?;
        let is_suffix =
            |pair: &Pair<Rule>| matches!(pair.as_rule(), Rule::member | Rule::call | Rule::index);
        while let Some(suffix) = run.take_if(is_suffix) {
            node = self.suffixed(node, suffix)?;
        }
        let Some(prefixes) = prefixes.map(|pair| self.part(&pair)) else {
            return Ok(node);
        };
        for at in (0..prefixes.text.len()).rev() {
            if let Some(operator) = UnaryOp::from_symbol(&prefixes.text[at..=at]) {
                let span = prefixes.place(at, at + 1).to(node.0.span);
                node = self.node(ExprKind::Unary(operator, Box::new(node.0)), span, node.1)?;
            }
        }
        Ok(node)
    }

    fn atom(&mut self, pair: Pair<Rule>) -> Node {
        let part = self.part(&pair);
        let (text, span) = (part.text, part.span());
        let literal = |value| ExprKind::Literal(value, text.into());
        let kind = match pair.as_rule() {
            Rule::name if text == "this" => ExprKind::This,
            Rule::name => {
                values::reserved(text).map_or_else(|| ExprKind::Name(text.into()), literal)
            }
            Rule::string => literal(values::string(text)),
            Rule::number => {
                literal(Literal::Number(values::finite(text).ok_or(Refusal::HugeNumber(span))?))
            }
            Rule::array => {
                let (elements, height) = self.list(pair)?;
                return self.node(ExprKind::Array(elements), span, height);
            }
            _ => return self.inside(pair),
        };
        self.node(kind, span, 0)
    }

    fn suffixed(&mut self, (object, height): (Expr, usize), suffix: Pair<Rule>) -> Node {
        let part = self.part(&suffix);
        let span = object.span.to(part.span());
        let object = Box::new(object);
        let (kind, inner_height) = match suffix.as_rule() {
            Rule::member => {
                let name = part.part(1, part.text.len()).trim(values::is_space);
                (ExprKind::Member(object, Name { text: name.text.into(), span: name.span() }), 0)
            }
            Rule::call => {
                let (arguments, height) = self.list(suffix)?;
                (ExprKind::Call(object, arguments), height)
            }
            _ => {
                let (index, height) = self.inside(suffix)?;
                (ExprKind::Index(object, Box::new(index)), height)
            }
        };
        self.node(kind, span, height.max(inner_height))
    }

    /// The trees of every `expr` inside `pair`, and the greatest height among them.
    fn list(&mut self, pair: Pair<Rule>) -> Result<(Vec<Expr>, usize), Refusal> {
        let items = pair.into_inner();
        let mut trees = Vec::with_capacity(items.len());
        let mut tallest = 0;
        for item in items {
            let (tree, height) = self.expr(item)?;
            trees.push(tree);
            tallest = tallest.max(height);
        }
        Ok((trees, tallest))
    }

    #[inline]
    fn node(&mut self, kind: ExprKind, span: Span, height_below: usize) -> Node {
        if height_below == MAX_EXPRESSION_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.nodes += 1;
        Ok((Expr { kind, span }, height_below + 1))
    }

    #[inline]
    fn part(&self, pair: &Pair<Rule>) -> Excerpt<'a> {
        let span = pair.as_span();
        self.excerpt.part(span.start(), span.end())
    }
}
