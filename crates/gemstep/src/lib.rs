//! Check, transpile and run GEMSTEP agent simulations.

pub mod vocabulary;
