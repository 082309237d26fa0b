//! Takes a shuttle through each of its states, and notes where air gets to and what it pushes.
//!
//! Invariant: every list entry and every gate flooded is paid for out of one allowance.

use std::collections::BTreeMap;

use dslc_diagnostics::Diagnostic;
use index_vec::{IndexVec, index_vec};

use super::regions::Regions;
use super::types::{Push, RegionId};
use crate::analysis::{AirId, Analysis, FloorId};
use crate::codes::AST_TOO_LARGE;
use crate::collections::Lists;
use crate::limits::MAX_AST_ENTRIES;
use crate::world::{Dir, ShuttleId};

/// What one shuttle does to the air. Each inner list has an entry for each state.
#[derive(Default)]
pub(super) struct Sweep {
    /// Every cell that it can cover, sorted.
    pub cloud: Vec<FloorId>,
    /// By cell of the cloud.
    pub fill: Vec<Vec<bool>>,
    /// By cell of the cloud.
    pub adjacent_to: Vec<Vec<Option<RegionId>>>,
    /// By pair of regions, the lower first.
    pub connections: BTreeMap<(RegionId, RegionId), Vec<bool>>,
    /// By state, and sorted by region.
    pub pushes: Vec<Vec<Push>>,
}

pub(super) struct Sweeper<'a> {
    analysis: &'a Analysis,
    regions: &'a Regions,
    pub links: Lists<AirId, AirId>,
    /// For each gate: the last round that reached it, and the lowest region whose air it then held.
    reached: IndexVec<AirId, (u32, Option<RegionId>)>,
    round: u32,
    allowance: usize,
}

impl<'a> Sweeper<'a> {
    pub fn new(analysis: &'a Analysis, regions: &'a Regions) -> Self {
        let air = &analysis.air;
        let both_ways = air.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Self {
            analysis,
            regions,
            links: Lists::grouped(air.len(), both_ways.collect()),
            reached: index_vec![(0, None); air.len()],
            round: 0,
            allowance: MAX_AST_ENTRIES,
        }
    }

    pub fn sweep(&mut self, shuttle: ShuttleId) -> Result<Sweep, Diagnostic> {
        let shuttles = &self.analysis.shuttles;
        let parts = &shuttles.range(shuttle).shape.parts;
        let states = shuttles.state_count(shuttle);
        let mut cells = vec![FloorId::new(0); parts.len()];

        self.spend(shuttle, states as usize * parts.len())?;
        let mut cloud = Vec::new();
        for state in 0..states {
            shuttles.lay_out(shuttle, state, &mut cells);
            cloud.extend_from_slice(&cells);
        }
        cloud.sort_unstable();
        cloud.dedup();

        self.spend(shuttle, states as usize * cloud.len())?;
        let mut sweep = Sweep {
            fill: vec![vec![false; states as usize]; cloud.len()],
            adjacent_to: vec![vec![None; states as usize]; cloud.len()],
            cloud,
            ..Sweep::default()
        };
        for state in 0..states {
            shuttles.lay_out(shuttle, state, &mut cells);
            let solid = cells.iter().zip(parts).filter(|(_, part)| part.solid);
            let solid: Vec<_> = solid.map(|(&cell, _)| cell).collect();
            self.block(&solid, state as usize, &mut sweep);
            self.fill_cloud(shuttle, state as usize, &mut sweep)?;
            sweep.pushes.push(self.pushes(shuttle, &solid)?);
        }
        Ok(sweep)
    }

    /// Starts a round in which the `solid` cells pass no air.
    fn block(&mut self, solid: &[FloorId], state: usize, sweep: &mut Sweep) {
        self.round += 1;
        for &cell in solid {
            sweep.fill[sweep.cloud.partition_point(|&other| other < cell)][state] = true;
            for &gate in self.gates(cell) {
                self.reached[gate] = (self.round, None);
            }
        }
    }

    fn fill_cloud(
        &mut self,
        shuttle: ShuttleId,
        state: usize,
        sweep: &mut Sweep,
    ) -> Result<(), Diagnostic> {
        for (&cell, adjacent_to) in sweep.cloud.iter().zip(&mut sweep.adjacent_to) {
            for &gate in self.gates(cell) {
                let met = self.flood(shuttle, gate)?;
                for &other in met.iter().skip(1) {
                    let open = sweep.connections.entry((met[0], other)).or_default();
                    if open.is_empty() {
                        self.spend(shuttle, 2 * adjacent_to.len())?;
                        open.resize(adjacent_to.len(), false);
                    }
                    open[state] = true;
                }
            }
            adjacent_to[state] =
                self.gates(cell).iter().filter_map(|&gate| self.reached[gate].1).min();
        }
        Ok(())
    }

    fn pushes(&mut self, shuttle: ShuttleId, solid: &[FloorId]) -> Result<Vec<Push>, Diagnostic> {
        let mut pushes = BTreeMap::new();
        for &cell in solid {
            for (side, against) in Dir::ALL.into_iter().zip(self.analysis.air.facing[cell]) {
                let Some(node) = against else { continue };
                let rid = match self.regions.id(node) {
                    None => self.flood(shuttle, node).map(|_| self.reached[node].1)?,
                    region => region,
                };
                if let Some(rid) = rid {
                    let push = pushes.entry(rid).or_insert(Push { rid, mx: 0, my: 0 });
                    push.mx -= side.offset().dx;
                    push.my -= side.offset().dy;
                }
            }
        }
        Ok(pushes.into_values().collect())
    }

    /// Floods the open gates from `start`, unless this round already has. Gives the regions met, sorted.
    fn flood(&mut self, shuttle: ShuttleId, start: AirId) -> Result<Vec<RegionId>, Diagnostic> {
        if self.reached[start].0 == self.round {
            return Ok(Vec::new());
        }
        self.reached[start].0 = self.round;
        let (mut gates, mut met, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&gate) = gates.get(next) {
            next += 1;
            for &node in &self.links[gate] {
                if let Some(region) = self.regions.id(node) {
                    met.push(region);
                } else if std::mem::replace(&mut self.reached[node].0, self.round) != self.round {
                    gates.push(node);
                }
            }
        }
        met.sort_unstable();
        met.dedup();
        gates.iter().for_each(|&gate| self.reached[gate].1 = met.first().copied());
        self.spend(shuttle, gates.len()).map(|()| met)
    }

    fn gates(&self, cell: FloorId) -> &'a [AirId] {
        &self.analysis.air.passages[self.analysis.shuttles.floor[cell].site]
    }

    fn spend(&mut self, shuttle: ShuttleId, entries: usize) -> Result<(), Diagnostic> {
        self.allowance = self.allowance.checked_sub(entries).ok_or_else(|| {
            let states = self.analysis.shuttles.state_count(shuttle);
            let message = format!(
                "the analysis is too large to list, at shuttle {shuttle} with its {states} states"
            );
            AST_TOO_LARGE.unplaced(message).help("the world can still be compiled and run")
        })?;
        Ok(())
    }
}
