//! The bundle: a document as JSON that another engine could run. `docs/gemstep-bundle.md` has its shape.

mod code;

use std::collections::{BTreeMap, HashSet};

use dslc_diagnostics::{Diagnostics, LineIndex, Outcome, Source};
use serde::Serialize;

use crate::check;
use crate::document::{self, Document, Form, Section, SectionKind, Stage};
use crate::syntax::{self, Arena, Name, Token, When, walk};
use crate::vocabulary::{Feature, Keyword, PropType, Term, Test};
use code::{Argument, Statement, code};

/// Checks a script or project, and gives its bundle.
///
/// ```
/// use dslc_gemstep::{Source, transpile};
///
/// let source = Source::new("bee.gemscript", "when Bee touches Flower 10 [[\nprop x add 1\n]]");
/// let bundle = serde_json::to_value(transpile(&source)?.value)?;
/// assert_eq!(bundle["conditions"][0]["key"], "Bee|touches|Flower|10");
///
/// let error = transpile(&Source::new("bee.gemscript", "prop x add 5px")).unwrap_err();
/// assert_eq!(error.to_string(), "bee.gemscript:1:12: `5px` is not a number");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Gives every fault that was found, if any is an error.
pub fn transpile(source: &Source) -> Outcome<Bundle> {
    bundle(source, check::read(source, &Arena::new()))
}

/// Gives the bundle without looking up any name, so that a sketch with unknown words has one too.
///
/// # Errors
///
/// Gives the faults of syntax, of directives and of a project's keys, if any is an error.
pub fn transpile_syntax(source: &Source) -> Outcome<Bundle> {
    bundle(source, document::read(source, &Arena::new()))
}

fn bundle(source: &Source, (document, faults): (Document, Diagnostics)) -> Outcome<Bundle> {
    let checked = faults.finish(document).map_err(|faults| faults.with_source(source))?;
    Ok(checked.map(|document| Bundle::of(&document)))
}

/// A transpiled script or project, to be serialised.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bundle {
    blueprints: Vec<Blueprint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<Body>,
    conditions: Vec<Condition>,
    #[serde(flatten)]
    project: Option<Project>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Blueprint {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<String>,
    tags: BTreeMap<String, bool>,
    #[serde(flatten)]
    body: Body,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Body {
    props: Vec<Prop>,
    features: Vec<&'static str>,
    programs: BTreeMap<SectionKind, Vec<Statement>>,
    /// How the programs were written, unless that was in their usual order. Handlers
    /// and `when` statements run in the order in which they were written, whatever their sections.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sections: Vec<Run>,
}

/// The next so many statements of a program.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Run {
    name: SectionKind,
    statements: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Prop {
    name: String,
    r#type: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Argument>,
}

/// One entry of the ConditionCache.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Condition {
    key: String,
    a: Argument,
    test: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    b: Option<Argument>,
    args: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Project {
    label: Option<String>,
    stage: Stage,
    instances: Vec<Instance>,
    rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Instance {
    id: Option<String>,
    label: Option<String>,
    blueprint: String,
    init: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Round {
    id: Option<String>,
    label: Option<String>,
    time: Option<f64>,
    init: Vec<Statement>,
    end: Vec<Statement>,
}

impl Bundle {
    /// The bundle of `document`. Check it first: whatever could not be read comes out as `null`.
    pub fn of(document: &Document) -> Self {
        let lines = &LineIndex::new(document.embedding.text);
        Self {
            blueprints: document.blueprints.iter().map(|it| Blueprint::of(it, lines)).collect(),
            script: Some(Body::of(&document.loose, lines)).filter(|body| !body.programs.is_empty()),
            conditions: conditions(document, lines),
            project: (document.form == Form::Project).then(|| Project::of(document, lines)),
        }
    }
}

impl Blueprint {
    fn of(blueprint: &document::Blueprint, lines: &LineIndex) -> Self {
        Self {
            name: blueprint.name.text.into(),
            base: text(blueprint.base),
            tags: blueprint.tags.iter().map(|tag| (tag.name.clone(), tag.value)).collect(),
            body: Body::of(&blueprint.sections, lines),
        }
    }
}

impl Body {
    fn of(sections: &[Section], lines: &LineIndex) -> Self {
        let mut body = Self::default();
        for section in sections {
            walk(section.statements, &mut |statement| body.declare(statement, lines));
            let code = code(section.statements, lines);
            if !code.is_empty() {
                body.sections.push(Run { name: section.kind, statements: code.len() });
                body.programs.entry(section.kind).or_default().extend(code);
            }
        }
        if body.sections.is_sorted_by_key(|run| run.name) {
            body.sections.clear();
        }
        body
    }

    /// Notes the prop or feature that `statement` adds, if it adds one.
    fn declare(&mut self, statement: &syntax::Statement, lines: &LineIndex) {
        let word = |index| statement.arguments().get(index).and_then(Token::word);
        match (statement.keyword().and_then(Keyword::find), word(0)) {
            (Some(Keyword::AddProp), Some(name)) => self.props.push(Prop {
                name: name.into(),
                r#type: usual::<PropType>(word(1).unwrap_or_default()).to_lowercase(),
                value: statement.arguments().get(2).map(|token| Argument::of(token, lines)),
            }),
            (Some(Keyword::AddFeature), Some(name)) => {
                let name = Feature::find(name).map(Term::name);
                self.features.extend(name.filter(|name| !self.features.contains(name)));
            }
            _ => {}
        }
    }
}

impl Project {
    fn of(document: &Document, lines: &LineIndex) -> Self {
        let instances = document.instances.iter().map(|instance| Instance {
            id: text(instance.id),
            label: text(instance.label),
            blueprint: instance.blueprint.text.into(),
            init: code(instance.script, lines),
        });
        let rounds = document.rounds.iter().map(|round| Round {
            id: text(round.id),
            label: text(round.label),
            time: round.time,
            init: code(round.init_script, lines),
            end: code(round.end_script, lines),
        });
        Self {
            label: document.label.clone(),
            stage: document.stage.clone(),
            instances: instances.collect(),
            rounds: rounds.collect(),
        }
    }
}

/// One entry for each key, in the order of first use.
fn conditions(document: &Document, lines: &LineIndex) -> Vec<Condition> {
    let (mut entries, mut keys) = (Vec::new(), HashSet::new());
    for script in document.scripts() {
        walk(script, &mut |statement| {
            let Some(when) = When::of(statement) else { return };
            let key = when.key();
            if keys.insert(key.clone()) {
                entries.push(Condition {
                    key,
                    a: Argument::of(when.a, lines),
                    test: usual::<Test>(when.test.word().unwrap_or_default()).into(),
                    b: when.b.map(|token| Argument::of(token, lines)),
                    args: when.arguments.iter().map(|token| Argument::of(token, lines)).collect(),
                });
            }
        });
    }
    entries
}

fn text(name: Option<Name>) -> Option<String> {
    name.map(|name| name.text.into())
}

/// The usual spelling of a word of the vocabulary, or else the word.
fn usual<T: Term>(word: &str) -> &str {
    T::find(word).map_or(word, |term| term.name())
}
