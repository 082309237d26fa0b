//! Looks up each kind of name, for statements and expressions alike.

mod agents;
pub mod blueprints;
mod features;
pub mod props;
