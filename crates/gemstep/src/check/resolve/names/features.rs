//! Resolves the names of features and their props, and knows which features an agent has.

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, MISSING_FEATURE, UNKNOWN_PROP};
use crate::check::hints::{listed, where_else};
use crate::check::meaning::Meaning;
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::{Scope, Subject};
use crate::check::resolve::statements::Line;
use crate::check::word::Word;
use crate::program::{BlueprintId, Features};
use crate::syntax::{Name, Token, TokenKind};
use crate::vocabulary::{Feature, Method, Prop, Term};
use dslc_diagnostics::quoted;

impl<'d> Checker<'d> {
    /// Takes `Feature`, `Name.Feature` or, if a prop may follow, `Name.Feature.prop`.
    pub fn named_feature(
        &mut self,
        scope: Scope,
        line: &mut Line<'d>,
        has_prop: bool,
    ) -> Option<(Subject, Feature, Option<Word<'d>>)> {
        let token = self.next(line, "the name of a feature")?;
        let (subject, word, prop) = match (&token.kind, Word::of(token)) {
            (_, Some(word)) => (scope.runner(), word, None),
            (TokenKind::ObjRef(parts), _) if self.is_feature_then_member(parts) => {
                let spaced = format!("{} {}", parts[0].text, parts[1].text);
                let fault = BAD_STATEMENT.at(
                    token.span,
                    "a space must follow the name of a feature, unless an agent's name comes first",
                );
                return self.fault(
                    fault.help(format!("write {}", quoted(&spaced))).fix(token.span, spaced),
                );
            }
            (TokenKind::ObjRef(parts), _) if parts.len() <= 2 + usize::from(has_prop) => (
                self.subject(scope, Word::from(&parts[0]))?,
                Word::from(&parts[1]),
                parts.get(2).map(Word::from),
            ),
            _ => {
                let message = "this should be a feature, such as `Costume` or `Fish.Costume`";
                return self.fault(BAD_STATEMENT.at(token.span, message).help(line.usage()));
            }
        };
        let feature = self.feature_of(&subject, word, token.word().and(Some(scope)))?;
        Some((subject, feature, prop))
    }

    /// A feature that the agent has, or may have. If the word is `bare` in a scope, the name of one of
    /// its agents could stand here too.
    pub fn feature_of(
        &mut self,
        subject: &Subject,
        word: Word,
        bare: Option<Scope>,
    ) -> Option<Feature> {
        let Some(feature) = Feature::find(word.text) else {
            let own = Meaning::of(self.possible_features(subject).iter());
            self.feature(word);
            self.offer(word, |_| {
                [own.clone(), bare.map(Scope::agent_names).unwrap_or_default()].concat()
            });
            return None;
        };
        self.known(word, feature.into());
        match subject.blueprint {
            Some(id) if self.table.declared[id].is_trusted => {
                self.table.program.blueprints[id].features.add(feature)
            }
            Some(id) if !self.possible_features(subject).has(feature) => {
                let message = format!(
                    "{} does not have the feature {}",
                    self.table.quoted(id),
                    quoted(word.text)
                );
                let help = match id {
                    BlueprintId::REFEREE => {
                        "reach an agent that has it with `featCall Population charactersForEach`"
                            .to_owned()
                    }
                    _ => format!(
                        "add `addFeature {}` to the blueprint {}",
                        feature.name(),
                        self.table.quoted(id)
                    ),
                };
                return self.fault(MISSING_FEATURE.at(word.span, message).help(help));
            }
            _ => {}
        }
        Some(feature)
    }

    pub fn feature_prop(
        &mut self,
        subject: Subject,
        feature: Feature,
        word: Word,
    ) -> Option<ResolvedProp> {
        let Some(prop) = Prop::find_in(Some(feature), word.text) else {
            return self.unknown(
                word,
                &UNKNOWN_PROP,
                |_| Meaning::of(Prop::of(Some(feature))),
                |_| {
                    let help = match Method::find_in(feature, word.text) {
                        Some(_) => "it is a method, so use `featCall`".to_owned(),
                        None => where_else(word.text)
                            .unwrap_or_else(|| listed("its props are", Prop::of(Some(feature)))),
                    };
                    (format!("`{}` has no prop {}", feature.name(), quoted(word.text)), help)
                },
            );
        };
        self.known(word, prop.into());
        Some(self.vocabulary_prop(subject, prop, word.span))
    }

    /// The features that the agent has, whichever instance it is.
    pub fn sure_features(&self, subject: &Subject) -> Features {
        let own = if subject.is_this_instance { self.extras.features } else { Features::default() };
        subject.blueprint.map_or(own, |id| self.table.program.blueprints[id].features.and(own))
    }

    pub fn possible_features(&self, subject: &Subject) -> Features {
        match subject.blueprint.filter(|&id| !self.table.declared[id].is_trusted) {
            Some(id) if !subject.is_this_instance => {
                self.sure_features(subject).and(self.table.declared[id].instance_features)
            }
            Some(_) => self.sure_features(subject),
            None => Features::ALL,
        }
    }

    /// Whether a `featProp` that starts with these tokens can be left out if it is wrong: its prop
    /// is only for looks, or it names a method and so has never done anything.
    pub fn can_be_skipped(&self, tokens: &[Token]) -> bool {
        let mut words = tokens.iter().take(2).flat_map(|token| {
            let parts = if let TokenKind::ObjRef(parts) = token.kind { &parts[1..] } else { &[] };
            parts.iter().map(|part| part.text).chain(token.word())
        });
        let (Some(feature), Some(name)) = (words.next().and_then(Feature::find), words.next())
        else {
            return false;
        };
        match Prop::find_in(Some(feature), name) {
            Some(prop) => prop.facts().is_display,
            None if Method::find_in(feature, name).is_some() => true,
            None => Prop::of(Some(feature)).all(|prop| prop.facts().is_display),
        }
    }

    fn is_feature_then_member(&self, parts: &[Name]) -> bool {
        let is_feature = |part: &Name| Feature::find(part.text).is_some();
        matches!(parts, [first, second] if is_feature(first) && !is_feature(second) && self.table.program.blueprint_named(first.text).is_none())
    }
}
