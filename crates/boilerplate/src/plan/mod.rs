//! The plan for stepping a world, which the native engine and the JavaScript both follow.
//!
//! Each group of shuttles gets a [`Diagram`] of its moves if the budget has room for one, and else is
//! *driven* by events, through the [`Netlist`]. A group that can never move gets neither.
//!
//! To find a diagram, `poses` lists the pipes that push the group, `pressures` solves the air for
//! all states at once, with the arithmetic of `functions`, and `builder` asks the board how each
//! resulting force moves the group. `table` then lays the diagrams out for the back ends.

mod banks;
mod builder;
mod diagrams;
mod functions;
mod machines;
mod netlist;
mod order;
mod poses;
mod pressures;
mod store;
mod switches;
mod table;

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use builder::DiagramBuilder;
use diagrams::Flattener;
pub(crate) use diagrams::{Arm, Diagram, Moves, Node, OutcomeId, Tests, outcome};
use functions::Functions;
pub(crate) use machines::{Machine, MachineId};
pub(crate) use netlist::{LinkId, Netlist, NodeId, Role};
use order::Order;
use poses::{PoseFinder, Poses};
pub(crate) use switches::Position;
pub(crate) use table::{DiagramId, RegisterId, Table};

use crate::analysis::{Axis, GroupId, Shuttles};
use crate::board::Board;
use crate::budget::{Meter, OverBudget};
use crate::circuit::{Circuit, NetworkId, PipeId};
use crate::collections::{Lists, Partition, sorted};
use crate::world::Rules;

#[derive(Debug)]
pub(crate) struct Plan {
    pub machines: IndexVec<MachineId, Machine>,
    pub tests: Tests,
    pub outcomes: IndexVec<OutcomeId, Moves>,
    /// Unless every group that can move has a diagram.
    pub netlist: Option<Netlist>,
    order: Order,
}

impl Plan {
    pub fn of(
        rules: Rules,
        shuttles: &Arc<Shuttles>,
        circuit: &Circuit,
        meter: &mut Meter,
    ) -> Self {
        let mut board = Board::new(shuttles);
        let (poses, pressing) = survey(shuttles, circuit, &mut board, meter);
        let pressed = pressing.iter().filter(|(_, list)| !list.is_empty()).map(|(group, _)| group);

        let order = Order::of(circuit);
        let mut builder = DiagramBuilder::new(rules, shuttles, circuit, &mut board);
        let mut flattener = Flattener::new(circuit, &order);
        let (mut diagrams, mut driven) = (Vec::new(), Vec::new());
        for cluster in clusters(pressed, &pressing, circuit) {
            let networks = sorted(cluster.iter().flat_map(|&group| &pressing[group]).copied());
            let pipes = networks.iter().map(|&network| circuit.network_pipes[network].len()).sum();
            let mut functions = Functions::new(meter, &order, pipes);
            flattener.change_store();
            for group in cluster {
                let diagram = poses[group].as_ref().ok_or(OverBudget).and_then(|poses| {
                    let outcome = builder.build(&mut functions, group, poses, &pressing[group])?;
                    flattener.add(&mut functions, outcome, &shuttles.groups[group])
                });
                match diagram {
                    Ok(diagram) => diagrams.extend(diagram),
                    Err(OverBudget) => driven.push(group),
                }
            }
        }
        let outcomes = builder.outcomes.into_iter().collect();
        let networks = sorted(driven.iter().flat_map(|&group| &pressing[group]).copied());
        Self {
            machines: machines::divide(diagrams, &driven, &networks, &pressing, shuttles, circuit),
            netlist: (!driven.is_empty())
                .then(|| Netlist::of(&mut board, shuttles, circuit, &driven, &networks)),
            tests: flattener.tests,
            outcomes,
            order,
        }
    }
}

/// Each group's poses, if the budget has room for them, and the networks that can press on it.
fn survey(
    shuttles: &Shuttles,
    circuit: &Circuit,
    board: &mut Board,
    meter: &mut Meter,
) -> (IndexVec<GroupId, Option<Poses>>, Lists<GroupId, NetworkId>) {
    let finder = PoseFinder::new(shuttles, circuit);
    let (mut all_poses, mut pressing) = (IndexVec::new(), Lists::new());
    for (group, faced) in faced_pipes(shuttles, circuit).iter() {
        let poses = if faced.is_empty() { None } else { finder.find(board, meter, group).ok() };
        let network = |pipe: PipeId| circuit.pipes[pipe].network;
        pressing.push(match &poses {
            Some(poses) => sorted(poses.iter().flatten().map(|&((.., pipe), _)| network(pipe))),
            None => sorted(faced.iter().copied().map(network)),
        });
        all_poses.push(poses);
    }
    (all_poses, pressing)
}

/// The pipes that can push each group along an axis on which it has room.
fn faced_pipes(shuttles: &Shuttles, circuit: &Circuit) -> Lists<GroupId, PipeId> {
    let mut moves: IndexVec<GroupId, _> = index_vec![[false; 2]; shuttles.groups.len()];
    for (shuttle, &group) in shuttles.group_of.iter_enumerated() {
        moves[group] = [0, 1].map(|axis| moves[group][axis] || shuttles.range(shuttle).moves[axis]);
    }
    let mut faced = Vec::new();
    for (floor, facing) in shuttles.floor.iter().zip(&circuit.facing) {
        let axes = Axis::ALL.into_iter().filter(|&axis| moves[floor.group][axis as usize]);
        let sides = axes.flat_map(|axis| [axis.dir(1), axis.dir(-1)]);
        faced.extend(sides.filter_map(|side| Some((floor.group, facing[side as usize]?))));
    }
    Lists::grouped(shuttles.groups.len(), faced)
}

/// Divides groups into sets that have no network in common.
fn clusters(
    groups: impl Iterator<Item = GroupId>,
    pressing: &Lists<GroupId, NetworkId>,
    circuit: &Circuit,
) -> Vec<Vec<GroupId>> {
    let mut groups: Vec<_> = groups.collect();
    let mut shared = Partition::new(circuit.inputs.len());
    groups.iter().for_each(|&group| shared.join_all(&pressing[group]));
    let cluster_of = shared.labels(|root| root);
    let cluster = |&group: &GroupId| cluster_of[pressing[group][0]];
    groups.sort_by_key(cluster);
    groups.chunk_by(|a, b| cluster(a) == cluster(b)).map(<[_]>::to_vec).collect()
}
