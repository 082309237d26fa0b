//! The checked model: a project in which every name has become a slot or an id.
//!
//! Invariant: the checker builds it and the runtime only reads it, so any number of runs can share
//! one. Nothing here refers to the syntax tree but its spans and operators.

mod code;
mod formula;
mod ids;
mod log_kind;
mod val;

use dslc_diagnostics::Span;
use index_vec::IndexVec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use code::{
    Block, Branch, Call, Every, Expr, Lookup, Op, Place, Print, PropCall, Statement, Who,
};
pub use formula::{Formula, Total, TotalKind};
pub use ids::{BlueprintId, ConditionId, Features, Row, Slot, Symbol};
pub use log_kind::LogKind;
pub use val::{Kind, Val};

use crate::document::Stage;
use crate::vocabulary::{Event, PropType, Term, Test};

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u64 = 30;

/// The prop of the referee and the global agent that holds the seconds gone in a timed round.
pub const ROUND_TIME: &str = "roundTime";

#[derive(Debug, Default)]
pub struct Program {
    pub label: Option<String>,
    pub stage: Stage,
    pub symbols: Symbols,
    /// The global agent's and the referee's come first.
    pub blueprints: IndexVec<BlueprintId, Blueprint>,
    pub blueprint_ids: FxHashMap<Symbol, BlueprintId>,
    pub instances: Vec<Instance>,
    pub rounds: Vec<Round>,
    pub conditions: IndexVec<ConditionId, Condition>,
    /// What an experiment measures and tests.
    pub formulas: Vec<Formula>,
    /// How many columns the blueprints need, after [`Slot::FIRST_OWN`].
    pub own_slots: usize,
    /// Whether a script might read the props that Graphing copies labels and meters to.
    pub reads_status: bool,
    /// Whether a test or a seeker depends on who is in a cone of vision.
    pub reads_sight: bool,
    /// The names of costumes that scripts write out, each with its place.
    pub costumes: Vec<(Symbol, Span)>,
    /// Whether it has an error of syntax or one outside any statement, so that not even a part of it can run.
    pub has_fatal_error: bool,
}

impl Program {
    pub fn blueprint_named(&self, name: &str) -> Option<BlueprintId> {
        self.blueprint_ids.get(&self.symbols.find(name)?).copied()
    }

    pub fn blueprint_name(&self, id: BlueprintId) -> &str {
        self.symbols.text(self.blueprints[id].name)
    }

    /// The blueprints that can have agents, with `global` first.
    pub fn real_blueprints(&self) -> impl Iterator<Item = BlueprintId> {
        self.blueprints
            .indices()
            .filter(|&id| id != BlueprintId::REFEREE && !self.blueprints[id].is_missing)
    }

    /// The name of each instance, in order.
    pub fn instance_names(&self) -> impl Iterator<Item = &str> {
        self.instances
            .iter()
            .map(|it| it.name.as_symbol().map_or("", |name| self.symbols.text(name)))
    }

    /// The ways to read a name as one that a run gives: a blueprint's, and then a number.
    pub fn numbered(&self, name: &str) -> impl Iterator<Item = (BlueprintId, u64)> {
        let digits = name.bytes().rev().take_while(u8::is_ascii_digit).take(19).count();
        (name.len() - digits..name.len()).filter_map(|at| {
            let (blueprint, number) = name.split_at(at);
            let number = Some(number).filter(|&it| it == "0" || !it.starts_with('0'))?;
            Some((self.blueprint_named(blueprint)?, number.parse().ok()?))
        })
    }

    pub fn blueprint_names(&self) -> impl Iterator<Item = &str> {
        self.real_blueprints().map(|id| self.blueprint_name(id))
    }
}

/// Texts that are each kept once.
#[derive(Debug, Default)]
pub struct Symbols(IndexSet<Box<str>, FxBuildHasher>);

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| Symbol::new(self.0.insert_full(text.into()).0))
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.0.get_index_of(text).map(Symbol::new)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.0[symbol.index()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Debug)]
pub struct Blueprint {
    pub name: Symbol,
    pub features: Features,
    /// In the order of their declarations and so of their slots, with those that only some instances have.
    pub props: Vec<OwnProp>,
    /// Where in `props` each name is.
    pub prop_indices: FxHashMap<Symbol, usize>,
    pub script: Script,
    /// Whether a project only names it. It never has agents, and is in no table.
    pub is_missing: bool,
    /// Whether the app supplies it. It is in no table.
    pub is_built_in: bool,
}

impl Blueprint {
    #[inline]
    pub fn prop(&self, name: Symbol) -> Option<&OwnProp> {
        self.prop_indices.get(&name).map(|&index| &self.props[index])
    }
}

/// A prop that a script declares.
#[derive(Clone, Copy, Debug)]
pub struct OwnProp {
    pub name: Symbol,
    pub kind: PropType,
    pub slot: Slot,
    /// [`Val::ABSENT`] if only the instances that declare it have it.
    pub first: Val,
    /// Whether it is left out of traces and tables, since no script declared it.
    pub is_hidden: bool,
}

/// The parts of a tick in which every agent runs a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Update,
    Event,
    Think,
    Exec,
    Handler(Event),
}

impl Phase {
    pub const COUNT: usize = 4 + Event::ALL.len();

    pub fn index(self) -> usize {
        match self {
            Self::Update => 0,
            Self::Event => 1,
            Self::Think => 2,
            Self::Exec => 3,
            Self::Handler(event) => 4 + event as usize,
        }
    }
}

/// What an agent runs when it is made, and in each phase.
#[derive(Debug, Default)]
pub struct Script {
    pub setup: Block,
    pub phases: [Block; Phase::COUNT],
}

#[derive(Debug)]
pub struct Instance {
    pub blueprint: BlueprintId,
    pub name: Val,
    pub id: Val,
    pub setup: Block,
    /// What this agent has beyond its blueprint. Few have anything.
    pub extras: Option<Box<Extras>>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Extras {
    pub features: Features,
    /// The first value of each prop.
    pub props: FxHashMap<Slot, Val>,
    pub phases: [Block; Phase::COUNT],
}

#[derive(Debug)]
pub struct Round {
    pub ticks: Option<u64>,
    pub init: Block,
    pub end: Block,
}

/// An entry of the ConditionCache.
#[derive(Debug)]
pub struct Condition {
    pub key: String,
    pub a: BlueprintId,
    pub b: Option<BlueprintId>,
    pub test: TestId,
    pub arguments: Vec<Val>,
    /// The first statement that uses it.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestId {
    BuiltIn(Test),
    /// The position of a test among those that the library's user registered.
    Registered(usize),
}
