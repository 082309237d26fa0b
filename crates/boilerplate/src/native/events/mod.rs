//! The event-driven engine, which moves the groups that have no diagram.
//!
//! A change of state opens and shuts links, `bodies` keeps the pressures up to date, and `watches` says
//! which nodes have changed enough to matter. The next step looks only at the `switches` and `roamers`
//! that those push. So a step costs what changes in it, whatever the size of the world.

mod bodies;
mod roamers;
mod switches;
mod watches;

use index_vec::{IndexVec, index_vec};

use super::slots::Move;
use crate::analysis::GroupId;
use crate::circuit::Var;
use crate::plan::{MachineId, Netlist, NodeId, Position, Role};
use crate::program::Program;
use crate::world::ShuttleId;
use bodies::Bodies;
use roamers::Roamers;
use switches::Switches;

/// What a machine's next step must look at.
#[derive(Clone, Debug, Default)]
struct Agenda {
    /// The nodes whose watches have fired.
    nodes: Vec<NodeId>,
    /// The switches and roamers whose forces must be worked out again.
    switches: Vec<Var>,
    roamers: Vec<ShuttleId>,
    /// The groups in which some roamer is awake.
    groups: Vec<GroupId>,
}

#[derive(Clone, Debug)]
pub(super) struct Events {
    bodies: Bodies,
    switches: Switches,
    roamers: Roamers,
    agendas: IndexVec<MachineId, Agenda>,
}

impl Events {
    pub fn new(program: &Program, net: &Netlist) -> Self {
        let Program { circuit, plan, .. } = program;
        let (mut switches, mut roamers) = (Switches::new(circuit), Roamers::new(program));
        let mut agendas = index_vec![Agenda::default(); plan.machines.len()];
        for (machine, agenda) in plan.machines.iter().zip(&mut agendas) {
            for &var in &machine.vars {
                match net.roles[var] {
                    Role::None => {}
                    Role::Switch => switches.mark_stale(var, agenda),
                    Role::Roamer => roamers.mark_stale(ShuttleId::new(var.index()), agenda),
                }
            }
        }
        Self { bodies: Bodies::new(net), switches, roamers, agendas }
    }

    /// Takes in a new state of one of a machine's variables.
    #[inline(always)]
    pub fn update(&mut self, net: &Netlist, machine: MachineId, var: Var, state: u32) {
        let (bodies, agenda) = (&mut self.bodies, &mut self.agendas[machine]);
        match net.roles[var] {
            Role::None => {}
            Role::Switch => self.switches.update(net, bodies, agenda, Position::of(var, state)),
            Role::Roamer => {
                self.roamers.update(net, bodies, agenda, ShuttleId::new(var.index()), state);
            }
        }
    }

    /// Lists the moves of a machine's next step. The air stays as it is until they come to `update`.
    #[inline]
    pub fn decide(&mut self, net: &Netlist, machine: MachineId, moves: &mut Vec<Move>) {
        let (bodies, agenda) = (&mut self.bodies, &mut self.agendas[machine]);
        while let Some(node) = agenda.nodes.pop() {
            net.pushed_switches[node].iter().for_each(|&var| self.switches.mark_stale(var, agenda));
            net.faced_cells[node].iter().for_each(|&cell| self.roamers.disturb(cell, agenda));
        }
        self.switches.decide(net, bodies, agenda, moves);
        if !(agenda.roamers.is_empty() && agenda.groups.is_empty()) {
            self.roamers.decide(net, bodies, agenda, moves);
        }
    }
}
