//! The pest grammars of dslc, one module and one Cargo feature per language.
//!
//! A grammar only recognises text. Trees, messages and limits belong to the language crates, which
//! are what a program should depend on.

#[cfg(feature = "boilerplate")]
pub mod boilerplate;
#[cfg(feature = "gcgame")]
pub mod gcgame;
#[cfg(feature = "gemstep")]
pub mod gemstep;
