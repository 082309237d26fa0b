//! The part of Movement that picks a target for each seeker.
//!
//! Invariant: targets are picked by where everybody stood before UPDATE.

use dslc_diagnostics::Span;
use index_vec::IndexVec;

use super::touches::Touches;
use super::vision::{Vision, stands_out};
use crate::program::{BlueprintId, Program, Row};
use crate::runtime::error::Result;
use crate::runtime::grid::{Area, Grid};
use crate::runtime::pairs::{Effort, Pair};
use crate::runtime::state::{PerRow, Renumbering, World};
use crate::vocabulary::Prop;

/// For how many ticks a seeker follows a target that no longer qualifies.
const PATIENCE: u64 = 10;
/// How far a seeker looks first. It looks further only if it finds nobody.
const FIRST_REACH: f64 = 48.0;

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
    /// Where it stood before UPDATE, if it was seeking this blueprint by then.
    from: Option<[f64; 2]>,
    /// Its target, and the last tick on which that qualified.
    target: Option<(Row, u64)>,
}

pub struct Seeking {
    seekers: PerRow<Option<Seeker>>,
    /// Where the agents of each blueprint stood, and the tick on which that was last noted.
    places: IndexVec<BlueprintId, (Grid, u64)>,
}

impl Seeking {
    pub fn new(program: &Program) -> Self {
        Self {
            seekers: PerRow::default(),
            places: program.blueprints.iter().map(|_| Default::default()).collect(),
        }
    }

    pub fn start(&mut self, row: Row, sought: BlueprintId, sight: Sight, span: Span) {
        let from =
            self.seekers.get(row).filter(|old| old.sought == sought).and_then(|old| old.from);
        *self.seekers.at(row) = Some(Seeker { sought, sight, span, from, target: None });
    }

    #[inline]
    pub fn stop(&mut self, row: Row) {
        if let Some(seeker) = self.seekers.written().get_mut(row.index()) {
            *seeker = None;
        }
    }

    pub fn target(&self, row: Row) -> Option<Row> {
        Some(self.seekers.get(row)?.target?.0)
    }

    /// Notes where the seekers and the agents that they seek stand.
    #[inline]
    pub fn measure(&mut self, world: &World, tick: u64) {
        for (row, seeker) in self.seekers.written().iter_mut().enumerate() {
            let Some(seeker) = seeker else { continue };
            seeker.from = Some(world.position(Row::new(row)));
            let (places, noted) = &mut self.places[seeker.sought];
            if std::mem::replace(noted, tick) != tick {
                let place = |row| Area::square(row, world.position(row), 0.0);
                places.fill(world.roster.members(seeker.sought).map(place), FIRST_REACH);
            }
        }
    }

    #[inline]
    pub fn pick_targets(
        &mut self,
        world: &World,
        touches: &Touches,
        vision: &Vision,
        tick: u64,
    ) -> Result {
        let mut effort = Effort::default();
        for (row, seeker) in self.seekers.written().iter_mut().enumerate() {
            let (a, Some(seeker)) = (Row::new(row), seeker) else { continue };
            let in_cone = if seeker.sight == Sight::InCone { vision.seen_by(a) } else { &[] };
            let can_find = world.roster.records[a].is_listed()
                && match seeker.sight {
                    Sight::Any => true,
                    Sight::InCone => !in_cone.is_empty(),
                    Sight::InColor => vision.watches(a, seeker.sought),
                };
            let qualifies = |b: Row| {
                let is_in_sight = || match seeker.sight {
                    Sight::Any => true,
                    Sight::InCone => in_cone.binary_search(&Pair { a, b }).is_ok(),
                    Sight::InColor => stands_out(world, touches, Pair { a, b }),
                };
                b != a && world.roster.records[b].is_active() && is_in_sight()
            };
            let mut comparisons = 0;
            let found = seeker.from.filter(|_| can_find).and_then(|from| {
                let area = Area::square(a, from, world.amount(a, Prop::ViewDistance)?);
                nearest(&self.places[seeker.sought].0, &area, qualifies, &mut comparisons)
            });
            let followed = seeker.target.filter(|&(_, since)| tick - since <= PATIENCE);
            seeker.target = found.map(|target| (target, tick)).or(followed);
            effort
                .spend(comparisons, 0)
                .map_err(|error| error.at(seeker.span).by(world.name(a)))?;
        }
        Ok(())
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.seekers.renumber(renumbering);
        for (target, _) in
            self.seekers.written().iter_mut().flatten().filter_map(|it| it.target.as_mut())
        {
            renumbering.apply(target);
        }
    }
}

/// The nearest agent that qualifies and is less than the area's reach from its centre. Of two
/// that are as near, the older.
fn nearest(
    places: &Grid,
    area: &Area,
    qualifies: impl Fn(Row) -> bool,
    comparisons: &mut usize,
) -> Option<Row> {
    let limit = area.reach[0];
    let mut reach = if places.is_few() { limit } else { FIRST_REACH.min(limit) };
    loop {
        let mut best = (reach, None);
        *comparisons += places.search(&Area { reach: [reach; 2], ..*area }, |other| {
            let candidate = (area.distance(other), Some(other.row));
            if candidate < best && qualifies(other.row) {
                best = candidate;
            }
        });
        if best.1.is_some() || reach >= limit {
            return best.1;
        }
        reach = (reach * 3.0).min(limit);
    }
}
