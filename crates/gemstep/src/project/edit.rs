//! The changes that can be made to a project's parts.

use std::collections::HashSet;

use dslc_diagnostics::editor::Role;
use dslc_diagnostics::{Diagnostic, Diagnostics, Source, quoted};
use serde::{Deserialize, Serialize};

use super::{Kind, Part, Project, ScriptId, blueprint_name, label};
use crate::document::codes::BAD_FIELD;
use crate::file::{self, Json, Quotes, Splice};
use crate::syntax::{self, Arena, Literal};
use crate::{check, document};

/// One change to a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Edit {
    /// Gives a script a new plain text. A blueprint is listed under the name that this has.
    SetScript { script: ScriptId, text: String },
    /// Adds a blueprint whose sections are empty.
    AddBlueprint { name: String },
    /// Adds an instance of a blueprint. Without a name, it gets the blueprint's and a number.
    AddInstance { blueprint: String, name: Option<String> },
    /// Adds a last round, with no time limit. Without a name, it gets a number.
    AddRound { name: Option<String> },
    /// Renames a part. A blueprint is renamed in its instances and in every script too.
    Rename { kind: Kind, index: usize, name: String },
    /// Removes a part. A blueprint's instances go with it.
    Remove { kind: Kind, index: usize },
    /// Sets the seconds that a round lasts, or takes its limit away.
    SetTime { index: usize, seconds: Option<f64> },
}

type Splices = Result<Vec<Splice>, Box<Diagnostic>>;

impl Project {
    /// The project after `edit`.
    ///
    /// # Errors
    ///
    /// Says why, if there is no such part, or a name cannot be used.
    pub fn edit(&self, edit: &Edit) -> Result<Self, Diagnostics> {
        let arena = Arena::new();
        let root = file::parse_json(&self.source.text, &arena)?;
        let splices = Editor { project: self, text: &self.source.text, root: &root }.plan(edit);
        let text = Splice::apply_all(&self.source.text, splices.map_err(|fault| *fault)?);
        Self::open(Source::new(&self.source.name, text))
    }
}

struct Editor<'e> {
    project: &'e Project,
    text: &'e str,
    root: &'e Json<'e>,
}

impl<'e> Editor<'e> {
    fn plan(&self, edit: &Edit) -> Splices {
        match edit {
            Edit::SetScript { script, text } => self.set_script(*script, text),
            Edit::AddBlueprint { name } => self.add_blueprint(name),
            Edit::AddInstance { blueprint, name } => self.add_instance(blueprint, name.as_deref()),
            Edit::AddRound { name } => Ok(self.add_round(name.as_deref())),
            Edit::Rename { kind: Kind::Blueprint, index, name } => {
                self.rename_blueprint(*index, name)
            }
            Edit::Rename { kind, index, name } => {
                Ok(vec![self.set(self.entry(*kind, *index)?.1, "label", text_value(name))])
            }
            Edit::Remove { kind, index } => self.remove(*kind, *index),
            Edit::SetTime { index, seconds } => self.set_time(*index, *seconds),
        }
    }

    fn set_script(&self, id: ScriptId, text: &str) -> Splices {
        let (part, entry) = self.entry(id.kind, id.index)?;
        let (key, text) = (id.kind.script_key(id.is_end), file::with_line_feeds(text));
        if part.placed_script(id.is_end).is_some_and(|(old, _)| old == text) {
            return Ok(Vec::new());
        }
        let old = entry.get(key).filter(|old| old.text().is_some());
        let quotes = old.map_or_else(|| self.quotes(), |old| Quotes::of(old.raw));
        let mut splices = vec![self.set(entry, key, quotes.around(&text))];
        if let Some(name) = blueprint_name(&text).filter(|_| id.kind == Kind::Blueprint)
            && name != part.name
        {
            splices.extend(listed_anew(entry, &part.name, &name));
        }
        Ok(splices)
    }

    fn add_blueprint(&self, name: &str) -> Splices {
        self.check_blueprint_name(name)?;
        let script = format!("# BLUEPRINT {name}\n# PROGRAM INIT\n\n# PROGRAM UPDATE\n");
        let members = [("name", text_value(name)), ("scriptText", self.quotes().around(&script))];
        Ok(self.add(Kind::Blueprint, &members))
    }

    fn add_instance(&self, blueprint: &str, name: Option<&str>) -> Splices {
        if !self.parts(Kind::Blueprint).any(|part| part.name == blueprint) {
            let message = format!("there is no blueprint {}", quoted(blueprint));
            return Err(BAD_FIELD.unplaced(message).into());
        }
        let name = name.map_or_else(|| self.unused(Kind::Instance, "label", blueprint), Into::into);
        let members = [
            ("id", text_value(&self.unused(Kind::Instance, "id", ""))),
            ("label", text_value(&name)),
            ("bpid", text_value(blueprint)),
            ("initScript", self.quotes().around("")),
        ];
        Ok(self.add(Kind::Instance, &members))
    }

    fn add_round(&self, name: Option<&str>) -> Vec<Splice> {
        let name = name.map_or_else(|| self.unused(Kind::Round, "label", "Round "), Into::into);
        let members = [
            ("id", text_value(&self.unused(Kind::Round, "id", "r"))),
            ("label", text_value(&name)),
            ("initScript", self.quotes().around("")),
            ("endScript", self.quotes().around("")),
        ];
        self.add(Kind::Round, &members)
    }

