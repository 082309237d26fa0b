//! Runs statements.

use super::Machine;
use crate::limits::{MAX_CALL_DEPTH, MAX_STATEMENTS_PER_TICK};
use crate::program::{ConditionId, Every, Op, Phase, Row, Statement, TICKS_PER_SECOND, Val};
use crate::runtime::error::{Result, RunError};
use crate::runtime::pairs::Pair;

impl<'p> Machine<'p> {
    /// Every agent that is there at the start runs its script for a phase.
    pub fn run_phase(&mut self, phase: Phase) -> Result {
        self.note_writes(None);
        let (program, end) = (self.world.program, self.world.roster.records.next_idx());
        for place in 0..self.world.roster.order.len() {
            let blueprint = self.world.roster.order[place];
            let block = &program.blueprints[blueprint].script.phases[phase.index()];
            let has_extras = self.world.roster.groups[blueprint].has_extras;
            if !has_extras && block.iter().all(|statement| self.is_idle(statement)) {
                continue;
            }
            for index in 0..self.world.roster.groups[blueprint].members.len() {
                let row = self.world.roster.groups[blueprint].members[index];
                if row < end && self.world.roster.records[row].is_listed() {
                    self.runner = row;
                    self.run(block)?;
                    if has_extras && let Some(extras) = self.world.roster.identities[row].extras {
                        self.run(&extras.phases[phase.index()])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Runs a block with another agent as the runner.
    pub fn run_as(&mut self, row: Row, block: &'p [Statement]) -> Result {
        self.note_writes(None);
        let caller = std::mem::replace(&mut self.runner, row);
        let result = self.run(block);
        self.runner = caller;
        result
    }

    /// Counts work that a script has caused.
    #[inline]
    pub(super) fn charge(&mut self, work: usize) -> Result {
        self.work += work;
        if self.work > MAX_STATEMENTS_PER_TICK || self.depth > MAX_CALL_DEPTH {
            return Err(self.past_limit());
        }
        Ok(())
    }

    fn run(&mut self, block: &'p [Statement]) -> Result {
        self.depth += 1;
        for statement in block {
            if let Err(error) = self.execute(&statement.op) {
                return Err(self.blame(error, statement));
            }
            self.note_writes(Some(statement.span));
        }
        self.depth -= 1;
        // Calls check the limits, since only they can make a tick long or deep.
        self.work += block.len();
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute(&mut self, op: &'p Op) -> Result {
        match op {
            Op::Set(place, value) => {
                let value = self.value(value)?;
                let (row, slot) = self.locate(place)?;
                self.world.set(row, slot, value);
            }
            Op::Update(place, op, operand) => {
                let operand = self.value(operand)?;
                let (row, slot) = self.locate(place)?;
                let value = self.world.heap.binary(*op, self.world.get(row, slot), operand)?;
                self.world.set(row, slot, value);
            }
            Op::If(branch) => {
                let test = self.value(&branch.test)?;
                let block =
                    if self.world.heap.holds(test) { &branch.then } else { &branch.otherwise };
                if !block.is_empty() {
                    self.run(block)?;
                }
            }
            Op::Every(every) => {
                if self.is_due(every)? {
                    self.run(&every.body)?;
                }
            }
            Op::When(condition, body) => {
                if !self.cache.entries[*condition].passed.is_empty() {
                    self.run_when(*condition, body)?;
                }
            }
            Op::Force(slot, value) => {
                let value = self.value(value)?;
                self.world.force(self.runner, *slot, value);
            }
            Op::Do(expr) => drop(self.compute(expr)?),
            Op::Push(expr) => {
                let value = self.value(expr)?;
                self.stack.push(value);
            }
            Op::Drop(count) => self.stack.truncate(self.stack.len().saturating_sub(*count)),
            Op::Print(print) => self.print(print)?,
            Op::Fail(error) => return Err(error.as_ref().clone().into()),
        }
        Ok(())
    }

    /// Whether the statement would do nothing, whoever ran it.
    #[inline]
    fn is_idle(&self, statement: &Statement) -> bool {
        matches!(statement.op, Op::When(condition, _) if self.cache.entries[condition].passed.is_empty())
    }

    /// Counts a visit to an `every`. The counter holds the visits since the block last ran, or since
    /// the first.
    #[inline]
    fn is_due(&mut self, every: &'p Every) -> Result<bool> {
        let seconds = self.value(&every.seconds)?;
        let period = self.world.heap.number(seconds) * TICKS_PER_SECOND as f64;
        let counter = self.world.table[every.counter].values.at(self.runner);
        let is_first = !counter.is_number();
        let visits = if is_first { 0.0 } else { counter.as_f64() + 1.0 };
        let is_due = visits > period || is_first && every.at_start;
        *counter = if is_due { Val::ZERO } else { visits.into() };
        Ok(is_due)
    }

    /// Runs the block for each passing pair that the runner is in. Among agents of one blueprint,
    /// the runner is always A.
    fn run_when(&mut self, id: ConditionId, body: &'p [Statement]) -> Result {
        let (condition, runner) = (&self.world.program.conditions[id], self.runner);
        let blueprint = self.world.roster.records[runner].blueprint;
        if condition.a == blueprint {
            for index in self.cache.as_a(id, runner) {
                self.run_pair(self.cache.entries[id].passed[index], body)?;
            }
        } else if condition.b == Some(blueprint) {
            for index in self.cache.as_b(id, runner) {
                self.run_pair(self.cache.entries[id].swapped[index].swapped(), body)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn run_pair(&mut self, pair: Pair, body: &'p [Statement]) -> Result {
        self.charge(1)?;
        self.pair = pair;
        self.run(body)
    }

    #[cold]
    fn blame(&self, error: RunError, statement: &Statement) -> RunError {
        error.at(statement.span).by(self.world.name(self.runner))
    }

    #[cold]
    fn past_limit(&self) -> RunError {
        if self.depth > MAX_CALL_DEPTH {
            let message = format!("blocks and calls are running more than {MAX_CALL_DEPTH} deep");
            RunError::limit(message, "a function that calls itself needs an `ifExpr` that stops it")
        } else {
            let message =
                format!("one tick has run more than {MAX_STATEMENTS_PER_TICK} statements");
            RunError::limit(
                message,
                "look for calls or `charactersForEach` blocks that multiply one another",
            )
        }
    }
}
