//! The bundle: a document as JSON that another engine could run. `docs/gemstep-bundle.md` has its shape.
//!
//! Invariant: a bundle holds no places and no comments, so a file's layout does not change it.

mod code;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::document::{Blueprint, Document, Form, Section, SectionKind, Stage};
use crate::syntax::{Name, Statement, Token, When, walk};
use crate::vocabulary::{Feature, Keyword, PropType, Term, Test};
use code::{Argument, Code};

/// A view of a document that serialises as its bundle.
///
/// ```
/// use dslc_gemstep::{Arena, Bundle, Source, document};
///
/// let source = Source::new("bee.gemscript", "when Bee touches Flower 10 [[\nprop x add 1\n]]");
/// let arena = Arena::new();
/// let (document, _faults) = document::read(&source, &arena);
/// let bundle = serde_json::to_value(Bundle::of(&document)).unwrap();
/// assert_eq!(bundle["conditions"][0]["key"], "Bee|touches|Flower|10");
/// assert_eq!(bundle["conditions"][0]["args"][0], 10);
/// ```
#[derive(Serialize)]
pub struct Bundle<'a> {
    blueprints: Vec<Unit<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<Body<'a>>,
    conditions: Vec<Condition<'a>>,
    #[serde(flatten)]
    project: Option<Project<'a>>,
}

#[derive(Serialize)]
struct Unit<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<&'a str>,
    tags: BTreeMap<&'a str, bool>,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Default, Serialize)]
struct Body<'a> {
    props: Vec<Prop<'a>>,
    features: Vec<&'a str>,
    programs: BTreeMap<SectionKind, Code<'a>>,
}

#[derive(Serialize)]
struct Prop<'a> {
    name: &'a str,
    r#type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Argument<'a>>,
}

/// One entry of the ConditionCache.
#[derive(Serialize)]
struct Condition<'a> {
    key: String,
    a: Argument<'a>,
    test: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    b: Option<Argument<'a>>,
    args: Vec<Argument<'a>>,
}

#[derive(Serialize)]
struct Project<'a> {
    label: Option<&'a str>,
    stage: &'a Stage,
    instances: Vec<Instance<'a>>,
    rounds: Vec<Round<'a>>,
}

#[derive(Serialize)]
struct Instance<'a> {
    id: Option<&'a str>,
    label: Option<&'a str>,
    blueprint: &'a str,
    init: Code<'a>,
}

#[derive(Serialize)]
struct Round<'a> {
    id: Option<&'a str>,
    label: Option<&'a str>,
    time: Option<f64>,
    init: Code<'a>,
    end: Code<'a>,
}

impl<'a> Bundle<'a> {
    /// The bundle of `document`. Check it first: whatever could not be read comes out as `null`.
    pub fn of(document: &'a Document) -> Self {
        Self {
            blueprints: document.blueprints.iter().map(Unit::of).collect(),
            script: Some(Body::of(&document.loose)).filter(|body| !body.programs.is_empty()),
            conditions: conditions(document),
            project: (document.form == Form::Project).then(|| Project::of(document)),
        }
    }
}

impl<'a> Unit<'a> {
    fn of(blueprint: &'a Blueprint) -> Self {
        Self {
            name: blueprint.name.text,
            base: text(&blueprint.base),
            tags: blueprint.tags.iter().map(|tag| (tag.name.as_str(), tag.value)).collect(),
            body: Body::of(&blueprint.sections),
        }
    }
}

impl<'a> Body<'a> {
    fn of(sections: &'a [Section]) -> Self {
        let mut body = Self::default();
        for section in sections {
            walk(section.statements, &mut |statement| body.declare(statement));
            body.programs.entry(section.kind).or_default().append(section.statements);
        }
        body.programs.retain(|_, code| !code.is_empty());
        body
    }

    /// Notes the prop or feature that `statement` adds, if it adds one.
    fn declare(&mut self, statement: &'a Statement) {
        let word = |index| statement.arguments().get(index).and_then(Token::word);
        match (statement.keyword().and_then(Keyword::find), word(0)) {
            (Some(Keyword::AddProp), Some(name)) => self.props.push(Prop {
                name,
                r#type: usual::<PropType>(word(1).unwrap_or_default()).to_lowercase(),
                value: statement.arguments().get(2).map(Argument),
            }),
            (Some(Keyword::AddFeature), Some(name)) => {
                let name = Feature::find(name).map(Term::name);
                self.features.extend(name.filter(|name| !self.features.contains(name)));
            }
            _ => {}
        }
    }
}

impl<'a> Project<'a> {
    fn of(document: &'a Document) -> Self {
        let instances = document.instances.iter().map(|instance| Instance {
            id: text(&instance.id),
            label: text(&instance.label),
            blueprint: instance.blueprint.text,
            init: Code::of(instance.script),
        });
        let rounds = document.rounds.iter().map(|round| Round {
            id: text(&round.id),
            label: text(&round.label),
            time: round.time,
            init: Code::of(round.init_script),
            end: Code::of(round.end_script),
        });
        Self {
            label: document.label.as_deref(),
            stage: &document.stage,
            instances: instances.collect(),
            rounds: rounds.collect(),
        }
    }
}

/// One entry for each key, in the order of first use.
fn conditions<'a>(document: &'a Document) -> Vec<Condition<'a>> {
    let sections = document.blueprints.iter().flat_map(|blueprint| &blueprint.sections);
    let scripts = (document.loose.iter().chain(sections).map(|section| section.statements))
        .chain(document.instances.iter().map(|instance| instance.script))
        .chain(document.rounds.iter().flat_map(|round| [round.init_script, round.end_script]));
    let (mut entries, mut keys) = (Vec::new(), HashSet::new());
    for script in scripts {
        walk(script, &mut |statement| {
            let Some(when) = When::of(statement) else { return };
            let key = when.key();
            if keys.insert(key.clone()) {
                entries.push(Condition {
                    key,
                    a: Argument(when.a),
                    test: usual::<Test>(when.test.word().unwrap_or_default()),
                    b: when.b.map(Argument),
                    args: when.arguments.iter().map(Argument).collect(),
                });
            }
        });
    }
    entries
}

fn text<'a>(name: &Option<Name<'a>>) -> Option<&'a str> {
    name.map(|name| name.text)
}

/// The usual spelling of a word of the vocabulary, or else the word.
fn usual<T: Term>(word: &str) -> &str {
    T::find(word).map_or(word, |term| term.name())
}
