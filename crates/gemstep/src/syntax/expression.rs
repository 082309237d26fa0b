//! Builds an expression's tree from the grammar's flat run of operands and operators.
//!
//! Invariant: a tree past the limits is never finished, so building one cannot overflow the stack.

use dslc_diagnostics::Span;
use dslc_grammars::gemstep::script::Rule;
use smallvec::SmallVec;

use super::arena::Arena;
use super::expr::{BinaryOp, Expr, ExprKind, Literal, Name, UnaryOp};
use super::marks::Marks;
use super::origin::Excerpt;
use super::values;
use crate::limits::{MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};

/// Why an expression that the grammar accepts has no tree.
pub(super) enum Refusal {
    TooDeep,
    HugeNumber(Span),
}

/// Builds the tree of one expression.
pub(super) struct Builder<'a, 'b> {
    /// The text that the marks count in.
    lines: Excerpt<'a, 'b>,
    marks: &'b mut Marks<'a>,
    arena: &'a Arena,
    brackets: usize,
    /// An operator that has been read, and binds too loosely for the operands just before it.
    waiting: Option<BinaryOp>,
    /// How many nodes have been made.
    pub nodes: usize,
}

/// A tree and its height.
type Node<'a> = Result<(&'a Expr<'a>, usize), Refusal>;

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(lines: Excerpt<'a, 'b>, marks: &'b mut Marks<'a>, arena: &'a Arena) -> Self {
        Self { lines, marks, arena, brackets: 0, waiting: None, nodes: 0 }
    }

    /// The tree of the expression that comes next.
    pub fn expr(&mut self) -> Node<'a> {
        if self.brackets > MAX_BRACKET_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.brackets += 1;
        let (mut tree, mut height) = self.binary(0)?;
        if self.marks.peek() == Some(Rule::branches) {
            self.marks.enter();
            let ((yes, yes_height), (no, no_height)) = (self.expr()?, self.expr()?);
            self.marks.leave();
            let kind = ExprKind::Conditional(self.arena.one([*tree, *yes, *no]));
            let below = height.max(yes_height).max(no_height);
            (tree, height) = self.node(kind, tree.span.to(no.span), below)?;
        }
        self.brackets -= 1;
        Ok((tree, height))
    }

    /// Operands joined by operators that bind tighter than `loosest`.
    fn binary(&mut self, loosest: u8) -> Node<'a> {
        let (mut left, mut height) = self.operand()?;
        if self.marks.peek() == Some(Rule::operator) {
            self.waiting = BinaryOp::from_symbol(self.leaf().text);
        }
        while let Some(operator) = self.waiting.take_if(|next| next.precedence() > loosest) {
            let (right, right_height) = self.binary(operator.precedence())?;
            let kind = ExprKind::Binary(operator, left, right);
            (left, height) = self.node(kind, left.span.to(right.span), height.max(right_height))?;
        }
        Ok((left, height))
    }

    fn operand(&mut self) -> Node<'a> {
        // An `arguments` may hold a string with no operand round it.
        if self.marks.peek() != Some(Rule::operand) {
            return self.atom();
        }
        self.marks.enter();
        let mut node = match self.marks.peek() {
            Some(Rule::prefixes) => self.prefixed()?,
            _ => self.atom()?,
        };
        while let Some(rule) = self.marks.peek() {
            node = self.suffixed(node.0, node.1, rule)?;
        }
        self.marks.leave();
        Ok(node)
    }

    fn prefixed(&mut self) -> Node<'a> {
        let prefixes = self.leaf();
        let (mut tree, mut height) = self.operand()?;
        for at in (0..prefixes.text.len()).rev() {
            if let Some(operator) = UnaryOp::from_symbol(&prefixes.text[at..=at]) {
                let span = prefixes.place(at, at + 1).to(tree.span);
                (tree, height) = self.node(ExprKind::Unary(operator, tree), span, height)?;
            }
        }
        Ok((tree, height))
    }

    fn atom(&mut self) -> Node<'a> {
        let rule = self.marks.peek();
        if rule == Some(Rule::group) {
            self.marks.enter();
            return self.expr().inspect(|_| _ = self.marks.leave());
        }
        if rule == Some(Rule::array) {
            let start = self.marks.enter();
            let (elements, height) = self.list()?;
            let span = self.lines.place(start, self.marks.leave());
            return self.node(ExprKind::Array(elements), span, height);
        }
        let part = self.leaf();
        let (text, span) = (part.text, part.span());
        let literal = |value| ExprKind::Literal(value, text);
        let kind = match rule {
            Some(Rule::string) => literal(values::string(text, self.arena)),
            Some(Rule::number) => {
                literal(Literal::Number(values::finite(text).ok_or(Refusal::HugeNumber(span))?))
            }
            _ if text == "this" => ExprKind::This,
            _ => values::reserved(text).map_or(ExprKind::Name(text), literal),
        };
        self.node(kind, span, 0)
    }

    fn suffixed(&mut self, object: &'a Expr<'a>, height: usize, rule: Rule) -> Node<'a> {
        if rule == Rule::member {
            let dotted = self.leaf();
            let name = dotted.part(1, dotted.text.len()).trim(values::is_space);
            let name = Name { text: name.text, span: name.span() };
            return self.node(ExprKind::Member(object, name), object.span.to(name.span), height);
        }
        let start = self.marks.enter();
        let (kind, inner_height) = if rule == Rule::arguments {
            let (arguments, height) = self.list()?;
            (ExprKind::Call(object, arguments), height)
        } else {
            let (index, height) = self.expr()?;
            (ExprKind::Index(object, index), height)
        };
        let span = object.span.to(self.lines.place(start, self.marks.leave()));
        self.node(kind, span, height.max(inner_height))
    }

    /// The trees of the expressions that are left in this match, and the greatest of their heights.
    fn list(&mut self) -> Result<(&'a [Expr<'a>], usize), Refusal> {
        let (mut trees, mut tallest) = (SmallVec::<[Expr; 4]>::new(), 0);
        while self.marks.peek().is_some() {
            let (tree, height) = self.expr()?;
            trees.push(*tree);
            tallest = tallest.max(height);
        }
        Ok((self.arena.list(&trees), tallest))
    }

    #[inline]
    fn node(&mut self, kind: ExprKind<'a>, span: Span, height_below: usize) -> Node<'a> {
        if height_below == MAX_EXPRESSION_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.nodes += 1;
        Ok((self.arena.one(Expr { kind, span }), height_below + 1))
    }

    #[inline]
    fn leaf(&mut self) -> Excerpt<'a, 'b> {
        let (start, end) = self.marks.leaf();
        self.lines.part(start, end)
    }
}
