//! Agents that people steer: directly, or through a Cursor that has taken them over.
//!
//! Invariant: a steered agent does not move by itself until it is released.

use std::collections::BTreeMap;

use super::movement::Movement;
use crate::program::{BlueprintId, Program, Row, Val};
use crate::runtime::grid::{Area, Grids, Nearest, distance};
use crate::runtime::state::{Renumbering, World};
use crate::vocabulary::{Feature, Method, Prop, Term};

/// How near a cursor's centre must come to an agent's to take it over.
const CURSOR_REACH: f64 = 10.0;

/// Where a person walks with an agent.
#[derive(Clone, Copy)]
pub enum Goal {
    Place([f64; 2]),
    /// The nearest agent of a blueprint that is not inert.
    Nearest(BlueprintId),
}

pub struct Steering {
    /// The agents that are on their way, each with its speed.
    walks: BTreeMap<Row, (Goal, f64)>,
    /// The cursor of each agent that has been taken over.
    cursors: BTreeMap<Row, Row>,
    cursor_blueprint: Option<BlueprintId>,
    grids: Grids,
}

impl Steering {
    pub fn new(program: &Program) -> Self {
        Self {
            walks: BTreeMap::new(),
            cursors: BTreeMap::new(),
            cursor_blueprint: program.blueprint_named(Feature::Cursor.name()),
            grids: Grids::new(program),
        }
    }

    /// Takes one report from a tracker, which ends any walk.
    pub fn steer(&mut self, world: &mut World, row: Row, place: [f64; 2]) {
        self.walks.remove(&row);
        Movement::steer(world, row, place);
    }

    /// Steers an agent toward a goal by so much a tick, from the next [`advance`](Self::advance) on.
    pub fn walk(&mut self, row: Row, goal: Goal, speed: f64) {
        self.walks.insert(row, (goal, speed));
    }

    /// Lets an agent move by itself again. A cursor also lets go of the agent that it has.
    pub fn release(&mut self, world: &mut World, row: Row) {
        self.walks.remove(&row);
        world.motions.at(row).is_steered = false;
        self.release_cursors(world, |_, pair| pair.contains(&row));
    }

    /// The methods that part cursors from their agents.
    pub fn call(&mut self, world: &mut World, row: Row, method: Method) {
        self.release_cursors(world, |world, [agent, _]| match method {
            Method::ReleaseCursor => agent == row,
            Method::ReleaseInertCharacters => world.roster.records[agent].is_inert,
            _ => true,
        });
    }

    /// Frees the cursors of removed agents, and the agents of removed cursors.
    pub fn release_removed(&mut self, world: &mut World) {
        self.release_cursors(world, |world, pair| !pair.iter().all(|&it| world.roster.exists(it)));
    }

    /// Gives each agent that walks, or that a cursor carries, its place for the end of the tick.
    #[inline]
    pub fn advance(&mut self, world: &mut World) {
        self.grids.expire();
        self.walks.retain(|&row, &mut (goal, speed)| {
            if !world.roster.exists(row) {
                return false;
            }
            let from = world.position(row);
            let to = match goal {
                Goal::Place(place) => place,
                Goal::Nearest(sought) => {
                    let found = nearest(&mut self.grids, world, row, sought, f64::MAX, |_| true);
                    found.map_or(from, |other| world.position(other))
                }
            };
            let gap = distance(from, to);
            let stride = |axis: usize| from[axis] + (to[axis] - from[axis]) / gap * speed;
            Movement::steer(world, row, if gap > speed { [0, 1].map(stride) } else { to });
            gap > speed || matches!(goal, Goal::Nearest(_))
        });
        self.release_removed(world);
        for (&agent, &cursor) in &self.cursors {
            Movement::steer(world, agent, world.position(cursor));
        }
    }

    /// The first free cursor that stands on a free agent with the feature Cursor takes it over.
    #[inline]
    pub fn take_over(&mut self, world: &mut World) {
        let Some(cursors) = self.cursor_blueprint else { return };
        self.grids.expire();
        let can_be_taken = |&id: &BlueprintId| {
            let features = world.program.blueprints[id].features;
            id != cursors && features.has(Feature::Cursor) && features.has(Feature::Physics)
        };
        let is_free = |&cursor: &Row| !world.is_true(cursor, Prop::IsInhabitingTarget);
        let found = world.roster.active(cursors).filter(is_free).find_map(|cursor| {
            let is_untaken = |agent| !self.cursors.contains_key(&agent);
            let beneath =
                |id| nearest(&mut self.grids, world, cursor, id, CURSOR_REACH, is_untaken);
            Some((
                world.roster.order.iter().copied().filter(can_be_taken).find_map(beneath)?,
                cursor,
            ))
        });
        if let Some((agent, cursor)) = found {
            self.cursors.insert(agent, cursor);
            world.motions.at(agent).is_steered = true;
            let (id, no_label) = (world.roster.identities[agent].id, world.heap.intern(""));
            world.put(cursor, Prop::IsInhabitingTarget, true);
            world.put(cursor, Prop::CursorTargetId, id);
            world.put(cursor, Prop::Text, Val::symbol(no_label));
        }
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        let new = |mut row| renumbering.apply(&mut row).then_some(row);
        self.walks =
            self.walks.iter().filter_map(|(&row, &walk)| Some((new(row)?, walk))).collect();
        self.cursors = self
            .cursors
            .iter()
            .filter_map(|(&agent, &cursor)| new(agent).zip(new(cursor)))
            .collect();
    }

    /// Parts each agent and its cursor for which `is_parted` holds.
    fn release_cursors(&mut self, world: &mut World, is_parted: impl Fn(&World, [Row; 2]) -> bool) {
        self.cursors.retain(|&agent, &mut cursor| {
            if !is_parted(world, [agent, cursor]) {
                return true;
            }
            world.motions.at(agent).is_steered = false;
            world.put(cursor, Prop::IsInhabitingTarget, false);
            world.put(cursor, Prop::CursorTargetId, Val::UNSET);
            world.put(cursor, Prop::Text, world.roster.identities[cursor].name);
            false
        });
    }
}

/// The nearest other agent of a blueprint that is not inert, qualifies, and is less than `reach` away.
fn nearest(
    grids: &mut Grids,
    world: &World,
    row: Row,
    blueprint: BlueprintId,
    reach: f64,
    qualifies: impl Fn(Row) -> bool,
) -> Option<Row> {
    let from = Area::square(row, world.position(row), reach);
    let mut nearest = Nearest::new(from, |other| other != row && qualifies(other));
    let places = world.roster.active(blueprint).map(|other| (other, world.position(other)));
    grids.of(blueprint, |grid| grid.fill_with_points(places)).offer(&mut nearest);
    nearest.found()
}
