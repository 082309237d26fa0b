//! Two containers that every phase of the compiler uses, and sets as sorted lists.

mod lists;
mod partition;

pub(crate) use lists::Lists;
pub(crate) use partition::Partition;

/// The items in order, without repeats.
pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
