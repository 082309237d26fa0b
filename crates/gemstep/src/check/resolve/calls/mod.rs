//! Resolves calls of methods, for statements and expressions alike.

pub mod arguments;
mod features;
mod props;
pub mod slips;
