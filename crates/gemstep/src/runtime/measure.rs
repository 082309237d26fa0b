//! What an experiment asks of a run, beyond what any caller can.

use dslc_diagnostics::{Diagnostic, Source};

use super::error::{Result, RunError};
use super::log::LogLine;
use super::model::Model;
use super::simulation::{Setup, Simulation};
use super::state::Heap;
use super::target::Effect;
use super::value::Value;
use crate::program::Val;

/// A prop that was to be set or watched, and was never written.
pub(crate) struct UnusedTarget {
    /// As in `--watch Fish1.energy`.
    pub option: String,
    pub had_agent: bool,
}

impl Simulation {
    /// The value of one of the model's formulas, whose text is `source`. As in a script, text that
    /// spells a number counts as one.
    pub(crate) fn measure(&mut self, formula: usize, source: &Source) -> Result<Value> {
        self.evaluate(formula, source, |heap, value| match heap.text(value) {
            Some(text) if !text.is_empty() && heap.number(value).is_finite() => {
                heap.number(value).into()
            }
            _ => Value::unpack(value, heap),
        })
    }

    /// Whether one of the model's formulas holds, as `ifExpr` would judge it.
    pub(crate) fn holds(&mut self, formula: usize, source: &Source) -> Result<bool> {
        self.evaluate(formula, source, |heap, value| heap.holds(value))
    }

    /// The warning that a prop's limits changed a value which the setup gave it.
    pub(crate) fn limited(&self) -> Option<&Diagnostic> {
        self.machine().limited.as_ref()
    }

    /// The targets of the setup that have come to nothing so far.
    pub(crate) fn unused_targets(&self) -> Vec<UnusedTarget> {
        let targets = self.machine().targets().filter(|(_, it)| it.effect != Effect::Written);
        let unused = targets.map(|(option, target)| UnusedTarget {
            option: format!("{option} {}.{}", target.owner(self.world().program), target.name),
            had_agent: target.effect == Effect::NoWrite,
        });
        unused.collect()
    }

    /// Repeats a run, to find the write that first made a value which is no finite number after `ticks`.
    pub(crate) fn first_non_finite(model: &Model, setup: &Setup, ticks: u64) -> Option<LogLine> {
        let mut simulation = Self::start(model, setup, |machine| machine.watch_numbers());
        simulation.run(ticks).ok()?;
        simulation.machine().first_non_finite().cloned()
    }

    fn evaluate<T>(
        &mut self,
        formula: usize,
        source: &Source,
        read: impl FnOnce(&Heap, Val) -> T,
    ) -> Result<T> {
        let tick = self.tick();
        let value = self.with_machine(|machine| {
            let value = machine.evaluate(&machine.world.program.formulas[formula], tick)?;
            Ok(read(&machine.world.heap, value))
        });
        value.map_err(|error: RunError| {
            error.at((0..source.text.len()).into()).in_tick(tick).in_source(source.clone().into())
        })
    }
}
