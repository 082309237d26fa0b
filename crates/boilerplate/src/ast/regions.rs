//! Numbers the regions as the original does, and finds the edges that lie in each.

use std::collections::BTreeMap;

use index_vec::{IndexVec, index_vec};

use super::types::{Edge, RegionId};
use crate::analysis::{AirId, Analysis, Passage, Site};
use crate::world::{Dir, Pos, World};

pub(super) struct Regions {
    ids: IndexVec<AirId, RegionId>,
    pub edges: BTreeMap<Edge, RegionId>,
}

impl Regions {
    pub fn of(world: &World, analysis: &Analysis) -> Self {
        let mut ids: IndexVec<AirId, _> = index_vec![None; analysis.air.region_count];
        let mut count = 0;
        let mut number = |id: &mut Option<RegionId>| {
            *id.get_or_insert_with(|| {
                count += 1;
                RegionId::new(count - 1)
            })
        };

        let mut edges = Vec::new();
        for (_, pos, _) in world.cells() {
            let Some(site) = analysis.grid.site_at(pos) else { continue };
            if analysis.shuttles.floor_at[site].is_some() {
                continue;
            }
            for side in [Dir::Left, Dir::Up, Dir::Right, Dir::Down] {
                if let Some(node) = region_on(analysis, site, side) {
                    let edge = Edge {
                        pos: pos.max(pos.step(side)),
                        is_top: matches!(side, Dir::Up | Dir::Down),
                    };
                    edges.push((edge, number(&mut ids[node])));
                }
            }
        }
        // The later lanes of ribbons, and engine faces against buttons, have no edge of their own.
        Self { ids: ids.iter_mut().map(number).collect(), edges: edges.into_iter().collect() }
    }

    /// The last region in each cell that has any.
    pub fn by_cell(&self, Analysis { grid, air, .. }: &Analysis) -> BTreeMap<Pos, RegionId> {
        let last = |nodes: &[AirId]| nodes.iter().filter_map(|&node| self.id(node)).max();
        let cells = air.passages.iter();
        cells.filter_map(|(site, nodes)| Some((grid.positions[site], last(nodes)?))).collect()
    }

    /// The region that a node of the air is, unless it is a gate.
    pub fn id(&self, node: AirId) -> Option<RegionId> {
        self.ids.get(node).copied()
    }
}

/// The region at one side of a cell that no shuttle can cover.
fn region_on(analysis: &Analysis, site: Site, side: Dir) -> Option<AirId> {
    let Analysis { grid, shuttles, air } = analysis;
    let passage = Passage::on_side(side);
    let inside = |site: Site| Some(air.passages[site][passage.index(grid.cells[site])?]);
    let beyond = || {
        let next = grid.neighbour(site, side)?;
        match shuttles.floor_at[next] {
            Some(floor) => air.facing[floor][side.opposite() as usize],
            None => inside(next),
        }
    };
    inside(site).or_else(beyond).filter(|&node| air.gate(node).is_none())
}
