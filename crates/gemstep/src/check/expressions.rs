//! Resolves expressions.
//!
//! Invariant: a chain such as `Fish.getProp('energy').value` becomes one read of one column. Only
//! the vocabulary's members can follow a dot, so an expression reaches nothing outside the run.

use dslc_diagnostics::{Span, quoted};

use super::checker::{Checker, Word};
use super::codes::{DOUBTFUL_VALUE, UNKNOWN_MEMBER, UNKNOWN_NAME};
use super::differences::Difference;
use super::places::Found;
use super::scope::{Scope, Subject};
use crate::program::{Expr, Val};
use crate::syntax::{self, BinaryOp, ExprKind, UnaryOp};
use crate::vocabulary::Feature;

/// What part of an expression is known to stand for.
pub enum Known {
    Agent(Subject),
    /// `agent.prop`.
    Props(Subject),
    /// `agent.prop.Feature`.
    FeatureProps(Subject, Feature),
    Prop(Found),
    /// What a built-in prop holds, read straight from its agent.
    Plain(Expr),
    /// Anything.
    Value(Expr),
}

impl<'d> Checker<'d> {
    /// An expression whose value is used. `depth` counts the nodes above it.
    pub fn operand(&mut self, scope: Scope, expr: &'d syntax::Expr, depth: usize) -> Option<Expr> {
        let known = self.expression(scope, expr, depth)?;
        if let Known::Prop(_) = known {
            self.warn_of_bare_prop(expr);
        }
        self.value_of(known, expr)
    }

    pub fn expression(
        &mut self,
        scope: Scope,
        expr: &'d syntax::Expr,
        depth: usize,
    ) -> Option<Known> {
        let depth = depth + 1;
        if self.is_formula_word(scope, expr) {
            return self.formula_word(scope, expr, depth);
        }
        match &expr.kind {
            ExprKind::Member(object, name) => {
                let known = self.expression(scope, object, depth)?;
                self.member(scope, known, object, name.into())
            }
            ExprKind::Index(object, index) => {
                let known = self.expression(scope, object, depth)?;
                self.index(scope, known, [object, index], depth)
            }
            ExprKind::Call(callee, arguments) => match &callee.kind {
                ExprKind::Member(object, name) => {
                    let known = self.expression(scope, object, depth)?;
                    self.member_call(scope, known, object, name.into(), arguments, depth)
                }
                _ => self.no_functions(callee),
            },
            ExprKind::Name(_) | ExprKind::This | ExprKind::Literal(..) => self.leaf(scope, expr),
            _ => {
                let mut operands = Vec::new();
                for child in expr.children() {
                    operands.push(self.operand(scope, child, depth));
                }
                self.operation(expr, operands)
            }
        }
    }

    /// The value of something that was resolved.
    pub fn value_of(&mut self, known: Known, expr: &syntax::Expr) -> Option<Expr> {
        match known {
            Known::Agent(subject) => Some(subject.agent),
            Known::Prop(found) => Some(Expr::Prop(found.place)),
            Known::Plain(value) | Known::Value(value) => Some(value),
            Known::Props(_) | Known::FeatureProps(..) => {
                let fault = UNKNOWN_MEMBER.at(expr.span, "this needs the name of a prop after it");
                self.fault(fault.help("write it as in `agent.prop.energy.value`"))
            }
        }
    }

    #[inline(never)]
    fn leaf(&mut self, scope: Scope, expr: &'d syntax::Expr) -> Option<Known> {
        match &expr.kind {
            ExprKind::Literal(literal, _) => {
                Some(Known::Value(Expr::Constant(self.literal(literal))))
            }
            ExprKind::Name("undefined") => Some(Known::Value(Expr::UNSET)),
            ExprKind::Name(text) => {
                self.subject(scope, Word { text, span: expr.span }).map(Known::Agent)
            }
            _ => {
                let fault = UNKNOWN_NAME
                    .at(expr.span, "`this` is not the name of an agent")
                    .help("did you mean `agent`?");
                self.fault(fault.fix(expr.span, "agent"))
            }
        }
    }

    /// An operator or a list, once its operands have been resolved.
    #[inline(never)]
    fn operation(&mut self, expr: &syntax::Expr, operands: Vec<Option<Expr>>) -> Option<Known> {
        let mut operands: Vec<_> = operands.into_iter().collect::<Option<_>>()?;
        Some(Known::Value(match expr.kind {
            ExprKind::Unary(op, _) => match (op, operands.pop()?) {
                (UnaryOp::Negate, Expr::Constant(value)) if value.is_number() => {
                    Expr::Constant(Val::number(-value.as_f64()))
                }
                (op, operand) => Expr::Unary(op, Box::new(operand)),
            },
            ExprKind::Binary(op, ..) => {
                if let BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::ShiftRightUnsigned =
                    op
                {
                    self.differences.note(Difference::Shift, expr.span, || quoted(op.symbol()));
                }
                Expr::Binary(op, operands.try_into().ok()?)
            }
            ExprKind::Conditional(_) => Expr::Choose(operands.try_into().ok()?),
            _ => Expr::List(operands.into()),
        }))
    }

    #[inline(never)]
    fn warn_of_bare_prop(&mut self, expr: &syntax::Expr) {
        let warning = DOUBTFUL_VALUE
            .at(expr.span, "this is the prop itself, which is no number and always counts as true");
        let end = Span::point(expr.span.end as usize);
        self.report(warning.help("add `.value` for what it holds").fix(end, ".value"));
    }

    #[inline(never)]
    fn no_functions(&mut self, callee: &syntax::Expr) -> Option<Known> {
        let help = "there are no built-in functions. Methods follow an agent and a dot, as in `agent.getProp('energy')`";
        let message = match &callee.kind {
            ExprKind::Name(name) => format!("there is no function {}", quoted(name)),
            _ => "this cannot be called".to_owned(),
        };
        self.fault(UNKNOWN_NAME.at(callee.span, message).help(help))
    }
}
