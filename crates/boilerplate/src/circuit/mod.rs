//! The air graph, cut down to what a step needs.
//!
//! Neighbouring nodes that open and shut together become one *pipe*. Pipes that air could ever pass
//! between form a *network*. What never opens, or never reaches an engine, is dropped.
//!
//! Invariant: the pressure in a pipe depends only on the inputs of its network.

mod covers;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

pub(crate) use covers::{CoverId, Covers};

use crate::analysis::{AirId, Analysis, FloorId, GroupId, Shuttles, Site};
use crate::budget::Meter;
use crate::collections::{Lists, Partition};
use crate::world::{ButtonId, ShuttleId, World};

index_vec::define_index_type! {
    /// Names something with a state: the shuttles by id, and after them the buttons, 1 when down.
    pub(crate) struct Var = u32;
}

index_vec::define_index_type! {
    /// Names a [`Pipe`].
    pub(crate) struct PipeId = u32;
}

index_vec::define_index_type! {
    /// Names a set of pipes that air could pass between.
    pub(crate) struct NetworkId = u32;
}

index_vec::define_index_type! {
    /// Names the engines that touch one and the same set of pipes, which always count together.
    pub(crate) struct SourceId = u32;
}

impl From<ShuttleId> for Var {
    fn from(shuttle: ShuttleId) -> Self {
        Self::new(shuttle.index())
    }
}

/// What can stop the air in a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Valve {
    None,
    /// A solid shuttle cell standing here. The cover says when one does, if the budget allowed.
    Shuttle(FloorId, Option<CoverId>),
    /// This button being up.
    Button(ButtonId),
}

impl Valve {
    fn acts_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Shuttle(_, Some(a)), Self::Shuttle(_, Some(b))) => a == b,
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pipe {
    pub valve: Valve,
    pub network: NetworkId,
}

#[derive(Debug)]
pub(crate) struct Circuit {
    pub pipes: IndexVec<PipeId, Pipe>,
    /// The pipe of each node of the air graph that can ever hold pressure.
    pub pipe_of: IndexVec<AirId, Option<PipeId>>,
    pub links: Lists<PipeId, PipeId>,
    /// By direction: the pipe that would press on a solid shuttle cell standing here.
    pub facing: IndexVec<FloorId, [Option<PipeId>; 4]>,
    pub source_pressure: IndexVec<SourceId, i32>,
    pub source_pipes: Lists<SourceId, PipeId>,
    pub pipe_sources: Lists<PipeId, SourceId>,
    pub network_pipes: Lists<NetworkId, PipeId>,
    /// What can shut a pipe of each network: buttons, and the first shuttles of groups. One group can
    /// work very many networks, so its other shuttles are not listed.
    pub inputs: Lists<NetworkId, Var>,
    pub covers: Covers,
    /// How many states each variable has.
    pub state_counts: IndexVec<Var, u32>,
    /// Each variable's state in the file.
    pub initial: IndexVec<Var, u32>,
    first_button: Var,
}

impl Circuit {
    pub fn of(world: &World, analysis: &Analysis, meter: &mut Meter) -> Self {
        let Analysis { air, shuttles, .. } = analysis;
        let covers = Covers::of(shuttles, meter);
        let valves: IndexVec<AirId, Option<Valve>> = (0..air.len())
            .map(|node| match air.gate(AirId::new(node)) {
                Some(site) => valve_at(site, world, analysis, &covers),
                None => Some(Valve::None),
            })
            .collect();
        let can_open = |&(a, b): &(AirId, AirId)| match (valves[a], valves[b]) {
            (Some(Valve::Shuttle(_, Some(a))), Some(Valve::Shuttle(_, Some(b)))) => {
                !covers.always_cover_one(shuttles, a, b)
            }
            (a, b) => a.is_some() && b.is_some(),
        };
        let links: Vec<_> = air.links.iter().copied().filter(can_open).collect();
        let (pipes, pipe_of, network_count) = lay_pipes(analysis, &links, &valves);

        let links = links.iter().filter_map(|&(a, b)| pipe_of[a].zip(pipe_of[b]));
        let links = links.filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]);
        let members = pipes.iter_enumerated().map(|(id, pipe)| (pipe.network, id));
        let (source_pressure, source_pipes) = sources(analysis, &pipes, &pipe_of);
        let first_button = Var::new(shuttles.len());
        let buttons = world.buttons().iter();
        Self {
            links: Lists::grouped(pipes.len(), links.collect()),
            facing: air.facing.iter().map(|sides| sides.map(|node| pipe_of[node?])).collect(),
            pipe_sources: source_pipes.inverse(pipes.len()),
            source_pressure,
            source_pipes,
            network_pipes: Lists::grouped(network_count, members.collect()),
            inputs: inputs(analysis, &pipes, network_count, first_button),
            covers,
            state_counts: (shuttles.initial.indices().map(|id| shuttles.state_count(id)))
                .chain(buttons.clone().map(|_| 2))
                .collect(),
            initial: (shuttles.initial.iter().copied())
                .chain(buttons.map(|button| button.down.into()))
                .collect(),
            first_button,
            pipes,
            pipe_of,
        }
    }

    pub fn button_var(&self, button: ButtonId) -> Var {
        self.first_button + button.index()
    }

    /// The group whose shuttles open and shut a pipe.
    pub fn worker(&self, shuttles: &Shuttles, pipe: PipeId) -> Option<GroupId> {
        match self.pipes[pipe].valve {
            Valve::Shuttle(cell, _) => Some(shuttles.floor[cell].group),
            Valve::None | Valve::Button(_) => None,
        }
    }

    /// The shuttle that a variable stands for, unless it is a button.
    pub fn shuttle(&self, var: Var) -> Option<ShuttleId> {
        (var < self.first_button).then(|| ShuttleId::new(var.index()))
    }
}

