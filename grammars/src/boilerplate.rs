//! The grammars of Boilerplate.
