//! The pressure in any pipe, by a plain flood fill on demand. Stepping never uses it.
//!
//! Invariant: whatever is stamped with the present version agrees with the states.

use index_vec::{IndexSlice, IndexVec, index_vec};

use crate::analysis::{GroupId, Shuttles};
use crate::board::Board;
use crate::circuit::{PipeId, SourceId, Valve, Var};
use crate::program::Program;
use crate::world::ShuttleId;

type States = IndexSlice<Var, [u32]>;

#[derive(Clone, Debug)]
pub(super) struct Flood {
    version: u64,
    /// A group is laid out only when a fill comes to one of its valves.
    board: Board,
    laid_out: IndexVec<GroupId, u64>,
    pressures: IndexVec<PipeId, (u64, i32)>,
    /// The version and the first pipe of the last fill to count each source.
    counted: IndexVec<SourceId, (u64, PipeId)>,
    found: Vec<PipeId>,
}

impl Flood {
    pub fn new(Program { analysis, circuit, .. }: &Program) -> Self {
        Self {
            version: 1,
            board: Board::new(&analysis.shuttles),
            laid_out: index_vec![0; analysis.shuttles.groups.len()],
            pressures: index_vec![(0, 0); circuit.pipes.len()],
            counted: index_vec![(0, PipeId::new(0)); circuit.source_pressure.len()],
            found: Vec::new(),
        }
    }

    /// Notes that the states have changed.
    pub fn forget(&mut self) {
        self.version += 1;
    }

    pub fn pressure(&mut self, program: &Program, states: &States, pipe: PipeId) -> i32 {
        if self.reach(program, states, pipe) {
            self.fill(program, states, pipe);
        }
        self.pressures[pipe].1
    }

    /// Two shuttles that would stand on one cell after these changes, if any would.
    pub fn overlap(
        &mut self,
        shuttles: &Shuttles,
        states: &States,
        changes: &[(ShuttleId, u32)],
    ) -> Option<[ShuttleId; 2]> {
        let has_company = |id: ShuttleId| shuttles.groups[shuttles.group_of[id]].len() > 1;
        let changes = || changes.iter().filter(|&&(shuttle, _)| has_company(shuttle));
        for &(shuttle, state) in changes() {
            self.lay_out(shuttles, states, shuttles.group_of[shuttle]);
            self.board.place(shuttle, state);
        }
        self.forget();
        let (one, other) = changes().find_map(|&(id, _)| Some((id, self.board.overlap(id)?)))?;
        Some([one.min(other), one.max(other)])
    }

    fn fill(&mut self, program: &Program, states: &States, start: PipeId) {
        let (circuit, stamp) = (&program.circuit, (self.version, start));
        let (mut pressure, mut next) = (0, 0);
        while let Some(&pipe) = self.found.get(next) {
            next += 1;
            for &source in &circuit.pipe_sources[pipe] {
                if std::mem::replace(&mut self.counted[source], stamp) != stamp {
                    pressure += circuit.source_pressure[source];
                }
            }
            for &other in &circuit.links[pipe] {
                self.reach(program, states, other);
            }
        }
        self.found.drain(..).for_each(|pipe| self.pressures[pipe].1 = pressure);
    }

    /// Adds a pipe to the fill, and says so, if it is open and its pressure is not known.
    #[inline]
    fn reach(&mut self, program: &Program, states: &States, pipe: PipeId) -> bool {
        if self.pressures[pipe].0 == self.version {
            return false;
        }
        self.pressures[pipe] = (self.version, 0);
        let shuttles = &program.analysis.shuttles;
        let is_open = match program.circuit.pipes[pipe].valve {
            Valve::None => true,
            Valve::Button(button) => states[program.circuit.button_var(button)] == 1,
            Valve::Shuttle(cell, _) => {
                self.lay_out(shuttles, states, shuttles.floor[cell].group);
                !self.board.is_blocked(cell)
            }
        };
        self.found.extend(is_open.then_some(pipe));
        is_open
    }

    fn lay_out(&mut self, shuttles: &Shuttles, states: &States, group: GroupId) {
        if std::mem::replace(&mut self.laid_out[group], self.version) != self.version {
            for &member in &shuttles.groups[group] {
                self.board.place(member, states[Var::from(member)]);
            }
        }
    }
}