    fn rename_blueprint(&self, index: usize, name: &str) -> Splices {
        let (part, entry) = self.entry(Kind::Blueprint, index)?;
        if part.name == name {
            return Ok(Vec::new());
        }
        self.check_blueprint_name(name)?;
        let arena = Arena::new();
        let names = check::highlights(&document::read(&self.project.source, &arena).0);
        let uses = names.into_iter().filter(|it| {
            it.role == Role::Type && file::unescaped(&self.text[it.span.range()]) == part.name
        });
        let mut splices = listed_anew(entry, &part.name, name);
        splices.extend(uses.map(|it| Splice { span: it.span, text: name.to_owned() }));
        splices.sort_by_key(|splice| splice.span);
        splices.dedup_by_key(|splice| splice.span);
        Ok(splices)
    }

    fn remove(&self, kind: Kind, index: usize) -> Splices {
        let (part, _) = self.entry(kind, index)?;
        let mut splices = self.remove_where(kind, |other| other.index == index);
        let namesakes = self.parts(kind).filter(|other| other.name == part.name);
        if kind == Kind::Blueprint && namesakes.count() == 1 {
            let is_orphan = |instance: &Part| instance.blueprint.as_ref() == Some(&part.name);
            splices.extend(self.remove_where(Kind::Instance, is_orphan));
        }
        Ok(splices)
    }

    fn set_time(&self, index: usize, seconds: Option<f64>) -> Splices {
        let (_, round) = self.entry(Kind::Round, index)?;
        match seconds {
            Some(seconds) if seconds > 0.0 && seconds.is_finite() => {
                Ok(vec![self.set(round, "time", Literal::Number(seconds).to_string())])
            }
            Some(_) => Err(BAD_FIELD.unplaced("a round must last more than 0 seconds").into()),
            None => Ok(Splice::remove(round, |at| round.members()[at].key == "time")),
        }
    }

    fn check_blueprint_name(&self, name: &str) -> Result<(), Box<Diagnostic>> {
        let fault = if !syntax::is_name(name) {
            let fault = BAD_FIELD.unplaced(format!("{} cannot name a blueprint", quoted(name)));
            fault.help("use one word of letters and digits that starts with a letter")
        } else if matches!(name, "agent" | "character" | "this") {
            BAD_FIELD.unplaced(format!("`{name}` already has a meaning in scripts"))
        } else if self.parts(Kind::Blueprint).any(|part| part.name == name) {
            BAD_FIELD.unplaced(format!("there is already a blueprint called {}", quoted(name)))
        } else {
            return Ok(());
        };
        Err(fault.into())
    }

    fn parts(&self, kind: Kind) -> impl Iterator<Item = &'e Part> {
        self.project.parts.iter().filter(move |part| part.kind == kind)
    }

    fn entry(&self, kind: Kind, index: usize) -> Result<(&'e Part, &'e Json<'e>), Box<Diagnostic>> {
        let part = self.project.part(kind, index)?;
        let list = self.root.get(kind.list_key()).map_or(&[][..], Json::items);
        Ok((part, &list[index]))
    }

    /// What a new script stands between: backticks, as the app saves, unless the file is plain JSON.
    fn quotes(&self) -> Quotes {
        let first =
            Kind::Blueprint.entries(self.root).find_map(|(_, entry)| entry.get("scriptText"));
        first.map_or(Quotes::Backticks, |script| Quotes::of(script.raw))
    }

    /// `stem` with the least number after it that no part of `kind` has as its `key`.
    fn unused(&self, kind: Kind, key: &str, stem: &str) -> String {
        let taken: HashSet<_> =
            kind.entries(self.root).filter_map(|(_, it)| label(it, &[key])).collect();
        let mut names = (1..=taken.len() + 1).map(|number| format!("{stem}{number}"));
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    fn set(&self, object: &Json, key: &str, value: String) -> Splice {
        Splice::set(self.text, object, key, |_| value)
    }

    fn add(&self, kind: Kind, members: &[(&str, String)]) -> Vec<Splice> {
        vec![Splice::push_object(self.text, self.root, kind.list_key(), members)]
    }

    fn remove_where(&self, kind: Kind, unwanted: impl Fn(&Part) -> bool) -> Vec<Splice> {
        let indices: HashSet<_> =
            self.parts(kind).filter(|it| unwanted(it)).map(|it| it.index).collect();
        let list = self.root.get(kind.list_key());
        list.map_or_else(Vec::new, |list| Splice::remove(list, |index| indices.contains(&index)))
    }
}

/// Puts `name` in each key of a blueprint's entry that holds its `old` name.
fn listed_anew(entry: &Json, old: &str, name: &str) -> Vec<Splice> {
    let keys = ["name", "id", "label"].into_iter().filter_map(|key| entry.get(key));
    let stale = keys.filter(|json| json.text() == Some(old));
    stale.map(|json| Splice { span: json.inside(), text: name.to_owned() }).collect()
}

fn text_value(text: &str) -> String {
    Quotes::Double.around(text)
}
