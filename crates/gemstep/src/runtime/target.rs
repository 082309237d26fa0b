//! What `--set` and `--watch` name: a prop of some agents, or the argument of a test.

use dslc_diagnostics::{Diagnostic, closest, quoted};

use super::codes::BAD_EXPERIMENT;
use crate::program::{BlueprintId, Condition, ConditionId, Program, Slot, TestId};
use crate::vocabulary::{Feature, Prop, PropType, Term, Test};

/// How many names a hint lists.
const LISTED: usize = 12;
/// The most dots in a target that are tried as the end of an agent's name.
const MAX_DOTS: usize = 8;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub enum Target {
    Prop(PropTarget),
    /// The entries of the ConditionCache that have this test, whatever their arguments.
    Test(Vec<ConditionId>),
}

/// A prop of a blueprint's agents, or of those of them that have one name.
pub struct PropTarget {
    pub blueprint: BlueprintId,
    pub agent: Option<String>,
    pub slot: Slot,
    pub kind: PropType,
    /// The prop as it was written.
    pub name: String,
    /// What has come of it in a run.
    pub effect: Effect,
}

/// How far a run has got with a [`PropTarget`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// No agent that it covers has been made.
    NoAgent,
    /// One has, but the prop has not been written.
    NoWrite,
    Written,
}

impl Target {
    /// Reads `Fish.energy` or `Fish isCloseTo Weed`. Faults have their places in `text`.
    pub fn parse(program: &Program, text: &str) -> Result<Self> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [a, test, ref b @ ..] if !text.contains('.') => {
                conditions(program, text, test, &[&[a], b].concat()).map(Self::Test)
            }
            _ => PropTarget::parse(program, text).map(Self::Prop),
        }
    }
}

impl PropTarget {
    pub fn parse(program: &Program, text: &str) -> Result<Self> {
        let owned = splits(text).find_map(|(name, prop)| Some((owner(program, name)?, prop)));
        let ((blueprint, agent), name) = owned.ok_or_else(|| no_owner(program, text))?;
        let own = program.symbols.find(name).and_then(|it| program.blueprints[blueprint].prop(it));
        let built_in = || props(program, blueprint).find(|&prop| Some(prop) == prop_called(name));
        let found = own.map(|own| (own.slot, own.kind));
        let found = found.or_else(|| built_in().map(|prop| (prop.into(), prop.facts().kind)));
        let (slot, kind) = found.ok_or_else(|| no_prop(program, blueprint, text, name))?;
        Ok(Self { blueprint, agent, slot, kind, name: name.to_owned(), effect: Effect::NoAgent })
    }

    /// The blueprint or the agent, as it was written.
    pub fn owner<'a>(&'a self, program: &'a Program) -> &'a str {
        self.agent.as_deref().unwrap_or(program.blueprint_name(self.blueprint))
    }

    /// Whether an agent of this blueprint and name is meant.
    pub fn covers(&self, blueprint: BlueprintId, name: &str) -> bool {
        blueprint == self.blueprint && self.agent.as_ref().is_none_or(|agent| agent == name)
    }
}

/// The ways to part a text into a name and a prop, the shortest name first.
pub fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('.').take(MAX_DOTS).map(|(dot, _)| (&text[..dot], &text[dot + 1..]))
}

/// A hint that lists the first few names of some kind.
pub fn listed(kind: &str, names: impl Iterator<Item = impl AsRef<str>>) -> String {
    let names: Vec<_> = names.take(LISTED).map(|name| quoted(name.as_ref())).collect();
    if names.is_empty() {
        return format!("there is no {kind} to choose from");
    }
    format!("choose from {}", names.join(", "))
}

/// The blueprint that a name is, or that the agent of that name has.
fn owner(program: &Program, name: &str) -> Option<(BlueprintId, Option<String>)> {
    if let Some(blueprint) = program.blueprint_named(name) {
        return (!program.blueprints[blueprint].is_missing).then_some((blueprint, None));
    }
    let instance = program.instance_names().position(|known| known == name);
    let blueprint = instance.map(|index| program.instances[index].blueprint);
    Some((blueprint.or_else(|| Some(program.numbered(name).next()?.0))?, Some(name.to_owned())))
}

/// The props of the vocabulary that an agent of a blueprint may have.
fn props(program: &Program, blueprint: BlueprintId) -> impl Iterator<Item = Prop> {
    let instances = program.instances.iter().filter(|instance| instance.blueprint == blueprint);
    let extras = instances.filter_map(|instance| instance.extras.as_ref());
    let features =
        extras.fold(program.blueprints[blueprint].features, |all, it| all.and(it.features));
    let all = Prop::ALL.iter().copied();
    all.filter(move |prop| prop.facts().feature.is_none_or(|feature| features.has(feature)))
}

