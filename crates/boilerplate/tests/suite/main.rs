//! Tests of the library through its public API, one module per feature.

mod agreement;
mod ast;
mod corpus;
mod editing;
mod faults;
mod inputs;
mod javascript;
mod plain;
mod random;
mod reading;
#[cfg(feature = "render")]
mod render;
mod running;
mod scenario;
mod support;
mod testbench;
mod why;
