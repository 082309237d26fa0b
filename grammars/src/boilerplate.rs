//! The grammars of Boilerplate. The other forms of a world are JSON.

// pest's `Rule` has no docs for the rules that it adds itself.
#![allow(missing_docs)]

/// Drawings.
pub mod drawing {
    /// Recognises one line, from [`Rule::line`].
    #[derive(pest_derive::Parser)]
    #[grammar = "boilerplate.pest"]
    pub struct DrawingParser;
}

/// Inputs files.
pub mod inputs {
    /// Recognises one line, from [`Rule::line`] or [`Rule::line_in_table`].
    #[derive(pest_derive::Parser)]
    #[grammar = "boilerplate_inputs.pest"]
    pub struct InputsParser;
}