fn prop_called(name: &str) -> Option<Prop> {
    match name.split_once('.') {
        Some((feature, name)) => Prop::find_in(Some(Feature::find(feature)?), name),
        None => Prop::find_in(None, name),
    }
}

/// The conditions that have this test of these blueprints.
fn conditions(
    program: &Program,
    text: &str,
    test: &str,
    blueprints: &[&str],
) -> Result<Vec<ConditionId>> {
    let has_argument = |condition: &Condition| match condition.test {
        TestId::BuiltIn(test) => !test.parameters().is_empty(),
        TestId::Registered(_) => !condition.arguments.is_empty(),
    };
    let is_meant = |condition: &Condition| {
        let is_test = match condition.test {
            TestId::BuiltIn(built_in) => Test::find(test) == Some(built_in),
            TestId::Registered(_) => test_name(condition).eq_ignore_ascii_case(test),
        };
        let ids = [Some(condition.a), condition.b].into_iter().flatten();
        is_test && ids.map(|id| program.blueprint_name(id)).eq(blueprints.iter().copied())
    };
    let settable = || program.conditions.iter_enumerated().filter(|(_, it)| has_argument(it));
    let found: Vec<_> = settable().filter(|(_, it)| is_meant(it)).map(|(id, _)| id).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let heads: Vec<_> = settable().map(|(_, condition)| head(program, condition)).collect();
    let message = format!("no `when` has a test {} that takes an argument", quoted(text));
    let fault = BAD_EXPERIMENT.at(0..text.len(), message).help(listed("such test", heads.iter()));
    Err(fault.suggest(text, heads.iter().map(String::as_str)).into())
}

fn test_name(condition: &Condition) -> &str {
    match condition.test {
        TestId::BuiltIn(test) => test.name(),
        TestId::Registered(_) => condition.key.split('|').nth(1).unwrap_or_default(),
    }
}

/// A test as a `when` writes it, without its arguments.
fn head(program: &Program, condition: &Condition) -> String {
    let b = condition.b.map(|b| format!(" {}", program.blueprint_name(b))).unwrap_or_default();
    format!("{} {}{b}", program.blueprint_name(condition.a), test_name(condition))
}

fn no_owner(program: &Program, text: &str) -> Diagnostic {
    let Some((name, _)) = splits(text).next() else {
        let symbol = program.symbols.find(text);
        let has_prop =
            |&id: &BlueprintId| symbol.and_then(|it| program.blueprints[id].prop(it)).is_some();
        let help = match program.real_blueprints().find(has_prop) {
            Some(id) => format!("did you mean `{}.{text}`?", program.blueprint_name(id)),
            None => "write a blueprint or agent, a dot and a prop, as in `Fish.energy`".to_owned(),
        };
        let message = format!("{} does not say whose prop is meant", quoted(text));
        return BAD_EXPERIMENT.at(0..text.len(), message).help(help);
    };
    let message = format!("there is no blueprint or agent {}", quoted(name));
    let fault = BAD_EXPERIMENT.at(0..name.len(), message);
    let names = program.blueprint_names().chain(program.instance_names());
    fault.help(listed("blueprint", program.blueprint_names())).suggest(name, names)
}

fn no_prop(program: &Program, blueprint: BlueprintId, text: &str, name: &str) -> Diagnostic {
    let own = program.blueprints[blueprint].props.iter().filter(|prop| !prop.is_hidden);
    let own: Vec<_> = own.map(|prop| program.symbols.text(prop.name)).collect();
    let to_text = |prop: Prop| match prop.facts().feature {
        Some(feature) => format!("{}.{}", feature.name(), prop.name()),
        None => prop.name().to_owned(),
    };
    let built_in: Vec<_> = props(program, blueprint).map(to_text).collect();
    let all = || own.iter().copied().chain(built_in.iter().map(String::as_str));
    let of_feature = all().find(|it| it.split_once('.').is_some_and(|(_, prop)| prop == name));
    let help = match of_feature.or_else(|| closest(name, all())) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => listed("prop", own.iter()),
    };
    let owner = quoted(program.blueprint_name(blueprint));
    let message = format!("{owner} has no prop {}", quoted(name));
    BAD_EXPERIMENT.at(text.len() - name.len()..text.len(), message).help(help)
}
