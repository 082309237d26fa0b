//! Resolves the statements that print: `dbgOut`, `dbgStack` and `dbgContext`.

use crate::check::checker::Checker;
use crate::check::lower::BlockBuilder;
use crate::check::resolve::calls::arguments::Callee;
use crate::check::resolve::scope::Scope;
use crate::check::resolve::statements::Line;
use crate::program::{Expr, LogKind, Op, Print, Who};
use crate::vocabulary::{Count, Keyword, Member, Parameter, Takes};

const VALUES: &[Parameter] =
    &[Parameter { name: "value", takes: Takes::Anything, count: Count::Many }];

impl<'d> Checker<'d> {
    pub fn print(&mut self, scope: Scope, line: &Line<'d>, stack: &BlockBuilder) -> Option<Op> {
        let (kind, values) = match line.keyword {
            Keyword::DbgStack if stack.depth() == 0 => {
                (LogKind::DbgStack, vec![Expr::Constant(self.table.text("(empty)"))])
            }
            Keyword::DbgStack => (LogKind::DbgStack, stack.peek_all(stack.depth())),
            Keyword::DbgContext => (LogKind::DbgContext, self.context(scope)),
            _ => {
                let callee = Callee { is_computed_in_app: true, ..line.callee(VALUES) };
                (LogKind::DbgOut, self.arguments(scope, &callee, &line.arguments())?)
            }
        };
        Some(Op::Print(Box::new(Print { kind, values, span: line.span })))
    }

    /// Each name that stands for an agent here, and then that agent's own name.
    fn context(&mut self, scope: Scope) -> Vec<Expr> {
        let mut bound = vec![("agent =".to_owned(), Who::Runner)];
        let label = |blueprint| format!("| {} =", self.table.program.blueprint_name(blueprint));
        if let Some((a, b)) = scope.pair {
            let who = |id| if scope.runner == Some(id) { Who::Runner } else { Who::Partner };
            bound.extend((b != Some(a)).then(|| (label(a), who(a))));
            bound.extend(b.map(|b| (label(b), if b == a { Who::Partner } else { who(b) })));
        }
        let name = |who| Expr::Member(Member::Name, Box::new([Expr::Agent(who), Expr::UNSET]));
        let words =
            |(label, who): (String, _)| [Expr::Constant(self.table.text(&label)), name(who)];
        bound.into_iter().flat_map(words).collect()
    }
}
