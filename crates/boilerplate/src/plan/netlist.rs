//! The circuit as the event-driven engine sees it: nodes of air, and links that open and shut.
//!
//! It covers only the networks that press on a group with no diagram. A [switch](super::switches) is
//! reduced to its contacts. Under any other shuttle each pipe is a node, whose links all shut while a
//! solid part stands on it.
//!
//! Invariant: a link is open when no list of `contacts` or `valves` that holds it is shut.

use index_vec::{IndexVec, index_vec};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::switches::{Position, Switches};
use crate::analysis::{FloorId, GroupId, Shuttles};
use crate::board::Board;
use crate::circuit::{Circuit, NetworkId, PipeId, SourceId, Valve, Var};
use crate::collections::{Lists, sum_by_key};

index_vec::define_index_type! {
    /// Names a pipe that is in the netlist.
    pub(crate) struct NodeId = u32;
}

index_vec::define_index_type! {
    /// Names a way for air to pass between two nodes.
    pub(crate) struct LinkId = u32;
}

/// How a variable's state reaches the netlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    None,
    /// Through the contacts of its two positions. A button is a switch too.
    Switch,
    /// Through the valves of the cells that it stands on.
    Roamer,
}

#[derive(Debug)]
pub(crate) struct Netlist {
    pub roles: IndexVec<Var, Role>,
    pub ends: IndexVec<LinkId, [NodeId; 2]>,
    /// At the start: how many valves or contacts hold each link shut.
    pub blockers: IndexVec<LinkId, u32>,
    /// Each node's links, with the nodes that they lead to.
    pub links: Lists<NodeId, (LinkId, NodeId)>,
    /// At the start: the pressure of the engines that touch each node and no other.
    pub loads: IndexVec<NodeId, i32>,
    /// The sources that touch several nodes, by node, and their nodes and pressures.
    pub shared: Lists<NodeId, SourceId>,
    pub source_nodes: Lists<SourceId, NodeId>,
    pub source_pressure: IndexVec<SourceId, i32>,

    /// The links that are shut unless a switch is in this position.
    pub contacts: Lists<Position, LinkId>,
    /// What is added to the loads as a switch takes this position.
    pub feeds: Lists<Position, (NodeId, i32)>,
    /// Nodes and factors, whose sum moves a switch out of this position if it is positive. A switch
    /// that has a diagram has none.
    pub pushes: Lists<Position, (NodeId, i32)>,
    /// The switches that each node pushes.
    pub pushed_switches: Lists<NodeId, Var>,

    /// The links that a roamer shuts by standing on a cell.
    pub valves: Lists<FloorId, LinkId>,
    /// By direction: the node against a cell, unless the cell's group has a diagram.
    pub facing: IndexVec<FloorId, [Option<NodeId>; 4]>,
    /// The cells that each node lies against.
    pub faced_cells: Lists<NodeId, FloorId>,
}

