//! Who runs a statement, and which agent each name stands for there.

use dslc_diagnostics::quoted;

use super::checker::{Checker, Word};
use super::codes::{UNBOUND_NAME, UNKNOWN_NAME};
use super::meaning::Meaning;
use crate::program::{BlueprintId, Expr, Who};
use crate::vocabulary::{Feature, Term};

/// The script that a statement is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Blueprint(BlueprintId),
    Instance(Option<BlueprintId>),
    Round,
    /// What a lone script has outside any blueprint.
    Loose,
}

#[derive(Clone, Copy)]
pub struct Scope {
    pub owner: Owner,
    /// The runner's blueprint, if that is known before the run.
    pub runner: Option<BlueprintId>,
    /// Whether the runner is the owner's agent, and not one that a block was passed to.
    pub is_owner_running: bool,
    /// The blueprints A and B of the enclosing `when`.
    pub pair: Option<(BlueprintId, Option<BlueprintId>)>,
    /// The keyword of the innermost block. `None` at the top level.
    pub enclosing: Option<&'static str>,
    /// Whether the runner is still being made.
    pub is_setup: bool,
    pub is_define: bool,
    /// Whether an enclosing statement has a fault, so that it is unclear which names are bound.
    pub is_unclear: bool,
}

/// The agent that a name or expression stands for.
pub struct Subject {
    pub agent: Expr,
    /// Its blueprint, if that is known before the run.
    pub blueprint: Option<BlueprintId>,
    /// Whether it is the instance whose script this is, and so has what that script declares.
    pub is_this_instance: bool,
}

impl Subject {
    pub const GLOBAL: Self = Self {
        agent: Expr::Agent(Who::Global),
        blueprint: Some(BlueprintId::GLOBAL),
        is_this_instance: false,
    };

    pub fn computed(agent: Expr, blueprint: Option<BlueprintId>) -> Self {
        Self { agent, blueprint, is_this_instance: false }
    }
}

impl Scope {
    /// The top level of a script.
    pub fn of(owner: Owner) -> Self {
        let runner = match owner {
            Owner::Blueprint(blueprint) => Some(blueprint),
            Owner::Instance(blueprint) => blueprint,
            Owner::Round => Some(BlueprintId::REFEREE),
            Owner::Loose => Some(BlueprintId::GLOBAL),
        };
        let is_setup = matches!(owner, Owner::Instance(_));
        let is_unclear = runner.is_none();
        Self {
            owner,
            runner,
            is_owner_running: true,
            pair: None,
            enclosing: None,
            is_setup,
            is_define: false,
            is_unclear,
        }
    }

    /// A block that keeps the runner and the names.
    pub fn inside(self, keyword: &'static str) -> Self {
        Self { enclosing: Some(keyword), ..self }
    }

    /// A block that another agent runs. The caller's names are gone.
    pub fn passed_to(self, runner: Option<BlueprintId>, keyword: &'static str) -> Self {
        Self {
            runner,
            is_owner_running: false,
            pair: None,
            is_setup: false,
            is_define: false,
            ..self.inside(keyword)
        }
    }

    pub fn runner(self) -> Subject {
        let is_this_instance = self.is_owner_running && matches!(self.owner, Owner::Instance(_));
        Subject { agent: Expr::Agent(Who::Runner), blueprint: self.runner, is_this_instance }
    }

    /// The agent that a blueprint's name stands for here.
    fn bound(self, blueprint: BlueprintId) -> Option<Subject> {
        let is_runners = self.runner == Some(blueprint);
        let paired = self.pair.and_then(|(a, b)| match (a == blueprint, b == Some(blueprint)) {
            (false, false) => None,
            (true, true) => Some(Who::B),
            _ if is_runners => Some(Who::Runner),
            (true, false) => Some(Who::A),
            (false, true) => Some(Who::B),
        });
        match paired.or(is_runners.then_some(Who::Runner)) {
            Some(Who::Runner) => Some(self.runner()),
            Some(who) => Some(Subject::computed(Expr::Agent(who), Some(blueprint))),
            None if blueprint == BlueprintId::GLOBAL => Some(Subject::GLOBAL),
            None if self.runner.is_none() || self.is_unclear => {
                Some(Subject::computed(Expr::RunnerAs(blueprint), Some(blueprint)))
            }
            None => None,
        }
    }

    /// The names that stand for agents here.
    pub fn agent_names(self) -> Vec<Meaning> {
        let paired = self.pair.into_iter().flat_map(|(a, b)| [Some(a), b]);
        let mut blueprints: Vec<_> =
            paired.chain([self.runner, Some(BlueprintId::GLOBAL)]).flatten().collect();
        blueprints.sort_unstable();
        blueprints.dedup();
        let named =
            blueprints.into_iter().filter(|&id| id != BlueprintId::REFEREE).map(Meaning::Blueprint);
        named.chain([Meaning::AGENT, Meaning::CHARACTER]).collect()
    }
}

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
        let blueprint = self.program.blueprint_named(word.text);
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
            None if scope.is_unclear => self.offer(word, |_| scope.agent_names()),
            None => self.unknown_agent(scope, word),
        }
        None
    }

    fn unbound(&mut self, scope: Scope, word: Word, blueprint: BlueprintId) {
        let name = self.quoted(blueprint);
        let help = match scope.runner {
            _ if scope.pair.is_some() => format!(
                "a `when` knows only the blueprints in its own test, even inside another `when`. Name {name} there"
            ),
            Some(runner) if runner != BlueprintId::REFEREE && scope.is_owner_running => format!(
                "this script runs for one {}. Another blueprint's name works only inside a `when` that names it, or in a block of `charactersForEach`",
                self.quoted(runner)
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
            |checker| {
                let help = if checker.find_own_prop(scope.runner, word.text).is_some() {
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
                        .map(|it| quoted(it.name(&checker.program, &[])));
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
