//! The names of agents: giving them out, and finding an agent by one.
//!
//! Invariant: an agent that is numbered during a run never gets the name of an instance.

use std::collections::VecDeque;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::{BlueprintId, Program, Row};
use crate::runtime::state::World;

/// So that a long run does not grow without end, it forgets who got the numbers past this.
const MAX_OWNERS: u64 = 1 << 20;

pub struct Names<'p> {
    /// The names of the global agent and the instances.
    written: FxHashSet<&'p str>,
    /// Those of them that are a blueprint's name and a number.
    taken: FxHashSet<(BlueprintId, u64)>,
    next_number: u64,
    /// The blueprint that got each of the first numbers. One that was skipped has none.
    owners: Vec<Option<BlueprintId>>,
    /// The names that inputs give, and whether each has been given yet.
    chosen: FxHashMap<Box<str>, bool>,
    /// The agents that have each name, oldest first. It is filled when a name is looked up.
    index: FxHashMap<Box<str>, VecDeque<Row>>,
    /// How many rows the index covers.
    indexed: usize,
    spelling: String,
}

impl<'p> Names<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut written: FxHashSet<_> = program.instance_names().collect();
        written.insert(program.blueprint_name(BlueprintId::GLOBAL));
        Self {
            taken: written.iter().flat_map(|name| program.numbered(name)).collect(),
            written,
            next_number: 0,
            owners: Vec::new(),
            chosen: FxHashMap::default(),
            index: FxHashMap::default(),
            indexed: 0,
            spelling: String::new(),
        }
    }

    /// Notes that an input will give this name.
    pub fn reserve(&mut self, name: &str) {
        self.chosen.insert(name.into(), false);
    }

    pub fn give_name<'n>(&mut self, name: &'n str) -> &'n str {
        self.chosen.insert(name.into(), true);
        name
    }

    /// The number for a new agent of a blueprint.
    pub fn give_number(&mut self, blueprint: BlueprintId) -> u64 {
        while self.taken.contains(&(blueprint, self.next_number)) {
            self.next_number += 1;
        }
        if self.next_number < MAX_OWNERS {
            self.owners.resize(self.next_number as usize, None);
            self.owners.push(Some(blueprint));
        }
        self.next_number += 1;
        self.next_number - 1
    }

    /// The name of the agent that got this number.
    pub fn spell(&mut self, blueprint: &str, number: u64) -> &str {
        self.spelling.clear();
        let _ = write!(self.spelling, "{blueprint}{number}");
        &self.spelling
    }

    /// Whether an agent may have had this name so far.
    pub fn has_given(&self, program: &Program, name: &str) -> bool {
        let was_given =
            |(blueprint, number)| match self.owners.get(u64::min(number, MAX_OWNERS) as usize) {
                Some(&owner) => owner == Some(blueprint),
                None => number < self.next_number,
            };
        self.written.contains(name)
            || self.chosen.get(name) == Some(&true)
            || program.numbered(name).any(was_given)
    }

    /// Whether an agent may ever have this name.
    pub fn could_give(&self, program: &Program, name: &str) -> bool {
        self.written.contains(name)
            || self.chosen.contains_key(name)
            || program.numbered(name).next().is_some()
    }

    /// The oldest living agent that has a name.
    pub fn find(&mut self, world: &World, name: &str) -> Option<Row> {
        let rows = world.roster.records.len();
        let new = (std::mem::replace(&mut self.indexed, rows)..rows).map(Row::new);
        for row in new.filter(|&row| row != Row::REFEREE) {
            self.index.entry(world.name(row).into()).or_default().push_back(row);
        }
        let named = self.index.get_mut(name)?;
        while named.pop_front_if(|&mut row| !world.roster.exists(row)).is_some() {}
        named.front().copied()
    }

    /// Forgets the rows, since they have changed.
    pub fn renumber(&mut self) {
        self.index.clear();
        self.indexed = 0;
    }
}
