//! The part of Movement that picks a target for each seeker.
//!
//! Invariant: targets are picked by where everybody stood before UPDATE.

use dslc_diagnostics::Span;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::touches::Touches;
use super::vision::{Vision, can_see_color};
use crate::program::{BlueprintId, Program, Row};
use crate::runtime::error::Result;
use crate::runtime::grid::{Area, Grids, Nearest};
use crate::runtime::pairs::{Pair, SearchCost};
use crate::runtime::state::{PerRow, Renumbering, World};
use crate::vocabulary::Prop;

/// For how many ticks a seeker follows a target that no longer qualifies.
const FOLLOW_FRAMES: u64 = 10;
/// With at most this many seekers of a blueprint, a linear search is quicker than building a grid.
const FEW_SEEKERS: usize = 8;

/// What a target must be, besides near and active.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Any,
    InCone,
    InColor,
}

#[derive(Clone, Copy)]
struct Seeker {
    sought: BlueprintId,
    sight: Sight,
    /// The call that started it.
    span: Span,
    /// Whether it has its distances to this blueprint: from before UPDATE, or from an earlier search.
    is_ready: bool,
    /// Its target, and the last frame in which that qualified.
    target: Option<(Row, u64)>,
    /// Its position and the grid's version at its last search. While both are the same, so is the result.
    last_search: Option<([f64; 2], u64)>,
}

pub struct Seeking {
    seekers: PerRow<Option<Seeker>>,
    /// Each agent with the blueprints that it has sought before. The app keeps its old distances,
    /// so a second search finds a target at once, where the first waits a tick.
    sought_before: FxHashSet<(Row, BlueprintId)>,
    /// Where everybody stood before UPDATE, if anybody had sought by then.
    positions: IndexVec<Row, [f64; 2]>,
    /// The same, for the active agents of each blueprint.
    targets: Grids,
    /// How many have been seeking each blueprint in this tick.
    seeker_counts: IndexVec<BlueprintId, usize>,
}

impl Seeking {
    pub fn new(program: &Program) -> Self {
        Self {
            seekers: PerRow::default(),
            sought_before: FxHashSet::default(),
            positions: IndexVec::new(),
            targets: Grids::new(program),
            seeker_counts: index_vec![0; program.blueprints.len()],
        }
    }

    pub fn start(&mut self, row: Row, sought: BlueprintId, sight: Sight, span: Span) {
        let goes_on = self.seekers.get(row).is_some_and(|old| old.sought == sought && old.is_ready);
        if !goes_on {
            self.stop(row);
            self.seeker_counts[sought] += 1;
        }
        let is_ready = goes_on || self.sought_before.contains(&(row, sought));
        *self.seekers.at(row) =
            Some(Seeker { sought, sight, span, is_ready, target: None, last_search: None });
    }

    #[inline]
    pub fn stop(&mut self, row: Row) {
        if let Some(seeker) = self.seekers.written().get_mut(row.index()).and_then(Option::take)
            && seeker.is_ready
        {
            self.sought_before.insert((row, seeker.sought));
        }
    }

    pub fn target(&self, row: Row) -> Option<Row> {
        Some(self.seekers.get(row)?.target?.0)
    }

    /// Notes where everybody stands.
    #[inline]
    pub fn measure(&mut self, world: &World) {
        if self.seekers.written().is_empty() {
            return;
        }
        self.seeker_counts.raw.fill(0);
        for seeker in self.seekers.written().iter_mut().flatten() {
            seeker.is_ready = true;
            self.seeker_counts[seeker.sought] += 1;
        }
        if !self.sought_before.is_empty() || self.seeker_counts.iter().any(|&seekers| seekers > 0) {
            self.targets.expire();
            self.positions.clear();
            self.positions.extend(world.roster.records.indices().map(|row| world.position(row)));
        }
    }

    #[inline]
    pub fn pick_targets(
        &mut self,
        world: &World,
        touches: &Touches,
        vision: &Vision,
        frame: u64,
    ) -> Result {
        let mut cost = SearchCost::default();
        for (row, seeker) in self.seekers.written().iter_mut().enumerate() {
            let (a, Some(seeker)) = (Row::new(row), seeker) else { continue };
            let (sought, sight) = (seeker.sought, seeker.sight);
            let can_find = seeker.is_ready
                && world.roster.records[a].is_listed()
                && (sight != Sight::InColor || vision.watches(a, sought));
            let (mut found, mut comparisons) = (None, 0);
            let search_before = seeker.last_search.take();
            if can_find && let Some(reach) = world.amount(a, Prop::ViewDistance) {
                let mut nearest = Nearest::new(Area::square(a, self.positions[a], reach), |b| {
                    b != a
                        && (sight != Sight::InColor || can_see_color(world, touches, Pair { a, b }))
                });
                let place = |row| Some((row, *self.positions.get(row)?));
                let places = world.roster.active(sought).filter_map(place);
                let is_sought = |&b: &Row| {
                    let record = world.roster.records.get(b);
                    record.is_some_and(|it| it.blueprint == sought && it.is_active())
                };
                let offer = |(b, at)| nearest.offer(&Area::square(b, at, 0.0));
                if sight == Sight::InCone {
                    let seen = vision.seen_by(a).iter().map(|pair| pair.b);
                    seen.filter(is_sought).filter_map(place).for_each(offer);
                } else if self.seeker_counts[sought] <= FEW_SEEKERS {
                    places.for_each(offer);
                } else {
                    // The last target is mostly still the nearest, and narrows the search.
                    let last = seeker.target.map(|(b, _)| b).filter(is_sought);
                    last.and_then(place).into_iter().for_each(offer);
                    let grid = self.targets.of(sought, |grid| grid.fill_with_points(places));
                    let last_search = Some((self.positions[a], grid.version()));
                    if sight != Sight::Any
                        || last_search != search_before
                        || nearest.found().is_none()
                    {
                        grid.offer(&mut nearest);
                    }
                    seeker.last_search = nearest.found().and(last_search);
                }
                (found, comparisons) = (nearest.found(), nearest.comparisons);
            }
            let followed = seeker.target.filter(|&(_, since)| frame <= since + FOLLOW_FRAMES);
            seeker.target = found.map(|target| (target, frame)).or(followed);
            cost.spend(comparisons, 0).map_err(|error| error.at(seeker.span).by(world.name(a)))?;
        }
        Ok(())
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.seekers.renumber(renumbering);
        let kept = |(mut row, sought)| renumbering.apply(&mut row).then_some((row, sought));
        self.sought_before = self.sought_before.drain().filter_map(kept).collect();
        for seeker in self.seekers.written().iter_mut().flatten() {
            seeker.last_search = None;
            if let Some((target, _)) = &mut seeker.target {
                renumbering.apply(target);
            }
        }
    }
}
