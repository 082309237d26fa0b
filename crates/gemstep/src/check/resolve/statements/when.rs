//! Resolves `when`, and gives its test an entry in the ConditionCache.
//!
//! Invariant: statements with the same key share one entry.

use dslc_diagnostics::quoted;

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, NEVER_PASSES, NEVER_RUNS, UNKNOWN_TEST, WRONG_ARGUMENTS};
use crate::check::differences::Difference;
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::arguments::{Argument, Callee};
use crate::check::resolve::names::blueprints::BlueprintUse;
use crate::check::resolve::scope::Scope;
use crate::check::resolve::statements::Line;
use crate::check::table::SymbolTable;
use crate::check::word::Word;
use crate::program::{self, BlueprintId, Condition, ConditionId, Op, Phase, TestId, Val};
use crate::syntax::{TokenKind, When};
use crate::vocabulary::{Count, Parameter, PropType, Rule, Takes, Term, Test};

impl<'d> Checker<'d> {
    /// A `when` belongs to the script that it stands in, whatever blocks are around it.
    pub fn when(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let own = Scope { is_setup: false, enclosing: scope.enclosing, ..Scope::of(scope.owner) };
        let (pair, condition) = self.when_head(own, line);
        let inner = Scope { pair, is_unclear: own.is_unclear || condition.is_none(), ..own };
        let body = self.blocks(inner.inside(line.keyword.name()), line, 1..=1).pop()?;
        let op = Op::When(condition?, body);
        self.hoisted.push((Some(Phase::Event), program::Statement { op, span: line.span }));
        None
    }

    /// The blueprints and the entry of a `when`, as far as they can be found.
    #[inline(never)]
    fn when_head(
        &mut self,
        scope: Scope,
        line: &Line<'d>,
    ) -> (Option<(BlueprintId, Option<BlueprintId>)>, Option<ConditionId>) {
        let Some(when) = When::of(line.statement) else {
            if let Some(word) = line.rest.first().and_then(Word::of) {
                self.offer(word, SymbolTable::blueprint_names);
            }
            let message =
                "this statement needs the names of a blueprint and a test, without quotes";
            return (None, self.fault(BAD_STATEMENT.at(line.span, message).help(line.usage())));
        };
        let a = Word::of(when.a).and_then(|word| self.blueprint(word, BlueprintUse::Test));
        let test = Word::of(when.test).and_then(|word| self.test(word));
        let b = when.b.and_then(Word::of).map(|word| self.blueprint(word, BlueprintUse::Test));
        let (Some(a), None | Some(Some(_))) = (a, b) else { return (None, None) };
        let b = b.flatten();
        let condition = test.and_then(|test| self.condition(scope, line, &when, (a, test, b)));
        if let Some(condition) = condition {
            self.check_when(scope, line, &when, condition);
        }
        (Some((a, b)), condition)
    }

    fn test(&mut self, word: Word) -> Option<TestId> {
        if let Some(index) =
            self.table.tests.iter().rposition(|test| test.name.eq_ignore_ascii_case(word.text))
        {
            self.known(word, Meaning::Registered(index));
            return Some(TestId::Registered(index));
        }
        if let Some(test) = Test::find(word.text) {
            self.known(word, test.into());
            return Some(TestId::BuiltIn(test));
        }
        let candidates = |table: &SymbolTable| {
            [Meaning::all::<Test>(), (0..table.tests.len()).map(Meaning::Registered).collect()]
                .concat()
        };
        self.unknown(word, &UNKNOWN_TEST, candidates, |_| {
            let help = "the usual tests are `touches`, `firstTouches`, `lastTouches`, `isCloseTo` and `sees`";
            (format!("{} is not a test", quoted(word.text)), help.to_owned())
        })
    }