/// The valve of a gate, unless that is shut for good.
fn valve_at(site: Site, world: &World, analysis: &Analysis, covers: &Covers) -> Option<Valve> {
    let Some(floor) = analysis.shuttles.floor_at[site] else {
        return world.button_at(analysis.grid.positions[site]).map(Valve::Button);
    };
    match covers.at(floor) {
        Some(Covers::NEVER) => Some(Valve::None),
        Some(cover) if covers.is_permanent(cover) => None,
        cover => Some(Valve::Shuttle(floor, cover)),
    }
}

/// The pipes, the pipe of each node, and the number of networks.
fn lay_pipes(
    Analysis { air, .. }: &Analysis,
    links: &[(AirId, AirId)],
    valves: &IndexVec<AirId, Option<Valve>>,
) -> (IndexVec<PipeId, Pipe>, IndexVec<AirId, Option<PipeId>>, usize) {
    let mut same_pipe = Partition::new(air.len());
    let mut same_network = Partition::new(air.len());
    for &(a, b) in links {
        same_network.join(a, b);
        if valves[a].zip(valves[b]).is_some_and(|(near, far)| near.acts_with(far)) {
            same_pipe.join(a, b);
        }
    }
    let mut is_fed: IndexVec<AirId, bool> = index_vec![false; air.len()];
    for &region in air.touched.items() {
        is_fed[same_network.root(region)] = true;
    }
    let mut networks: IndexVec<NetworkId, ()> = IndexVec::new();
    let network_of = same_network.labels(|root| is_fed[root].then(|| networks.push(())));
    let mut pipes = IndexVec::new();
    let pipe_of = same_pipe
        .labels(|node| Some(pipes.push(Pipe { valve: valves[node]?, network: network_of[node]? })));
    (pipes, pipe_of, networks.len())
}

/// The pressure and the pipes of each source. An engine is a separate source in each network.
fn sources(
    Analysis { air, .. }: &Analysis,
    pipes: &IndexVec<PipeId, Pipe>,
    pipe_of: &IndexVec<AirId, Option<PipeId>>,
) -> (IndexVec<SourceId, i32>, Lists<SourceId, PipeId>) {
    let mut totals: FxHashMap<Vec<PipeId>, i32> = FxHashMap::default();
    for (engine, regions) in air.touched.iter() {
        let mut touched: Vec<_> = regions.iter().filter_map(|&region| pipe_of[region]).collect();
        touched.sort_unstable_by_key(|&pipe| (pipes[pipe].network, pipe));
        touched.dedup();
        for part in touched.chunk_by(|&a, &b| pipes[a].network == pipes[b].network) {
            *totals.entry(part.to_vec()).or_default() += air.engines[engine].pressure;
        }
    }
    let mut totals: Vec<_> = totals.into_iter().filter(|&(_, pressure)| pressure != 0).collect();
    totals.sort_unstable();
    let (mut pressures, mut lists) = (IndexVec::new(), Lists::new());
    for (touched, pressure) in totals {
        pressures.push(pressure);
        lists.push(touched);
    }
    (pressures, lists)
}

fn inputs(
    Analysis { shuttles, .. }: &Analysis,
    pipes: &IndexVec<PipeId, Pipe>,
    networks: usize,
    first_button: Var,
) -> Lists<NetworkId, Var> {
    let input = |valve| match valve {
        Valve::None => None,
        Valve::Shuttle(floor, _) => Some(shuttles.groups[shuttles.floor[floor].group][0].into()),
        Valve::Button(button) => Some(first_button + button.index()),
    };
    let inputs = pipes.iter().filter_map(|pipe| Some((pipe.network, input(pipe.valve)?)));
    Lists::grouped(networks, inputs.collect())
}
