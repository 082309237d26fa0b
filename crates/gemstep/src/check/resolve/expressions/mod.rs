//! Resolves expressions.
//!
//! Invariant: a chain such as `Fish.getProp('energy').value` becomes one read of one column. Only
//! the vocabulary's members can follow a dot, so an expression reaches nothing outside the run.

mod doubts;
mod formulas;
mod members;

use dslc_diagnostics::{Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{DOUBTFUL_VALUE, UNKNOWN_MEMBER, UNKNOWN_NAME};
use crate::check::differences::Difference;
use crate::check::resolve::calls::slips::is_random;
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::{Scope, Subject};
use crate::check::word::Word;
use crate::program::{Expr, Val};
use crate::syntax::{self, BinaryOp, ExprKind, UnaryOp};
use crate::vocabulary::Feature;

/// What part of an expression is known to stand for.
pub enum Resolved {
    Agent(Subject),
    /// `agent.prop`.
    Props(Subject),
    /// `agent.prop.Feature`.
    FeatureProps(Subject, Feature),
    Prop(ResolvedProp),
    /// What a built-in prop holds, read straight from its agent.
    Plain(Expr),
    /// Anything.
    Value(Expr),
}

impl<'d> Checker<'d> {
    /// An expression whose value is used. `depth` counts the nodes above it.
    pub fn operand(&mut self, scope: Scope, expr: &'d syntax::Expr, depth: usize) -> Option<Expr> {
        let known = self.expression(scope, expr, depth)?;
        if let Resolved::Prop(_) = known {
            self.warn_of_bare_prop(expr);
        }
        self.value_of(known, expr)
    }

    pub fn expression(
        &mut self,
        scope: Scope,
        expr: &'d syntax::Expr,
        depth: usize,
    ) -> Option<Resolved> {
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
                ExprKind::Member(object, name) if !is_random(callee) => {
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
                self.check_operator(expr);
                self.operation(expr, operands)
            }
        }
    }

    /// The value of something that was resolved.
    pub fn value_of(&mut self, known: Resolved, expr: &syntax::Expr) -> Option<Expr> {
        match known {
            Resolved::Agent(subject) => Some(subject.agent),
            Resolved::Prop(found) => Some(Expr::Prop(found.place)),
            Resolved::Plain(value) | Resolved::Value(value) => Some(value),
            Resolved::Props(_) | Resolved::FeatureProps(..) => {
                let fault = UNKNOWN_MEMBER.at(expr.span, "this needs the name of a prop after it");
                self.fault(fault.help("write it as in `agent.prop.energy.value`"))
            }
        }
    }

    #[inline(never)]
    fn leaf(&mut self, scope: Scope, expr: &'d syntax::Expr) -> Option<Resolved> {
        match &expr.kind {
            ExprKind::Literal(literal, _) => {
                Some(Resolved::Value(Expr::Constant(self.table.literal(literal))))
            }
            ExprKind::Name("undefined") => Some(Resolved::Value(Expr::UNSET)),
            ExprKind::Name(text) => {
                self.subject(scope, Word { text, span: expr.span }).map(Resolved::Agent)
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
    fn operation(&mut self, expr: &syntax::Expr, operands: Vec<Option<Expr>>) -> Option<Resolved> {
        let mut operands: Vec<_> = operands.into_iter().collect::<Option<_>>()?;
        Some(Resolved::Value(match expr.kind {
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
                    self.differs_in(Difference::Shift, expr.span, quoted(op.symbol()));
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
    fn no_functions(&mut self, callee: &syntax::Expr) -> Option<Resolved> {
        let help = "there are no built-in functions. Methods follow an agent and a dot, as in `agent.getProp('energy')`";
        let help = if is_random(callee) { syntax::RANDOM } else { help };
        let message = match &callee.kind {
            ExprKind::Member(..) => "scripts have no `Math.random()`".to_owned(),
            ExprKind::Name(name) => format!("there is no function {}", quoted(name)),
            _ => "this cannot be called".to_owned(),
        };
        self.fault(UNKNOWN_NAME.at(callee.span, message).help(help))
    }
}
