//! Assembles the view from the analysis.

use std::collections::BTreeMap;

use dslc_diagnostics::{Checked, Diagnostic, Outcome};
use index_vec::{IndexVec, index_vec};

use super::regions::Regions;
use super::sweep::{Sweep, Sweeper};
use super::types::{
    Ast, Axis, Button, Connection, Engine, Moves, Point, Push, Region, RegionId, Shuttle,
    ShuttleType, State,
};
use crate::analysis::{Analysis, FloorId};
use crate::collections::{Partition, sorted};
use crate::world::{self, Dir, Offset, Pos, ShuttleId, World};

impl Ast {
    /// Reads a world file in any form, and analyses it.
    ///
    /// # Errors
    ///
    /// Fails as [`World::parse`] and [`of`](Self::of) do.
    pub fn parse(text: &str) -> Outcome<Self> {
        let Checked { value, warnings } = World::parse(text)?;
        Ok(Checked { value: Self::of(&value)?, warnings })
    }

    /// Analyses a world.
    ///
    /// # Errors
    ///
    /// Fails if the per-state lists would pass [`MAX_AST_ENTRIES`](crate::limits::MAX_AST_ENTRIES).
    pub fn of(world: &World) -> Result<Self, Diagnostic> {
        let analysis = Analysis::of(world)?;
        let numbered = Regions::of(world, &analysis);
        let mut sweeper = Sweeper::new(&analysis, &numbered);
        let sweeps: IndexVec<ShuttleId, _> =
            world.shuttle_ids().map(|id| sweeper.sweep(id)).collect::<Result<_, _>>()?;

        let engines = engines(&analysis, &numbered);
        let buttons: Vec<_> = (world.buttons().iter())
            .map(|each| button(each, &analysis, &sweeper, &numbered))
            .collect();
        let mut regions = regions(analysis.air.region_count, &engines, &sweeps);
        mark_neutral(&mut regions, &buttons);

        let engine_cells = analysis.grid.positions.iter().zip(&analysis.air.engine_at);
        Ok(Self {
            rules: world.rules(),
            grid: world.clone(),
            shuttle_grid: shuttle_grid(world, &analysis, &sweeps),
            engine_grid: engine_cells.filter_map(|(&pos, &id)| Some((pos, id?.index()))).collect(),
            shuttles: (sweeps.into_iter_enumerated())
                .map(|(id, sweep)| shuttle(id, sweep, world, &analysis, &regions))
                .collect(),
            region_grid: numbered.by_cell(&analysis),
            edge_grid: numbered.edges,
            regions: regions.raw,
            engines,
            buttons,
        })
    }
}

fn place(analysis: &Analysis, cell: FloorId) -> Pos {
    analysis.grid.positions[analysis.shuttles.floor[cell].site]
}

fn engines(analysis: &Analysis, numbered: &Regions) -> Vec<Engine> {
    let air = &analysis.air;
    (air.engines.iter_enumerated())
        .map(|(id, engine)| {
            let Pos { x, y } = analysis.grid.positions[engine.site];
            let regions = sorted(air.touched[id].iter().filter_map(|&node| numbered.id(node)));
            Engine { x, y, pressure: engine.pressure, exclusive: regions.len() <= 1, regions }
        })
        .collect()
}

fn button(
    button: &world::Button,
    analysis: &Analysis,
    sweeper: &Sweeper,
    numbered: &Regions,
) -> Button {
    let v = if button.down { world::Cell::ButtonDown } else { world::Cell::ButtonUp }.name();
    let sites = button.cells.iter().filter_map(|&pos| analysis.grid.site_at(pos));
    let touched = sites.flat_map(|site| &sweeper.links[analysis.air.passages[site][0]]);
    Button {
        points: button.cells.iter().map(|&Pos { x, y }| Point { x, y, v }).collect(),
        regions: sorted(touched.filter_map(|&node| numbered.id(node))),
    }
}

fn regions(
    count: usize,
    engines: &[Engine],
    sweeps: &IndexVec<ShuttleId, Sweep>,
) -> IndexVec<RegionId, Region> {
    let mut regions: IndexVec<RegionId, _> = index_vec![Region::default(); count];
    for (id, engine) in engines.iter().enumerate() {
        for &region in &engine.regions {
            regions[region].engines.push(id);
            regions[region].pressure += engine.pressure;
        }
    }
    for (sid, sweep) in sweeps.iter_enumerated() {
        for (&(a, b), open) in &sweep.connections {
            for (from, rid) in [(a, b), (b, a)] {
                regions[from].connections.push(Connection { rid, sid, in_states: open.clone() });
            }
        }
    }
    regions
}

