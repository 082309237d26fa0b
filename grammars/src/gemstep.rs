//! The grammars of GEMSTEP.

/// ScriptText and its expressions.
#[allow(missing_docs, reason = "the rules are described in the grammar")]
pub mod script {
    /// Parses `gemstep_script.pest` and `gemstep_expression.pest`.
    #[derive(pest_derive::Parser)]
    #[grammar = "gemstep_script.pest"]
    #[grammar = "gemstep_expression.pest"]
    pub struct Grammar;
}

/// Project files.
#[allow(missing_docs, reason = "the rules are described in the grammar")]
pub mod project {
    /// Parses `gemstep_project.pest`.
    #[derive(pest_derive::Parser)]
    #[grammar = "gemstep_project.pest"]
    pub struct Grammar;
}

/// Inputs files.
#[allow(missing_docs, reason = "the rules are described in the grammar")]
pub mod inputs {
    /// Parses `gemstep_inputs.pest`.
    #[derive(pest_derive::Parser)]
    #[grammar = "gemstep_inputs.pest"]
    pub struct Grammar;
}
