//! Resolves calls of the methods of props.

use crate::check::checker::Checker;
use crate::check::codes::{NEVER_PASSES, UNKNOWN_METHOD};
use crate::check::differences::Difference;
use crate::check::hints::listed;
use crate::check::lint::usage::MaybeBlueprint;
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::arguments::{Argument, Callee};
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::Scope;
use crate::check::resolve::statements::Line;
use crate::check::word::Word;
use crate::program::{BlueprintId, Expr, Op, Place, PropCall, Symbol, Val};
use crate::vocabulary::{Feature, Prop, PropMethod, PropType, Term};
use dslc_diagnostics::{Span, quoted};

impl<'d> Checker<'d> {
    /// Takes the name of a method of the prop. `compares` says which kind the statement needs.
    pub fn next_method(
        &mut self,
        line: &mut Line<'d>,
        found: &ResolvedProp,
        compares: Option<bool>,
    ) -> Option<(Word<'d>, PropMethod)> {
        let what = if compares == Some(true) {
            "a comparison, such as `equal`"
        } else {
            "a method, such as `setTo`"
        };
        let word = self.next_word(line, what)?;
        Some((word, self.prop_method(word, found.kind, compares)?))
    }

    pub fn prop_method(
        &mut self,
        word: Word,
        kind: Option<PropType>,
        compares: Option<bool>,
    ) -> Option<PropMethod> {
        let has_type =
            move |method: &PropMethod| kind.is_none_or(|kind| method.facts().types.contains(&kind));
        let fits = move |method: &PropMethod| {
            has_type(method) && compares.is_none_or(|it| it == method.facts().compares)
        };
        let fitting =
            || PropMethod::ALL.iter().copied().filter(fits).filter(|method| !method.never_passes());
        let method = PropMethod::find(word.text);
        let Some(method) = method.filter(fits) else {
            return self.unknown(
                word,
                &UNKNOWN_METHOD,
                |_| Meaning::of(fitting()),
                |_| {
                    let (name, usual) = (quoted(word.text), listed("try", fitting().take(6)));
                    match (method.filter(has_type), kind) {
                        (Some(_), _) if compares == Some(true) => {
                            (format!("{name} changes a prop, and does not compare it"), usual)
                        }
                        (Some(_), _) => (
                            format!("{name} compares a prop, and does not change it"),
                            "use it with `ifProp`".to_owned(),
                        ),
                        (None, Some(kind)) => {
                            (format!("a {} prop has no method {name}", kind.name()), usual)
                        }
                        (None, None) => (format!("no prop has a method {name}"), usual),
                    }
                },
            );
        };
        self.known(word, method.into());
        if method.never_passes() {
            self.report(
                NEVER_PASSES
                    .at(word.span, format!("{} never answers yes", quoted(word.text)))
                    .help("use `equal true` or `equal false`"),
            );
        }
        Some(method)
    }

