//! Resolves the expressions of an experiment, which also have `tick`, totals and bare props.
//!
//! Invariant: a formula that has no error changes nothing in a run, and adds nothing to a blueprint.

use dslc_diagnostics::{Diagnostics, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{UNKNOWN_NAME, UNKNOWN_PROP, WRONG_ARGUMENTS};
use crate::check::hints::where_else;
use crate::check::resolve::expressions::Resolved;
use crate::check::resolve::names::blueprints::BlueprintUse;
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::{Owner, Scope, Subject};
use crate::check::word::Word;
use crate::program::{BlueprintId, Expr, Formula, Place, Slot, Total, TotalKind, Who};
use crate::syntax::{self, ExprKind};
use crate::vocabulary::{Feature, Member, Method, Prop, PropMethod, Term};

const TOTALS: [(&str, TotalKind); 5] = [
    ("count", TotalKind::Count),
    ("sum", TotalKind::Sum),
    ("mean", TotalKind::Mean),
    ("min", TotalKind::Min),
    ("max", TotalKind::Max),
];

impl<'d> Checker<'d> {
    /// Resolves a formula, once the project has been checked. Its faults have their places in its
    /// own text.
    pub fn formula(&mut self, expr: &'d syntax::Expr) -> Result<Formula, Diagnostics> {
        self.table.declared.iter_mut().for_each(|declared| declared.is_trusted = false);
        let of_project = std::mem::take(&mut self.reporter.diagnostics);
        let tick = self.table.new_slot(None);
        self.formula = Some(Formula { tick, totals: Vec::new(), value: Expr::UNSET });
        let value = self.operand(Scope::of(Owner::Blueprint(BlueprintId::GLOBAL)), expr, 0);
        let faults = std::mem::replace(&mut self.reporter.diagnostics, of_project);
        match (self.formula.take(), value) {
            (Some(formula), Some(value)) if faults.is_empty() => Ok(Formula { value, ..formula }),
            _ => Err(faults),
        }
    }

    /// Whether a node has a meaning of its own in a formula.
    pub fn is_formula_word(&self, scope: Scope, expr: &syntax::Expr) -> bool {
        self.formula.is_some()
            && match expr.kind {
                ExprKind::Name(name) => !self.is_agent(scope, name) && name != "undefined",
                ExprKind::Member(object, name) => matches!(object.kind, ExprKind::Name(owner)
                    if self.is_dotted_prop(scope, owner, name.text)),
                ExprKind::Call(callee, arguments) => match callee.kind {
                    ExprKind::Member(_, name) => has_effect(name.text, arguments),
                    _ => true,
                },
                _ => false,
            }
    }

    #[inline(never)]
    pub fn formula_word(
        &mut self,
        scope: Scope,
        expr: &'d syntax::Expr,
        depth: usize,
    ) -> Option<Resolved> {
        let found = match expr.kind {
            ExprKind::Call(callee, arguments) => return self.total(callee, arguments, depth),
            ExprKind::Member(&syntax::Expr { kind: ExprKind::Name(text), span }, ref name) => {
                let owner = Word { text, span };
                if self.is_agent(scope, text) {
                    let subject = self.subject(scope, owner)?;
                    self.prop(scope, subject, name.into(), false)?
                } else {
                    let feature = self.feature_of(&scope.runner(), owner, None)?;
                    self.feature_prop(scope.runner(), feature, name.into())?
                }
            }
            ExprKind::Name("tick") => return Some(of_global(self.formula.as_ref()?.tick)),
            ExprKind::Name(text) => {
                let word = Word { text, span: expr.span };
                let is_own = self.table.find_own_prop(scope.runner, text).is_some();
                if !is_own && self.table.program.blueprint_named(text).is_some() {
                    let message = format!("it is not clear which {} is meant here", quoted(text));
                    let help = format!("use a total, as in `count({text})` or `mean({text}, x)`");
                    return self.fault(UNKNOWN_NAME.at(word.span, message).help(help));
                }
                self.bare_prop(scope, word)?
            }
            _ => return None,
        };
        Some(Resolved::Plain(Expr::read(found.place)))
    }

    fn bare_prop(&mut self, scope: Scope, word: Word) -> Option<ResolvedProp> {
        let is_outside_totals = scope.runner == Some(BlueprintId::GLOBAL);
        match self
            .table
            .find_own_prop(scope.runner, word.text)
            .or(self.table.find_own_prop(None, word.text))
        {
            Some((owner, _)) if is_outside_totals && owner != BlueprintId::GLOBAL => {
                let name = self.table.program.blueprint_name(owner);
                let message = format!("each {} has its own {}", quoted(name), quoted(word.text));
                let help = format!("use a total, as in `mean({name}, {})`", word.text);
                self.fault(UNKNOWN_NAME.at(word.span, message).help(help))
            }
            None if Prop::find_in(None, word.text).is_none() && where_else(word.text).is_none() => {
                let help = format!("if it is a text, put it in quotes: `'{}'`", word.text);
                self.unknown(
                    word,
                    &UNKNOWN_PROP,
                    |table| table.prop_names(scope.runner),
                    |table| (table.no_prop(scope.runner, word.text).0, help),
                )
            }
            _ => self.prop(
                scope,
                Subject::computed(Expr::Agent(Who::Runner), scope.runner),
                word,
                false,
            ),
        }
    }

    fn total(
        &mut self,
        callee: &syntax::Expr,
        arguments: &'d [syntax::Expr],
        depth: usize,
    ) -> Option<Resolved> {
        let ExprKind::Name(name) = callee.kind else {
            let fault = WRONG_ARGUMENTS.at(callee.span, "this call could change the run");
            return self.fault(fault.help("measure with operators, props and totals"));
        };
        let Some(&(_, kind)) = TOTALS.iter().find(|(known, _)| *known == name) else {
            let fault =
                UNKNOWN_NAME.at(callee.span, format!("there is no function {}", quoted(name)));
            let fault = fault.help("the functions are `count`, `sum`, `mean`, `min` and `max`");
            return self.fault(fault.suggest(name, TOTALS.map(|(name, _)| name)));
        };
        let (first, of_each) = match arguments {
            [first] if kind == TotalKind::Count => (word_in(first), None),
            [first, second] => (word_in(first), Some(second)),
            _ => (None, None),
        };
        let Some(word) = first else {
            let (rest, example) = match kind {
                TotalKind::Count => ("perhaps a test", "count(Fish, energy > 5)".to_owned()),
                _ => ("a value", format!("{name}(Fish, energy)")),
            };
            let fault =
                WRONG_ARGUMENTS.at(callee.span, format!("`{name}` takes a blueprint and {rest}"));
            return self.fault(fault.help(format!("write it as in `{example}`")));
        };
        if self.table.program.blueprint_named(word.text).is_none() {
            return self.unknown_blueprint(word);
        }
        let blueprint = self.blueprint(word, BlueprintUse::Create)?;
        let scope = Scope::of(Owner::Blueprint(blueprint));
        let of_each = of_each.map_or(Some(None), |it| self.operand(scope, it, depth).map(Some))?;
        let slot = self.table.new_slot(None);
        self.formula.as_mut()?.totals.push(Total { kind, blueprint, of_each, slot });
        Some(of_global(slot))
    }

    fn is_agent(&self, scope: Scope, name: &str) -> bool {
        let blueprint = self.table.program.blueprint_named(name);
        matches!(name, "agent" | "character" | "global")
            || blueprint.is_some() && blueprint == scope.runner
    }

    /// Whether `owner.name` is a prop, as in `global.rate` or `Movement.distance`.
    fn is_dotted_prop(&self, scope: Scope, owner: &str, name: &str) -> bool {
        if !self.is_agent(scope, owner) {
            return Feature::find(owner).is_some()
                && self.table.find_own_prop(scope.runner, owner).is_none();
        }
        let blueprint = if owner == "global" { Some(BlueprintId::GLOBAL) } else { scope.runner };
        self.table.find_own_prop(blueprint, name).is_some() || Member::find(name).is_none()
    }
}

/// Whether calling a member could write a prop or draw a random number.
fn has_effect(member: &str, arguments: &[syntax::Expr]) -> bool {
    let only_counts = || {
        let method = arguments.get(1).and_then(word_in);
        method.is_some_and(|it| Method::GetActiveCharactersCount.is_spelled(it.text))
    };
    PropMethod::find(member).is_some_and(|method| !method.facts().compares)
        || Member::CallFeatMethod.is_spelled(member) && !only_counts()
}

/// A name, bare or quoted.
fn word_in<'d>(expr: &'d syntax::Expr) -> Option<Word<'d>> {
    match expr.kind {
        ExprKind::Name(text) => Some(Word { text, span: expr.span }),
        ExprKind::Literal(syntax::Literal::String(text), _) => {
            Some(Word::in_quotes(text, expr.span))
        }
        _ => None,
    }
}

fn of_global(slot: Slot) -> Resolved {
    Resolved::Plain(Expr::Read(Place::Fixed(Who::Global, slot)))
}
