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
use crate::program::{self, BlueprintId, Condition, Op, Phase, TestId, Val};
use crate::syntax::{Statement, Token, TokenKind, When};
use crate::vocabulary::{Count, Keyword, Parameter, PropType, Rule, Takes, Term, Test};

/// The blueprints A and B of a `when`.
type Pair = (BlueprintId, Option<BlueprintId>);

/// The scope of the block of a `when` that stands in `scope`.
fn inside_when(scope: Scope, pair: Option<Pair>) -> Scope {
    let own = Scope::of(scope.owner).inside(Keyword::When.name());
    Scope { pair, is_setup: false, is_unclear: own.is_unclear || pair.is_none(), ..own }
}

impl<'d> Checker<'d> {
    /// A `when` belongs to the script that it stands in, whatever blocks are around it.
    pub fn when(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let own = Scope { enclosing: scope.enclosing, ..Scope::of(scope.owner) };
        let (pair, condition) = self.when_head(own, line);
        let can_run = condition.as_ref().is_some_and(|it| self.check_when(own, line, it));
        let body = self.blocks(inside_when(scope, pair), line, 1..=1).pop()?;
        // Entries are in the order in which their statements run, so one inside this comes first.
        let condition = condition?;
        let entry = self.conditions.entry(condition.key.clone());
        let id = *entry.or_insert_with(|| self.table.program.conditions.push(*condition));
        self.usage.whens.extend(can_run.then_some((id, line.span)));
        let statement = program::Statement { op: Op::When(id, body), span: line.span };
        self.hoisted.push((Some(Phase::Event), statement));
        None
    }

    /// Checks the blocks of a `when` that has a fault of syntax, with the names that it does have.
    #[inline(never)]
    pub fn check_broken_when(
        &mut self,
        scope: Scope,
        statement: &'d Statement,
        blocks: &'d [Token],
    ) {
        let pair =
            When::of(statement).filter(|when| when.b.is_some()).and_then(|it| self.pair(&it));
        self.check_each_block(inside_when(scope, pair), blocks);
    }

    fn pair(&mut self, when: &When) -> Option<Pair> {
        let mut blueprint = |token| self.blueprint(Word::of(token)?, BlueprintUse::Test);
        match (blueprint(when.a), when.b.map(blueprint)) {
            (Some(a), b @ (None | Some(Some(_)))) => Some((a, b.flatten())),
            _ => None,
        }
    }

    /// The blueprints and the entry of a `when`, as far as they can be found.
    #[inline(never)]
    fn when_head(
        &mut self,
        scope: Scope,
        line: &Line<'d>,
    ) -> (Option<Pair>, Option<Box<Condition>>) {
        let Some(when) = When::of(line.statement) else {
            if let Some(word) = line.rest.first().and_then(Word::of) {
                self.offer(word, SymbolTable::blueprint_names);
            }
            let message =
                "this statement needs the names of a blueprint and a test, without quotes";
            return (None, self.fault(BAD_STATEMENT.at(line.span, message).help(line.usage())));
        };
        let (pair, test) = (self.pair(&when), Word::of(when.test).and_then(|word| self.test(word)));
        let parts = pair.zip(test).map(|((a, b), test)| (a, test, b));
        (pair, parts.and_then(|parts| self.condition(scope, line, &when, parts)))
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
    ) -> Option<Box<Condition>> {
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
        Some(Box::new(Condition { key: when.key(), a, b, test, arguments, span: line.span }))
    }

    /// Warns of whatever is doubtful in a `when`, and says whether it can ever run.
    #[inline(never)]
    fn check_when(
        &mut self,
        scope: Scope,
        line: &Line,
        &Condition { a, b, test, .. }: &Condition,
    ) -> bool {
        if let Some(outer) = scope.enclosing {
            self.usage.nested_whens.push((line.span, outer));
        }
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
            self.report(NEVER_RUNS.at(line.span, message).help(help));
            return false;
        }
        if [Some(a), b].into_iter().flatten().any(|id| self.table.program.blueprints[id].is_missing)
        {
            return false;
        }
        if b == Some(a) {
            self.differs_in(Difference::PairWithSelf, line.span, name.clone());
        }
        if let Some(comment) = &line.statement.comment {
            self.differs(Difference::CommentForBlock, comment.span);
        }
        if let (TestId::BuiltIn(test), Some(when)) = (test, When::of(line.statement)) {
            self.check_built_in_test(line, &when, a, test);
        }
        true
    }

    fn check_built_in_test(&mut self, line: &Line, when: &When, a: BlueprintId, test: Test) {
        let name = self.table.quoted(a);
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
