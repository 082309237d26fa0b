//! The dslc libraries as WebAssembly. The modules in `js/` are its only callers.
//!
//! It has no rule of any language. Values cross as JSON text, and offsets as UTF-16 units.

mod boilerplate;
mod boundary;
mod file;
mod gcgame;
mod gemstep;
mod language;
