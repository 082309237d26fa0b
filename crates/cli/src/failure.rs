//! The ways in which a command ends early.

use std::io;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command stopped. Each kind has its own exit code.
#[derive(Debug)]
pub enum Failure {
    /// The input has faults, which have been reported. Exit 1.
    Faults,
    /// The command could not do its job. Exit 2.
    CannotRun { message: String, help: Option<String> },
    /// Some files could not be worked on, which has been said. Exit 2.
    Incomplete,
    /// The result could not be written. Exit 2, or 0 if its reader has merely gone.
    Output(io::Error),
}

impl Failure {
    pub fn cannot_run(message: impl Into<String>) -> Self {
        Self::CannotRun { message: message.into(), help: None }
    }

    pub fn cannot_read(name: &str, error: &io::Error) -> Self {
        Self::cannot_run(format!("cannot read {name}: {error}"))
    }

    /// Whether the reader of the result has gone, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// A command that was asked for wrongly, and how to ask.
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::CannotRun { message: message.into(), help: Some(help.into()) }
    }
}

/// A bare `?` on an I/O error is for writing the result. Reads name their file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