fn mark_neutral(regions: &mut IndexVec<RegionId, Region>, buttons: &[Button]) {
    let mut joined = Partition::new(regions.len());
    for (id, region) in regions.iter_enumerated() {
        region.connections.iter().for_each(|connection| joined.join(id, connection.rid));
    }
    buttons.iter().for_each(|button| joined.join_all(&button.regions));
    let mut powered: IndexVec<RegionId, _> = index_vec![false; regions.len()];
    for (id, region) in regions.iter_enumerated() {
        powered[joined.root(id)] |= !region.engines.is_empty();
    }
    for (id, region) in regions.iter_mut_enumerated() {
        region.neutral = !powered[joined.root(id)];
    }
}

fn shuttle_grid(
    world: &World,
    analysis: &Analysis,
    sweeps: &IndexVec<ShuttleId, Sweep>,
) -> BTreeMap<Pos, ShuttleId> {
    let mut first: IndexVec<FloorId, _> = index_vec![None; analysis.shuttles.floor.len()];
    for (id, sweep) in sweeps.iter_enumerated().rev() {
        sweep.cloud.iter().for_each(|&cell| first[cell] = Some(id));
    }
    (first.into_iter_enumerated())
        .filter_map(|(cell, first)| {
            let pos = place(analysis, cell);
            Some((pos, world.occupant_at(pos).map(|occupant| occupant.shuttle).or(first)?))
        })
        .collect()
}

fn shuttle(
    id: ShuttleId,
    sweep: Sweep,
    world: &World,
    analysis: &Analysis,
    regions: &IndexVec<RegionId, Region>,
) -> Shuttle {
    let Analysis { grid, shuttles, .. } = analysis;
    let offsets: Vec<_> =
        (0..shuttles.state_count(id)).map(|state| shuttles.offset(grid, id, state)).collect();
    let moves = Moves {
        x: offsets.iter().any(|offset| offset.dx != 0),
        y: offsets.iter().any(|offset| offset.dy != 0),
    };
    let axis = if moves.x { Axis::X } else { Axis::Y };
    let (kind, direction) = match offsets.len() {
        1 => (ShuttleType::Immobile, None),
        2 => (ShuttleType::Switch, Some(axis)),
        _ if moves.x && moves.y => (ShuttleType::StateMachine, None),
        _ => (ShuttleType::Track, Some(axis)),
    };

    let Sweep { cloud, fill, adjacent_to, mut pushes, .. } = sweep;
    let pushed_by = split_pushes(&mut pushes, moves, regions);
    let states =
        (offsets.iter().zip(pushes).zip(0..)).map(|((&Offset { dx, dy }, pushed_by), state)| {
            let successors =
                (kind == ShuttleType::StateMachine).then(|| successors(&offsets, state));
            State { dx, dy, pushed_by, successors }
        });
    let points = (world.shuttle(id).cells.iter()).map(|cell| Point {
        x: cell.pos.x,
        y: cell.pos.y,
        v: cell.name(),
    });
    let places = cloud.iter().map(|&cell| place(analysis, cell));
    Shuttle {
        points: points.collect(),
        immobile: kind == ShuttleType::Immobile,
        kind,
        direction,
        states: states.collect(),
        initial: shuttles.initial[id],
        fill: places.clone().zip(fill).filter(|(_, fill)| fill.contains(&true)).collect(),
        adjacent_to: (places.zip(adjacent_to))
            .filter(|(_, regions)| regions.iter().any(Option::is_some))
            .collect(),
        moves,
        pushed_by,
    }
}

/// Drops the pushes that can do nothing, and takes out those that every state has.
fn split_pushes(
    by_state: &mut [Vec<Push>],
    moves: Moves,
    regions: &IndexVec<RegionId, Region>,
) -> Vec<Push> {
    for pushes in by_state.iter_mut() {
        pushes.retain_mut(|push| {
            push.mx *= i32::from(moves.x);
            push.my *= i32::from(moves.y);
            (push.mx, push.my) != (0, 0) && !regions[push.rid].neutral
        });
    }
    let has = |pushes: &[Push], push: &Push| {
        pushes.binary_search_by_key(&push.rid, |push| push.rid).is_ok_and(|at| pushes[at] == *push)
    };
    let mut shared = by_state[0].clone();
    shared.retain(|push| by_state.iter().all(|pushes| has(pushes, push)));
    by_state.iter_mut().for_each(|pushes| pushes.retain(|push| !has(&shared, push)));
    shared
}

fn successors(offsets: &[Offset], state: u32) -> [u32; 4] {
    let place = |offset: &Offset| Pos::default() + *offset;
    [Dir::Up, Dir::Down, Dir::Left, Dir::Right].map(|dir| {
        let target = place(&offsets[state as usize]).step(dir);
        offsets.binary_search_by_key(&target, place).map_or(state, |found| found as u32)
    })
}
