//! Diagrams laid out so that one look-up answers many tests.
//!
//! A *register* holds the states of a few variables as the digits of one number, and is adjusted
//! whenever one of them changes. A *bank* is some diagrams with a register for what they ask first.
//! For each value of that, the bank has an *action*: the moves that are then certain, and the tests at
//! which its other diagrams go on.
//!
//! Such a test has a *row*, which says for each value of its variable's register where the diagram
//! next asks about a variable that this register does not hold.
//!
//! The back ends work out actions and rows when they first need them. A bank sleeps until one of its
//! diagrams' variables changes.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::banks::{Bank, BankPacker, leading};
use super::diagrams::{Moves, Node};
use super::{Machine, Plan};
use crate::circuit::{Circuit, Var};
use crate::collections::{Lists, sorted};

/// The most values that a register of several variables has, in a bank and for rows.
const MAX_BANK_SIZE: usize = 1 << 16;
const MAX_ROW_SIZE: usize = 256;

/// Registers are made smaller if the banks or the rows could have more entries than about this.
const MAX_ENTRIES: usize = 1 << 24;

index_vec::define_index_type! {
    /// Names a register. The first ones are those of the banks, and name those too.
    pub(crate) struct RegisterId = u32;
}

index_vec::define_index_type! {
    /// Names a diagram within a [`Table`].
    pub(crate) struct DiagramId = u32;
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// For each diagram: its first test, and its group's shuttles.
    pub roots: IndexVec<DiagramId, Node>,
    pub members: Lists<DiagramId, Var>,
    pub banks: Lists<RegisterId, DiagramId>,
    /// The banks of each machine.
    pub spans: Vec<Range<usize>>,
    /// For each register: its variables, its number of values, and its value at the start. The values
    /// of a bank's register follow on from those of the bank before.
    pub held: Lists<RegisterId, Var>,
    pub sizes: IndexVec<RegisterId, u32>,
    pub initial: IndexVec<RegisterId, u32>,
    /// For each variable: the registers that hold it, with what one unit of it is worth there.
    pub digits: Lists<Var, (RegisterId, u32)>,
    /// For each variable: the register of its tests' rows, if they can need any.
    pub row_registers: IndexVec<Var, Option<RegisterId>>,
    /// For each variable: the banks that it wakes.
    pub readers: Lists<Var, RegisterId>,
}

impl Table {
    pub fn of(plan: &Plan, circuit: &Circuit, machines: &[&Machine]) -> Self {
        let vars = circuit.initial.len();
        let diagrams: usize = machines.iter().map(|machine| machine.diagrams.len()).sum();
        let mut packer = BankPacker::new(circuit, MAX_BANK_SIZE.min(MAX_ENTRIES / diagrams.max(1)));
        let mut spans = Vec::new();
        for machine in machines {
            let first = packer.banks.len();
            packer.add(&machine.diagrams);
            spans.push(first..packer.banks.len());
        }

        let (mut roots, mut readers) = (IndexVec::new(), Vec::new());
        let (mut members, mut banks, mut held) = (Lists::new(), Lists::new(), Lists::new());
        for Bank { diagrams, vars, .. } in &packer.banks {
            let bank = held.push(vars.iter().copied());
            banks.push(diagrams.iter().map(|diagram| {
                readers.extend(diagram.vars.iter().map(|&var| (var, bank)));
                members.push(diagram.members.iter().map(|&member| member.into()));
                roots.push(diagram.root)
            }));
        }

        let mut row_registers = index_vec![None; vars];
        let row_size =
            MAX_ROW_SIZE.min(MAX_ENTRIES / plan.tests.counts.iter().sum::<usize>().max(1));
        for span in &spans {
            let late = asked_late(&packer.banks[span.clone()], plan);
            let mut rest = &late[..];
            while !rest.is_empty() {
                let group = leading(rest, row_size, circuit);
                let register = held.push(group.iter().copied());
                group.iter().for_each(|&var| row_registers[var] = Some(register));
                rest = &rest[group.len()..];
            }
        }

        let (mut sizes, mut initial) = (IndexVec::new(), IndexVec::new());
        let (mut digits, mut base) = (Vec::new(), 0);
        for (register, vars) in held.iter() {
            let (mut value, mut worth) = (if register < banks.len() { base } else { 0 }, 1);
            for &var in vars {
                digits.push((var, (register, worth)));
                value += worth * circuit.initial[var];
                worth *= circuit.state_counts[var];
            }
            base += worth;
            sizes.push(worth);
            initial.push(value);
        }
        let (digits, readers) = (Lists::grouped(vars, digits), Lists::grouped(vars, readers));
        Self { roots, members, banks, spans, held, sizes, initial, digits, row_registers, readers }
    }

    /// The variables that an outcome of a diagram moves, each with what is added to its state.
    pub fn moves(&self, diagram: DiagramId, outcome: &Moves) -> impl Iterator<Item = (Var, i32)> {
        outcome.iter().map(move |&(member, by)| (self.members[diagram][member], by))
    }

    /// The number of values of all the banks' registers together.
    pub fn bank_values(&self) -> usize {
        self.sizes.iter().take(self.banks.len()).map(|&size| size as usize).sum()
    }
}

/// The variables that some diagram can come to once its bank's register has no more answers, in the
/// order of asking.
fn asked_late(banks: &[Bank], plan: &Plan) -> Vec<Var> {
    let late = banks.iter().flat_map(|Bank { diagrams, vars: held, .. }| {
        diagrams.iter().flat_map(|it| it.vars.iter().skip_while(|var| held.contains(var)))
    });
    let ranks = sorted(late.map(|&var| plan.order.rank(var)));
    ranks.into_iter().map(|rank| plan.order.var(rank)).collect()
}
