//! Touches: which monitored bodies are in contact, now and on the tick before.
//!
//! Invariant: contacts are in order of both agents, and hold only pairs with some kind of contact.

use dslc_diagnostics::{Span, quoted};
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sprite_sizes::require_measured;
use crate::program::{BlueprintId, Program, Row, TestId, Val};
use crate::runtime::error::{Result, RunError};
use crate::runtime::grid::{Area, Bounds, Grid, Grids};
use crate::runtime::pairs::{Pair, SearchCost};
use crate::runtime::sprites::Size;
use crate::runtime::state::{Arguments, Renumbering, World};
use crate::vocabulary::{Contact, Feature, Moment, Rule, Term};

/// Half the side of the box at an agent's centre.
const CENTER_REACH: f64 = 5.0;
/// How near two centres must be to touch.
const CENTER_DISTANCE: f64 = 10.0;

/// A set of kinds of contact.
type Kinds = u8;

const fn bit(contact: Contact) -> Kinds {
    1 << contact as u8
}

/// Set in a contact's kinds if the pair was not looked at the time before, as when one is newborn.
/// Such a contact is no first touch.
const NEW_PAIR: Kinds = 1 << 7;

/// The kinds that need the watcher's body to have a size, and those that need the target's.
const OWN_SIZE: Kinds = bit(Contact::BodyToBody) | bit(Contact::BodyInBody);
const TARGET_SIZE: Kinds = OWN_SIZE | bit(Contact::CenterToBody);

pub struct Touches {
    watches: Vec<Watch>,
    /// Where in `watches` the one for blueprints A and B is.
    places: FxHashMap<(BlueprintId, BlueprintId), usize>,
    /// The watches kept by each blueprint.
    kept_by: IndexVec<BlueprintId, Vec<usize>>,
    /// The kinds of contact between two blueprints that some `when` asks about.
    tested: FxHashMap<(BlueprintId, BlueprintId), Kinds>,
    /// The active bodies of each blueprint.
    bodies: Grids,
    /// How many updates there have been.
    updates: u64,
    /// How many agents had been made by the last one.
    made: u64,
    /// The agents that `clearTouches` has named since then. Contacts with them are still in the lists,
    /// and do not count.
    cleared: FxHashSet<Row>,
    /// It covers the first `indexed` rows, and is filled when an id is looked up.
    rows_by_id: FxHashMap<Box<str>, Row>,
    indexed: usize,
}

struct Watcher {
    row: Row,
    /// Those kinds that it monitors and that anything reads.
    kinds: Kinds,
    /// How many updates there had been when it started.
    since: u64,
}

/// The agents of one blueprint that monitor another.
struct Watch {
    b: BlueprintId,
    /// The first call that asked for it.
    span: Span,
    /// In order of row.
    watchers: Vec<Watcher>,
    /// Whether any watcher has had such a kind.
    is_read: bool,
    now: Vec<(Pair, Kinds)>,
    before: Vec<(Pair, Kinds)>,
}

impl Touches {
    pub fn new(program: &Program) -> Self {
        let mut tested = FxHashMap::default();
        for condition in program.conditions.iter().filter(|it| it.arguments.is_empty()) {
            if let (TestId::BuiltIn(test), Some(b)) = (condition.test, condition.b)
                && let Rule::Touch(contact, _) = *test.facts()
            {
                *tested.entry((condition.a, b)).or_default() |= bit(contact);
            }
        }
        Self {
            watches: Vec::new(),
            places: FxHashMap::default(),
            kept_by: index_vec![Vec::new(); program.blueprints.len()],
            tested,
            bodies: Grids::new(program),
            updates: 0,
            made: 0,
            cleared: FxHashSet::default(),
            rows_by_id: FxHashMap::default(),
            indexed: 0,
        }
    }

