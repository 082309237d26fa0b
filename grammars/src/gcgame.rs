//! The grammar of GCGameDSL.
#![allow(missing_docs, reason = "the rules are described in the grammar")]

/// Parses `gcgame.pest`.
#[derive(pest_derive::Parser)]
#[grammar = "gcgame.pest"]
pub struct Grammar;
