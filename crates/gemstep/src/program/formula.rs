//! The expressions that an experiment asks of a run.

use super::code::Expr;
use super::ids::{BlueprintId, Slot};

/// An expression about a whole run. It reads the tick and its totals from columns of the global agent.
#[derive(Debug)]
pub struct Formula {
    pub tick: Slot,
    /// In the order in which they are computed: one that stands inside another comes first.
    pub totals: Vec<Total>,
    pub value: Expr,
}

/// `count`, `sum`, `mean`, `min` or `max` over the agents of a blueprint that are not inert.
#[derive(Debug)]
pub struct Total {
    pub kind: TotalKind,
    pub blueprint: BlueprintId,
    /// What each agent computes. Only `count` can do without.
    pub of_each: Option<Expr>,
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TotalKind {
    Count,
    Sum,
    Mean,
    Min,
    Max,
}
