//! A project as its parts, for an editor that shows blueprints, instances and rounds and no JSON.
//!
//! Invariant: the project's text is the only state. An edit rewrites what it must, so layout and
//! unknown keys stay.
//!
//! ```
//! use dslc_gemstep::project::{Edit, Kind, Project, ScriptId};
//! use dslc_gemstep::{Language, Source};
//!
//! let project = Project::open(Source::new("pond.gemprj", r#"{"blueprints": []}"#))?;
//! let project = project.edit(&Edit::AddBlueprint { name: "Fish".into() })?;
//! assert_eq!(project.parts()[0].name, "Fish");
//!
//! // Every service of a language works on a script's plain text, in the light of its project.
//! let fish = project.script(ScriptId { kind: Kind::Blueprint, index: 0, is_end: false })?;
//! let faults = fish.check(&Source::new("Fish", "# BLUEPRINT Fish\nprop enrgy add 1"));
//! assert_eq!(faults.to_string(), "`Fish` has no prop `enrgy` (and 1 more)");
//! # Ok::<(), dslc_gemstep::Diagnostics>(())
//! ```

mod edit;
mod script;

use dslc_diagnostics::{Diagnostic, Diagnostics, Source, Span};
use serde::{Deserialize, Serialize};

use crate::document::codes::BAD_FIELD;
use crate::document::{self, Document};
use crate::file::{self, Json, Value};
use crate::syntax::{Arena, Origin};
pub use edit::Edit;
pub use script::Script;

/// A project whose JSON can be read. Its scripts may have any fault.
#[derive(Clone, Debug)]
pub struct Project {
    source: Source,
    parts: Vec<Part>,
}

/// The kinds of part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// A kind of agent.
    Blueprint,
    /// An agent that the project starts with.
    Instance,
    /// A round.
    Round,
}

/// A blueprint, an instance or a round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// What it is.
    pub kind: Kind,
    /// Its place among the parts of its kind, from 0.
    pub index: usize,
    /// A blueprint's name, or else the label or id. Empty if it has none.
    pub name: String,
    /// The name of an instance's blueprint.
    pub blueprint: Option<String>,
    /// A round's length in seconds, if it has a limit.
    pub time: Option<f64>,
    /// Its script, which for a round is the one at its start. Lines end in line feeds.
    pub script: String,
    /// The script at a round's end.
    pub end_script: Option<String>,
    /// Its entry in the project's text.
    pub span: Span,
    /// Where each of its two scripts lies there, if it is there.
    #[serde(skip)]
    origins: [Option<Origin>; 2],
}

/// Names one script of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptId {
    /// The kind of its part.
    pub kind: Kind,
    /// The index of its part.
    pub index: usize,
    /// Whether it is the script at a round's end.
    #[serde(default)]
    pub is_end: bool,
}

impl Project {
    /// Finds the parts of a project.
    ///
    /// # Errors
    ///
    /// Says why, if the JSON cannot be read or is no project.
    pub fn open(source: Source) -> Result<Self, Diagnostics> {
        let arena = Arena::new();
        let root =
            file::parse_json(&source.text, &arena).map_err(|faults| faults.with_source(&source))?;
        let mut parts = Vec::new();
        for kind in [Kind::Blueprint, Kind::Instance, Kind::Round] {
            parts.extend(kind.entries(&root).map(|(index, json)| Part::of(kind, index, json)));
        }
        Ok(Self { source, parts })
    }

    /// The project's text, to save or to run.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The blueprints, then the instances, then the rounds.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The script in which an offset of the project's text lies, and the offset in its plain text.
    pub fn locate(&self, offset: usize) -> Option<(ScriptId, usize)> {
        let part = self.parts.iter().find(|part| part.span.touches(offset))?;
        [false, true].into_iter().find_map(|is_end| {
            let (text, origin) = part.placed_script(is_end)?;
            let id = ScriptId { kind: part.kind, index: part.index, is_end };
            origin
                .span(0, text.len())
                .touches(offset)
                .then(|| (id, text.floor_char_boundary(origin.in_script(offset))))
        })
    }

