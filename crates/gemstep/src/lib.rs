//! Check, transpile and run GEMSTEP agent simulations.
