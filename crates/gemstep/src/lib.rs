//! Check, transpile and run GEMSTEP agent simulations.

pub mod vocabulary;

pub mod document;
mod file;
pub mod limits;
pub mod syntax;
