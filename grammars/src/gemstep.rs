//! The grammars of GEMSTEP.
