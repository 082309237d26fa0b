//! Computes expressions, for each agent of a batch.

use super::Machine;
use super::batch::{Batch, One, Side, Values, Width};
use crate::program::{Expr, Place, Row, Slot, Val};
use crate::runtime::error::Result;
use crate::runtime::pairs::Pair;
use crate::runtime::state::{Heap, IndexedResult, Rows};
use crate::syntax::BinaryOp;

impl<'p> Machine<'p> {
    /// Computes an expression for the runner alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value(&mut self, expr: &'p Expr) -> Result<Val> {
        let batch = Batch::<One>::of_pairs(&[Pair { a: self.runner, b: self.partner }]);
        Ok(self.evaluate_each(&batch, expr)?[0])
    }

    /// Most expressions are leaves, which cost no call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn evaluate_each<W: Width>(
        &mut self,
        batch: &Batch<W>,
        expr: &'p Expr,
    ) -> Result<Values<W>> {
        match expr {
            Expr::Constant(value) => Ok(batch.fill(*value)),
            Expr::Own(slot) => Ok(self.read::<W>(batch.own_rows(), *slot)),
            _ => self.operate(batch, expr),
        }
    }

    /// Whether each value counts as true. Most are booleans, which all rules take alike.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tests<W: Width>(
        &self,
        values: &Values<W>,
        rule: impl Fn(&Heap<'p>, Val) -> bool,
    ) -> W::Each<bool> {
        let values = values.as_ref();
        if Val::are_booleans(values) {
            W::collect(values.iter().map(|value| value.as_boolean()))
        } else {
            W::collect(values.iter().map(|&value| rule(&self.world.heap, value)))
        }
    }

    fn operate<W: Width>(&mut self, batch: &Batch<W>, expr: &'p Expr) -> Result<Values<W>> {
        match expr {
            Expr::Binary(op @ (BinaryOp::And | BinaryOp::Or), sides) => {
                self.short_circuit(batch, *op, sides)
            }
            Expr::Binary(op, sides) => self.binary(batch, *op, sides),
            &Expr::Read(Place::Fixed(who, slot)) => Ok(match batch.rows(who) {
                Some(rows) => self.read::<W>(rows, slot),
                None => batch.fill(self.world.get(Row::GLOBAL, slot)),
            }),
            Expr::Unary(op, operand) => {
                let mut values = self.evaluate_each(batch, operand)?;
                self.world.heap.unary_each(*op, values.as_mut());
                Ok(values)
            }
            Expr::Choose(parts) => self.choose(batch, parts),
            _ => {
                let mut values = batch.fill(Val::UNSET);
                self.in_turn(batch, |machine, index| {
                    machine.compute(expr).map(|value| values.as_mut()[index] = value)
                })?;
                Ok(values)
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn binary<W: Width>(
        &mut self,
        batch: &Batch<W>,
        op: BinaryOp,
        [left, right]: &'p [Expr; 2],
    ) -> Result<Values<W>> {
        let mut values = self.evaluate_each(batch, left)?;
        let done = match *right {
            Expr::Constant(right) => self.world.heap.binary_each(op, values.as_mut(), right),
            _ => {
                let right = self.evaluate_each(batch, right)?;
                self.world.heap.binary_each(op, values.as_mut(), right.as_ref())
            }
        };
        self.name_runner(batch, done)?;
        Ok(values)
    }

    /// `&&` or `||`. Only the agents whose left side does not settle it compute the right.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn short_circuit<W: Width>(
        &mut self,
        batch: &Batch<W>,
        op: BinaryOp,
        [left, right]: &'p [Expr; 2],
    ) -> Result<Values<W>> {
        let mut values = self.evaluate_each(batch, left)?;
        let tests = self.tests::<W>(&values, Heap::is_true);
        let [passed, failed] = Side::both(tests.as_ref());
        let unsettled = if op == BinaryOp::And { passed } else { failed };
        self.evaluate_side(batch, unsettled, right, &mut values)?;
        Ok(values)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose<W: Width>(
        &mut self,
        batch: &Batch<W>,
        [test, yes, no]: &'p [Expr; 3],
    ) -> Result<Values<W>> {
        let mut values = self.evaluate_each(batch, test)?;
        let tests = self.tests::<W>(&values, Heap::is_true);
        let [passed, failed] = Side::both(tests.as_ref());
        self.evaluate_side(batch, passed, yes, &mut values)?;
        self.evaluate_side(batch, failed, no, &mut values)?;
        Ok(values)
    }

    /// Replaces the values of the agents on one side of a branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate_side<W: Width>(
        &mut self,
        batch: &Batch<W>,
        side: Side,
        expr: &'p Expr,
        values: &mut Values<W>,
    ) -> Result {
        if side.is_whole_batch() {
            *values = self.evaluate_each(batch, expr)?;
        } else if side.count > 0 {
            match expr.constant() {
                Some(value) => side.fill(value, values.as_mut()),
                None => side.spread(
                    self.evaluate_each(&batch.select(side), expr)?.as_ref(),
                    values.as_mut(),
                ),
            }
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read<W: Width>(&mut self, rows: Rows, slot: Slot) -> Values<W> {
        let column = &mut self.world.table[slot].values;
        match rows.as_run().and_then(|run| column.run(run)) {
            Some(run) => W::collect(run.iter().copied()),
            None => W::collect(column.get_each(rows.each)),
        }
    }

    /// Gives a fault the name of the agent whose operands caused it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn name_runner<W: Width>(&self, batch: &Batch<W>, done: IndexedResult) -> Result {
        done.map_err(|(index, error)| error.by(self.world.name(batch.runners()[index])))
    }
}
