//! Resolves the names that stand for agents.

use dslc_diagnostics::quoted;

use crate::check::checker::Checker;
use crate::check::codes::{UNBOUND_NAME, UNKNOWN_NAME};
use crate::check::meaning::Meaning;
use crate::check::resolve::scope::{Owner, Scope, Subject};
use crate::check::word::Word;
use crate::program::BlueprintId;
use crate::vocabulary::{Feature, Term};

impl Checker<'_> {
    /// The agent that the name before a dot stands for.
    pub fn subject(&mut self, scope: Scope, word: Word) -> Option<Subject> {
        if let "agent" | "character" = word.text {
            self.known(
                word,
                if word.text == "agent" { Meaning::AGENT } else { Meaning::CHARACTER },
            );
            return Some(scope.runner());
        }
        let blueprint = self.table.program.blueprint_named(word.text);
        if let Some(blueprint) = blueprint {
            self.known(word, Meaning::Blueprint(blueprint));
            if let Some(subject) = scope.bound(blueprint) {
                return Some(subject);
            }
        }
        // Outside any blueprint, a lone script may be an instance's, and name that one's blueprint.
        if scope.owner == Owner::Loose && scope.is_owner_running && word.text != "Math" {
            self.offer(word, |_| scope.agent_names());
            return Some(scope.runner());
        }
        match blueprint {
            Some(blueprint) => self.unbound(scope, word, blueprint),
            // The fault around the block may lie in this very name, or have kept it from being seen.
            None if scope.is_unclear
                && (self.unknown_blueprints.contains(word.text) || self.is_lone_script()) =>
            {
                self.offer(word, |_| scope.agent_names())
            }
            None => self.unknown_agent(scope, word),
        }
        None
    }

    fn unbound(&mut self, scope: Scope, word: Word, blueprint: BlueprintId) {
        let name = self.table.quoted(blueprint);
        let help = match scope.runner {
            _ if scope.pair.is_some() => format!(
                "a `when` knows only the blueprints in its own test, even inside another `when`. Name {name} there"
            ),
            Some(runner) if runner != BlueprintId::REFEREE && scope.is_owner_running => format!(
                "this script runs for one {}. Another blueprint's name works only inside a `when` that names it, or in a block of `charactersForEach`",
                self.table.quoted(runner)
            ),
            _ => format!(
                "use `featCall Population charactersForEach {} [[ ]]` to reach each one",
                word.text
            ),
        };
        self.report(
            UNBOUND_NAME
                .at(word.span, format!("it is not clear which {name} is meant here"))
                .help(help),
        );
    }

    fn unknown_agent(&mut self, scope: Scope, word: Word) {
        self.unknown::<()>(
            word,
            &UNKNOWN_NAME,
            |_| scope.agent_names(),
            |table| {
                let help = if table.find_own_prop(scope.runner, word.text).is_some() {
                    format!(
                        "to use the prop in an expression, write `agent.getProp('{}').value`",
                        word.text
                    )
                } else if Feature::find(word.text).is_some() {
 format!("it is a feature: use `featProp {0} name`, or `agent.getFeatProp('{0}', 'name')` in an expression", word.text)
} else if word.text == "Math" {
                    "expressions have operators, but no built-in functions".to_owned()
                } else {
                    let names = scope
                        .agent_names()
                        .into_iter()
                        .map(|it| quoted(it.name(table)));
                    format!(
                        "the agents here are {}. Text needs quotes",
                        names.collect::<Vec<_>>().join(", ")
                    )
                };
                (format!("{} is not the name of an agent here", quoted(word.text)), help)
            },
        );
    }
}
