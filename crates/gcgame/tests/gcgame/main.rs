//! Tests of the library through its public interface.

mod arbitrary;
mod constraints;
mod editor;
mod faults;
mod format;
mod generate;
mod json;
mod reading;
mod stats;
