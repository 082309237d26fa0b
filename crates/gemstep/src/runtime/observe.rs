//! What can be read from a run: its agents, its tests' results, and its totals.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::agent::{Agent, AgentId, Props};
use super::condition_cache::candidates;
use super::log::LogLine;
use super::pairs::{Pair, range_of};
use super::simulation::Simulation;
use super::state::World;
use crate::program::{BlueprintId, Condition, Row};
use crate::vocabulary::PropType;

impl Simulation {
    /// The agents in order of creation, without the global agent.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        let world = self.world();
        let listed =
            world.roster.records.iter_enumerated().skip(1).filter(|(_, record)| record.is_listed());
        listed.map(move |(row, _)| Agent::new(world, row))
    }

    /// The agent that has an id, unless it has been removed.
    pub fn agent(&self, id: AgentId) -> Option<Agent<'_>> {
        self.world().row_of(id).map(|row| Agent::new(self.world(), row))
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
        let others = world
            .program
            .real_blueprints()
            .skip(1)
            .filter(|&id| !world.program.blueprints[id].is_built_in);
        let global =
            Some(Census::of(world, BlueprintId::GLOBAL)).filter(|global| !global.means.is_empty());
        others.map(|id| Census::of(world, id)).chain(global).collect()
    }

    /// The corners of an agent's cone of vision, starting at its eye, if it watches others.
    pub fn cone(&self, agent: Agent) -> Option<[[f64; 2]; 4]> {
        agent.cone(&self.machine().features.vision)
    }

    /// What has been printed and recorded since the last [`take_log`](Self::take_log).
    pub fn log(&self) -> &[LogLine] {
        &self.machine().log.lines
    }

    /// How many lines the log has left out, for its [limits](crate::limits::MAX_DEBUG_LINES).
    pub fn lines_cut(&self) -> u64 {
        self.machine().log.cut
    }

    /// What `showMessage` showed in the last tick in which it ran.
    pub fn messages(&self) -> &[LogLine] {
        &self.machine().log.messages
    }

    /// What the project recorded in the last tick, as far as it has not been taken.
    pub fn records(&self) -> impl Iterator<Item = &LogLine> {
        let now = &self.log()[self.log().partition_point(|line| line.tick < self.tick())..];
        now.iter().filter(|line| line.kind.is_record())
    }
}

/// One line of a trace: the tick, the agents, the global agent's props, and any records.
impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Agents<'a>(&'a Simulation);

        impl Serialize for Agents<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.agents())
            }
        }

        let records: Vec<_> = self.records().collect();
        let mut line =
            serializer.serialize_struct("Simulation", 3 + usize::from(!records.is_empty()))?;
        line.serialize_field("tick", &self.tick())?;
        line.serialize_field("agents", &Agents(self))?;
        line.serialize_field("global", &Props(self.global()))?;
        if !records.is_empty() {
            line.serialize_field("log", &records)?;
        }
        line.end()
    }
}

/// The totals of one blueprint.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Census<'a> {
    /// Its name.
    pub blueprint: &'a str,
    /// How many of its agents are not inert.
    pub population: usize,
    /// How many are.
    pub inert: usize,
    /// Each number prop that its script declares, and the mean over the agents that are not inert
    /// and have a value there. `None` if none has, and NaN if any value is no finite number.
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
            let (values, mut mean) =
                (world.roster.active(id).map(|row| world.get(row, prop.slot)), Mean::default());
            values.filter_map(|value| world.reading(value)).for_each(|number| mean.add(number));
            (program.symbols.text(prop.name), mean.get())
        });
        Self {
            blueprint: program.blueprint_name(id),
            population: group.active,
            inert: group.population - group.active,
            means: means.collect(),
        }
    }
}

#[derive(Default)]
pub(super) struct Mean {
    pub sum: f64,
    pub count: u32,
}

impl Mean {
    #[inline]
    pub fn add(&mut self, number: f64) {
        self.sum += number;
        self.count += 1;
    }

    /// `None` if there are no numbers, and NaN if any is not finite.
    pub fn get(&self) -> Option<f64> {
        let mean = if self.sum.is_finite() { self.sum / f64::from(self.count) } else { f64::NAN };
        (self.count > 0).then_some(mean)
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
