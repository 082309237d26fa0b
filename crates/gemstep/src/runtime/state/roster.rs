//! Which agents there are.
//!
//! Invariant: rows, and so each blueprint's members, are in order of creation. A removed agent
//! keeps its row until the next renumbering, and its place among the members until the next
//! [`Roster::prune`], so a loop over members is never disturbed.

use index_vec::{IndexVec, index_vec};

use super::per_row::Renumbering;
use crate::program::{BlueprintId, Extras, Features, Row, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Still running its DEFINE and INIT, or the referee. It is in no list.
    Unlisted,
    Listed,
    /// Removed, but still in the pairs of the ConditionCache, so scripts can meet it once more.
    Removed,
    /// Out of the reach of scripts. Its row can be given up.
    Forgotten,
}

/// What a tick needs to know of an agent.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub blueprint: BlueprintId,
    pub features: Features,
    pub status: Status,
    pub is_inert: bool,
    /// Whether its removal has been asked for.
    pub is_leaving: bool,
}

impl Record {
    #[inline]
    pub fn is_listed(self) -> bool {
        self.status == Status::Listed
    }

    #[inline]
    pub fn is_active(self) -> bool {
        self.is_listed() && !self.is_inert
    }
}

/// An agent's serial number, name and id.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'p> {
    /// How many agents were made before it.
    pub serial: u64,
    pub name: Val,
    pub id: Val,
    pub extras: Option<&'p Extras>,
}

/// The agents of one blueprint.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub members: Vec<Row>,
    pub population: usize,
    pub active: usize,
    /// Whether any of them has had scripts beyond the blueprint's.
    pub has_extras: bool,
    has_begun: bool,
}

pub struct Roster<'p> {
    pub records: IndexVec<Row, Record>,
    pub identities: IndexVec<Row, Identity<'p>>,
    pub groups: IndexVec<BlueprintId, Group>,
    /// The blueprints in the order in which each got its first agent.
    pub order: Vec<BlueprintId>,
    /// How many rows belong to removed agents.
    pub removed: usize,
    /// Those of them that have not been forgotten.
    lately_removed: Vec<Row>,
    /// How many agents there have been.
    pub made: u64,
    needs_pruning: bool,
}

impl<'p> Roster<'p> {
    pub fn new(blueprints: usize) -> Self {
        Self {
            records: IndexVec::new(),
            identities: IndexVec::new(),
            groups: index_vec![Group::default(); blueprints],
            order: Vec::new(),
            removed: 0,
            lately_removed: Vec::new(),
            made: 0,
            needs_pruning: false,
        }
    }

    pub fn add(&mut self, record: Record, name: Val, id: Val, extras: Option<&'p Extras>) -> Row {
        self.identities.push(Identity { serial: self.made, name, id, extras });
        self.made += 1;
        self.records.push(record)
    }

    /// Enters an agent in its blueprint's list.
    pub fn list(&mut self, row: Row) {
        let record = &mut self.records[row];
        if record.status != Status::Unlisted {
            return;
        }
        record.status = Status::Listed;
        let group = &mut self.groups[record.blueprint];
        if !std::mem::replace(&mut group.has_begun, true) {
            self.order.push(record.blueprint);
        }
        // Only an agent whose INIT made others of its kind comes late.
        let place = group.members.iter().rposition(|&other| other < row).map_or(0, |last| last + 1);
        group.members.insert(place, row);
        group.population += 1;
        group.active += usize::from(!record.is_inert);
        group.has_extras |= self.identities[row].extras.is_some();
    }

    /// Removes an agent. The global agent and the referee always stay.
    pub fn remove(&mut self, row: Row) {
        let record = &mut self.records[row];
        if row <= Row::REFEREE || record.status >= Status::Removed {
            return;
        }
        let group = &mut self.groups[record.blueprint];
        group.population -= usize::from(record.is_listed());
        group.active -= usize::from(record.is_active());
        record.status = Status::Removed;
        self.removed += 1;
        self.lately_removed.push(row);
        self.needs_pruning = true;
    }

    /// Puts the agents that have been removed out of the reach of scripts.
    pub fn forget_removed(&mut self) {
        self.lately_removed.drain(..).for_each(|row| self.records[row].status = Status::Forgotten);
    }

    /// How many rows a renumbering would give up.
    pub fn forgotten(&self) -> usize {
        self.removed - self.lately_removed.len()
    }

    pub fn set_inert(&mut self, row: Row, is_inert: bool) {
        let record = &mut self.records[row];
        let group = &mut self.groups[record.blueprint];
        group.active -= usize::from(record.is_active());
        record.is_inert = is_inert;
        group.active += usize::from(record.is_active());
    }

    /// The living agents of a blueprint.
    #[inline]
    pub fn members(&self, blueprint: BlueprintId) -> impl Iterator<Item = Row> + Clone {
        self.groups[blueprint].members.iter().copied().filter(|&row| self.records[row].is_listed())
    }

    /// The living agents of a blueprint that are not inert.
    #[inline]
    pub fn active(&self, blueprint: BlueprintId) -> impl Iterator<Item = Row> + Clone {
        self.groups[blueprint].members.iter().copied().filter(|&row| self.records[row].is_active())
    }

    /// The same agents, or only the active ones, as a list. Mostly that is all the members.
    pub fn member_rows(&self, blueprint: BlueprintId, only_active: bool) -> Vec<Row> {
        let group = &self.groups[blueprint];
        match if only_active { group.active } else { group.population } {
            count if count == group.members.len() => group.members.clone(),
            _ if only_active => self.active(blueprint).collect(),
            _ => self.members(blueprint).collect(),
        }
    }

    /// Every living agent, blueprint by blueprint.
    pub fn everyone(&self) -> impl Iterator<Item = Row> {
        self.order.iter().flat_map(|&blueprint| self.members(blueprint))
    }

    /// Every living agent that is inert.
    pub fn inert(&self) -> impl Iterator<Item = Row> {
        let has_inert = |&&blueprint: &&BlueprintId| {
            self.groups[blueprint].active < self.groups[blueprint].population
        };
        let members =
            self.order.iter().filter(has_inert).flat_map(|&blueprint| self.members(blueprint));
        members.filter(|&row| self.records[row].is_inert)
    }

    /// Whether a row that a value points at still has its agent.
    #[inline]
    pub fn exists(&self, row: Row) -> bool {
        self.records.get(row).is_some_and(|record| record.status < Status::Removed)
    }

    /// Whether scripts can still use the agent in a row.
    #[inline]
    pub fn is_reachable(&self, row: Row) -> bool {
        self.records.get(row).is_some_and(|record| record.status != Status::Forgotten)
    }

    /// Takes removed agents out of the lists of members.
    pub fn prune(&mut self) {
        if std::mem::take(&mut self.needs_pruning) {
            for group in self.groups.iter_mut().filter(|it| it.members.len() > it.population) {
                group.members.retain(|&row| self.records[row].is_listed());
            }
        }
    }

    /// Gives up the rows of forgotten agents.
    pub fn renumber(&mut self) -> Renumbering {
        let renumbering =
            Renumbering::new(self.records.iter().map(|it| it.status != Status::Forgotten));
        renumbering.keep(&mut self.records.raw);
        renumbering.keep(&mut self.identities.raw);
        for group in &mut self.groups {
            group.members.retain_mut(|row| renumbering.apply(row));
        }
        self.lately_removed.retain_mut(|row| renumbering.apply(row));
        self.removed = self.lately_removed.len();
        renumbering
    }
}
