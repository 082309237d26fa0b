//! Resolves the names of blueprints, and decides what becomes of one that the file lacks.
//!
//! A lone script is one part of a project, so it is trusted. In a project, teachers delete a
//! blueprint and leave the lines that wait for it, and the app finds no such agents. That is a
//! warning, unless an agent must be made or the name looks like a slip.

use dslc_diagnostics::{closest, quoted};

use super::checker::{Checker, Declared, MAX_CANDIDATES, Word};
use super::codes::{DOUBTFUL_NAME, MISSING_BLUEPRINT, UNKNOWN_BLUEPRINT};
use super::meaning::Meaning;
use crate::program::BlueprintId;

/// How many blueprints a hint lists.
const LISTED: usize = 12;

/// What a blueprint is named for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To make agents of it.
    Agents,
    /// To test its agents in a `when`.
    Test,
    /// To watch, count or command whatever agents it has.
    Any,
}

impl<'d> Checker<'d> {
    /// The blueprint that a word names.
    pub fn blueprint(&mut self, word: Word, need: Need) -> Option<BlueprintId> {
        let found = self.program.blueprint_named(word.text);
        let blueprint = match found
            .filter(|&id| need != Need::Agents || !self.program.blueprints[id].is_missing)
        {
            Some(blueprint) => blueprint,
            None => self.stand_in(word, need)?,
        };
        self.known(word, Meaning::Blueprint(blueprint));
        Some(blueprint)
    }

    pub fn blueprint_names(&self) -> Vec<Meaning> {
        self.program.real_blueprints().take(MAX_CANDIDATES).map(Meaning::Blueprint).collect()
    }

    pub fn unknown_blueprint<T>(&mut self, word: Word) -> Option<T> {
        self.unknown(word, &UNKNOWN_BLUEPRINT, Self::blueprint_names, |checker| {
            let names: Vec<_> =
                checker.program.blueprint_names().take(LISTED).map(quoted).collect();
            let message = format!("there is no blueprint {}", quoted(word.text));
            (message, format!("this project has {}", names.join(", ")))
        })
    }

    /// Makes an empty blueprint for a name that the file does not define, if the run can do with that.
    fn stand_in(&mut self, word: Word, need: Need) -> Option<BlueprintId> {
        let (name, meant) = (quoted(word.text), self.slip_for(word.text));
        let is_missing = !self.is_lone_script();
        if is_missing && (need == Need::Agents || need == Need::Test && meant.is_some()) {
            return self.unknown_blueprint(word);
        }
        self.offer(word, Self::blueprint_names);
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
        let id =
            self.add_blueprint(word.text, Declared { is_trusted: true, ..Declared::default() });
        self.program.blueprints[id].is_missing = is_missing;
        Some(id)
    }

    /// The blueprint that a name is very nearly. One that only has another number is a sibling.
    fn slip_for(&self, name: &str) -> Option<&'d str> {
        let defined = self.document.blueprints.iter().take(MAX_CANDIDATES).map(|it| it.name.text);
        let meant = (self.diagnostics.len() + self.declared.len() < 4 * MAX_CANDIDATES)
            .then(|| closest(name, defined))??;
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
        let is_sibling = stem(name) == stem(meant) && !name.eq_ignore_ascii_case(meant);
        let distance = strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase());
        (distance <= 1 + name.len() / 8 && !is_sibling).then_some(meant)
    }
}
