//! Tests of the library through its public interface.

mod arbitrary;
mod editor;
mod faults;
mod format;
mod generate;
mod reading;
mod stats;
