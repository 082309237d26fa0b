//! The first pass: the blueprints, and the props and features that each declares.
//!
//! `addProp` and `addFeature` count wherever they stand in a script, even inside a block.

mod cursor;

use dslc_diagnostics::quoted;
use rustc_hash::FxHashMap;

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, DUPLICATE, UNKNOWN_FEATURE, UNKNOWN_TYPE};
use crate::check::meaning::Meaning;
use crate::check::resolve::names::blueprints::BlueprintUse;
use crate::check::table::Declared;
use crate::check::word::Word;
use crate::document::Section;
use crate::program::{BlueprintId, Extras, Features, ROUND_TIME, Val};
use crate::syntax::{Statement, Token, TokenKind, When, walk};
use crate::vocabulary::{Feature, Keyword, Method, Prop, PropType, Term};

/// The blueprint that each script of the document belongs to.
pub struct Owners {
    pub blueprints: Vec<BlueprintId>,
    /// `None` where the blueprint is unknown.
    pub instances: Vec<(Option<BlueprintId>, Option<Box<Extras>>)>,
}

/// Where declarations go: to a blueprint, or to one of its instances.
struct Target<'e> {
    blueprint: BlueprintId,
    extras: Option<&'e mut Extras>,
    /// The features that this script has added, as they were spelled.
    features: Vec<Word<'e>>,
}

impl<'d> Checker<'d> {
    pub fn declare_all(&mut self) -> Owners {
        let document = self.document;
        let blueprints = self.name_blueprints();
        for (blueprint, &id) in document.blueprints.iter().zip(&blueprints) {
            self.declare_in(statements(&blueprint.sections), id, None);
        }
        for statement in statements(&document.loose) {
            let owner = self.owner_of_loose(statement).unwrap_or(BlueprintId::GLOBAL);
            self.declare_in([statement], owner, None);
        }
        self.add_cursor_blueprint();
        let mut ids = FxHashMap::default();
        let instances = document.instances.iter().map(|instance| {
            if let Some(id) = &instance.id
                && let Some(first) = ids.insert(id.text, id.span)
            {
                let fault =
                    DUPLICATE.at(id.span, format!("two instances have the id {}", quoted(id.text)));
                self.report(
                    fault.also(first, "the other").help("give each instance an id of its own"),
                );
            }
            let blueprint = self.blueprint(Word::from(&instance.blueprint), BlueprintUse::Create);
            let mut extras = Extras::default();
            if let Some(blueprint) = blueprint {
                // There is one global agent, so what its instance declares is its blueprint's.
                let own = (blueprint != BlueprintId::GLOBAL).then_some(&mut extras);
                self.declare_in(instance.script, blueprint, own);
            }
            let has_any = extras.features != Features::default() || !extras.props.is_empty();
            (blueprint, has_any.then(|| Box::new(extras)))
        });
        let instances = instances.collect();
        for script in document.rounds.iter().flat_map(|round| [round.init_script, round.end_script])
        {
            walk(script, &mut |statement| self.declare_global_prop(statement));
        }
        for host in [BlueprintId::GLOBAL, BlueprintId::REFEREE] {
            if self.table.find_own_prop(Some(host), ROUND_TIME).is_none() {
                let index =
                    self.table.add_prop(host, ROUND_TIME, PropType::Number, Val::ZERO, None);
                self.table.program.blueprints[host].props[index].is_hidden = true;
            }
        }
        Owners { blueprints, instances }
    }

    /// Outside any blueprint, a `when` belongs to the first blueprint that it names.
    pub fn owner_of_loose(&mut self, statement: &'d Statement) -> Option<BlueprintId> {
        self.blueprint(Word::of(When::of(statement)?.a)?, BlueprintUse::Test)
    }

    fn name_blueprints(&mut self) -> Vec<BlueprintId> {
        self.table.add_blueprint(
            "global",
            Declared { is_trusted: self.is_lone_script(), ..Declared::default() },
        );
        self.table.add_blueprint("referee", Declared::default());
        self.table.program.blueprint_ids.retain(|_, id| *id != BlueprintId::REFEREE);
        let ids = self.document.blueprints.iter().map(|blueprint| {
            let word = Word::from(&blueprint.name);
            let declared = Declared { span: Some(word.span), ..Declared::default() };
            let id = match self
                .table
                .program
                .blueprint_named(word.text)
                .map(|id| (id, self.table.declared[id].span))
            {
                Some((id, None)) => {
                    self.table.declared[id] = declared;
                    id
                }
                Some((_, Some(first))) if !word.text.is_empty() => {
                    let fault = DUPLICATE.at(
                        word.span,
                        format!("there are two blueprints called {}", quoted(word.text)),
                    );
                    self.report(fault.also(first, "the other").help("rename one, or join them"));
                    self.table.add_blueprint(word.text, declared)
                }
                _ => self.table.add_blueprint(word.text, declared),
            };
            self.known(word, Meaning::Blueprint(id));
            id
        });
        let ids = ids.collect();
        // Round scripts once ran on the global agent, and used Global to reach its props.
        self.table.program.blueprints[BlueprintId::REFEREE].features.add(Feature::Global);
        for host in [BlueprintId::GLOBAL, BlueprintId::REFEREE] {
            if self.table.declared[host].span.is_none() {
                self.table.program.blueprints[host].features.add(Feature::Population);
            }
        }
        ids
    }