    pub fn monitor(
        &mut self,
        world: &World,
        row: Row,
        arguments: Arguments,
        span: Span,
    ) -> Result<Val> {
        let (a, b) =
            (world.roster.records[row].blueprint, world.require_blueprint(arguments.get(0))?);
        let mut kinds = 0;
        for &word in arguments.0.iter().skip(1) {
            let word = world.heap.shown(word);
            let unknown = || RunError::new(format!("{} is no kind of contact", quoted(&word)));
            kinds |= bit(Contact::find(&word).ok_or_else(unknown)?);
        }
        if !world.has(row, Feature::Physics) {
            return Ok(Val::UNSET);
        }
        let place = *self.places.entry((a, b)).or_insert_with(|| {
            self.kept_by[a].push(self.watches.len());
            self.watches.push(Watch {
                b,
                span,
                watchers: Vec::new(),
                is_read: false,
                now: Vec::new(),
                before: Vec::new(),
            });
            self.watches.len() - 1
        });
        let watch = &mut self.watches[place];
        // Movement and Vision ask what an agent is inside.
        kinds &= self.tested.get(&(a, b)).unwrap_or(&0) | bit(Contact::BodyInBody);
        watch.is_read |= kinds != 0;
        match watch.watchers.binary_search_by_key(&row, |watcher| watcher.row) {
            Ok(index) => watch.watchers[index].kinds = kinds,
            Err(index) => watch.watchers.insert(index, Watcher { row, kinds, since: self.updates }),
        }
        Ok(Val::UNSET)
    }

    /// Forgets every contact with the oldest agent that has an id.
    pub fn clear(&mut self, world: &World, id: Val) {
        let identities = &world.roster.identities;
        let first = std::mem::replace(&mut self.indexed, identities.len());
        for row in (first..identities.len()).map(Row::new) {
            self.rows_by_id.entry(world.heap.shown(identities[row].id).into()).or_insert(row);
        }
        self.cleared.extend(world.heap.text(id).and_then(|id| self.rows_by_id.get(id)));
    }

    /// Keeps the last contacts, and finds the present ones. Frame 0 has none, because the app
    /// stores the frame's number for a contact and takes 0 for false.
    pub fn update(&mut self, world: &World, frame: u64) -> Result {
        self.bodies.expire();
        let mut cost = SearchCost::default();
        let is_new = |row: Row| {
            world.roster.identities[row].serial >= self.made || self.cleared.contains(&row)
        };
        for watch in self.watches.iter_mut().filter(|watch| watch.is_read) {
            std::mem::swap(&mut watch.now, &mut watch.before);
            watch.now.clear();
            if !self.cleared.is_empty() {
                watch.before.retain(|(pair, _)| !self.cleared.contains(&pair.b));
            }
            if frame > 0 {
                let bodies = self.bodies.of(watch.b, |bodies| watch.fill(world, bodies));
                watch
                    .search(world, bodies, &mut cost, |watcher, target| {
                        watcher.since == self.updates || is_new(target)
                    })
                    .map_err(|error| error.at(watch.span))?;
            }
        }
        (self.updates, self.made) = (self.updates + 1, world.roster.made);
        self.cleared.clear();
        Ok(())
    }

    /// Calls `pass` on each pair of two blueprints, in order, that is at this moment of this kind of
    /// contact.
    #[inline]
    pub fn each_pair(
        &self,
        [a, b]: [BlueprintId; 2],
        contact: Contact,
        moment: Moment,
        mut pass: impl FnMut(Pair),
    ) {
        let Some(watch) = self.places.get(&(a, b)).map(|&place| &self.watches[place]) else {
            return;
        };
        let (with, mut without) = match moment {
            Moment::During => (&watch.now, &[][..]),
            Moment::First => (&watch.now, &watch.before[..]),
            Moment::After => (&watch.before, &watch.now[..]),
        };
        let mask = bit(contact) | if moment == Moment::First { NEW_PAIR } else { 0 };
        for &(pair, _) in with.iter().filter(|(_, kinds)| kinds & mask == bit(contact)) {
            without = &without[without.iter().take_while(|(other, _)| *other < pair).count()..];
            let is_in_both =
                |&(other, kinds): &(Pair, Kinds)| other == pair && kinds & bit(contact) != 0;
            if !without.first().is_some_and(is_in_both) && !self.cleared.contains(&pair.b) {
                pass(pair);
            }
        }
    }

    /// The first monitored agent that this one is inside, of one blueprint or of any.
    pub fn container(&self, world: &World, row: Row, of: Option<BlueprintId>) -> Option<Row> {
        let watches = self.kept_by[world.roster.records[row].blueprint]
            .iter()
            .map(|&place| &self.watches[place]);
        watches.filter(|watch| of.is_none_or(|b| b == watch.b)).find_map(|watch| {
            let from = &watch.now[watch.now.partition_point(|(pair, _)| pair.a < row)..];
            let mut own = from.iter().take_while(|(pair, _)| pair.a == row);
            let inside = own.find(|(pair, kinds)| {
                kinds & bit(Contact::BodyInBody) != 0
                    && world.roster.exists(pair.b)
                    && !self.cleared.contains(&pair.b)
            });
            inside.map(|(pair, _)| pair.b)
        })
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        for watch in &mut self.watches {
            watch.watchers.retain_mut(|watcher| renumbering.apply(&mut watcher.row));
            watch.now.retain_mut(|(pair, _)| pair.renumber(renumbering));
            watch.before.clear();
        }
        let cleared =
            self.cleared.drain().filter_map(|mut row| renumbering.apply(&mut row).then_some(row));
        self.cleared = cleared.collect();
        self.rows_by_id.clear();
        self.indexed = 0;
    }
}

