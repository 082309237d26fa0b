//! Runs statements.

use super::Machine;
use super::batch::{Batch, Many, One, Side, Width};
use super::dependence;
use crate::limits::{MAX_CALL_DEPTH, MAX_STATEMENTS_PER_TICK};
use crate::program::{
    BlueprintId, ConditionId, Every, Expr, Op, Phase, Place, Row, Statement, TICKS_PER_SECOND, Val,
};
use crate::runtime::condition_cache::Role;
use crate::runtime::error::{Result, RunError};
use crate::runtime::state::Heap;
use crate::syntax::BinaryOp;

/// Fewer agents than this are quicker one at a time.
pub const MIN_BATCH: usize = 16;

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
            if !has_extras && self.is_worth_batching(blueprint, phase) {
                self.run_together(blueprint, end, block)?;
                continue;
            }
            for index in 0..self.world.roster.groups[blueprint].members.len() {
                let row = self.world.roster.groups[blueprint].members[index];
                if row < end && self.world.roster.records[row].is_listed() {
                    self.runner = row;
                    self.run(&alone(row), block)?;
                    if has_extras && let Some(extras) = self.world.roster.identities[row].extras {
                        self.run(&alone(row), &extras.phases[phase.index()])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Runs a block with another agent as the runner.
    pub fn run_as(&mut self, row: Row, block: &'p [Statement]) -> Result {
        self.note_writes(None);
        let caller = (std::mem::replace(&mut self.runner, row), self.partner);
        let result = self.run(&alone(row), block);
        (self.runner, self.partner) = caller;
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

    /// A run that is watched takes turns, so that its writes are logged in their order.
    #[inline]
    fn is_worth_batching(&mut self, blueprint: BlueprintId, phase: Phase) -> bool {
        let (program, phase) = (self.world.program, phase.index());
        let section = &program.blueprints[blueprint].script.phases[phase];
        let decide = || dependence::can_batch(program, blueprint, section);
        self.world.roster.groups[blueprint].population >= MIN_BATCH
            && !self.is_watching()
            && *self.can_batch.entry((blueprint, phase)).or_insert_with(decide)
    }

    /// The agents of a blueprint whose rows are below `end` run a block in batches.
    fn run_together(&mut self, blueprint: BlueprintId, end: Row, block: &'p [Statement]) -> Result {
        let rows = self.world.roster.member_rows(blueprint, false);
        for rows in rows[..rows.partition_point(|&row| row < end)].chunks(Many::MAX) {
            self.runner = rows[0];
            self.run(&Batch::<Many>::of(rows.iter().copied()), block)?;
        }
        Ok(())
    }

    fn run<W: Width>(&mut self, batch: &Batch<W>, block: &'p [Statement]) -> Result {
        self.depth += 1;
        for statement in block {
            if let Err(error) = self.execute(batch, &statement.op) {
                return Err(self.in_statement(error, statement));
            }
            self.note_writes(Some(statement.span));
        }
        self.depth -= 1;
        // Calls check the limits, since only they can make a tick long or deep.
        self.work += block.len() * batch.len();
        Ok(())
    }

    /// The agents on one side of a branch run a block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_side<W: Width>(
        &mut self,
        batch: &Batch<W>,
        side: Side,
        block: &'p [Statement],
    ) -> Result {
        if side.count == 0 || block.is_empty() {
            Ok(())
        } else if side.is_whole_batch() {
            self.run(batch, block)
        } else {
            self.run(&batch.select(side), block)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute<W: Width>(&mut self, batch: &Batch<W>, op: &'p Op) -> Result {
        match op {
            Op::Set(place, value) => self.assign(batch, place, value),
            Op::Update(place, op, operand) => self.update(batch, place, *op, operand),
            Op::If(branch) => {
                let values = self.evaluate_each(batch, &branch.test)?;
                let tests = self.tests::<W>(&values, Heap::holds);
                let [passed, failed] = Side::both(tests.as_ref());
                self.run_side(batch, passed, &branch.then)?;
                self.run_side(batch, failed, &branch.otherwise)
            }
            Op::Every(every) => {
                let tests = self.count_visits(batch, every)?;
                self.run_side(batch, Side::both(tests.as_ref())[0], &every.body)
            }
            Op::When(id, _) if self.cache.entries[*id].passed.is_empty() => Ok(()),
            Op::When(id, body) => self.run_when(batch, *id, body),
            Op::Do(expr) => self.in_turn(batch, |machine, _| machine.compute(expr).map(drop)),
            _ => self.in_turn(batch, |machine, _| machine.execute_rare(op)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn assign<W: Width>(&mut self, batch: &Batch<W>, place: &'p Place, value: &'p Expr) -> Result {
        let mut values = self.evaluate_each(batch, value)?;
        if let &Place::Fixed(who, slot) = place
            && let Some(rows) = batch.rows(who)
        {
            self.world.set_each(rows, slot, values.as_mut());
            return Ok(());
        }
        self.in_turn(batch, |machine, index| {
            let (row, slot) = machine.locate(place)?;
            machine.world.set(row, slot, values.as_ref()[index]);
            Ok(())
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update<W: Width>(
        &mut self,
        batch: &Batch<W>,
        place: &'p Place,
        op: BinaryOp,
        operand: &'p Expr,
    ) -> Result {
        let operands = self.evaluate_each(batch, operand)?;
        let operands = operands.as_ref();
        let &Place::Fixed(who, slot) = place else {
            return self.in_turn(batch, |machine, index| {
                let (row, slot) = machine.locate(place)?;
                let done =
                    machine.world.update_in_turn([row].into_iter(), slot, op, &operands[index..]);
                done.map_err(|(_, error)| error)
            });
        };
        // Where agents share the prop, each must see what those before it have done.
        let done = match batch.rows(who) {
            Some(rows) if rows.is_ascending => {
                let mut values = self.read::<W>(rows, slot);
                let done = self.world.heap.binary_each(op, values.as_mut(), operands);
                done.map(|()| self.world.set_each(rows, slot, values.as_mut()))
            }
            Some(rows) => self.world.update_in_turn(rows.each.iter().copied(), slot, op, operands),
            None => self.world.update_in_turn(std::iter::repeat(Row::GLOBAL), slot, op, operands),
        };
        self.name_runner(batch, done)
    }

    #[inline(never)]
    fn execute_rare(&mut self, op: &'p Op) -> Result {
        match op {
            Op::Force(slot, value) => {
                let value = self.value(value)?;
                self.world.force(self.runner, *slot, value);
            }
            Op::Push(expr) => {
                let value = self.value(expr)?;
                self.stack.push(value);
            }
            Op::Drop(count) => self.stack.truncate(self.stack.len().saturating_sub(*count)),
            Op::Print(print) => self.print(print)?,
            Op::Fail(error) => return Err(error.as_ref().clone().into()),
            _ => unreachable!("`execute` runs the other statements"),
        }
        Ok(())
    }

    /// Does work for each agent of a batch in turn, with that agent as the runner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn in_turn<W: Width>(
        &mut self,
        batch: &Batch<W>,
        mut work: impl FnMut(&mut Self, usize) -> Result,
    ) -> Result {
        let (runners, partners) = (batch.runners(), batch.partners());
        for index in 0..runners.len() {
            (self.runner, self.partner) = (runners[index], partners[index]);
            work(self, index)?;
        }
        Ok(())
    }

    /// Whether the statement would do nothing, whoever ran it.
    #[inline]
    fn is_idle(&self, statement: &Statement) -> bool {
        matches!(statement.op, Op::When(condition, _) if self.cache.entries[condition].passed.is_empty())
    }

    /// Counts a visit to an `every`, and says for whom it is due. The counter holds the visits since
    /// the block last ran, or since the first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count_visits<W: Width>(
        &mut self,
        batch: &Batch<W>,
        every: &'p Every,
    ) -> Result<W::Each<bool>> {
        let seconds = self.evaluate_each(batch, &every.seconds)?;
        let (heap, counters) = (&self.world.heap, &mut self.world.table[every.counter].values);
        Ok(W::collect(batch.runners().iter().zip(seconds.as_ref()).map(|(&row, &seconds)| {
            let (period, counter) =
                (heap.number(seconds) * TICKS_PER_SECOND as f64, counters.at(row));
            let is_first = !counter.is_number();
            let visits = if is_first { 0.0 } else { counter.as_f64() + 1.0 };
            let is_due = visits > period || is_first && every.at_start;
            *counter = if is_due { Val::ZERO } else { Val::computed(visits) };
            is_due
        })))
    }

    /// Runs the block for each passing pair that a runner is in. Among agents of one blueprint,
    /// the runner is always A.
    fn run_when<W: Width>(
        &mut self,
        batch: &Batch<W>,
        id: ConditionId,
        body: &'p [Statement],
    ) -> Result {
        let (condition, runners) = (&self.world.program.conditions[id], batch.runners());
        let blueprint = self.world.roster.records[runners[0]].blueprint;
        let role = match blueprint {
            _ if condition.a == blueprint => Role::A,
            _ if condition.b == Some(blueprint) => Role::B,
            _ => return Ok(()),
        };
        let mut waiting = self.cache.find(id, role, runners[0]..=runners[runners.len() - 1]);
        while !waiting.is_empty() {
            let pairs = &self.cache.entries[id].pairs(role)[waiting.clone()];
            let pairs = &pairs[..pairs.len().min(W::MAX)];
            waiting.start += pairs.len();
            // A removed agent may lie between two runners. It is still a partner, but does not run.
            let records = &self.world.roster.records;
            let runs =
                W::collect(pairs.iter().map(|it| it.a == runners[0] || records[it.a].is_listed()));
            let (pairs, [running, _]) = (Batch::<W>::of_pairs(pairs), Side::both(runs.as_ref()));
            self.charge(running.count)?;
            self.run_side(&pairs, running, body)?;
        }
        Ok(())
    }

    #[cold]
    fn in_statement(&self, error: RunError, statement: &Statement) -> RunError {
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

#[inline(always)]
fn alone(row: Row) -> Batch<One> {
    Batch::of(std::iter::once(row))
}
