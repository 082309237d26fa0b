//! Pressure by flood fill, on demand.
//!
//! Invariant: a pipe's pressure holds for as long as no input of its network has changed since the
//! fill that found it.

use index_vec::{IndexVec, index_vec};

use super::Board;
use crate::analysis::Axis;
use crate::circuit::{Circuit, NetworkId, PipeId, SourceId, Var};
use crate::collections::Lists;
use crate::world::ShuttleId;

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    /// Counts the fills.
    clock: u64,
    /// The networks that each variable is an input of.
    affected: Lists<Var, NetworkId>,
    changed_at: IndexVec<NetworkId, u64>,
    filled_at: IndexVec<PipeId, u64>,
    counted_at: IndexVec<SourceId, u64>,
    pressures: IndexVec<PipeId, i32>,
    body: Vec<PipeId>,
}

impl Flood {
    pub fn new(circuit: &Circuit) -> Self {
        Self {
            clock: 0,
            affected: circuit.inputs.inverse(circuit.initial.len()),
            changed_at: index_vec![0; circuit.inputs.len()],
            filled_at: index_vec![0; circuit.pipes.len()],
            counted_at: index_vec![0; circuit.source_pressure.len()],
            pressures: index_vec![0; circuit.pipes.len()],
            body: Vec::new(),
        }
    }

    /// Drops the pressures that a change of `var` may have altered.
    pub fn forget(&mut self, var: Var) {
        self.affected[var].iter().for_each(|&network| self.changed_at[network] = self.clock);
    }

    /// The force on a shuttle, by axis.
    pub fn force(&mut self, board: &Board, shuttle: ShuttleId) -> [i64; 2] {
        Axis::ALL.map(|axis| {
            let mut force = 0;
            board.faces(shuttle, axis, |pipe, sign| {
                force += sign * i64::from(self.pressure(board, pipe));
            });
            force
        })
    }

    pub fn pressure(&mut self, board: &Board, pipe: PipeId) -> i32 {
        if board.is_shut(pipe) {
            return 0;
        }
        if self.filled_at[pipe] <= self.changed_at[board.circuit.pipes[pipe].network] {
            self.fill(board, pipe);
        }
        self.pressures[pipe]
    }

    fn fill(&mut self, board: &Board, start: PipeId) {
        let circuit = board.circuit;
        self.clock += 1;
        self.filled_at[start] = self.clock;
        self.body.push(start);
        let (mut pressure, mut next) = (0, 0);
        while let Some(&pipe) = self.body.get(next) {
            next += 1;
            for &source in &circuit.pipe_sources[pipe] {
                if std::mem::replace(&mut self.counted_at[source], self.clock) != self.clock {
                    pressure += circuit.source_pressure[source];
                }
            }
            for &other in &circuit.links[pipe] {
                if self.filled_at[other] != self.clock && !board.is_shut(other) {
                    self.filled_at[other] = self.clock;
                    self.body.push(other);
                }
            }
        }
        self.body.drain(..).for_each(|pipe| self.pressures[pipe] = pressure);
    }
}
