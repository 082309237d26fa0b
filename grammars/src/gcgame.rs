//! The grammars of GCGameDSL.
