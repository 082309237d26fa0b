//! The props of all agents: a column for each slot and a row for each agent.
//!
//! A tick mostly reads a few props of every agent, so columns keep it within the processor's cache.

use std::ops::Range;

use index_vec::IndexVec;

use super::heap::Heap;
use super::per_row::PerRow;
use crate::program::{Row, Slot, Val};
use crate::vocabulary::{Feature, First, Prop, Term};

pub type Table = IndexVec<Slot, Column>;

pub struct Column {
    pub values: PerRow<Val>,
    pub limits: PerRow<Limits>,
    /// Whether any agent has limits here.
    pub has_limits: bool,
    pub trigger: Trigger,
}

/// The agents whose values in a column are read or written together.
#[derive(Clone, Copy)]
pub struct Rows<'r> {
    pub each: &'r [Row],
    /// Whether they are in order, with none twice.
    pub is_ascending: bool,
}

impl Rows<'_> {
    /// Their indices, if they are several and follow one another with no gap.
    #[inline(always)]
    pub fn as_run(self) -> Option<Range<usize>> {
        let [first, .., last] = self.each else { return None };
        let run = first.index()..last.index() + 1;
        (self.is_ascending && run.len() == self.each.len()).then_some(run)
    }
}

/// The side effect of a write to a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Nothing,
    /// The write cancels a pending move on this axis, unless the agent is still being set up.
    Position(usize),
    /// The roster counts active agents.
    Inertness,
    /// The agent's size and colour must be worked out again.
    Appearance,
    /// The write is noted, and then has the effect that it would have had.
    Watched,
}

/// The limits of a number. One that is not set is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub min: f64,
    pub max: f64,
    pub wraps: bool,
}

impl Limits {
    pub const NONE: Self = Self { min: f64::NEG_INFINITY, max: f64::INFINITY, wraps: false };

    /// What a number outside the limits becomes.
    #[inline]
    pub fn correct(&self, number: f64) -> Option<f64> {
        let wraps = || self.wraps && self.min.is_finite() && self.max.is_finite();
        if number > self.max {
            Some(if wraps() { self.min } else { self.max })
        } else if number < self.min {
            Some(if wraps() { self.max } else { self.min })
        } else {
            None
        }
    }
}

pub fn new_table(own_slots: usize, heap: &mut Heap) -> Table {
    let column = |first, limits: Option<Limits>, trigger| Column {
        values: PerRow::new(first),
        limits: PerRow::new(limits.unwrap_or(Limits::NONE)),
        has_limits: limits.is_some(),
        trigger,
    };
    let declared = Prop::ALL.iter().map(|&prop| {
        let first = match prop.facts().first {
            First::Unset | First::Name => Val::UNSET,
            First::Number(number) => number.into(),
            First::Boolean(boolean) => boolean.into(),
            First::Text(text) => Val::symbol(heap.intern(text)),
        };
        let wraps = prop == Prop::CurrentFrame;
        let limits = prop.facts().limits.map(|(min, max)| Limits { min, max, wraps });
        column(first, limits, trigger(prop))
    });
    declared.chain((0..own_slots).map(|_| column(Val::ABSENT, None, Trigger::Nothing))).collect()
}

/// The values of some props in the first so many rows, for a loop that goes through many agents.
/// Writes to them have no limits and no trigger.
#[inline(always)]
pub fn columns<const N: usize>(
    table: &mut Table,
    rows: usize,
    props: [Prop; N],
) -> [&mut [Val]; N] {
    let columns = table.raw.get_disjoint_mut(props.map(|prop| Slot::from(prop).index()));
    columns.expect("each prop has a column of its own").map(|column| column.values.first(rows))
}

pub fn trigger(prop: Prop) -> Trigger {
    match (prop, prop.facts().feature) {
        (Prop::X, _) => Trigger::Position(0),
        (Prop::Y, _) => Trigger::Position(1),
        (Prop::IsInert, _) => Trigger::Inertness,
        (Prop::Glow, _) => Trigger::Nothing,
        (Prop::Color | Prop::Skin | Prop::Scale | Prop::ScaleY, _) => Trigger::Appearance,
        (_, Some(Feature::Costume | Feature::Physics)) => Trigger::Appearance,
        _ => Trigger::Nothing,
    }
}
