//! Computes the formulas of an experiment.
//!
//! Invariant: a formula writes only to the columns of its own totals, which no script can read.

use super::Machine;
use crate::program::{Formula, Row, Total, TotalKind, Val};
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
        for index in 0..group.members.len() {
            self.runner = self.world.roster.groups[total.blueprint].members[index];
            if !self.world.roster.records[self.runner].is_active() {
                continue;
            }
            let value = self.value(expr).map_err(|error| error.by(self.world.name(self.runner)))?;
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
}
