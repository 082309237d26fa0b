//! What stops a run.

use std::fmt;

use dslc_diagnostics::{Diagnostic, Label, Span, quoted};

use super::codes::{RUN_ERROR, RUN_LIMIT};

pub type Result<T = ()> = std::result::Result<T, RunError>;

/// A fault that only running could find, with its place, its agent and its tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    fault: Diagnostic,
    agent: Option<String>,
    tick: u64,
    is_in_inputs: bool,
}

impl RunError {
    /// The tick in which the run stopped, counted from 1. Setup is tick 0.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

    /// The name of the agent whose script was running, if one was.
    pub fn agent(&self) -> Option<&str> {
        self.0.agent.as_deref()
    }

    /// Whether the place of the fault is in the inputs file, and not in the project.
    pub fn is_in_inputs(&self) -> bool {
        self.0.is_in_inputs
    }

    /// The fault, with the agent and the tick in its message.
    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic { message: self.to_string(), ..self.0.fault.clone() }
    }

    /// A script asked for something that cannot be done.
    #[cold]
    pub(super) fn new(message: String) -> Self {
        RUN_ERROR.unplaced(message).into()
    }

    /// A script went past a limit.
    #[cold]
    pub(super) fn limit(message: String, help: &str) -> Self {
        RUN_LIMIT.unplaced(message).help(help).into()
    }

    /// Offers the nearest name. The place of the fault is a whole statement, so there is no fix.
    pub(super) fn suggest<'a>(
        mut self,
        word: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if let Some(meant) = dslc_diagnostics::closest(word, names) {
            self.0.fault.help = Some(format!("did you mean {}?", quoted(meant)));
        }
        self
    }

    /// Gives the fault a place, unless it has one.
    pub(super) fn at(mut self, span: Span) -> Self {
        if self.0.fault.labels.is_empty() {
            self.0.fault.labels.push(Label { span, text: None });
        }
        self
    }

    /// Gives the fault a place in the inputs file, unless it has one in the project.
    pub(super) fn at_input(mut self, span: Span) -> Self {
        self.0.is_in_inputs = self.0.fault.labels.is_empty();
        self.at(span)
    }

    /// Names the agent, unless one has been named.
    pub(super) fn by(mut self, agent: &str) -> Self {
        self.0.agent.get_or_insert_with(|| agent.to_owned());
        self
    }

    pub(super) fn in_tick(mut self, tick: u64) -> Self {
        self.0.tick = tick;
        self
    }
}

impl From<Diagnostic> for RunError {
    fn from(fault: Diagnostic) -> Self {
        Self(Box::new(Details { fault, agent: None, tick: 0, is_in_inputs: false }))
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.0.fault.message)?;
        if let Some(agent) = self.agent() {
            write!(f, "agent {}, ", quoted(agent))?;
        }
        match self.tick() {
            0 => f.write_str("setup, tick 0)"),
            tick => write!(f, "tick {tick})"),
        }
    }
}

impl std::error::Error for RunError {}
