//! What is said beside the results of a run: its debugging lines, and its warnings.

use std::fmt::Write;

use dslc_diagnostics::{Code, Diagnostic, Source, Span, line_starts, printable, quoted};

use super::Experiment;
use super::codes::NOT_FINITE;
use crate::document::codes::APP_DIFFERS;
use crate::runtime::{LogKind, LogLine, Simulation};
use crate::syntax::codes::APP_MISREADS;

/// Whether a warning of this kind says that the GEM-STEP app would give other results. It cannot
/// affect a run here.
pub fn is_about_the_app(code: &Code) -> bool {
    [&APP_DIFFERS, &APP_MISREADS].contains(&code)
}

/// Where the lines of a project start.
pub struct LineStarts(Vec<usize>);

impl LineStarts {
    pub fn new(source: &Source) -> Self {
        Self(line_starts(&source.text).collect())
    }

    /// The line on which a span starts, from 1.
    fn line(&self, span: Span) -> usize {
        self.0.partition_point(|&start| start <= span.range().start)
    }
}

impl Experiment {
    /// Adds a debugging line, after its place, its run, its tick and its agent. A script in a
    /// project is one line of the file, so the statement follows too.
    pub(super) fn note(&self, notes: &mut String, run: u64, line: &LogLine) {
        let (source, LogLine { tick, agent, kind, value, span }) = (self.model().source(), line);
        let place = span.map(|span| format!("{}:{}: ", source.name, self.0.line_starts.line(span)));
        let run = self.has_seed_column().then(|| self.describe(run) + ", ");
        let statement = span.and_then(|span| source.text.get(span.range())).map(quoted);
        let what = match (kind, statement) {
            (LogKind::Watch, Some(statement)) => format!("{value} by {statement}"),
            (LogKind::Watch, None) => format!("{value} by a feature, an input or `--set`"),
            _ => format!("{} {value}", kind.name()),
        };
        let (place, run) = (place.unwrap_or_default(), run.unwrap_or_default());
        let _ =
            writeln!(notes, "{}", printable(&format!("{place}{run}tick {tick}, {agent}: {what}")));
    }

    /// The warning that a column is no number at a tick of a run. It repeats the run to find out why.
    pub(super) fn not_finite(&self, run: u64, tick: u64, column: usize) -> Diagnostic {
        let (column, run_name) = (quoted(&self.measures()[column]), self.describe(run));
        let cause = Simulation::first_non_finite(self.model(), &self.setup(run), tick);
        let Some(LogLine { tick, agent, value, span, .. }) = cause else {
            let message = format!("{column} is no number (tick {tick}, {run_name})");
            return NOT_FINITE
                .unplaced(message)
                .help("look for a division by 0, or text where a number belongs");
        };
        let message = format!(
            "{value}, and {column} is no number (agent {}, tick {tick}, {run_name})",
            quoted(&agent)
        );
        let warning = match span {
            Some(span) => NOT_FINITE.at(span, message),
            None => NOT_FINITE.unplaced(message),
        };
        warning.help("look for a division by 0, or a prop that has no value yet")
    }
}
