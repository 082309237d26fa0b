//! Tests of the library through its public API, one module per feature.

mod agreement;
mod ast;
mod corpus;
mod faults;
mod inputs;
mod plain;
mod random;
mod reading;
#[cfg(feature = "render")]
mod render;
mod scenario;
mod support;
