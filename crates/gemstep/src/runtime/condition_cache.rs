//! The ConditionCache: each test is evaluated once a tick, however many statements share it.
//!
//! Invariant: each agent's partners are shuffled on each tick, with a random
//! stream of its own. So older partners have no advantage, and adding a `when` does not change
//! what scripts and features draw.

use std::ops::{Range, RangeInclusive};

use index_vec::IndexVec;

use super::agent::Agent;
use super::error::Result;
use super::features::{Features, can_see_color};
use super::grid::{Area, Grid, squared_distance, squared_limit};
use super::model::Tests;
use super::pairs::{Pair, SearchCost, range_between};
use super::state::{Random, Renumbering, World};
use super::value::Value;
use crate::program::{BlueprintId, Condition, ConditionId, Row, TestId, Val};
use crate::vocabulary::{Feature, Rule};

/// How many places a search for pairs makes at a time.
const SPARE_PAIRS: usize = 32;

pub struct ConditionCache<'p> {
    pub entries: IndexVec<ConditionId, Entry>,
    /// How many agents there had been at the last evaluation.
    pub tested_below: u64,
    tests: &'p Tests,
    /// Where the agents of each blueprint stood for its last test of distance.
    grids: IndexVec<BlueprintId, Grid>,
    random: Random,
}

/// The result of one test. In a single test, B of each pair is A again.
#[derive(Default)]
pub struct Entry {
    pub passed: Vec<Pair>,
    /// The same pairs, swapped. It is filled when an agent of B first asks.
    swapped: Vec<Pair>,
    hints: [usize; 2],
    /// The arguments of the test in this run.
    arguments: Vec<Val>,
}

/// Which agent of a pair runs the block.
#[derive(Clone, Copy)]
pub enum Role {
    A,
    B,
}

impl Entry {
    /// The passing pairs, with the agent in that role first.
    #[inline]
    pub fn pairs(&self, role: Role) -> &[Pair] {
        match role {
            Role::A => &self.passed,
            Role::B => &self.swapped,
        }
    }
}

impl<'p> ConditionCache<'p> {
    pub fn new(world: &World, tests: &'p Tests) -> Self {
        Self {
            entries: world
                .program
                .conditions
                .iter()
                .map(|it| Entry { arguments: it.arguments.clone(), ..Entry::default() })
                .collect(),
            tested_below: 0,
            tests,
            grids: world.program.blueprints.iter().map(|_| Grid::default()).collect(),
            random: world.random.second_stream(),
        }
    }

    /// Gives a test another first argument.
    pub fn set_argument(&mut self, id: ConditionId, value: Val) {
        let arguments = &mut self.entries[id].arguments;
        arguments.splice(..arguments.len().min(1), [value]);
    }

    pub fn evaluate(&mut self, world: &World, features: &Features) -> Result {
        self.tested_below = world.roster.made;
        let mut cost = SearchCost::default();
        for (condition, entry) in world.program.conditions.iter().zip(&mut self.entries) {
            entry.passed.clear();
            entry.swapped.clear();
            entry.hints = [0; 2];
            let mut search = Search {
                world,
                condition,
                arguments: &entry.arguments,
                passed: &mut entry.passed,
                cost: &mut cost,
            };
            search
                .run(features, self.tests, &mut self.grids[condition.b.unwrap_or(condition.a)])
                .map_err(|error| error.at(condition.span))?;
            shuffle_partners(&mut entry.passed, &mut self.random);
            cost.kept += entry.passed.len();
        }
        Ok(())
    }

    /// Where in [`Entry::pairs`] those are that have any of these agents in a role.
    #[inline]
    pub fn find(&mut self, id: ConditionId, role: Role, rows: RangeInclusive<Row>) -> Range<usize> {
        let entry = &mut self.entries[id];
        if let Role::A = role {
            return range_between(&entry.passed, rows, &mut entry.hints[0]);
        }
        if entry.swapped.is_empty() {
            entry.swapped.extend(entry.passed.iter().map(|pair| pair.swapped()));
            entry.swapped.sort_unstable_by_key(|pair| {
                u64::from(pair.a.raw()) << 32 | u64::from(pair.b.raw())
            });
            shuffle_partners(&mut entry.swapped, &mut self.random);
        }
        range_between(&entry.swapped, rows, &mut entry.hints[1])
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for entry in &mut self.entries {
            entry.passed.retain_mut(|pair| pair.renumber(renumbering));
            entry.swapped.clear();
        }
    }
}

#[inline]
fn shuffle_partners(pairs: &mut [Pair], random: &mut Random) {
    pairs.chunk_by_mut(|one, next| one.a == next.a).for_each(|partners| random.shuffle(partners));
}

/// The evaluation of one test.
struct Search<'a> {
    world: &'a World<'a>,
    condition: &'a Condition,
    arguments: &'a [Val],
    passed: &'a mut Vec<Pair>,
    cost: &'a mut SearchCost,
}

