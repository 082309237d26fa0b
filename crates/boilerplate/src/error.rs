//! The error of a job that writes its result as it goes.

use std::io;

use dslc_diagnostics::Diagnostics;

/// Why a result, or the rest of it, was not written.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum OutputError {
    /// The input has faults.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Faults(#[from] Diagnostics),
    /// The writer failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}
