//! What stops a run.

use std::fmt;
use std::sync::Arc;

use dslc_diagnostics::{Diagnostic, Label, LineIndex, Source, Span, quoted};

use super::codes::{RUN_ERROR, RUN_LIMIT};

pub type Result<T = ()> = std::result::Result<T, RunError>;

/// A fault that only running could find, with its place, its agent and its tick. It prints
/// its file and line, and [miette] can draw its source.
#[derive(Clone, PartialEq, Eq)]
pub struct RunError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    fault: Diagnostic,
    agent: Option<String>,
    tick: u64,
    is_in_inputs: bool,
    source: Option<Arc<Source>>,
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
        let agent = self.agent().map(|agent| format!("agent {}, ", quoted(agent)));
        let setup = if self.tick() == 0 { "setup, " } else { "" };
        let (fault, agent, tick) = (&self.0.fault, agent.unwrap_or_default(), self.tick());
        Diagnostic { message: format!("{fault} ({agent}{setup}tick {tick})"), ..fault.clone() }
    }

    /// The file that the fault's place is in: the project, or the inputs.
    pub fn file(&self) -> Option<&Source> {
        self.0.source.as_deref()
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

    pub(super) fn hint(mut self, help: &str) -> Self {
        self.0.fault.help = Some(help.to_owned());
        self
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

    /// Whether the fault has a place, as every fault of a script has.
    pub(super) fn is_placed(&self) -> bool {
        !self.0.fault.labels.is_empty()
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

    pub(super) fn in_source(mut self, source: Arc<Source>) -> Self {
        self.0.source = Some(source);
        self
    }

    pub(super) fn in_tick(mut self, tick: u64) -> Self {
        self.0.tick = tick;
        self
    }
}

impl From<Diagnostic> for RunError {
    fn from(fault: Diagnostic) -> Self {
        Self(Box::new(Details { fault, agent: None, tick: 0, is_in_inputs: false, source: None }))
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(source), Some(span)) = (self.file(), self.0.fault.span()) {
            let position = LineIndex::new(&source.text).position(span.range().start);
            write!(f, "{}:{}:{}: ", source.name, position.line, position.column)?;
        }
        self.diagnostic().fmt(f)
    }
}

/// This is what a `main` prints when it returns the error.
impl fmt::Debug for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RunError {}

impl miette::Diagnostic for RunError {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        miette::Diagnostic::code(&self.0.fault)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        miette::Diagnostic::help(&self.0.fault)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        miette::Diagnostic::labels(&self.0.fault)
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.file()?)
    }
}