    /// The offset in the project's text of an offset in a script's plain text.
    pub fn offset(&self, script: ScriptId, offset: usize) -> Option<usize> {
        let part = self.part(script.kind, script.index).ok()?;
        let (text, origin) = part.placed_script(script.is_end)?;
        Some(origin.in_file(text.floor_char_boundary(offset)))
    }

    fn part(&self, kind: Kind, index: usize) -> Result<&Part, Box<Diagnostic>> {
        let found = self.parts.iter().find(|part| part.kind == kind && part.index == index);
        found.ok_or_else(|| {
            BAD_FIELD.unplaced(format!("`{}` has no entry {index}", kind.list_key())).into()
        })
    }
}

impl Kind {
    fn list_key(self) -> &'static str {
        match self {
            Self::Blueprint => "blueprints",
            Self::Instance => "instances",
            Self::Round => "rounds",
        }
    }

    fn script_key(self, is_end: bool) -> &'static str {
        match self {
            Self::Blueprint => "scriptText",
            Self::Round if is_end => "endScript",
            Self::Instance | Self::Round => "initScript",
        }
    }

    /// The objects in the list of this kind, with their indices.
    fn entries<'j, 'a>(self, root: &'j Json<'a>) -> impl Iterator<Item = (usize, &'j Json<'a>)> {
        let items = root.get(self.list_key()).map_or(&[][..], Json::items);
        items.iter().enumerate().filter(|(_, item)| matches!(item.value, Value::Object(_)))
    }
}

impl Part {
    fn of(kind: Kind, index: usize, json: &Json) -> Self {
        let script = |is_end| {
            let text = json.get(kind.script_key(is_end)).filter(|it| it.text().is_some());
            text.map(|text| file::plain_text(text.raw, text.span)).unzip()
        };
        let (script, origin, end) = match (script(false), kind) {
            ((text, origin), Kind::Round) => (text, origin, Some(script(true))),
            ((text, origin), _) => (text, origin, None),
        };
        let script = script.unwrap_or_default();
        let name = match kind {
            Kind::Blueprint => blueprint_name(&script).or_else(|| label(json, &["name", "id"])),
            Kind::Instance | Kind::Round => label(json, &["label", "id"]),
        };
        let (end_script, end_origin) = end.unzip();
        let time = json.get("time").and_then(document::number);
        Self {
            kind,
            index,
            name: name.unwrap_or_default(),
            blueprint: label(json, &["bpid"]).filter(|_| kind == Kind::Instance),
            time: time.filter(|&seconds| kind == Kind::Round && seconds > 0.0),
            script,
            end_script: end_script.map(Option::unwrap_or_default),
            span: json.span,
            origins: [origin, end_origin.flatten()],
        }
    }

    fn placed_script(&self, is_end: bool) -> Option<(&str, &Origin)> {
        let text = if is_end { self.end_script.as_ref()? } else { &self.script };
        Some((text, self.origins[usize::from(is_end)].as_ref()?))
    }
}

/// The value of the first of `keys` that is text or a number.
fn label(object: &Json, keys: &[&str]) -> Option<String> {
    keys.iter().filter_map(|key| object.get(key)).find_map(|json| match json.value {
        Value::Text(text) => Some(text.to_owned()),
        Value::Number(_) => Some(json.raw.to_owned()),
        _ => None,
    })
}

/// The name on a script's `# BLUEPRINT` line.
fn blueprint_name(script: &str) -> Option<String> {
    let directives = script.split_inclusive('\n').filter(|line| line.trim_start().starts_with('#'));
    let (source, arena) = (Source::new("", String::from_iter(directives)), Arena::new());
    let Document { blueprints, .. } = document::read(&source, &arena).0;
    Some(blueprints.first()?.name.text.to_owned()).filter(|name| !name.is_empty())
}
