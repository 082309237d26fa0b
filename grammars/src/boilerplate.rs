//! The grammar of Boilerplate's drawings. Its other file forms are JSON.

// pest's `Rule` has no docs for the rules that it adds itself.
#![allow(missing_docs)]

/// Recognises one row of a drawing, from [`Rule::row`].
#[derive(pest_derive::Parser)]
#[grammar = "boilerplate.pest"]
pub struct DrawingParser;
