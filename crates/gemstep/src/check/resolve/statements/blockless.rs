//! Resolves the statements that take no block: those that change props, and those of the stack.

use dslc_diagnostics::quoted;

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, EMPTY_STACK, IGNORED};
use crate::check::differences::Difference;
use crate::check::lower::BlockBuilder;
use crate::check::resolve::calls::arguments::Callee;
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::Scope;
use crate::check::resolve::statements::Line;
use crate::check::word::Word;
use crate::program::{self, Expr, Op, Place, Who};
use crate::syntax::{BinaryOp, TokenKind};
use crate::vocabulary::{
    Count, Keyword, Member, Parameter, Prop, PropMethod, PropType, Takes, Term,
};

impl<'d> Checker<'d> {
    /// A statement that takes no block.
    #[inline(never)]
    pub fn blockless(
        &mut self,
        scope: Scope,
        line: &mut Line<'d>,
        out: &mut BlockBuilder,
    ) -> Option<Op> {
        self.blocks(scope, line, 0..=0);
        match line.keyword {
            Keyword::AddProp => self.first_setting(scope, line),
            Keyword::AddFeature => self
                .next_word(line, "the name of a feature")
                .and_then(|_| self.finish(scope, line))
                .and(None),
            Keyword::Prop | Keyword::FeatProp | Keyword::SetProp => self.change_prop(scope, line),
            Keyword::ExprPush => {
                let value = self.condition_or_value(scope, line);
                out.push(value.unwrap_or(Expr::UNSET), line.span);
                None
            }
            Keyword::PropPush | Keyword::FeatPropPush => {
                let value = self.pushed_prop(scope, line);
                out.push(value.unwrap_or(Expr::UNSET), line.span);
                None
            }
            Keyword::PropPop | Keyword::FeatPropPop => self.pop_into_prop(scope, line, out),
            Keyword::RandomPos => self.random_position(scope, line, out),
            Keyword::DbgOut | Keyword::DbgStack | Keyword::DbgContext => {
                self.print(scope, line, out)
            }
            Keyword::StackAdd => self.stack_arithmetic(scope, line, BinaryOp::Add, out),
            Keyword::StackSub => self.stack_arithmetic(scope, line, BinaryOp::Subtract, out),
            Keyword::StackMul => self.stack_arithmetic(scope, line, BinaryOp::Multiply, out),
            Keyword::StackDiv => self.stack_arithmetic(scope, line, BinaryOp::Divide, out),
            _ => None,
        }
    }

    /// Checks that no token is left.
    pub fn finish(&mut self, scope: Scope, line: &Line<'d>) -> Option<()> {
        self.arguments(scope, &line.callee(&[]), &line.arguments()).map(drop)
    }

    /// The first pass has declared the prop. What is left is to check its value, and to compute that
    /// if it is not written out.
    fn first_setting(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        const VALUE: &[Parameter] =
            &[Parameter { name: "value", takes: Takes::OwnType, count: Count::Optional }];
        let name = self.next_word(line, "the name of a prop")?;
        let kind =
            PropType::find(self.next_word(line, "a type: `Number`, `String` or `Boolean`")?.text);
        self.check_comment(line, line.rest.is_empty());
        let scope = Scope::of(scope.owner);
        let value = self
            .arguments(scope, &Callee { own_type: kind, ..line.callee(VALUE) }, &line.arguments())?
            .pop()?;
        let (id, index) = self.table.find_own_prop(scope.runner, name.text)?;
        if !matches!(line.rest[0].kind, TokenKind::Literal(_) | TokenKind::Word(_)) {
            let prop = self.table.program.blueprints[id].props[index];
            self.usage.assigned.insert((Some(id), Some(prop.name)));
            let place = Place::Fixed(Who::Runner, prop.slot);
            self.hoisted
                .push((None, program::Statement { op: Op::Set(place, value), span: line.span }));
        }
        None
    }

    fn change_prop(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        self.reporter.is_lenient =
            line.keyword == Keyword::FeatProp && self.can_be_skipped(line.rest);
        let op = self.named_prop(scope, line).and_then(|found| {
            let (name, method) = match line.keyword {
                Keyword::SetProp => (line.callee(&[]).name, PropMethod::SetTo),
                _ if self.is_unused_comparison(line) => return None,
                _ => self.next_method(line, &found, Some(false))?,
            };
            if line.keyword != Keyword::SetProp
                && self.is_random_argument((name, method), line.rest)
            {
                return None;
            }
            if line.keyword == Keyword::FeatProp {
                self.drop_surplus(line, method.facts().parameters.len());
            }
            self.check_comment(line, line.rest.len() < method.facts().parameters.len());
            let arguments =
                self.prop_arguments(scope, &found, (name, method), &line.arguments(), false)?;
            Some(self.prop_change(scope, found, method, arguments))
        });
        self.reporter.is_lenient = false;
        op
    }

