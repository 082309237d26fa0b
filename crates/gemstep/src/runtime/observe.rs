//! What can be read from a run: its agents, its tests' results, and its totals.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::agent::{Agent, AgentId, Props};
use super::cache::candidates;
use super::pairs::{Pair, range_of};
use super::simulation::Simulation;
use super::state::World;
use crate::program::{BlueprintId, Condition, Row, Val};
use crate::vocabulary::PropType;

impl Simulation {
    /// The living agents in order of creation, without the global agent.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        let world = self.world();
        let listed =
            world.roster.records.iter_enumerated().skip(1).filter(|(_, record)| record.is_listed());
        listed.map(move |(row, _)| Agent::new(world, row))
    }

    /// The agent that has an id, unless it has been removed.
    pub fn agent(&self, id: AgentId) -> Option<Agent<'_>> {
        self.row_of(id).map(|row| Agent::new(self.world(), row))
    }

    /// The global agent.
    pub fn global(&self) -> Agent<'_> {
        Agent::new(self.world(), Row::GLOBAL)
    }

    /// The entries of the ConditionCache, as the last tick left them.
    pub fn conditions(&self) -> impl Iterator<Item = TestResult<'_>> {
        let (world, cache) = (self.world(), &self.machine().cache);
        world.program.conditions.iter().zip(&cache.entries).map(move |(condition, entry)| {
            TestResult { world, condition, passed: &entry.passed, tested_below: cache.tested_below }
        })
    }

    /// The totals of each blueprint, in the order of the file. `global` comes last, if it has a
    /// number prop. The blueprints and props are the same on every tick.
    pub fn census(&self) -> Vec<Census<'_>> {
        let world = self.world();
        let others = world.program.real_blueprints().skip(1);
        let global =
            Some(Census::of(world, BlueprintId::GLOBAL)).filter(|global| !global.means.is_empty());
        others.map(|id| Census::of(world, id)).chain(global).collect()
    }

    /// The lines that `dbgOut` has written, each after the name of its agent.
    pub fn log(&self) -> &[String] {
        &self.machine().log
    }
}

/// One line of a trace: the tick, the agents, and the global agent's props.
impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Agents<'a>(&'a Simulation);

        impl Serialize for Agents<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.agents())
            }
        }

        let mut line = serializer.serialize_struct("Simulation", 3)?;
        line.serialize_field("tick", &self.tick())?;
        line.serialize_field("agents", &Agents(self))?;
        line.serialize_field("global", &Props(self.global()))?;
        line.end()
    }
}

/// The totals of one blueprint.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Census<'a> {
    /// Its name.
    pub blueprint: &'a str,
    /// How many agents it has.
    pub population: usize,
    /// How many of those are not inert.
    pub active: usize,
    /// Each number prop that its script declares, and the mean over the agents that hold a finite
    /// number there, or text that spells one. `None` if none does.
    pub means: Vec<(&'a str, Option<f64>)>,
}

impl<'a> Census<'a> {
    fn of(world: &'a World, id: BlueprintId) -> Self {
        let (program, group) = (world.program, &world.roster.groups[id]);
        let props = program.blueprints[id]
            .props
            .iter()
            .filter(|it| it.kind == PropType::Number && !it.is_hidden);
        let means = props.map(|prop| {
            let values = world.roster.members(id).map(|row| world.get(row, prop.slot));
            let numbers =
                values.filter(|&value| value != Val::NULL).map(|value| world.heap.number(value));
            let (sum, count) = numbers
                .filter(|it| it.is_finite())
                .fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
            (program.symbols.text(prop.name), (count > 0).then(|| sum / f64::from(count)))
        });
        Self {
            blueprint: program.blueprint_name(id),
            population: group.population,
            active: group.active,
            means: means.collect(),
        }
    }
}

/// One entry of the ConditionCache. Its sets hold A and, if the test is paired, B. Agents that have
/// since been removed are left out.
#[derive(Clone, Copy)]
pub struct TestResult<'a> {
    world: &'a World<'a>,
    condition: &'a Condition,
    passed: &'a [Pair],
    tested_below: u64,
}

impl<'a> TestResult<'a> {
    /// The key that statements share, such as `Bee|touches|Flower|10`.
    pub fn key(self) -> &'a str {
        &self.condition.key
    }

    /// Those that passed.
    pub fn passed(self) -> impl Iterator<Item = (Agent<'a>, Option<Agent<'a>>)> {
        self.passed.iter().filter_map(move |&pair| self.agents(pair))
    }

    /// Those that did not. They are not kept, but listed on demand.
    pub fn failed(self) -> impl Iterator<Item = (Agent<'a>, Option<Agent<'a>>)> {
        let failed = self.world.roster.members(self.condition.a).flat_map(move |a| {
            let mut passed = self.passed[range_of(self.passed, a, &mut 0)].to_vec();
            passed.sort_unstable();
            candidates(self.world, self.condition, a)
                .filter(move |pair| passed.binary_search(pair).is_err())
        });
        failed.filter_map(move |pair| self.agents(pair))
    }

    fn agents(self, pair: Pair) -> Option<(Agent<'a>, Option<Agent<'a>>)> {
        let roster = &self.world.roster;
        let agent = |row| {
            let was_tested =
                roster.exists(row) && roster.identities[row].serial < self.tested_below;
            was_tested.then(|| Agent::new(self.world, row))
        };
        let (a, b) = (agent(pair.a)?, agent(pair.b)?);
        Some((a, self.condition.b.map(|_| b)))
    }
}
