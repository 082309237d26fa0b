//! Resolves calls of the methods of features.

use dslc_diagnostics::quoted;

use crate::check::checker::Checker;
use crate::check::codes::{MISSING_FEATURE, UNKNOWN_METHOD, UNKNOWN_TYPE, WRONG_ARGUMENTS};
use crate::check::differences::Difference;
use crate::check::hints::listed;
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::arguments::{Argument, Callee};
use crate::check::resolve::names::blueprints::BlueprintUse;
use crate::check::resolve::scope::{Scope, Subject};
use crate::check::resolve::statements::Line;
use crate::check::word::Word;
use crate::program::{Block, Call, Expr, Op};
use crate::vocabulary::{
    Contact, Count, Effect, Feature, Method, Parameter, Prop, PropMethod, PropType, Takes, Term,
};

impl<'d> Checker<'d> {
    /// Resolves `featCall`.
    pub fn feature_call(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let Some((subject, name, method)) = self.called_method(scope, line) else {
            self.check_blocks_alone(scope, line.blocks);
            return None;
        };
        let (given, facts) = (line.arguments(), method.facts());
        let (blueprint, is_this_instance) = (subject.blueprint, subject.is_this_instance);
        let mut op = match facts.feature {
            Feature::Global => self.global_call(scope, name, method, &given),
            _ => self.method_call(scope, subject, (name, method), &given, 0).map(Op::Do),
        };
        let last = facts.parameters.last().filter(|it| it.takes == Takes::Block);
        let runner = match (method, facts.parameters.first().map(|first| first.takes)) {
            (Method::TellAllCharacters | Method::TellCharacterByName, _) => None,
            (_, Some(Takes::Blueprint)) => self.first_blueprint(&given),
            _ => blueprint,
        };
        let inner = Scope {
            is_owner_running: facts.feature == Feature::Iu && is_this_instance,
            // The blocks that can be left out are those that a newborn agent runs.
            is_setup: last.is_some_and(|block| block.count == Count::Optional),
            is_unclear: scope.is_unclear || op.is_none(),
            ..scope.passed_to(runner, method.name())
        };
        let wanted = last.map_or(0..=0, |block| usize::from(block.count == Count::One)..=1);
        if let (Some(block), Some(Op::Do(Expr::Call(call)))) =
            (self.blocks(inner, line, wanted).pop(), &mut op)
        {
            call.block = block;
        }
        op.filter(|_| facts.effect != Effect::Nothing)
    }

    /// The method of a feature that a word names.
    pub fn method(&mut self, feature: Feature, word: Word) -> Option<Method> {
        let Some(method) = Method::find_in(feature, word.text) else {
            return self.unknown(
                word,
                &UNKNOWN_METHOD,
                |_| Meaning::of(Method::of(feature)),
                |_| {
                    let help = match (
                        Prop::find_in(Some(feature), word.text).is_some(),
                        Method::find(word.text),
                    ) {
                        (true, _) => "it is a prop, so use `featProp`".to_owned(),
                        (_, Some(other)) => {
                            format!("the feature `{}` has one", other.facts().feature.name())
                        }
                        _ => listed("its methods are", Method::of(feature)),
                    };
                    (format!("`{}` has no method {}", feature.name(), quoted(word.text)), help)
                },
            );
        };
        self.known(word, method.into());
        Some(method)
    }

