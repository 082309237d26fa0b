//! Two containers that every phase of the compiler uses, sets as sorted lists, and a hash.

mod hash;
mod lists;
mod partition;

pub(crate) use hash::portable_hash;
pub(crate) use lists::Lists;
pub(crate) use partition::Partition;

/// The items in order, without repeats.
pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// Sorts terms by their keys, leaves one sum for each key, and drops those that cancel.
pub(crate) fn sum_by_key<K: Ord>(terms: &mut Vec<(K, i32)>) {
    terms.sort_unstable();
    terms.dedup_by(|(key, term), (kept, sum)| {
        *sum += if key == kept { *term } else { 0 };
        key == kept
    });
    terms.retain(|&(_, sum)| sum != 0);
}
