//! Puts diagrams that read the same variables together, so that one look-up can serve them all.
//!
//! Invariant: a bank holds the first variable of each of its diagrams.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};

use super::diagrams::Diagram;
use crate::circuit::{Circuit, Var};

/// A bank has up to so many times the values that one diagram may ask for, to leave room for others.
const SHARES: usize = 8;

/// Diagrams, and the variables that are looked up for all of them at once.
pub(super) struct Bank<'a> {
    pub diagrams: Vec<&'a Diagram>,
    pub vars: Vec<Var>,
    /// The number of combinations of their states.
    size: usize,
}

pub(super) struct BankPacker<'a> {
    circuit: &'a Circuit,
    max_size: usize,
    pub banks: Vec<Bank<'a>>,
    /// The last few banks to take each variable, newest first. No others are considered.
    holders: IndexVec<Var, [Option<u32>; 4]>,
}

impl<'a> BankPacker<'a> {
    pub fn new(circuit: &'a Circuit, max_size: usize) -> Self {
        let holders = index_vec![Default::default(); circuit.initial.len()];
        Self { circuit, max_size, banks: Vec::new(), holders }
    }

    /// Adds the banks of a machine. Diagrams that ask for the most go first, since small ones often
    /// fit in for free.
    pub fn add(&mut self, diagrams: &'a [Diagram]) {
        let request = |diagram: &'a Diagram| {
            (diagram, leading(&diagram.vars, self.max_size / SHARES, self.circuit))
        };
        let mut requests: Vec<_> = diagrams.iter().map(request).collect();
        requests
            .sort_by_key(|(diagram, vars)| Reverse((vars.len() < diagram.vars.len(), vars.len())));
        for (diagram, vars) in requests {
            let (index, growth) = self.best_fit(vars).unwrap_or_else(|| {
                self.banks.push(Bank { diagrams: Vec::new(), vars: Vec::new(), size: 1 });
                (self.banks.len() - 1, self.growth(&[], vars))
            });
            let bank = &mut self.banks[index];
            bank.diagrams.push(diagram);
            bank.size *= growth;
            for &var in vars {
                if !bank.vars.contains(&var) {
                    bank.vars.push(var);
                    self.holders[var].rotate_right(1);
                    self.holders[var][0] = Some(index as u32);
                }
            }
        }
    }

    /// Of the banks that hold one of these variables and have room for the rest, the one that they
    /// enlarge the least, and by what factor.
    fn best_fit(&self, vars: &[Var]) -> Option<(usize, usize)> {
        let near = vars.iter().flat_map(|&var| self.holders[var]).flatten();
        near.map(|index| (index as usize, self.growth(&self.banks[index as usize].vars, vars)))
            .filter(|&(index, growth)| {
                self.banks[index].size.saturating_mul(growth) <= self.max_size
            })
            .min_by_key(|&(_, growth)| growth)
    }

    fn growth(&self, held: &[Var], vars: &[Var]) -> usize {
        let new = vars.iter().filter(|var| !held.contains(var));
        new.map(|&var| self.circuit.state_counts[var] as usize).product()
    }
}

/// The longest start of `vars` that has at most `room` combinations of states, or else the first.
pub(super) fn leading<'a>(vars: &'a [Var], room: usize, circuit: &Circuit) -> &'a [Var] {
    let mut size = 1;
    let fitting = vars.iter().take_while(|&&var| {
        size *= circuit.state_counts[var] as usize;
        size <= room
    });
    &vars[..fitting.count().max(1)]
}