    #[inline(never)]
    pub fn method_call(
        &mut self,
        scope: Scope,
        subject: Subject,
        (name, method): (Word<'d>, Method),
        given: &[Argument<'d>],
        depth: usize,
    ) -> Option<Expr> {
        let need = if method == Method::CreateCharacter {
            BlueprintUse::Create
        } else {
            BlueprintUse::Any
        };
        let callee = Callee {
            blueprint: subject.blueprint,
            need,
            ..Callee::new(name, method.facts().parameters)
        };
        let arguments = self.arguments(scope, &callee, given)?;
        self.note_call(&subject, (name, method), given);
        Some(Expr::Call(Box::new(Call {
            agent: subject.agent,
            method,
            arguments,
            block: Block::new(),
            depth,
            span: name.span,
        })))
    }

    #[inline(never)]
    fn called_method(
        &mut self,
        scope: Scope,
        line: &mut Line<'d>,
    ) -> Option<(Subject, Word<'d>, Method)> {
        let (subject, feature, _) = self.named_feature(scope, line, false)?;
        let name = self.next_word(line, "the name of a method")?;
        let method = self.method(feature, name)?;
        let is_optional = |parameter: &&Parameter| parameter.count == Count::Optional;
        let next =
            method.facts().parameters.get(line.rest.len() + line.blocks.len()).filter(is_optional);
        self.check_comment(line, next.is_some() && method.entry().retired.is_none());
        Some((subject, name, method))
    }

    /// The methods of Global are `prop global.name` by other words.
    #[inline(never)]
    fn global_call(
        &mut self,
        scope: Scope,
        name: Word<'d>,
        method: Method,
        given: &[Argument<'d>],
    ) -> Option<Op> {
        let words = given.iter().take(2).map_while(|argument| argument.word()).collect::<Vec<_>>();
        let [prop, second] = words[..] else {
            let help = Callee::new(name, method.facts().parameters).hint();
            let fault = WRONG_ARGUMENTS
                .at(name.span, format!("{} needs its names written out", quoted(name.text)))
                .help(help);
            return (method != Method::GetGlobalProp).then(|| self.fault(fault)).flatten();
        };
        if method == Method::AddGlobalProp {
            self.term::<PropType>(second, &UNKNOWN_TYPE, "a type of prop")?;
        }
        let found = self.prop(scope, Subject::GLOBAL, prop, false)?;
        let change = match method {
            Method::AddGlobalProp if given.len() == 2 => return None,
            Method::AddGlobalProp => (name, PropMethod::SetTo),
            _ => (second, self.prop_method(second, found.kind, Some(false))?),
        };
        let arguments = self.prop_arguments(scope, &found, change, &given[2..], false)?;
        Some(self.prop_change(scope, found, change.1, arguments))
    }

    /// Notes what a call does for the checks that need the whole project, and for the app.
    fn note_call(&mut self, subject: &Subject, (name, method): (Word, Method), given: &[Argument]) {
        let (own, other) = (subject.blueprint, self.first_blueprint(given));
        let own_name = |checker: &Self| own.map(|id| checker.table.quoted(id)).unwrap_or_default();
        let lacks = |checker: &Self, feature| !checker.possible_features(subject).has(feature);
        match method {
            Method::MonitorTouches => {
                let contacts =
                    given[1..].iter().map(|it| it.word().and_then(|word| Contact::find(word.text)));
                self.usage.contacts.extend(contacts.map(|contact| (own, other, contact)));
                self.usage.targets.extend(other.map(|id| (id, &[Feature::Physics][..], name.span)));
                if lacks(self, Feature::Physics) {
                    let own_name = own_name(self);
                    let fault = MISSING_FEATURE
                        .at(name.span, format!("{own_name} has no body to touch with"));
                    self.report(
                        fault.help(format!("add `addFeature Physics` to the blueprint {own_name}")),
                    );
                }
            }
            Method::MonitorVision => {
                self.usage.watches.insert((own, other));
                let needed = &[Feature::Vision, Feature::Costume][..];
                self.usage.targets.extend(other.map(|id| (id, needed, name.span)));
                if lacks(self, Feature::Movement) {
                    self.differs_in(Difference::WatchesWithoutMovement, name.span, own_name(self));
                }
            }
            Method::SeekNearest
            | Method::SeekNearestVisibleCone
            | Method::SeekNearestVisibleColor => {
                self.table.program.reads_sight |= method == Method::SeekNearestVisibleCone;
                if lacks(self, Feature::Vision) {
                    self.differs_in(Difference::SeeksWithoutVision, name.span, own_name(self));
                } else if method == Method::SeekNearest && own.is_some() && own == other {
                    self.differs_in(Difference::SeeksOwnKind, name.span, own_name(self));
                }
            }
            _ if method.entry().retired.is_some() => self.usage.owners.extend([(name.span, own)]),
            Method::SetAnimatedCostume => self.usage.sized_by_costume.extend([own]),
            Method::SpawnChild => self.usage.spawned.extend([own]),
            Method::CreateCharacter
            | Method::CharactersReproduce
            | Method::OneCharacterReproduce
            | Method::PopulateBySpawning => {
                self.usage.spawned.insert(other);
            }
            _ => {}
        }
        if let Method::OneCharacterReproduce | Method::GetRandomActiveCharacter = method {
            self.differs(Difference::FirstOfMany, name.span);
        }
    }
}
