//! The grammar of GCGameDSL.
#![allow(missing_docs, reason = "the rules are described in the grammar")]

/// Parses `gcgame.pest` and its error productions, `gcgame_recovery.pest`.
#[derive(pest_derive::Parser)]
#[grammar = "gcgame.pest"]
#[grammar = "gcgame_recovery.pest"]
pub struct Grammar;