impl Search<'_> {
    #[inline]
    fn run(&mut self, features: &Features, tests: &Tests, grid: &mut Grid) -> Result {
        let Self { world, condition, .. } = *self;
        let (a, b) = (condition.a, condition.b.unwrap_or(condition.a));
        let distance = self.arguments.first().map(|&distance| world.heap.number(distance));
        let is_listed = |row: Row| world.roster.records[row].is_listed();
        let rule = match condition.test {
            TestId::BuiltIn(test) => test.facts(),
            TestId::Registered(index) => return self.registered(&tests.deciders[index]),
        };
        match (*rule, distance) {
            (Rule::Within(default), _) => {
                let most = distance.unwrap_or(default);
                self.near(grid, [a, b], most, squared_limit(most))?;
            }
            (Rule::Touch(..), Some(limit)) => {
                self.near(grid, [a, b], limit, squared_limit(limit.next_down()))?;
            }
            (Rule::Touch(contact, moment), None) => {
                features.touches.each_pair([a, b], contact, moment, |pair| {
                    self.passed.extend((is_listed(pair.a) && is_listed(pair.b)).then_some(pair));
                });
            }
            (Rule::Seen | Rule::SeenInColor, _) => {
                let watchers =
                    world.roster.members(a).filter(|&row| features.vision.watches(row, b));
                let seen = watchers
                    .flat_map(|row| features.vision.seen_by(row))
                    .filter(|pair| is_listed(pair.b));
                self.passed.extend(seen.filter(|&&pair| {
                    *rule == Rule::Seen || can_see_color(world, &features.touches, pair)
                }));
            }
            (Rule::Unseen, _) => self.unseen(features, a, b)?,
            (Rule::Exhausted(name), _) => {
                let is_exhausted = |&row: &Row| {
                    let found = world.find_prop_named(row, name);
                    found.is_some_and(|(slot, _)| world.heap.number(world.get(row, slot)) < 1.0)
                };
                self.passed.extend(
                    world.roster.members(a).filter(is_exhausted).map(|row| Pair { a: row, b: row }),
                );
            }
        }
        self.spend(0)
    }

    /// Finds the pairs whose squared distance is at most `limit`. They are within `reach`.
    fn near(
        &mut self,
        grid: &mut Grid,
        [these, those]: [BlueprintId; 2],
        reach: f64,
        limit: f64,
    ) -> Result {
        let world = self.world;
        let [these, those] = [these, those].map(|it| world.roster.member_rows(it, false));
        grid.fill(world.positions(&those).map(|(row, at)| Area::square(row, at, 0.0)), reach);
        if grid.is_empty() {
            return Ok(());
        }
        let (passed, mut count) = (&mut *self.passed, 0);
        let is_near =
            |area: &Area, other: &Area| squared_distance(area.center, other.center) <= limit;
        let spent = grid.search_each(
            world.positions(&these).map(|(row, at)| Area::square(row, at, reach)),
            |area, bounds| is_near(area, &bounds.best_for(area)),
            #[inline(always)]
            |area, candidates| {
                let (a, comparisons) = (area.row, candidates.len());
                if passed.len() < count + comparisons {
                    passed.resize(count + comparisons + SPARE_PAIRS, Pair { a, b: a });
                }
                // Each pair is stored, and kept only if it passes, so that no jump depends on a distance.
                candidates.visit(
                    #[inline(always)]
                    |other| {
                        passed[count] = Pair { a, b: other.row };
                        count += usize::from(is_near(area, other) & (other.row != a));
                    },
                );
                self.cost.spend(comparisons, count).map_err(|error| error.by(world.name(a)))
            },
        );
        passed.truncate(count);
        spent
    }

    fn unseen(&mut self, features: &Features, these: BlueprintId, those: BlueprintId) -> Result {
        let world = self.world;
        for a in world.roster.members(these).filter(|&row| world.has(row, Feature::Vision)) {
            let seen = features.vision.seen_by(a);
            let others =
                world.roster.members(those).filter(|&b| b != a && world.has(b, Feature::Costume));
            self.passed.extend(
                others.map(|b| Pair { a, b }).filter(|pair| seen.binary_search(pair).is_err()),
            );
            self.spend(0)?;
        }
        Ok(())
    }

    fn registered(&mut self, decide: &impl Fn(Agent, Agent, &[Value]) -> bool) -> Result {
        let Self { world, condition, .. } = *self;
        let arguments: Vec<_> =
            self.arguments.iter().map(|&it| Value::unpack(it, &world.heap)).collect();
        for a in world.roster.members(condition.a) {
            let passes = |pair: &Pair| {
                decide(Agent::new(world, pair.a), Agent::new(world, pair.b), &arguments)
            };
            self.passed.extend(candidates(world, condition, a).filter(passes));
            self.spend(0)?;
        }
        Ok(())
    }

    #[inline]
    fn spend(&mut self, comparisons: usize) -> Result {
        let spent = self.cost.spend(comparisons, self.passed.len());
        spent.map_err(|error| {
            self.passed.last().iter().fold(error, |error, pair| error.by(self.world.name(pair.a)))
        })
    }
}

/// Every pair that a test considers for one agent of A.
pub fn candidates<'a>(
    world: &'a World<'a>,
    condition: &Condition,
    a: Row,
) -> impl Iterator<Item = Pair> + use<'a> {
    let partners =
        condition.b.into_iter().flat_map(|b| world.roster.members(b)).filter(move |&b| b != a);
    partners.chain(condition.b.is_none().then_some(a)).map(move |b| Pair { a, b })
}
