//! Divides a world into the parts that can be stepped apart.
//!
//! Invariant: no two machines share a variable.

use index_vec::IndexVec;

use super::diagrams::Diagram;
use crate::analysis::{GroupId, Shuttles};
use crate::circuit::{Circuit, NetworkId, Var};
use crate::collections::{Lists, Partition};

index_vec::define_index_type! {
    /// Names a [`Machine`].
    pub(crate) struct MachineId = u32;
}

/// A part of the world that neither affects the rest nor is affected by it.
#[derive(Debug, Default)]
pub(crate) struct Machine {
    /// In order.
    pub vars: Vec<Var>,
    pub diagrams: Vec<Diagram>,
    /// Whether some of its groups have no diagram, and are left to the event-driven engine.
    pub has_events: bool,
}

/// The machines in which something can move. `networks` are those that press on the `driven` groups.
pub(super) fn divide(
    diagrams: Vec<Diagram>,
    driven: &[GroupId],
    networks: &[NetworkId],
    pressing: &Lists<GroupId, NetworkId>,
    shuttles: &Shuttles,
    circuit: &Circuit,
) -> IndexVec<MachineId, Machine> {
    let leader = |group: GroupId| Var::from(shuttles.groups[group][0]);
    let mut linked = Partition::new(circuit.initial.len());
    diagrams.iter().for_each(|diagram| linked.join_all(&diagram.vars));
    for (shuttle, &group) in shuttles.group_of.iter_enumerated() {
        linked.join(shuttle.into(), leader(group));
    }
    for &group in driven {
        let inputs = pressing[group].iter().filter_map(|&network| circuit.inputs[network].first());
        inputs.for_each(|&input| linked.join(leader(group), input));
    }
    networks.iter().for_each(|&network| linked.join_all(&circuit.inputs[network]));

    let mut machines = IndexVec::<MachineId, Machine>::new();
    let machine_of = linked.labels(|_| machines.push(Machine::default()));
    machine_of.iter_enumerated().for_each(|(var, &machine)| machines[machine].vars.push(var));
    diagrams.into_iter().for_each(|it| machines[machine_of[it.vars[0]]].diagrams.push(it));
    driven.iter().for_each(|&group| machines[machine_of[leader(group)]].has_events = true);
    machines.retain(|machine| !machine.diagrams.is_empty() || machine.has_events);
    machines
}
