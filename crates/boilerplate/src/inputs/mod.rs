//! Inputs files: names for parts of a world, what is done to it from outside, and what is expected
//! of it.
//!
//! `syntax` splits a line into tokens, and `reader` checks them against a world. A
//! [`Testbench`](crate::Testbench) runs the result.

pub(crate) mod editor;
mod mistakes;
mod reader;
mod signal;
mod syntax;

use std::sync::Arc;

use dslc_diagnostics::{Diagnostics, Outcome, Source, Span};

pub(crate) use signal::{Probe, Signal, SignalId, Signals};

use crate::program::Program;

/// An inputs file that is known to fit one world. Clones share their content.
///
/// ```
/// use dslc_boilerplate::{Inputs, Program, World};
///
/// let program = Program::new(&World::parse("S..")?.value)?;
/// let inputs = Inputs::parse("name rod 0,0\n8 set rod 2  # all the way right", &program)?.value;
/// assert!(inputs.names().eq(["rod"]));
///
/// let error = Inputs::parse("8 set 0 3", &program).unwrap_err();
/// assert_eq!(error.to_string(), "<inputs>:1:9: shuttle 0 has no state 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub(crate) script: Arc<Script>,
    source: Option<Arc<Source>>,
}

/// The checked content of an inputs file.
#[derive(Debug, Default)]
pub(crate) struct Script {
    /// The named ones come first, in the file's order.
    pub signals: Signals,
    pub name_count: usize,
    /// Events that say the same thing share one of these.
    pub actions: Vec<Action>,
    /// By step. Those of one step keep the file's order.
    pub events: Vec<Event>,
    pub tables: Vec<Table>,
    /// The rows of all tables, in the file's order.
    pub rows: Vec<Row>,
}

/// A line that starts with a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    /// It happens before the step of this number, counted from 0.
    pub step: u64,
    /// An index into [`Script::actions`].
    pub action: u32,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Action {
    pub verb: Verb,
    pub signal: SignalId,
    pub value: i128,
}

/// What is done with a value. To press or release a button is to set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Set,
    Expect,
}

/// The columns of a truth table: those that are set, and then those that are expected.
#[derive(Debug)]
pub(crate) struct Table {
    pub columns: Vec<(Verb, SignalId)>,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// An index into [`Script::tables`].
    pub table: usize,
    /// One for each column. `None` is an `x`.
    pub values: Box<[Option<i128>]>,
    pub span: Span,
}

impl Inputs {
    /// Reads an inputs file for the world of `program`.
    ///
    /// # Errors
    ///
    /// Gives every line that is malformed, or asks for something that the world lacks.
    pub fn parse(text: &str, program: &Program) -> Outcome<Self> {
        Self::read(&Source::new("<inputs>", text), program)
    }

    /// Like [`parse`](Self::parse), for a text that has a name to report faults under.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn read(source: &Source, program: &Program) -> Outcome<Self> {
        let (script, faults) = reader::read(&source.text, Some(program));
        let inputs = Self { script: Arc::new(script), source: Some(Arc::new(source.clone())) };
        inputs.locate(faults).finish(inputs)
    }

    /// The faults that an inputs file has whatever world it is used with.
    pub(crate) fn check(text: &str) -> Diagnostics {
        reader::read(text, None).1
    }

    /// The names that the file gives, in its order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.script.named().iter().map(|signal| signal.text.as_str())
    }

    /// Ties faults to this file.
    pub(crate) fn locate(&self, faults: Diagnostics) -> Diagnostics {
        match &self.source {
            Some(source) if !faults.is_empty() => faults.with_source(source),
            _ => faults,
        }
    }
}

impl Script {
    pub fn named(&self) -> &[Signal] {
        &self.signals.raw[..self.name_count]
    }

    pub fn action(&self, event: &Event) -> Action {
        self.actions[event.action as usize]
    }

    /// The step of the last event, at which the tables begin.
    pub fn last_step(&self) -> u64 {
        self.events.last().map_or(0, |event| event.step)
    }

    /// What a row sets, or what it expects.
    pub fn row_actions(&self, row: &Row, wanted: Verb) -> impl Iterator<Item = Action> + Clone {
        let columns = self.tables[row.table].columns.iter().zip(&row.values);
        columns
            .filter_map(|(&(verb, signal), &value)| Some(Action { verb, signal, value: value? }))
            .filter(move |action| action.verb == wanted)
    }
}