    /// Warns of a comparison that stands where a change belongs. The app drops its answer.
    fn is_unused_comparison(&mut self, line: &Line) -> bool {
        let Some(word) = line.rest.first().and_then(Word::of) else { return false };
        let Some(method) = PropMethod::find(word.text).filter(|it| it.facts().compares) else {
            return false;
        };
        self.known(word, method.into());
        let test = if line.keyword == Keyword::FeatProp { "ifFeatProp" } else { "ifProp" };
        let message = format!("{} only compares, so this line does nothing", quoted(word.text));
        let help = format!("use `setTo` to change the prop, or `{test}` to act on the answer");
        let warning = IGNORED.at(word.span, message).help(help);
        self.report(match method {
            PropMethod::Equal => warning.fix(word.span, PropMethod::SetTo.name()),
            _ => warning,
        });
        true
    }

    fn pushed_prop(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Expr> {
        let found = self.named_prop(scope, line)?;
        self.check_tail(line);
        if line.rest.is_empty() {
            return Some(self.read(found));
        }
        let (name, method) = self.next_method(line, &found, None)?;
        self.differs(Difference::RawResult, name.span);
        let arguments =
            self.prop_arguments(scope, &found, (name, method), &line.arguments(), false)?;
        let result = self.prop_call(scope, found, method, arguments);
        Some(Expr::Member(Member::Value, Box::new([result, Expr::UNSET])))
    }

    fn pop_into_prop(
        &mut self,
        scope: Scope,
        line: &mut Line<'d>,
        out: &mut BlockBuilder,
    ) -> Option<Op> {
        let found = self.named_prop(scope, line).inspect(|_| self.check_tail(line));
        if line.rest.is_empty() || found.is_none() {
            let (value, span) = out
                .pop(line.span)
                .or_else(|| found.as_ref().and_then(|_| self.empty_stack(scope, line, 1)))?;
            out.add(self.prop_change(scope, found?, PropMethod::SetTo, vec![value]), span);
            return None;
        }
        let found: ResolvedProp = found?;
        let (_, method) = self.next_method(line, &found, Some(false))?;
        self.finish(scope, line)?;
        let parameters = method.facts().parameters;
        let needed = parameters.iter().filter(|parameter| parameter.count == Count::One).count();
        if out.depth() < needed {
            return self.empty_stack(scope, line, needed);
        }
        Some(self.prop_change(scope, found, method, out.peek_all(parameters.len())))
    }

    /// Checks what follows the prop of a push or pop. Only the props of agents can take a method.
    fn check_tail(&mut self, line: &mut Line) {
        match line.keyword {
            Keyword::PropPush | Keyword::PropPop => self.check_comment(line, line.rest.is_empty()),
            _ => self.drop_surplus(line, 0),
        }
    }

    /// Passes over all but so many tokens. Lines that were converted from the older calls of
    /// features often keep an argument that a prop has no use for.
    fn drop_surplus(&mut self, line: &mut Line, wanted: usize) {
        if let (Some(first), Some(last)) = (line.rest.get(wanted), line.rest.last()) {
            let span = first.span.to(last.span);
            let warning =
                IGNORED.at(span, "this is more than the statement takes, so it is ignored");
            self.report(warning.help("remove it, or give it a statement of its own").fix(span, ""));
            line.rest = &line.rest[..wanted];
        }
    }

    fn stack_arithmetic(
        &mut self,
        scope: Scope,
        line: &Line<'d>,
        op: BinaryOp,
        out: &mut BlockBuilder,
    ) -> Option<Op> {
        self.finish(scope, line);
        if out.depth() < 2 {
            self.empty_stack::<()>(scope, line, 2);
        }
        out.combine(op, line.span);
        None
    }

    fn empty_stack<T>(&mut self, scope: Scope, line: &Line, needed: usize) -> Option<T> {
        let message = if needed == 1 {
            "nothing has been pushed for this to use"
        } else {
            "this needs two pushed values"
        };
        let help = match scope.enclosing {
            Some(_) => {
                "a block cannot see what was pushed outside it, so use `exprPush` or `propPush` inside the block"
            }
            None => "put an `exprPush` or `propPush` before it",
        };
        self.fault(EMPTY_STACK.at(line.span, message).help(help))
    }

    fn random_position(
        &mut self,
        scope: Scope,
        line: &Line<'d>,
        out: &mut BlockBuilder,
    ) -> Option<Op> {
        let callee = line.callee(PropMethod::SetToRnd.facts().parameters);
        if line.rest.len() < 2 {
            return self.fault(
                BAD_STATEMENT.at(line.span, "this statement needs two numbers").help(line.usage()),
            );
        }
        for axis in [Prop::X, Prop::Y] {
            let mut arguments = self.arguments(scope, &callee, &line.arguments())?.into_iter();
            let drawn =
                Expr::Random(Box::new([(); 3].map(|()| arguments.next().unwrap_or(Expr::UNSET))));
            out.add(Op::Force(axis.into(), drawn), line.span);
        }
        self.note_move(scope, scope.runner, line.span);
        None
    }
}