impl Watch {
    fn targets(&self, world: &World) -> impl Iterator<Item = Row> {
        world.roster.active(self.b).filter(|&row| world.has(row, Feature::Physics))
    }

    fn fill(&self, world: &World, bodies: &mut Grid) {
        let sample = self.watchers.get(self.watchers.len() / 2);
        let usual_reach = sample.map_or(0.0, |watcher| body(world, watcher.row).reach[0]);
        let targets = self.targets(world).map(|row| body(world, row));
        bodies.fill(targets, usual_reach.clamp(CENTER_REACH, 32.0));
    }

    fn search(
        &mut self,
        world: &World,
        bodies: &mut Grid,
        cost: &mut SearchCost,
        is_new_pair: impl Fn(&Watcher, Row) -> bool,
    ) -> Result {
        if bodies.is_empty() {
            return Ok(());
        }
        let measured = |row| require_measured(world, row, world.bodies.get(row), "who touches");
        let without = |row, kinds: Kinds| if world.bodies.get(row).is_some() { 0 } else { kinds };
        let mut all_kinds = 0;
        for watcher in self.watchers.iter().filter(|it| world.roster.records[it.row].is_active()) {
            let (row, start) = (watcher.row, self.now.len());
            if without(row, OWN_SIZE) & watcher.kinds != 0 {
                measured(row)?;
            }
            all_kinds |= watcher.kinds;
            let (own, wanted) = (body(world, row), watcher.kinds & !without(row, OWN_SIZE));
            let reach = own.reach.map(|reach| reach.max(CENTER_DISTANCE));
            let may_pass = |bounds: &Bounds| contact(&own, &bounds.best_for(&own)) & wanted != 0;
            let comparisons = bodies.search(&Area { reach, ..own }, may_pass, |other| {
                if is_near(&own, reach, other) && other.row != row {
                    let kinds = contact(&own, other) & wanted & !without(other.row, TARGET_SIZE);
                    if kinds != 0 {
                        let new = if is_new_pair(watcher, other.row) { NEW_PAIR } else { 0 };
                        self.now.push((Pair { a: row, b: other.row }, kinds | new));
                    }
                }
            });
            if self.now.len() > start + 1 {
                self.now[start..].sort_unstable_by_key(|(pair, _)| pair.b);
            }
            cost.spend(comparisons, self.now.len()).map_err(|error| error.by(world.name(row)))?;
        }
        cost.kept += self.now.len();
        if all_kinds & TARGET_SIZE == 0 {
            Ok(())
        } else {
            self.targets(world).try_for_each(measured)
        }
    }
}

/// A body with no size is a point, since its centre can still touch.
#[inline]
fn body(world: &World, row: Row) -> Area {
    let Size { width, height } = world.bodies.get(row);
    Area::new(row, world.position(row), Size { width: width.max(0.0), height: height.max(0.0) })
}

/// A quick test that passes every pair with any kind of contact.
#[inline]
fn is_near(a: &Area, reach: [f64; 2], b: &Area) -> bool {
    let is_near =
        |axis: usize| (a.center[axis] - b.center[axis]).abs() <= reach[axis] + b.reach[axis];
    is_near(0) & is_near(1)
}

#[inline]
fn contact(a: &Area, b: &Area) -> Kinds {
    let gap = [0, 1].map(|axis| (a.center[axis] - b.center[axis]).abs());
    let within =
        |reach: [f64; 2]| (gap[0] < reach[0] + b.reach[0]) & (gap[1] < reach[1] + b.reach[1]);
    let when = |holds: bool, contact| Kinds::from(holds) * bit(contact);
    when(within(a.reach), Contact::BodyToBody)
        | when(within([CENTER_REACH; 2]), Contact::CenterToBody)
        | when(
            gap[0] * gap[0] + gap[1] * gap[1] < CENTER_DISTANCE * CENTER_DISTANCE,
            Contact::CenterToCenter,
        )
        | when(within(a.reach.map(|reach| -reach)), Contact::BodyInBody)
}
