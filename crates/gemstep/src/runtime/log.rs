//! What scripts print and record during a run.
//!
//! Invariant: memory stays bounded, and every line that is not kept is counted.

use dslc_diagnostics::Span;
use serde::Serialize;

use super::value::Value;
use crate::limits::{MAX_DEBUG_LINES, MAX_LOG_LINES, MAX_MESSAGES};
use crate::program::LogKind;

/// How many characters of a text a line keeps.
const LOGGED_CHARACTERS: usize = 1000;

/// One thing that a run printed or recorded. It serialises as it does in a trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LogLine {
    /// The tick in which it happened. Setup is tick 0.
    #[serde(skip)]
    pub tick: u64,
    /// The name of the agent that ran the statement, or that the line is about if none did.
    pub agent: String,
    /// What made the line.
    pub kind: LogKind,
    /// A number for the point of a graph, and otherwise text.
    pub value: Value,
    /// The statement in the project, if one made the line.
    #[serde(skip)]
    pub span: Option<Span>,
}

#[derive(Default)]
pub struct Log {
    /// The tick that is running.
    pub tick: u64,
    /// Those that have not been taken.
    pub lines: Vec<LogLine>,
    /// The messages of the last tick that had any, even if they have been taken.
    pub messages: Vec<LogLine>,
    /// How many lines were not kept.
    pub cut: u64,
    debug_lines: usize,
}

impl Log {
    /// Adds a line if there is room for it, and otherwise counts it.
    pub fn write(
        &mut self,
        kind: LogKind,
        agent: &str,
        span: Option<Span>,
        value: impl FnOnce() -> Value,
    ) {
        let is_debug = !kind.is_record() && kind != LogKind::Watch;
        if self.lines.len() >= MAX_LOG_LINES || is_debug && self.debug_lines >= MAX_DEBUG_LINES {
            self.cut += 1;
            return;
        }
        self.debug_lines += usize::from(is_debug);
        self.lines.push(self.line(kind, agent, span, value()));
    }

    /// Shows a message beside the others of its tick, or in place of those of an earlier one.
    pub fn show(&mut self, agent: &str, span: Span, text: &str) {
        self.messages.retain(|shown| shown.tick == self.tick);
        if self.messages.len() < MAX_MESSAGES {
            let text = Value::Text(shortened(text));
            self.messages.push(self.line(LogKind::Message, agent, Some(span), text));
        }
    }

    pub fn line(&self, kind: LogKind, agent: &str, span: Option<Span>, value: Value) -> LogLine {
        LogLine { tick: self.tick, agent: agent.to_owned(), kind, value, span }
    }
}

/// The start of a text, with a mark if more was left out.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LOGGED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
