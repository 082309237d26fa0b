//! Who runs a statement, and which agent each name stands for there.

use crate::check::meaning::Meaning;
use crate::program::{BlueprintId, Expr, Who};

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
    pub fn bound(self, blueprint: BlueprintId) -> Option<Subject> {
        let is_runners = self.runner == Some(blueprint);
        let paired = self.pair.and_then(|(a, b)| match (a == blueprint, b == Some(blueprint)) {
            (false, false) => None,
            (true, true) => Some(Who::Partner),
            _ => Some(if is_runners { Who::Runner } else { Who::Partner }),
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
