//! Computes the formulas of an experiment.
//!
//! Invariant: a formula writes only to the columns of its own totals, which no script can read.

use super::Machine;
use super::batch::{Batch, Many, One, Width};
use super::dependence;
use super::statements::MIN_BATCH;
use crate::program::{Expr, Formula, Row, Total, TotalKind, Val};
use crate::runtime::error::Result;
use crate::runtime::observe::Mean;

impl<'p> Machine<'p> {
    pub fn evaluate(&mut self, formula: &'p Formula, tick: u64) -> Result<Val> {
        self.world.put(Row::GLOBAL, formula.tick, tick as f64);
        for total in &formula.totals {
            let value = self.total(total)?;
            self.world.put(Row::GLOBAL, total.slot, value);
        }
        self.runner = Row::GLOBAL;
        self.value(&formula.value)
    }

    /// A total over the agents of a blueprint that are not inert. One with no value is left out.
    fn total(&mut self, total: &'p Total) -> Result<Val> {
        let group = &self.world.roster.groups[total.blueprint];
        let Some(expr) = &total.of_each else { return Ok((group.active as f64).into()) };
        let (mut mean, mut least, mut most) = (Mean::default(), f64::INFINITY, f64::NEG_INFINITY);
        let rows = self.world.roster.member_rows(total.blueprint, true);
        let values = match rows.len() >= MIN_BATCH && dependence::is_pure(expr) {
            true => self.values_of::<Many>(&rows, expr)?,
            false => self.values_of::<One>(&rows, expr)?,
        };
        for value in values {
            if total.kind == TotalKind::Count {
                mean.count += u32::from(self.world.heap.holds(value));
            } else if let Some(number) = self.world.reading(value) {
                mean.add(number);
                (least, most) = (least.min(number), most.max(number));
            }
        }
        let extreme = |found: f64| mean.get().map(|mean| if mean.is_nan() { mean } else { found });
        let number = match total.kind {
            TotalKind::Count => Some(mean.count.into()),
            TotalKind::Sum => Some(mean.sum),
            TotalKind::Mean => mean.get(),
            TotalKind::Min => extreme(least),
            TotalKind::Max => extreme(most),
        };
        Ok(number.map_or(Val::UNSET, Val::from))
    }

    fn values_of<W: Width>(&mut self, rows: &[Row], expr: &'p Expr) -> Result<Vec<Val>> {
        let mut values = Vec::with_capacity(rows.len());
        for rows in rows.chunks(W::MAX) {
            let computed = self.evaluate_each(&Batch::<W>::of(rows.iter().copied()), expr);
            values.extend(computed.map_err(|error| error.by(self.world.name(rows[0])))?.as_ref());
        }
        Ok(values)
    }
}
