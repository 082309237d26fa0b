//! Two containers that every phase of the compiler uses.

mod lists;
mod partition;

pub(crate) use lists::Lists;
pub(crate) use partition::Partition;