    fn declare_in<'e>(
        &mut self,
        script: impl IntoIterator<Item = &'d Statement<'d>>,
        blueprint: BlueprintId,
        extras: Option<&'e mut Extras>,
    ) where
        'd: 'e,
    {
        let mut target = Target { blueprint, extras, features: Vec::new() };
        for statement in script {
            walk(std::slice::from_ref(statement), &mut |statement| match (
                statement.keyword(),
                statement.arguments(),
            ) {
                (Some(word), [name, rest @ ..]) if Keyword::AddProp.is_spelled(word) => {
                    self.declare_prop(&mut target, name, rest)
                }
                (Some(word), [name, ..]) if Keyword::AddFeature.is_spelled(word) => {
                    self.declare_feature(&mut target, name)
                }
                _ => self.declare_global_prop(statement),
            });
        }
    }

    fn declare_feature<'e>(&mut self, target: &mut Target<'e>, name: &'e Token) {
        let Some((word, feature)) =
            Word::of(name).and_then(|word| Some((word, self.feature(word)?)))
        else {
            return;
        };
        let inherited = target.extras.is_some()
            && self.table.program.blueprints[target.blueprint].features.has(feature);
        let first = target.features.iter().find(|earlier| earlier.text == word.text);
        if inherited || first.is_some() {
            let message = format!(
                "{} already has the feature {}",
                self.table.quoted(target.blueprint),
                quoted(word.text)
            );
            let fault = DUPLICATE.at(word.span, message).help("remove this line");
            return self.report(
                first.into_iter().fold(fault, |fault, first| fault.also(first.span, "added here")),
            );
        }
        let twins = target.features.iter().filter(|earlier| feature.is_spelled(earlier.text));
        self.usage.added_twice.extend(twins.flat_map(|earlier| [earlier.span, word.span]));
        target.features.push(word);
        match &mut target.extras {
            Some(extras) => {
                extras.features.add(feature);
                self.table.declared[target.blueprint].instance_features.add(feature);
            }
            None => self.table.program.blueprints[target.blueprint].features.add(feature),
        }
    }

    /// The feature that a word names.
    pub fn feature(&mut self, word: Word) -> Option<Feature> {
        self.term(word, &UNKNOWN_FEATURE, "a feature")
    }

    fn declare_prop(&mut self, target: &mut Target, name: &Token, rest: &[Token]) {
        let Some(word) = Word::of(name) else { return };
        let kind = rest
            .first()
            .and_then(Word::of)
            .and_then(|kind| self.term(kind, &UNKNOWN_TYPE, "a type of prop"));
        if Prop::find_in(None, word.text).is_some() {
            let fault = DUPLICATE
                .at(word.span, format!("every agent already has a prop {}", quoted(word.text)));
            return self
                .report(fault.help("pick another name, or set the built-in prop with `prop`"));
        }
        if word.text.contains('.') {
            return self
                .report(BAD_STATEMENT.at(word.span, "the name of a prop cannot have a dot"));
        }
        let (id, first) = (target.blueprint, self.first_value(kind, rest.get(1)));
        let index = match self.table.find_own_prop(Some(id), word.text) {
            None => {
                // A prop of unknown type has no span, so that its uses raise no further faults.
                let shared = if target.extras.is_some() { Val::ABSENT } else { first };
                self.table.add_prop(
                    id,
                    word.text,
                    kind.unwrap_or(PropType::Number),
                    shared,
                    kind.map(|_| word.span),
                )
            }
            Some((_, index)) => {
                let prop = self.table.program.blueprints[id].props[index];
                let is_new_here = |extras: &&mut Extras| !extras.props.contains_key(&prop.slot);
                if prop.first != Val::ABSENT
                    || Some(prop.kind) != kind
                    || !target.extras.as_ref().is_some_and(is_new_here)
                {
                    let message = format!(
                        "{} already has a {} prop {}",
                        self.table.quoted(id),
                        prop.kind.name(),
                        quoted(word.text)
                    );
                    let fault = DUPLICATE
                        .at(word.span, message)
                        .help("to change its value, use `prop` with `setTo`");
                    let earlier = self.table.declared[id].prop_spans[index];
                    return self.report(
                        earlier
                            .into_iter()
                            .fold(fault, |fault, span| fault.also(span, "declared here")),
                    );
                }
                index
            }
        };
        self.known(word, Meaning::OwnProp(id, index));
        let name = self.table.program.blueprints[id].props[index].name;
        self.usage.given_texts.extend(first.as_symbol().map(|text| (name, text)));
        if let Some(extras) = &mut target.extras {
            extras.props.insert(self.table.program.blueprints[id].props[index].slot, first);
        }
    }

    /// `featCall Global addGlobalProp name type value` declares a prop of the global agent.
    fn declare_global_prop(&mut self, statement: &Statement) {
        if let [_, _, method, name, kind, rest @ ..] = statement.tokens
            && method.word().is_some_and(|method| Method::AddGlobalProp.is_spelled(method))
            && let (Some(name), Some(kind)) =
                (Word::of(name), Word::of(kind).and_then(|it| PropType::find(it.text)))
            && self.table.find_own_prop(Some(BlueprintId::GLOBAL), name.text).is_none()
        {
            let first = self.first_value(Some(kind), rest.first());
            self.table.add_prop(BlueprintId::GLOBAL, name.text, kind, first, Some(name.span));
        }
    }

    /// What a prop holds before any script runs. A computed value is stored later, in DEFINE.
    fn first_value(&mut self, kind: Option<PropType>, value: Option<&Token>) -> Val {
        match value.map(|token| &token.kind) {
            Some(TokenKind::Literal(literal)) => self.table.literal(literal),
            Some(TokenKind::Word(word)) => self.table.text(word),
            None if kind == Some(PropType::Boolean) => Val::TRUE,
            _ => Val::UNSET,
        }
    }
}

fn statements<'d>(sections: &[Section<'d>]) -> impl Iterator<Item = &'d Statement<'d>> {
    sections.iter().flat_map(|section| section.statements)
}
