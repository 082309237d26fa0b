//! Warns of calculations that are allowed, and almost never what was meant.

use dslc_diagnostics::Span;

use crate::check::checker::Checker;
use crate::check::codes::DOUBTFUL_VALUE;
use crate::check::word::Word;
use crate::syntax::{BinaryOp, Expr, ExprKind, Literal};
use crate::vocabulary::{Member, Term};

impl Checker<'_> {
    /// Looks at an operator whose operands have been resolved, as far as they could be.
    #[inline(never)]
    pub(super) fn check_operator(&mut self, expr: &Expr) {
        use BinaryOp::*;
        let ExprKind::Binary(operator, left, right) = expr.kind else { return };
        let is_order = |operator| matches!(operator, Less | LessOrEqual | Greater | GreaterOrEqual);
        match (operator, left.kind, right.kind) {
            (_, ExprKind::Binary(inner, first, middle), _)
                if is_order(operator) && is_order(inner) =>
            {
                self.warn_of_chain(expr.span, first.span.to(right.span), middle.span);
            }
            (Divide | Remainder, _, ExprKind::Literal(Literal::Number(0.0), _)) => {
                self.warn_of_zero_divisor(right.span);
            }
            (Equal | NotEqual | StrictEqual | StrictNotEqual, ..) => {
                self.note_compared_text(left, right);
                self.note_compared_text(right, left);
            }
            _ => {}
        }
    }

    pub fn warn_of_zero_divisor(&mut self, zero: Span) {
        let warning = DOUBTFUL_VALUE.at(zero, "dividing by 0 gives infinity, or no number at all");
        self.report(warning.help("divide by another number; `setTo 0` makes a prop 0"));
    }

    fn warn_of_chain(&mut self, span: Span, whole: Span, middle: Span) {
        let file = &self.document.embedding;
        let warning = DOUBTFUL_VALUE
            .at(span, "this compares the answer of the first comparison, `true` or `false`, with the last value")
            .help("to test that a value lies between two others, join two comparisons with `&&`: `0 < a && a < 5`");
        let (before, after) =
            (whole.range().start..middle.range().start, middle.range().end..whole.range().end);
        // A span leaves out the parentheses around its text.
        let has_parens = file.text.get(before).is_none_or(|text| text.trim_end().ends_with('('))
            || file.text.get(after).is_none_or(|text| text.trim_start().starts_with(')'));
        let again = file.plain(middle);
        self.report(if has_parens {
            warning
        } else {
            warning.fix(middle, format!("{again} && {again}"))
        });
    }

    /// Notes a text that is compared with what a script's own prop holds.
    fn note_compared_text(&mut self, read: &Expr, other: &Expr) {
        let is_read = match read.kind {
            ExprKind::Member(_, name) => Member::Value.is_spelled(name.text),
            ExprKind::Call(&Expr { kind: ExprKind::Member(_, name), .. }, _) => {
                Member::GetPropValue.is_spelled(name.text)
            }
            _ => false,
        };
        if let ExprKind::Literal(Literal::String(text), _) = other.kind
            && let Some((prop, span)) = self.usage.last_read
            && is_read
            && read.span.to(span) == read.span
        {
            let text = Word::in_quotes(text, other.span);
            self.usage.compared_texts.push((
                prop,
                self.table.program.symbols.intern(text.text),
                text.span,
            ));
        }
    }
}
