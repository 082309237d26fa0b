//! What the methods of props do.

use super::table::Limits;
use super::world::World;
use crate::limits::MAX_OPTIONS;
use crate::program::{Row, Slot, Val};
use crate::runtime::error::{Result, RunError};
use crate::syntax::BinaryOp;
use crate::vocabulary::{PropMethod, PropType, Term};

/// The arguments of a call. Those that were left out are unset.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Val]);

impl Arguments<'_> {
    #[inline]
    pub fn get(self, index: usize) -> Val {
        self.0.get(index).copied().unwrap_or(Val::UNSET)
    }

    #[inline]
    pub fn given(self, index: usize) -> Option<Val> {
        Some(self.get(index)).filter(|&value| value != Val::UNSET)
    }
}

impl World<'_> {
    /// Calls a method of a prop. A comparison gives its answer, and any other method the prop.
    pub fn call_prop(
        &mut self,
        row: Row,
        slot: Slot,
        method: PropMethod,
        arguments: Arguments,
    ) -> Result<Val> {
        use PropMethod::*;
        let (old, first) = (self.get(row, slot), arguments.get(0));
        if let Some(op) = method.operator() {
            let other = if method.takes_label() { self.option(row, slot, first) } else { first };
            let result = self.heap.binary(op, old, other)?;
            if method.facts().compares {
                return Ok(Val::answer(self.heap.is_true(result)));
            }
            self.set(row, slot, result);
            return Ok(Val::prop(row, slot));
        }
        let new = match method {
            SetToRnd => self.draw(arguments, self.heap.is_true(arguments.get(2))),
            AddRnd | AddRndInt | SubRnd | SubRndInt => {
                let amount = self.draw(arguments, matches!(method, AddRndInt | SubRndInt));
                let op = if matches!(method, AddRnd | AddRndInt) {
                    BinaryOp::Add
                } else {
                    BinaryOp::Subtract
                };
                self.heap.binary(op, old, amount)?
            }
            SubFloat2 => self.heap.fixed(self.heap.number(old) - self.heap.number(first), 3)?,
            Invert => (!self.heap.is_true(old)).into(),
            SetToOption => self.option(row, slot, first),
            SetMin | SetMax | SetWrap => {
                self.change_limits(row, slot, method, first);
                return Ok(Val::prop(row, slot));
            }
            Clear => {
                let is_text = self.prop_type(row, slot) == Some(PropType::String);
                let empty = if is_text { Val::symbol(self.heap.intern("")) } else { Val::NULL };
                self.force(row, slot, empty);
                return Ok(Val::prop(row, slot));
            }
            AddOption => return self.add_option(row, slot, arguments),
            Fuzzy | Truth => return Ok(Val::answer(false)),
            _ => first,
        };
        self.set(row, slot, new);
        Ok(Val::prop(row, slot))
    }

    /// Checks that a prop which was found during the run has the method.
    pub fn require_method(&self, row: Row, slot: Slot, method: PropMethod) -> Result {
        match self.prop_type(row, slot) {
            Some(kind) if !method.facts().types.contains(&kind) => Err(RunError::new(format!(
                "a {} prop has no method `{}`",
                kind.name(),
                method.name()
            ))),
            _ => Ok(()),
        }
    }

    pub fn set_limits(&mut self, row: Row, slot: Slot, limits: Limits) {
        let column = &mut self.table[slot];
        if column.limits.get(row) != limits {
            *column.limits.at(row) = limits;
            column.has_limits = true;
        }
    }

    fn change_limits(&mut self, row: Row, slot: Slot, method: PropMethod, argument: Val) {
        let mut limits = self.table[slot].limits.get(row);
        let number = Some(self.heap.number(argument)).filter(|number| !number.is_nan());
        match method {
            PropMethod::SetMin => limits.min = number.unwrap_or(Limits::NONE.min),
            PropMethod::SetMax => limits.max = number.unwrap_or(Limits::NONE.max),
            _ => limits.wraps = argument == Val::UNSET || self.heap.is_true(argument),
        }
        if limits.min > limits.max {
            std::mem::swap(&mut limits.min, &mut limits.max);
        }
        self.set_limits(row, slot, limits);
        if let Some(corrected) = limits.correct(self.heap.number(self.get(row, slot))) {
            self.force(row, slot, corrected.into());
        }
    }

    /// A random number: between the first two arguments, up to the only one, or up to 1.
    fn draw(&mut self, arguments: Arguments, is_whole: bool) -> Val {
        let number = |index| arguments.given(index).map(|value| self.heap.number(value));
        let (a, b) = (number(0).unwrap_or(1.0), number(1).unwrap_or(0.0));
        if is_whole { self.random.whole_between(a, b) } else { self.random.between(a, b) }.into()
    }

    fn option(&mut self, row: Row, slot: Slot, label: Val) -> Val {
        let added =
            self.heap.key(label).ok().and_then(|label| self.options.get(&(row, slot, label)));
        let declared = || {
            let mut options = slot.prop()?.facts().options.iter();
            options
                .find(|(name, _)| self.heap.text(label) == Some(name))
                .map(|&(_, value)| value.into())
        };
        added.copied().or_else(declared).unwrap_or(Val::UNSET)
    }

    fn add_option(&mut self, row: Row, slot: Slot, arguments: Arguments) -> Result<Val> {
        if self.options.len() >= MAX_OPTIONS {
            let message = format!("the agents have more than {MAX_OPTIONS} options between them");
            return Err(RunError::limit(message, "add each option once, in INIT"));
        }
        let value = arguments.given(1).unwrap_or_else(|| match self.prop_type(row, slot) {
            Some(PropType::String) => arguments.get(0),
            Some(PropType::Boolean) => Val::FALSE,
            _ => Val::ZERO,
        });
        let label = self.heap.key(arguments.get(0))?;
        self.options.insert((row, slot, label), value);
        Ok(Val::prop(row, slot))
    }
}
