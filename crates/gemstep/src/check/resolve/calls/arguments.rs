//! Checks arguments against what a method, test or keyword takes.

use dslc_diagnostics::editor::Role;
use dslc_diagnostics::{Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{
    DOUBTFUL_NAME, DOUBTFUL_VALUE, UNKNOWN_PROP, WRONG_ARGUMENTS, WRONG_TYPE,
};
use crate::check::differences::Difference;
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::slips::color_number;
use crate::check::resolve::names::blueprints::BlueprintUse;
use crate::check::resolve::scope::Scope;
use crate::check::word::Word;
use crate::program::{BlueprintId, Expr, Val};
use crate::syntax::{self, ExprKind, Literal, Token, TokenKind};
use crate::vocabulary::{
    Contact, Count, Keyword, MovementType, Parameter, Prop, PropType, Takes, usage,
};

/// An argument in a statement, or in an expression at some depth.
#[derive(Clone, Copy)]
pub enum Argument<'d> {
    Token(&'d Token<'d>),
    Nested(&'d syntax::Expr<'d>, usize),
}

impl<'d> Argument<'d> {
    pub fn span(self) -> Span {
        match self {
            Self::Token(token) => token.span,
            Self::Nested(expr, _) => expr.span,
        }
    }

    /// The text, if that is written out.
    pub fn word(self) -> Option<Word<'d>> {
        match (self, self.literal()) {
            (_, Some((Literal::String(text), span))) => Some(Word::in_quotes(text, span)),
            (Self::Token(token), _) => Word::of(token),
            _ => None,
        }
    }

    fn literal(self) -> Option<(&'d Literal<'d>, Span)> {
        let expr = match self {
            Self::Token(Token { kind: TokenKind::Literal(literal), span }) => {
                return Some((literal, *span));
            }
            Self::Token(Token { kind: TokenKind::Expression(expression), .. }) => expression.tree?,
            Self::Token(_) => return None,
            Self::Nested(expr, _) => expr,
        };
        if let ExprKind::Literal(literal, _) = &expr.kind {
            Some((literal, expr.span))
        } else {
            None
        }
    }
}

/// Something that takes arguments.
#[derive(Clone, Copy)]
pub struct Callee<'d> {
    pub name: Word<'d>,
    pub parameters: &'static [Parameter],
    /// The keyword whose form is the hint, if the callee is one.
    pub usage: Option<Keyword>,
    /// The type of the prop that it is called on.
    pub own_type: Option<PropType>,
    /// What the value of that prop must name.
    pub own_names: Option<Takes>,
    /// The blueprint of the agent that it is called on.
    pub blueprint: Option<BlueprintId>,
    /// Whether the app, too, works out its arguments.
    pub is_computed_in_app: bool,
    /// What it names a blueprint for.
    pub need: BlueprintUse,
    /// Whether it only compares its argument.
    pub compares: bool,
}

impl<'d> Callee<'d> {
    pub fn new(name: Word<'d>, parameters: &'static [Parameter]) -> Self {
        Self {
            name,
            parameters,
            usage: None,
            own_type: None,
            own_names: None,
            blueprint: None,
            is_computed_in_app: false,
            need: BlueprintUse::Any,
            compares: false,
        }
    }

    pub fn hint(&self) -> String {
        let form = match self.usage {
            Some(keyword) => format!("{} {}", self.name.text, keyword.facts()),
            None => usage(self.name.text, self.parameters),
        };
        format!("write `{}`", form.trim_end())
    }
}

