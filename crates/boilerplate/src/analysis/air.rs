//! The rules of air: which passages join, and which engines they touch.
//!
//! Air is a graph. Its first nodes are the *regions*: passages that always hold the same pressure,
//! and engine faces that look onto a gate. The rest are *gates*, one for each passage of a cell
//! that a shuttle can cover or that is a button.
//!
//! Invariant: no link joins two regions, and engines touch only regions.

use index_vec::{IndexVec, index_vec};
use serde::{Deserialize, Serialize};

use super::grid::{Grid, Site};
use super::shuttles::{FloorId, Shuttles};
use crate::collections::{Lists, Partition};
use crate::world::{Cell, Dir, Rules, World};

const LANES: usize = Cell::LANES as usize;

index_vec::define_index_type! {
    /// Names a region or a gate.
    pub(crate) struct AirId = u32;
}

index_vec::define_index_type! {
    /// Names an engine, in the order in which the file first names a cell of each.
    pub(crate) struct EngineId = u32;
}

/// One of the ways through a cell. Only bridges and ribbons have more than one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// On a bridge or a ribbon bridge: the way from top to bottom, and not the way across.
    pub down: bool,
    /// On a ribbon or a ribbon bridge: the lane, from 0 for that of `ins1`.
    pub lane: u8,
}

impl Passage {
    /// The one that opens on a side of a cell. On a ribbon it is the first lane.
    pub(crate) fn on_side(side: Dir) -> Self {
        Self { down: matches!(side, Dir::Up | Dir::Down), lane: 0 }
    }

    /// Its place among a cell's passages, if the cell has it.
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        let (down, lane) = (usize::from(self.down), usize::from(self.lane));
        match cell {
            Cell::Positive | Cell::Negative => None,
            Cell::Bridge => Some(down),
            Cell::Ribbon => (lane < LANES).then_some(lane),
            Cell::RibbonBridge => (lane < LANES).then_some(down * LANES + lane),
            _ => Some(0),
        }
    }

    /// How many a cell has.
    pub(crate) fn count(cell: Cell) -> usize {
        Self { down: true, lane: Cell::LANES - 1 }.index(cell).map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    /// Its first cell in the file.
    pub site: Site,
    pub pressure: i32,
}

#[derive(Debug)]
pub(crate) struct Air {
    pub region_count: usize,
    /// The cell of each gate, from node `region_count` on.
    gates: Vec<Site>,
    /// The node of each passage of each cell, in the order of [`Passage::index`].
    pub passages: Lists<Site, AirId>,
    /// Each pair of nodes that air passes between while both are open, once.
    pub links: Vec<(AirId, AirId)>,
    /// By direction: what would press on a solid shuttle cell standing here.
    pub facing: IndexVec<FloorId, [Option<AirId>; 4]>,
    pub engines: IndexVec<EngineId, Engine>,
    pub engine_at: IndexVec<Site, Option<EngineId>>,
    /// The regions that each engine touches.
    pub touched: Lists<EngineId, AirId>,
}

impl Air {
    pub(super) fn of(world: &World, grid: &Grid, shuttles: &Shuttles) -> Self {
        let (engines, engine_at) = engines(world, grid);
        let mut wiring = Wiring::new(grid, shuttles);
        for site in grid.cells.indices() {
            for dir in [Dir::Right, Dir::Down] {
                if let Some(next) = grid.neighbour(site, dir) {
                    wiring.connect(site, dir, next);
                }
            }
        }
        let (nodes, region_count, gates) = wiring.number();
        let node = |slot: Slot| nodes[slot];
        let mut passages = Lists::new();
        for (site, &cell) in grid.cells.iter_enumerated() {
            passages.push((0..Passage::count(cell)).map(|index| node(wiring.first[site] + index)));
        }
        let touched =
            wiring.touches.iter().filter_map(|&(site, slot)| Some((engine_at[site]?, node(slot))));
        Self {
            region_count,
            gates,
            passages,
            links: wiring.links.iter().map(|&(a, b)| (node(a), node(b))).collect(),
            facing: wiring.facing.iter().map(|sides| sides.map(|slot| slot.map(node))).collect(),
            touched: Lists::grouped(engines.len(), touched.collect()),
            engines,
            engine_at,
        }
    }

    /// The number of regions and gates.
    pub fn len(&self) -> usize {
        self.region_count + self.gates.len()
    }

    /// The cell that a node runs through, if the node is a gate.
    pub fn gate(&self, node: AirId) -> Option<Site> {
        Some(self.gates[node.index().checked_sub(self.region_count)?])
    }
}

/// Finds the engines. Under steam rules, touching cells of one sign are one.
fn engines(
    world: &World,
    grid: &Grid,
) -> (IndexVec<EngineId, Engine>, IndexVec<Site, Option<EngineId>>) {
    let mut engines: IndexVec<EngineId, Engine> = IndexVec::new();
    let mut engine_at = index_vec![None; grid.len()];
    let joined = if world.rules() == Rules::Steam { &Dir::ALL } else { &[][..] };
    let mut pending = Vec::new();
    for (_, pos, cell) in world.cells() {
        let sign = match cell {
            Cell::Positive => 1,
            Cell::Negative => -1,
            _ => continue,
        };
        let Some(site) = grid.site_at(pos).filter(|&site| engine_at[site].is_none()) else {
            continue;
        };
        let engine = engines.push(Engine { site, pressure: 0 });
        pending.push(site);
        while let Some(site) = pending.pop() {
            if grid.cells[site] == cell && engine_at[site].replace(engine).is_none() {
                engines[engine].pressure += sign;
                pending.extend(joined.iter().filter_map(|&dir| grid.neighbour(site, dir)));
            }
        }
    }
    (engines, engine_at)
}