    fn condition(
        &mut self,
        scope: Scope,
        line: &Line,
        when: &When<'d>,
        (a, test, b): (BlueprintId, TestId, Option<BlueprintId>),
    ) -> Option<ConditionId> {
        const ANY: &[Parameter] = &[
            Parameter { name: "argument", takes: Takes::Anything, count: Count::Optional },
            Parameter { name: "more", takes: Takes::Anything, count: Count::Many },
        ];
        let name = Word::of(when.test)?;
        let (is_paired, parameters) = match test {
            TestId::BuiltIn(test) => (test.is_paired(), test.parameters()),
            TestId::Registered(index) => {
                (self.table.tests[index].is_paired, &ANY[..when.arguments.len().min(2)])
            }
        };
        if is_paired != b.is_some() {
            let (count, form) =
                if is_paired { ("two blueprints", " B") } else { ("one blueprint", "") };
            let fault = WRONG_ARGUMENTS
                .at(name.span, format!("the test {} takes {count}", quoted(name.text)));
            return self.fault(fault.help(format!("write `when A {}{form} [[ ]]`", name.text)));
        }
        if let Some(computed) = when
            .arguments
            .iter()
            .find(|it| matches!(it.kind, TokenKind::Expression(_) | TokenKind::ObjRef(_)))
        {
            let fault = WRONG_ARGUMENTS.at(
                computed.span,
                "the argument of a test must be written out, since all agents share the test",
            );
            return self.fault(
                fault.help(
                    "give the largest value here, and compare with `ifExpr` inside the block",
                ),
            );
        }
        let arguments: Vec<_> = when.arguments.iter().map(Argument::Token).collect();
        let arguments = self.arguments(scope, &Callee::new(name, parameters), &arguments)?;
        let arguments = arguments.iter().filter_map(program::Expr::constant).collect();
        let add = |key: &String| {
            self.table.program.conditions.push(Condition {
                key: key.clone(),
                a,
                b,
                test,
                arguments,
                span: line.span,
            })
        };
        Some(*self.conditions.entry(when.key()).or_insert_with_key(add))
    }

    fn check_when(&mut self, scope: Scope, line: &Line, when: &When, id: ConditionId) {
        let Condition { a, b, test, .. } = self.table.program.conditions[id];
        let name = self.table.quoted(a);
        if let Some(runner) =
            scope.runner.filter(|&runner| runner != a && Some(runner) != b && !scope.is_unclear)
        {
            let message = format!(
                "this block never runs, since {} is not in the test",
                self.table.quoted(runner)
            );
            let help = format!(
                "an agent acts only on the pairs that it is in, so move the `when` to the script of {name}"
            );
            return self.report(NEVER_RUNS.at(line.span, message).help(help));
        }
        if [Some(a), b].into_iter().flatten().any(|id| self.table.program.blueprints[id].is_missing)
        {
            return;
        }
        self.usage.whens.push((id, line.span));
        if let Some(outer) = scope.enclosing {
            self.differs_in(Difference::NestedWhen, line.span, quoted(outer));
        }
        if b == Some(a) {
            self.differs_in(Difference::PairWithSelf, line.span, name.clone());
        }
        if let Some(comment) = &line.statement.comment {
            self.differs(Difference::CommentForBlock, comment.span);
        }
        let TestId::BuiltIn(test) = test else { return };
        self.table.program.reads_sight |=
            matches!(test.facts(), Rule::Seen | Rule::Unseen | Rule::SeenInColor);
        match (*test.facts(), when.arguments.first()) {
            (Rule::Exhausted(prop), _) => {
                self.differs(Difference::SingleWhen, line.span);
                if self.table.find_own_prop(Some(a), prop).is_some() {
                    return;
                }
                if self.table.declared[a].is_trusted {
                    self.table.add_prop(a, prop, PropType::Number, Val::ZERO, None);
                } else {
                    let message =
                        format!("this test never passes, since {name} has no prop `{prop}`");
                    self.report(
                        NEVER_PASSES
                            .at(when.test.span, message)
                            .help(format!("add `addProp {prop} Number 10`")),
                    );
                }
            }
            (Rule::Touch(..), Some(distance)) => {
                self.differs(Difference::TouchesDistance, distance.span)
            }
            (Rule::SeenInColor, _) => self.differs(Difference::SeesCamouflaged, when.test.span),
            _ => {}
        }
    }
}