impl<'d> Checker<'d> {
    /// Resolves all the arguments but a block, and gives them if they are right.
    pub fn arguments(
        &mut self,
        scope: Scope,
        callee: &Callee<'d>,
        given: &[Argument<'d>],
    ) -> Option<Vec<Expr>> {
        let parameters =
            callee.parameters.iter().filter(|parameter| parameter.takes != Takes::Block);
        let repeated = parameters.clone().next_back().filter(|last| last.count == Count::Many);
        let mut wanted = parameters.clone().chain(repeated.into_iter().cycle());
        let (mut resolved, mut is_right) = (Vec::with_capacity(given.len()), true);
        for (index, &argument) in given.iter().enumerate() {
            let Some(parameter) = wanted.next() else {
                let span = argument.span().to(given[given.len() - 1].span());
                let message = format!("this is more than {} takes", quoted(callee.name.text));
                return self.fault(WRONG_ARGUMENTS.at(span, message).help(callee.hint()));
            };
            let before = given[..index].last().and_then(|before| before.word());
            let fits = self.check_argument(scope, callee, parameter.takes, argument, before);
            match self.argument(scope, callee, argument).filter(|_| fits.is_some()) {
                Some(value) => resolved.push(value),
                None => is_right = false,
            }
        }
        if let Some(missing) =
            parameters.skip(given.len()).find(|parameter| parameter.count != Count::Optional)
        {
            let span =
                given.last().map_or(callee.name.span, |last| callee.name.span.to(last.span()));
            let message = format!("{} is missing its `{}`", quoted(callee.name.text), missing.name);
            return self.fault(WRONG_ARGUMENTS.at(span, message).help(callee.hint()));
        }
        is_right.then_some(resolved)
    }

    /// The blueprint that the first argument names, if that is written out.
    pub fn first_blueprint(&self, given: &[Argument]) -> Option<BlueprintId> {
        self.table.program.blueprint_named(given.first()?.word()?.text)
    }

    fn argument(&mut self, scope: Scope, callee: &Callee, argument: Argument<'d>) -> Option<Expr> {
        let token = match argument {
            Argument::Token(token) => token,
            Argument::Nested(expr, depth) => return self.operand(scope, expr, depth),
        };
        let computed = match &token.kind {
            TokenKind::Word(word) => return Some(Expr::Constant(self.table.text(word))),
            TokenKind::Literal(literal) => {
                return Some(Expr::Constant(self.table.literal(literal)));
            }
            TokenKind::ObjRef(_) if self.is_bare_file_name(token) => None,
            TokenKind::ObjRef(parts) => {
                self.dotted_prop(scope, parts).map(|found| self.read(found))
            }
            TokenKind::Expression(expression) => self.operand(scope, expression.tree?, 0),
            _ => None,
        };
        if computed.is_some() && !callee.is_computed_in_app {
            self.differs(Difference::ComputedArgument, token.span);
        }
        computed
    }

    /// Checks an argument that is written out. `before` is the one before it.
    fn check_argument(
        &mut self,
        scope: Scope,
        callee: &Callee,
        takes: Takes,
        argument: Argument,
        before: Option<Word>,
    ) -> Option<()> {
        let takes = match (takes, callee.own_type) {
            (Takes::OwnType, Some(PropType::Number)) => Takes::Number,
            (Takes::OwnType, Some(PropType::Boolean)) => Takes::Boolean,
            (Takes::OwnType, _) => callee.own_names.unwrap_or(Takes::Anything),
            _ => takes,
        };
        let (literal, word) = (argument.literal().map(|(literal, _)| literal), argument.word());
        match (takes, literal, word) {
            (Takes::Number, Some(Literal::Boolean(_)), _) | (Takes::Number, _, Some(_)) => {
                self.not_a_number(scope, callee, argument)
            }
            (Takes::Boolean, Some(Literal::Number(_)), _) | (Takes::Boolean, _, Some(_)) => {
                self.not_a_boolean(callee, argument)
            }
            (Takes::Blueprint | Takes::TheirProp | Takes::Contact, Some(_), None) => self
                .fault(WRONG_TYPE.at(argument.span(), "this should be a name").help(callee.hint())),
            // Emptying a prop that names something turns it off.
            (_, _, Some(word)) if word.text.is_empty() && callee.own_names.is_some() => Some(()),
            (Takes::Blueprint, _, Some(word)) => self.blueprint(word, callee.need).map(drop),
            (Takes::Contact, _, Some(word)) => {
                self.term::<Contact>(word, &WRONG_ARGUMENTS, "a kind of contact").map(drop)
            }
            (Takes::MovementType, _, Some(word)) => {
                self.check_movement_type(callee, word);
                Some(())
            }
            (Takes::Costume, _, Some(word)) => {
                let name = self.table.program.symbols.intern(word.text);
                self.table.program.costumes.push((name, word.span));
                Some(())
            }
            (Takes::TheirProp, _, Some(word)) => self.check_prop_name(
                before.and_then(|it| self.table.program.blueprint_named(it.text)),
                word,
                false,
            ),
            (Takes::OwnProp, _, Some(word)) => {
                self.check_prop_name(callee.blueprint, word, true).or(Some(()))
            }
            _ => Some(()),
        }
    }

    fn check_movement_type(&mut self, callee: &Callee, word: Word) {
        match (
            self.term(word, &DOUBTFUL_NAME, "a way to move, so the agent will stand still"),
            callee.blueprint,
        ) {
            (Some(MovementType::Float), _) => self.differs(Difference::Float, word.span),
            (Some(MovementType::GoLocation), Some(blueprint)) => {
                self.usage.goes_to_location.extend([blueprint])
            }
            (
                Some(
                    MovementType::Wander
                    | MovementType::WanderUntilCharacter
                    | MovementType::EdgeToEdge,
                ),
                Some(blueprint),
            ) => self.usage.direction_reads.push((blueprint, word.span)),
            _ => {}
        }
    }

    /// Checks a name that stands for a prop. One that is only shown cannot stop a run.
    fn check_prop_name(
        &mut self,
        blueprint: Option<BlueprintId>,
        word: Word,
        is_only_shown: bool,
    ) -> Option<()> {
        let own = self
            .table
            .find_own_prop(blueprint, word.text)
            .map(|(id, index)| Meaning::OwnProp(id, index));
        let built_in = || Prop::find_in(None, word.text);
        self.table.program.reads_status |= built_in().is_some_and(Prop::is_status);
        if let Some(meaning) = own.or_else(|| built_in().map(Meaning::from)) {
            self.known(word, meaning);
        } else if let Some(id) = blueprint.filter(|&id| self.table.declared[id].is_trusted) {
            self.table.add_prop(id, word.text, PropType::Number, Val::ZERO, None);
        } else if !word.text.contains('.') {
            let code = if is_only_shown { &DOUBTFUL_NAME } else { &UNKNOWN_PROP };
            return self.unknown(
                word,
                code,
                |it| it.prop_names(blueprint),
                |it| it.no_prop(blueprint, word.text),
            );
        }
        Some(())
    }

    fn not_a_number(&mut self, scope: Scope, callee: &Callee, argument: Argument) -> Option<()> {
        let (span, text) = (argument.span(), argument.word().map(|word| word.text));
        if let Some(text) = text.filter(|text| text.parse::<f64>().is_ok_and(f64::is_finite)) {
            let warning = DOUBTFUL_VALUE.at(
                span,
                "this is text, so it is never `equal` to a number, and `add` joins it on",
            );
            self.report(warning.help("take the quotes away").fix(span, text));
            return Some(());
        }
        let is_hex = |text: &str| {
            text.strip_prefix("0x").is_some_and(|hex| u32::from_str_radix(hex, 16).is_ok())
        };
        if text.is_some_and(|text| is_hex(text) || text == "Infinity") {
            return Some(());
        }
        let what = if text.is_some() { "text" } else { "true or false" };
        let fault = match callee.compares {
            true => DOUBTFUL_VALUE.at(
                span,
                format!("this compares a number with {what}, so the answer never changes"),
            ),
            false => WRONG_TYPE.at(
                span,
                format!("{} needs a number here, and this is {what}", quoted(callee.name.text)),
            ),
        };
        let is_prop = |name: &&str| {
            self.table.find_own_prop(scope.runner, name).is_some()
                || Prop::find_in(None, name).is_some()
        };
        let fault = match text.filter(is_prop) {
            Some(name) => fault
                .help(format!("for the value of the prop, write `agent.{name}`"))
                .fix(span, format!("agent.{name}")),
            None if let Some(color) = text.and_then(color_number) => fault
                .help(format!("a colour is a number, and this one is `{color}`"))
                .fix(span, color.to_string()),
            None if callee.own_type.is_some() => {
                fault.help("use a number, or declare the prop with another type")
            }
            None => fault.help(callee.hint()),
        };
        self.report(fault);
        callee.compares.then_some(())
    }

    fn not_a_boolean(&mut self, callee: &Callee, argument: Argument) -> Option<()> {
        if let Some(word) = argument.word() {
            self.offer(word, |_| {
                ["true", "false"].map(|value| Meaning::Fixed(value, Role::Constant, "")).into()
            });
        }
        let (span, text) = (argument.span(), argument.word().map(|word| word.text.to_lowercase()));
        let warning = match text.as_deref() {
            Some(plain @ ("true" | "false")) => DOUBTFUL_VALUE
                .at(span, "this is text, so it always counts as true, and is never `equal` to `true` or `false`")
                .help(format!("write `{plain}`, in small letters and without quotes"))
                .fix(span, plain),
            None => DOUBTFUL_VALUE.at(span, "this is a number, so it is never `equal` to `true` or `false`").help("write `true` or `false`"),
            // Such a first value is a slip that real projects have.
            Some(text) if callee.usage == Some(Keyword::AddProp) && !text.is_empty() => {
                DOUBTFUL_VALUE.at(span, "this is text, which counts as true but is never `equal` to it").help("write `true` or `false`")
            }
            Some(_) => {
                let message = format!("{} needs `true` or `false` here, and this is text", quoted(callee.name.text));
                return self.fault(WRONG_TYPE.at(span, message).help("write `true` or `false`, without quotes"));
            }
        };
        self.report(warning);
        Some(())
    }
}
