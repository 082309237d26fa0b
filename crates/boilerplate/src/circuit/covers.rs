//! For each floor cell, the states in which a solid shuttle cell stands on it.
//!
//! Invariant: two cells have the same id exactly when the same states cover them.

use index_vec::{IndexVec, index_vec};

use crate::analysis::{FloorId, GroupId, Shuttles};
use crate::budget::Meter;
use crate::world::ShuttleId;

index_vec::define_index_type! {
    /// Names a set of shuttle states.
    pub(crate) struct CoverId = u32;
}

/// A set of states: an earlier set, and a span of one shuttle's states.
#[derive(Clone, Copy, Debug)]
struct Cover {
    rest: CoverId,
    shuttle: ShuttleId,
    first: u32,
    last: u32,
    /// Whether the set holds every state of some shuttle.
    is_permanent: bool,
    /// The set that was last made from this one by adding a state.
    extended: CoverId,
}

#[derive(Debug)]
pub(crate) struct Covers {
    sets: IndexVec<CoverId, Cover>,
    of_floor: IndexVec<FloorId, Option<CoverId>>,
}

impl Covers {
    /// The empty set.
    pub const NEVER: CoverId = CoverId::from_raw_unchecked(0);

    /// Tries every state of each group for which the budget has room.
    pub(super) fn of(shuttles: &Shuttles, meter: &mut Meter) -> Self {
        let cost = |&id: &ShuttleId| {
            let range = shuttles.range(id);
            range.anchors.len() * range.shape.parts.len()
        };
        let affordable: IndexVec<GroupId, bool> = (shuttles.groups.iter())
            .map(|(group, members)| {
                meter.start(shuttles.floor_sizes[group]);
                meter.spend(members.iter().map(cost).sum()).is_ok()
            })
            .collect();

        let never = Cover {
            rest: Self::NEVER,
            shuttle: ShuttleId::new(0),
            first: 0,
            last: 0,
            is_permanent: false,
            extended: Self::NEVER,
        };
        let known =
            shuttles.floor.iter().map(|floor| affordable[floor.group].then_some(Self::NEVER));
        let mut covers = Self { sets: index_vec![never], of_floor: known.collect() };
        for (shuttle, &group) in shuttles.group_of.iter_enumerated() {
            if affordable[group] {
                covers.add(shuttles, shuttle);
            }
        }
        covers
    }

    /// The states that cover a cell, if they are known.
    pub fn at(&self, floor: FloorId) -> Option<CoverId> {
        self.of_floor[floor]
    }

    pub fn is_permanent(&self, cover: CoverId) -> bool {
        self.sets[cover].is_permanent
    }

    /// Whether one shuttle is known to be on one of two cells in every state, so that no air ever passes
    /// between them.
    pub fn always_cover_one(&self, shuttles: &Shuttles, a: CoverId, b: CoverId) -> bool {
        let (a, b) = (&self.sets[a], &self.sets[b]);
        let (low, high) = if a.first <= b.first { (a, b) } else { (b, a) };
        a.shuttle == b.shuttle
            && (low.first, high.last + 1) == (0, shuttles.state_count(a.shuttle))
            && high.first <= low.last + 1
    }

    /// The set's states, as spans from a first state to a last.
    pub fn spans(&self, cover: CoverId) -> impl Iterator<Item = (ShuttleId, u32, u32)> {
        std::iter::successors(Some(cover), |&cover| Some(self.sets[cover].rest))
            .take_while(|&cover| cover != Self::NEVER)
            .map(|cover| self.sets[cover])
            .map(|set| (set.shuttle, set.first, set.last))
    }

    fn add(&mut self, shuttles: &Shuttles, shuttle: ShuttleId) {
        let parts = &shuttles.range(shuttle).shape.parts;
        let count = shuttles.state_count(shuttle);
        let mut cells = vec![FloorId::new(0); parts.len()];
        for state in 0..count {
            shuttles.lay_out(shuttle, state, &mut cells);
            let first_of_state = self.sets.next_idx();
            for (&cell, _) in cells.iter().zip(parts).filter(|(_, part)| part.solid) {
                let Some(old) = self.of_floor[cell] else { continue };
                if self.sets[old].extended < first_of_state {
                    self.sets[old].extended = self.extend(old, shuttle, state, count);
                }
                self.of_floor[cell] = Some(self.sets[old].extended);
            }
        }
    }

    fn extend(&mut self, old: CoverId, shuttle: ShuttleId, state: u32, count: u32) -> CoverId {
        let set = self.sets[old];
        let continues = old != Self::NEVER && set.shuttle == shuttle && set.last + 1 == state;
        let (rest, first) = if continues { (set.rest, set.first) } else { (old, state) };
        let is_permanent = set.is_permanent || state - first + 1 == count;
        self.sets.push(Cover {
            rest,
            shuttle,
            first,
            last: state,
            is_permanent,
            extended: Self::NEVER,
        })
    }
}
