//! Divides a world into the parts that can be stepped apart.
//!
//! Invariant: no two machines share a variable.

use index_vec::IndexVec;

use super::diagrams::Diagram;
use crate::analysis::{GroupId, Shuttles};
use crate::circuit::{Circuit, NetworkId, Var};
use crate::collections::{Lists, Partition, sorted};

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
    pub crowd: Crowd,
}

/// The groups that have no diagram.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    pub groups: Vec<GroupId>,
    /// Their members, and all that can change the pressure on them.
    pub vars: Vec<Var>,
}

impl Crowd {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

/// The machines in which something can move, given the networks that press on each group.
pub(super) fn divide(
    diagrams: Vec<Diagram>,
    untuned: &[GroupId],
    pressing: &Lists<GroupId, NetworkId>,
    shuttles: &Shuttles,
    circuit: &Circuit,
) -> IndexVec<MachineId, Machine> {
    let leader = |group: GroupId| Var::from(shuttles.groups[group][0]);
    let mut linked = Partition::new(circuit.initial.len());
    diagrams.iter().for_each(|diagram| linked.join_all(&diagram.vars));
    for &group in untuned {
        let inputs = pressing[group].iter().filter_map(|&network| circuit.inputs[network].first());
        inputs.for_each(|&input| linked.join(leader(group), input));
    }
    let networks = sorted(untuned.iter().flat_map(|&group| &pressing[group]).copied());
    networks.iter().for_each(|&network| linked.join_all(&circuit.inputs[network]));

    let inputs = networks.iter().flat_map(|&network| &circuit.inputs[network]).copied();
    let mut crowd_vars = Vec::new();
    for first in sorted(inputs.chain(untuned.iter().map(|&group| leader(group)))) {
        for var in std::iter::successors(Some(first), |&var| circuit.next_in_group[var]) {
            linked.join(first, var);
            crowd_vars.push(var);
        }
    }

    let mut machines = IndexVec::<MachineId, Machine>::new();
    let machine_of = linked.labels(|_| machines.push(Machine::default()));
    machine_of.iter_enumerated().for_each(|(var, &machine)| machines[machine].vars.push(var));
    diagrams.into_iter().for_each(|it| machines[machine_of[it.vars[0]]].diagrams.push(it));
    untuned.iter().for_each(|&it| machines[machine_of[leader(it)]].crowd.groups.push(it));
    crowd_vars.into_iter().for_each(|var| machines[machine_of[var]].crowd.vars.push(var));
    machines.retain(|machine| !machine.diagrams.is_empty() || !machine.crowd.is_empty());
    machines
}