    pub fn prop_arguments(
        &mut self,
        scope: Scope,
        found: &ResolvedProp,
        (name, method): (Word<'d>, PropMethod),
        given: &[Argument<'d>],
        is_computed_in_app: bool,
    ) -> Option<Vec<Expr>> {
        let facts = found.prop.map(Prop::facts);
        let own_names = facts.and_then(|facts| facts.names).filter(|_| method == PropMethod::SetTo);
        let callee = Callee::new(name, method.facts().parameters);
        let callee = Callee {
            own_type: found.kind,
            own_names,
            blueprint: found.blueprint,
            is_computed_in_app,
            compares: method.facts().compares,
            ..callee
        };
        let arguments = self.arguments(scope, &callee, given)?;
        if let (Some(first), Some(last)) =
            (given.first(), arguments.last().and_then(Expr::constant))
        {
            self.check_constant(found, method, last, *first);
        }
        if let Some(label) = given
            .first()
            .and_then(|it| it.word())
            .filter(|_| method.takes_label() && method != PropMethod::AddOption)
            && facts.is_none_or(|facts| facts.options.iter().all(|&(name, _)| name != label.text))
        {
            let symbol = self.table.program.symbols.intern(label.text);
            self.usage.option_uses.push((symbol, label.span));
        }
        Some(arguments)
    }

    /// Looks at the last argument of a method, which is written out.
    fn check_constant(
        &mut self,
        found: &ResolvedProp,
        method: PropMethod,
        value: Val,
        argument: Argument,
    ) {
        match (method, found.own_name.zip(value.as_symbol()), argument.word()) {
            (PropMethod::Div, ..) if value.is_number() && value.as_f64() == 0.0 => {
                self.warn_of_zero_divisor(argument.span());
            }
            (PropMethod::SetTo | PropMethod::AddOption, Some(given), _) => {
                self.usage.given_texts.insert(given);
            }
            (PropMethod::Equal | PropMethod::NotEqual, Some((prop, text)), Some(word)) => {
                self.usage.compared_texts.push((prop, text, word.span));
            }
            _ => {}
        }
    }

    /// A statement that changes a prop. The common ones have operations of their own.
    pub fn prop_change(
        &mut self,
        scope: Scope,
        found: ResolvedProp,
        method: PropMethod,
        mut arguments: Vec<Expr>,
    ) -> Op {
        let is_set = matches!(method, PropMethod::SetTo | PropMethod::SetToColor);
        let is_fixed = matches!(found.place, Place::Fixed(..));
        let Some(value) = arguments.pop_if(|_| is_set || method.operator().is_some() && is_fixed)
        else {
            return Op::Do(self.prop_call(scope, found, method, arguments));
        };
        self.note_use(scope, &found, method, &[]);
        match method.operator() {
            Some(op) => Op::Update(found.place, op, value),
            None => Op::Set(found.place, value),
        }
    }

    pub fn prop_call(
        &mut self,
        scope: Scope,
        found: ResolvedProp,
        method: PropMethod,
        arguments: Vec<Expr>,
    ) -> Expr {
        self.note_use(scope, &found, method, &arguments);
        Expr::PropCall(Box::new(PropCall { place: found.place, method, arguments }))
    }

    /// Notes a write to `x` or `y` that Movement would undo in the app.
    pub fn note_move(&mut self, scope: Scope, blueprint: Option<BlueprintId>, span: Span) {
        if let Some(id) = blueprint.filter(|&id| {
            !scope.is_setup && self.table.program.blueprints[id].features.has(Feature::Movement)
        }) {
            self.differs_for(Difference::PositionWrite, span, id);
        }
    }

    /// The owner and name of a prop that has no limits but those that scripts give it.
    fn unlimited_prop(&mut self, found: &ResolvedProp) -> Option<(MaybeBlueprint, Symbol)> {
        let built_in = found.prop.filter(|prop| prop.facts().limits.is_none());
        let name =
            found.own_name.or_else(|| Some(self.table.program.symbols.intern(built_in?.name())))?;
        Some((found.blueprint, name))
    }

    fn note_use(
        &mut self,
        scope: Scope,
        found: &ResolvedProp,
        method: PropMethod,
        arguments: &[Expr],
    ) {
        let number = |index: usize| {
            let value = arguments.get(index)?.constant()?;
            value.is_number().then(|| value.as_f64())
        };
        if method.assigns() && found.prop.is_none() {
            self.usage.assigned.insert((found.blueprint, found.own_name));
        } else if !matches!(
            method,
            PropMethod::SetMin | PropMethod::SetMax | PropMethod::SetWrap | PropMethod::AddOption
        ) {
            self.note_read(found);
        }
        match method {
            PropMethod::SetMin | PropMethod::SetMax => {
                if let Some(prop) = self.unlimited_prop(found) {
                    let side = usize::from(method == PropMethod::SetMax);
                    let limits = self.usage.limits.entry(prop).or_default();
                    limits.vary |= limits.spans[side].is_some() && limits.values[side] != number(0);
                    limits.spans[side].get_or_insert(found.span);
                    limits.values[side] = number(0);
                }
            }
            PropMethod::AddOption => {
                if let Some((prop, value)) = self.unlimited_prop(found).zip(number(1)) {
                    self.usage.option_values.push((prop, value, found.span));
                }
                match arguments.first().and_then(Expr::constant).and_then(Val::as_symbol) {
                    Some(label) => self.usage.options.0.extend([label]),
                    None => self.usage.options.1 = true,
                }
            }
            _ if matches!(found.prop, Some(Prop::X | Prop::Y)) && !method.facts().compares => {
                self.note_move(scope, found.blueprint, found.span)
            }
            _ => {}
        }
    }
}