index_vec::define_index_type! {
    /// Names a passage or an engine face, before any are joined into regions.
    struct Slot = u32;
}

/// What a cell shows on one side.
#[derive(Clone, Copy)]
enum Side {
    Engine,
    Plain(Slot),
    Insulated {
        slot: Slot,
        lane: usize,
    },
    /// The first of a ribbon's lanes.
    Lanes(Slot),
}

/// The graph while it is built.
struct Wiring<'a> {
    grid: &'a Grid,
    shuttles: &'a Shuttles,
    /// Each cell's first slot.
    first: IndexVec<Site, Slot>,
    /// For each slot that is a gate, its cell.
    gates: IndexVec<Slot, Option<Site>>,
    joins: Vec<(Slot, Slot)>,
    links: Vec<(Slot, Slot)>,
    touches: Vec<(Site, Slot)>,
    facing: IndexVec<FloorId, [Option<Slot>; 4]>,
}

impl<'a> Wiring<'a> {
    fn new(grid: &'a Grid, shuttles: &'a Shuttles) -> Self {
        let mut gates = IndexVec::with_capacity(grid.len());
        let mut first = IndexVec::with_capacity(grid.len());
        for (site, &cell) in grid.cells.iter_enumerated() {
            let is_gate = shuttles.floor_at[site].is_some() || cell.is_button();
            first.push(gates.next_idx());
            gates.extend(std::iter::repeat_n(is_gate.then_some(site), Passage::count(cell)));
        }
        let facing = index_vec![[None; 4]; shuttles.floor.len()];
        let (joins, links, touches) = Default::default();
        Self { grid, shuttles, first, gates, joins, links, touches, facing }
    }

    fn side(&self, site: Site, dir: Dir) -> Side {
        let cell = self.grid.cells[site];
        let Some(index) = Passage::on_side(dir).index(cell) else { return Side::Engine };
        let slot = self.first[site] + index;
        match cell {
            Cell::Ins(lane) => Side::Insulated { slot, lane: lane.into() },
            Cell::Ribbon | Cell::RibbonBridge => Side::Lanes(slot),
            _ => Side::Plain(slot),
        }
    }

    /// Applies the rules to two cells that touch.
    fn connect(&mut self, site: Site, dir: Dir, next: Site) {
        use Side::{Engine, Insulated, Lanes, Plain};
        let (near, far) = (self.side(site, dir), self.side(next, dir));
        self.face(site, dir, far);
        self.face(next, dir.opposite(), near);
        match (near, far) {
            (Engine, Plain(slot) | Insulated { slot, .. }) => self.feed(site, dir, next, slot),
            (Plain(slot) | Insulated { slot, .. }, Engine) => {
                self.feed(next, dir.opposite(), site, slot);
            }
            (Insulated { lane: a, .. }, Insulated { lane: b, .. }) if a != b => {}
            (Plain(a) | Insulated { slot: a, .. }, Plain(b) | Insulated { slot: b, .. }) => {
                self.pass(a, b);
            }
            (Insulated { slot, lane }, Lanes(first)) | (Lanes(first), Insulated { slot, lane }) => {
                self.pass(slot, first + lane);
            }
            (Lanes(a), Lanes(b)) => (0..LANES).for_each(|lane| self.pass(a + lane, b + lane)),
            (Engine | Plain(_), Lanes(_)) | (Lanes(_), Engine | Plain(_)) | (Engine, Engine) => {}
        }
    }

    fn pass(&mut self, a: Slot, b: Slot) {
        match (self.gates[a], self.gates[b]) {
            (None, None) => self.joins.push((a, b)),
            _ => self.links.push((a, b)),
        }
    }

    /// Lets an engine blow into a passage of the cell `next` to it. Against a gate, its face is a
    /// region of its own, which is all that a shuttle standing there feels.
    fn feed(&mut self, engine: Site, dir: Dir, next: Site, slot: Slot) {
        if self.gates[slot].is_none() {
            return self.touches.push((engine, slot));
        }
        let face = self.gates.push(None);
        self.links.push((face, slot));
        self.touches.push((engine, face));
        self.face(next, dir.opposite(), Side::Plain(face));
    }

    /// Notes what a shuttle on `site` would have against one of its sides.
    fn face(&mut self, site: Site, dir: Dir, against: Side) {
        if let (Some(floor), Side::Plain(slot) | Side::Insulated { slot, .. }) =
            (self.shuttles.floor_at[site], against)
        {
            self.facing[floor][dir as usize] = Some(slot);
        }
    }

    /// The node of each slot, the number of regions, and the cell of each gate.
    fn number(&self) -> (IndexVec<Slot, AirId>, usize, Vec<Site>) {
        let mut joined = Partition::new(self.gates.len());
        self.joins.iter().for_each(|&(a, b)| joined.join(a, b));
        let is_region = |&slot: &Slot| self.gates[slot].is_none() && joined.root(slot) == slot;
        let region_count = self.gates.indices().filter(is_region).count();
        let (mut regions, mut gates) = (0, Vec::new());
        let nodes = joined.labels(|slot| match self.gates[slot] {
            Some(site) => {
                gates.push(site);
                AirId::new(region_count + gates.len() - 1)
            }
            None => {
                regions += 1;
                AirId::new(regions - 1)
            }
        });
        (nodes, region_count, gates)
    }
}
