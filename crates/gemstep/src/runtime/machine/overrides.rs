//! Applies the values that a run's setup gives to props and tests.

use dslc_diagnostics::{Diagnostic, quoted};

use super::Machine;
use crate::program::{Row, Val};
use crate::runtime::Setup;
use crate::runtime::codes::VALUE_LIMITED;
use crate::runtime::error::{Result, RunError};
use crate::runtime::target::{Effect, PropTarget, Target};
use crate::runtime::value::Value;

impl Machine<'_> {
    /// Takes in what a setup sets and watches. No agent has been made yet.
    pub fn prepare(&mut self, setup: &Setup) -> Result {
        let program = self.world.program;
        let unplaced = |fault: Box<Diagnostic>| {
            RunError::from(Diagnostic { labels: Vec::new(), fix: None, ..*fault })
        };
        for (target, value) in &setup.set {
            match Target::parse(program, target).map_err(unplaced)? {
                Target::Prop(target) => self.overrides.push((target, value.clone())),
                Target::Test(conditions) => {
                    let value = value.as_number().unwrap_or(f64::NAN);
                    conditions.into_iter().for_each(|id| self.cache.set_argument(id, value.into()));
                }
            }
        }
        for target in &setup.watch {
            self.watch(PropTarget::parse(program, target).map_err(unplaced)?);
        }
        Ok(())
    }

    /// The props that the setup sets, and then those that it watches, each with its option.
    pub fn targets(&self) -> impl Iterator<Item = (&'static str, &PropTarget)> {
        let set = self.overrides.iter().map(|(target, _)| ("--set", target));
        set.chain(self.watch.props.iter().map(|target| ("--watch", target)))
    }

    /// Sets the props of an agent whose own scripts have set it up.
    pub(super) fn override_props(&mut self, row: Row) -> Result {
        let world = &mut self.world;
        for (target, value) in &mut self.overrides {
            let is_covered = target.covers(world.roster.records[row].blueprint, world.name(row));
            if !is_covered || world.get(row, target.slot) == Val::ABSENT {
                continue;
            }
            target.effect = Effect::Written;
            let packed = value.pack(&mut world.heap)?;
            world.set(row, target.slot, packed);
            let stored = world.get(row, target.slot);
            if stored != packed && self.limited.is_none() {
                let prop = quoted(&format!("{}.{}", world.name(row), target.name));
                let stored = Value::unpack(stored, &world.heap);
                let message = format!("{prop} was to be {value}, but its limits make it {stored}");
                let help = "keep within the prop's `setMin` and `setMax`, or change those";
                self.limited = Some(VALUE_LIMITED.unplaced(message).help(help));
            }
        }
        self.note_writes(None);
        Ok(())
    }
}
