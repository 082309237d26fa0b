//! Switches in the event-driven engine.
//!
//! Invariant: a switch that is not stale stays where it is until a watch on one of its nodes fires.

use index_vec::{IndexVec, index_vec};

use super::Agenda;
use super::bodies::Bodies;
use crate::circuit::{Circuit, Var};
use crate::native::slots::Move;
use crate::plan::{Netlist, Position};

#[derive(Clone, Debug)]
pub(super) struct Switches {
    positions: IndexVec<Var, Position>,
    is_stale: IndexVec<Var, bool>,
}

impl Switches {
    pub fn new(Circuit { initial, .. }: &Circuit) -> Self {
        let positions = initial.iter_enumerated().map(|(var, &state)| Position::of(var, state));
        Self { positions: positions.collect(), is_stale: index_vec![false; initial.len()] }
    }

    #[inline]
    pub fn mark_stale(&mut self, var: Var, agenda: &mut Agenda) {
        if !std::mem::replace(&mut self.is_stale[var], true) {
            agenda.switches.push(var);
        }
    }

    /// Throws a switch. It breaks its old contacts before it makes the new, so that the bodies on its
    /// two sides are never joined in passing.
    #[inline(never)]
    pub fn update(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        to: Position,
    ) {
        self.positions[to.var()] = to;
        bodies.block(&net.contacts[to.other()]);
        bodies.cut(net, &mut agenda.nodes);
        for &(node, change) in &net.feeds[to] {
            bodies.feed(node, change, &mut agenda.nodes);
        }
        bodies.open(net, &net.contacts[to], &mut agenda.nodes);
        if !net.pushes[to].is_empty() {
            self.mark_stale(to.var(), agenda);
        }
    }

    /// Lists the stale switches that move. The others watch for any change that could move them.
    #[inline]
    pub fn decide(
        &mut self,
        net: &Netlist,
        bodies: &mut Bodies,
        agenda: &mut Agenda,
        moves: &mut Vec<Move>,
    ) {
        while let Some(var) = agenda.switches.pop() {
            self.is_stale[var] = false;
            let position = self.positions[var];
            let pushes = &net.pushes[position];
            let term = |&(node, factor)| i64::from(factor) * i64::from(bodies.pressure(node));
            if pushes.iter().map(term).sum::<i64>() > 0 {
                moves.push((var, if position == Position::of(var, 0) { 1 } else { -1 }));
                continue;
            }
            for &(node, factor) in pushes {
                // Under a single push, only the sign of the pressure matters.
                let bound = if pushes.len() == 1 { 0 } else { bodies.pressure(node) };
                bodies.watch(node, if factor > 0 { i32::MIN..=bound } else { bound..=i32::MAX });
            }
        }
    }
}
