//! Resolves the names of blueprints, and decides what becomes of one that the file lacks.
//!
//! A lone script is one part of a project, so it is trusted. In a project, teachers delete a
//! blueprint and leave the lines that wait for it, and the app finds no such agents. That is a
//! warning, unless an agent must be made or the name looks like a slip.

use dslc_diagnostics::{closest, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{DOUBTFUL_NAME, MISSING_BLUEPRINT, UNKNOWN_BLUEPRINT};
use crate::check::meaning::Meaning;
use crate::check::table::SymbolTable;
use crate::check::table::{Declared, MAX_CANDIDATES};
use crate::check::word::Word;
use crate::program::BlueprintId;

/// How many blueprints a hint lists.
const LISTED: usize = 12;

/// What a blueprint is named for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlueprintUse {
    /// To make agents of it.
    Create,
    /// To test its agents in a `when`.
    Test,
    /// To watch, count or command whatever agents it has.
    Any,
}

impl<'d> Checker<'d> {
    /// The blueprint that a word names.
    pub fn blueprint(&mut self, word: Word, need: BlueprintUse) -> Option<BlueprintId> {
        let found = self.table.program.blueprint_named(word.text);
        let blueprint = match found.filter(|&id| {
            need != BlueprintUse::Create || !self.table.program.blueprints[id].is_missing
        }) {
            Some(blueprint) => blueprint,
            None => self.placeholder(word, need)?,
        };
        self.known(word, Meaning::Blueprint(blueprint));
        Some(blueprint)
    }

    pub fn unknown_blueprint<T>(&mut self, word: Word) -> Option<T> {
        self.unknown_blueprints.insert(word.text.to_owned());
        self.unknown(word, &UNKNOWN_BLUEPRINT, SymbolTable::blueprint_names, |table| {
            let names: Vec<_> = table.program.blueprint_names().take(LISTED).map(quoted).collect();
            let message = format!("there is no blueprint {}", quoted(word.text));
            (message, format!("this project has {}", names.join(", ")))
        })
    }

    /// Makes an empty blueprint for a name that the file does not define, if the run can do with that.
    fn placeholder(&mut self, word: Word, need: BlueprintUse) -> Option<BlueprintId> {
        let (name, meant) = (quoted(word.text), self.misspelt_blueprint(word.text));
        let is_missing = !self.is_lone_script();
        if is_missing
            && (need == BlueprintUse::Create || need == BlueprintUse::Test && meant.is_some())
        {
            return self.unknown_blueprint(word);
        }
        self.offer(word, SymbolTable::blueprint_names);
        if is_missing {
            let warning = MISSING_BLUEPRINT.at(
                word.span,
                format!("there is no blueprint {name}, so no such agent is ever found"),
            );
            self.report(
                warning
                    .help("add the blueprint, or remove the lines that name it")
                    .suggest(word.text, meant),
            );
        } else if let Some(meant) = meant {
            let message =
                format!("this file does not define {name}, but it does define {}", quoted(meant));
            self.report(DOUBTFUL_NAME.at(word.span, message).suggest(word.text, [meant]));
        }
        let id = self
            .table
            .add_blueprint(word.text, Declared { is_trusted: true, ..Declared::default() });
        self.table.program.blueprints[id].is_missing = is_missing;
        Some(id)
    }

    /// The blueprint that a name is very nearly. One that only has another number is a sibling.
    fn misspelt_blueprint(&self, name: &str) -> Option<&'d str> {
        let defined = self.document.blueprints.iter().take(MAX_CANDIDATES).map(|it| it.name.text);
        let meant = (self.reporter.diagnostics.len() + self.table.declared.len()
            < 4 * MAX_CANDIDATES)
            .then(|| closest(name, defined))??;
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
        let is_sibling = stem(name) == stem(meant) && !name.eq_ignore_ascii_case(meant);
        let distance = strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase());
        (distance <= 1 + name.len() / 8 && !is_sibling).then_some(meant)
    }
}