impl Netlist {
    /// The netlist that moves the `driven` groups, given the networks that press on them.
    pub(super) fn of(
        board: &mut Board,
        shuttles: &Shuttles,
        circuit: &Circuit,
        driven: &[GroupId],
        networks: &[NetworkId],
    ) -> Self {
        let pipes: Vec<PipeId> =
            networks.iter().flat_map(|&network| &circuit.network_pipes[network]).copied().collect();
        let mut is_driven: IndexVec<GroupId, _> = index_vec![false; shuttles.groups.len()];
        driven.iter().for_each(|&group| is_driven[group] = true);

        let switches = Switches::among(&pipes, shuttles, circuit);
        let roles = roles(&switches, shuttles, circuit, driven, networks);
        let reduced = switches.reduce(board, driven);
        let outside = || pipes.iter().copied().filter(|&pipe| !switches.is_inside(pipe));
        let fed = reduced.feeds.iter().map(|&(_, (pipe, _))| pipe);
        let nodes: IndexSet<_, FxBuildHasher> = outside().chain(fed).collect();
        let find = |pipe: PipeId| nodes.get_index_of(&pipe).map(NodeId::new);
        let node = |pipe| find(pipe).expect("only the insides of switches are left out");

        let (mut ends, mut contacts, mut valves) =
            (IndexVec::<LinkId, _>::new(), Vec::new(), Vec::new());
        for &(position, pair) in &reduced.contacts {
            contacts.push((position, ends.push(pair.map(node))));
        }
        for pipe in outside() {
            for &other in circuit.links[pipe].iter().filter(|&&other| pipe < other) {
                if switches.is_inside(other) {
                    continue;
                }
                let link = ends.push([pipe, other].map(node));
                for end in [pipe, other] {
                    match circuit.pipes[end].valve {
                        Valve::None => {}
                        Valve::Shuttle(cell, _) => valves.push((cell, link)),
                        Valve::Button(button) => {
                            contacts.push((Position::of(circuit.button_var(button), 1), link));
                        }
                    }
                }
            }
        }

        shuttles.initial.iter_enumerated().for_each(|(id, &state)| _ = board.place(id, state));
        let is_initial = |at: Position| at == Position::of(at.var(), circuit.initial[at.var()]);
        let mut blockers: IndexVec<LinkId, _> = index_vec![0; ends.len()];
        contacts.iter().for_each(|&(at, link)| blockers[link] += u32::from(!is_initial(at)));
        valves.iter().for_each(|&(cell, link)| blockers[link] += u32::from(board.is_blocked(cell)));

        let mut loads: IndexVec<NodeId, i32> = index_vec![0; nodes.len()];
        let (mut source_nodes, mut source_pressure) = (Lists::new(), IndexVec::new());
        for (source, faces) in circuit.source_pipes.iter() {
            let pressure = circuit.source_pressure[source];
            match find(faces[0]).filter(|_| !switches.is_inside(faces[0])) {
                None => {}
                Some(only) if faces.len() == 1 => loads[only] += pressure,
                Some(_) => {
                    source_nodes.push(faces.iter().map(|&pipe| node(pipe)));
                    source_pressure.push(pressure);
                }
            }
        }
        let mut feeds = Vec::new();
        for &(position, (pipe, load)) in &reduced.feeds {
            feeds.extend([((position, pipe), load), ((position.other(), pipe), -load)]);
            if is_initial(position) {
                loads[node(pipe)] += load;
            }
        }

        sum_by_key(&mut feeds);
        let feeds = feeds.iter().map(|&((position, pipe), load)| (position, (node(pipe), load)));
        // The pushes of any other network cancel one another.
        let pushes =
            reduced.pushes.iter().filter_map(|&(at, (pipe, by))| Some((at, (find(pipe)?, by))));
        let pushes = Lists::<Position, _>::grouped(2 * roles.len(), pushes.collect());
        let pushed =
            pushes.iter().flat_map(|(at, list)| list.iter().map(move |it| (it.0, at.var())));
        let facing: IndexVec<FloorId, _> = (shuttles.floor.iter().zip(&circuit.facing))
            .map(|(floor, sides)| {
                let is_pushed = is_driven[floor.group] && !switches.is_switch(floor.group);
                sides.map(|pipe| find(pipe.filter(|_| is_pushed)?))
            })
            .collect();
        let faced = (facing.iter_enumerated())
            .flat_map(|(cell, sides)| sides.iter().flatten().map(move |&node| (node, cell)));
        let links =
            (ends.iter_enumerated()).flat_map(|(link, &[a, b])| [(a, (link, b)), (b, (link, a))]);
        Self {
            links: Lists::grouped(nodes.len(), links.collect()),
            shared: source_nodes.inverse(nodes.len()),
            contacts: Lists::grouped(2 * roles.len(), contacts),
            feeds: Lists::grouped(2 * roles.len(), feeds.collect()),
            pushed_switches: Lists::grouped(nodes.len(), pushed.collect()),
            valves: Lists::grouped(facing.len(), valves),
            faced_cells: Lists::grouped(nodes.len(), faced.collect()),
            roles,
            ends,
            blockers,
            loads,
            source_nodes,
            source_pressure,
            pushes,
            facing,
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.raw.contains(&role)
    }
}

fn roles(
    switches: &Switches,
    shuttles: &Shuttles,
    circuit: &Circuit,
    driven: &[GroupId],
    networks: &[NetworkId],
) -> IndexVec<Var, Role> {
    let mut roles: IndexVec<Var, _> = index_vec![Role::None; circuit.initial.len()];
    let inputs = networks.iter().flat_map(|&network| &circuit.inputs[network]).copied();
    for var in inputs.chain(driven.iter().map(|&group| shuttles.groups[group][0].into())) {
        match circuit.shuttle(var).map(|shuttle| shuttles.group_of[shuttle]) {
            _ if roles[var] != Role::None => {}
            Some(group) if !switches.is_switch(group) => {
                shuttles.groups[group].iter().for_each(|&id| roles[Var::from(id)] = Role::Roamer);
            }
            _ => roles[var] = Role::Switch,
        }
    }
    roles
}
