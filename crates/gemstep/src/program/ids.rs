//! The numbers that stand for names once they are resolved.

use crate::vocabulary::{Feature, Prop, Term};

index_vec::define_index_type! {
    /// Names a text that is kept once.
    pub struct Symbol = u32;
}

index_vec::define_index_type! {
    /// Names a blueprint.
    pub struct BlueprintId = u32;
}

index_vec::define_index_type! {
    /// Names an entry of the ConditionCache.
    pub struct ConditionId = u32;
}

index_vec::define_index_type! {
    /// Names an agent's row in the table of values. Rows follow the order of creation.
    pub struct Row = u32;
}

index_vec::define_index_type! {
    /// Names a column of the table of values. The vocabulary's props come first. The columns after
    /// them are shared: each blueprint uses them for its own props and `every` counters.
    pub struct Slot = u32;
}

impl BlueprintId {
    /// The blueprint of the global agent.
    pub const GLOBAL: Self = Self::from_raw_unchecked(0);
    /// The blueprint of the hidden agent that runs round scripts.
    pub const REFEREE: Self = Self::from_raw_unchecked(1);
}

impl Row {
    pub const GLOBAL: Self = Self::from_raw_unchecked(0);
    pub const REFEREE: Self = Self::from_raw_unchecked(1);
    /// What a value points at once its agent has been removed. The last row that a value can hold.
    pub const GONE: Self = Self::from_raw_unchecked((1 << 24) - 1);
}

impl Slot {
    /// The first column that belongs to blueprints.
    pub const FIRST_OWN: Self = Self::from_raw_unchecked(Prop::ALL.len() as u32);

    /// The vocabulary's prop in this column, if it holds one.
    pub fn prop(self) -> Option<Prop> {
        Prop::ALL.get(self.index()).copied()
    }
}

impl From<Prop> for Slot {
    #[inline]
    fn from(prop: Prop) -> Self {
        Self::from_raw_unchecked(prop as u32)
    }
}

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u16);

impl Features {
    pub const ALL: Self = Self(u16::MAX);

    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u16 != 0
    }

    pub fn add(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u16;
    }

    pub fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> + Clone {
        Feature::ALL.iter().copied().filter(move |&feature| self.has(feature))
    }
}
