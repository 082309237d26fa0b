//! The bodies of air in a world as it stands, found afresh from the analysis.

use std::collections::BTreeMap;

use index_vec::{Idx, IndexVec, index_vec};

use super::{Body, Engine, Part, Valve};
use crate::analysis::{AirId, Analysis, Passage, Site};
use crate::collections::{Lists, Partition, sorted};
use crate::world::{Cell, Dir, Pos, World};

pub(super) struct Bodies<'a> {
    world: &'a World,
    analysis: &'a Analysis,
    /// For each node that is not shut, the least node of its body.
    body_of: IndexVec<AirId, Option<AirId>>,
    /// By the least node of each body.
    pressures: IndexVec<AirId, i32>,
}

impl<'a> Bodies<'a> {
    /// `analysis` is of the same ground as `world`.
    pub fn of(world: &'a World, analysis: &'a Analysis) -> Self {
        let Analysis { air, grid, .. } = analysis;
        let is_open = |node| {
            let valve = air.gate(node).and_then(|site| valve_at(grid.positions[site], world));
            valve.is_none_or(|(_, is_open)| is_open)
        };
        let open: IndexVec<AirId, bool> = (0..air.len()).map(AirId::new).map(is_open).collect();
        let mut joined = Partition::new(air.len());
        air.links
            .iter()
            .filter(|&&(a, b)| open[a] && open[b])
            .for_each(|&(a, b)| joined.join(a, b));
        let body_of = joined.labels(|node| open[node].then_some(node));

        let mut pressures: IndexVec<AirId, _> = index_vec![0; air.len()];
        for (engine, nodes) in air.touched.iter() {
            for body in sorted(nodes.iter().filter_map(|&node| body_of[node])) {
                pressures[body] += air.engines[engine].pressure;
            }
        }
        Self { world, analysis, body_of, pressures }
    }

    /// The pressure against one side of a shuttle cell, if air or an engine is there.
    pub fn against(&self, pos: Pos, side: Dir) -> Option<i32> {
        let Analysis { air, grid, shuttles } = self.analysis;
        let node = air.facing[shuttles.floor_at[grid.site_at(pos)?]?][side as usize]?;
        Some(self.pressures[self.body_of[node]?])
    }

    /// The bodies that [`Why::bodies`](super::Why::bodies) describes.
    pub fn at(&self, pos: Pos) -> Vec<Body> {
        let Analysis { air, grid, .. } = self.analysis;
        let Some(site) = grid.site_at(pos) else { return Vec::new() };
        let touching = match (air.engine_at[site], self.world.cell_at(pos)) {
            (Some(engine), _) => air.touched[engine].to_vec(),
            (None, Some(Cell::ButtonUp)) => self.around_button(pos),
            _ => return self.inside(site),
        };
        let bodies = sorted(touching.into_iter().filter_map(|node| self.body_of[node]));
        let mut bodies = self.describe(bodies.into_iter().map(|body| (body, None)).collect());
        bodies.retain(|body| !body.cells.is_empty());
        bodies
    }

    fn inside(&self, site: Site) -> Vec<Body> {
        let Analysis { air, grid, .. } = self.analysis;
        let lanes = |down| (0..Cell::LANES).map(move |lane| Passage { down, lane });
        let passages: Vec<_> = lanes(false).chain(lanes(true)).collect();
        let is_ribbon =
            |pos: &Pos| matches!(self.world.cell_at(*pos), Some(Cell::Ribbon | Cell::RibbonBridge));
        let body = |(index, &node): (usize, &AirId)| {
            let passage = passages.iter().find(|it| it.index(grid.cells[site]) == Some(index));
            Some((self.body_of[node]?, passage.copied()))
        };
        let mut bodies =
            self.describe(air.passages[site].iter().enumerate().filter_map(body).collect());
        bodies.retain(|body| !body.cells.iter().all(is_ribbon));
        bodies
    }

    /// The nodes that are linked with the button that has a cell at `pos`.
    fn around_button(&self, pos: Pos) -> Vec<AirId> {
        let Analysis { air, grid, .. } = self.analysis;
        let button = |node| self.world.button_at(grid.positions[air.gate(node)?]);
        let own = self.world.button_at(pos);
        self.links().filter(|&(from, _)| button(from) == own).map(|(_, to)| to).collect()
    }

    /// Describes all the bodies in one pass over the world, since a long engine may touch thousands.
    fn describe(&self, wanted: Vec<(AirId, Option<Passage>)>) -> Vec<Body> {
        let Analysis { air, grid, .. } = self.analysis;
        let ids = sorted(wanted.iter().map(|&(id, _)| id));
        let sites = self.by_body(&ids, with_nodes(&air.passages));
        let engines = self.by_body(&ids, with_nodes(&air.touched));
        let gates =
            self.by_body(&ids, self.links().filter_map(|(from, to)| Some((from, air.gate(to)?))));

        let place = |&site: &Site| grid.positions[site];
        let describe = |(id, passage)| Body {
            passage,
            pressure: self.pressures[id],
            cells: sites[&id].iter().map(place).collect(),
            engines: (engines[&id].iter().map(|&engine| air.engines[engine]))
                .map(|engine| Engine { pos: place(&engine.site), pressure: engine.pressure })
                .collect(),
            valves: valves(sorted(gates[&id].iter().chain(&sites[&id]).map(place)), self.world),
        };
        wanted.into_iter().map(describe).collect()
    }

    /// For each of `bodies`, the things that have a node in it. One that comes twice running counts once.
    fn by_body<T: PartialEq>(
        &self,
        bodies: &[AirId],
        things: impl Iterator<Item = (AirId, T)>,
    ) -> BTreeMap<AirId, Vec<T>> {
        let mut lists: BTreeMap<_, _> = bodies.iter().map(|&body| (body, Vec::new())).collect();
        for (node, thing) in things {
            if let Some(list) = self.body_of[node].and_then(|body| lists.get_mut(&body))
                && list.last() != Some(&thing)
            {
                list.push(thing);
            }
        }
        lists
    }

    /// Every link, in both directions.
    fn links(&self) -> impl Iterator<Item = (AirId, AirId)> {
        self.analysis.air.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)])
    }
}

/// Each node of each list, with the list's key.
fn with_nodes<K: Idx>(lists: &Lists<K, AirId>) -> impl Iterator<Item = (AirId, K)> {
    lists.iter().flat_map(|(key, nodes)| nodes.iter().map(move |&node| (node, key)))
}

/// The valves that have cells among `places`, the shut ones first.
fn valves(places: Vec<Pos>, world: &World) -> Vec<Valve> {
    let mut valves = BTreeMap::<_, Vec<_>>::new();
    for pos in places {
        if let Some((part, is_open)) = valve_at(pos, world) {
            valves.entry((is_open, part)).or_default().push(pos);
        }
    }
    valves.into_iter().map(|((is_open, part), cells)| Valve { part, is_open, cells }).collect()
}

/// The shuttle or button that has a cell at `pos`, and whether air passes there.
fn valve_at(pos: Pos, world: &World) -> Option<(Part, bool)> {
    match world.occupant_at(pos) {
        Some(occupant) => Some((Part::Shuttle(occupant.shuttle), !occupant.solid)),
        None => world.button_at(pos).map(|id| (Part::Button(id), world.button(id).down)),
    }
}
