//! Collects what the checker finds.

use std::collections::BTreeMap;

use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Severity, Span};

use super::codes::IGNORED;
use super::differences::Differences;

#[derive(Default)]
pub struct Reporter {
    pub diagnostics: Diagnostics,
    /// Where the GEM-STEP app would do something else. These are reported together, at the end.
    pub differences: Differences,
    /// Whether the statement that is being checked can be skipped if it is wrong, as it is in the
    /// app. Its errors are then warnings.
    pub is_lenient: bool,
    /// The errors that no statement has taken as its own yet, by where they start.
    pending_errors: BTreeMap<u32, Diagnostic>,
}

impl Reporter {
    pub fn report(&mut self, fault: Diagnostic) {
        self.report_with(fault.code, fault.span().unwrap_or_default(), || fault);
    }

    /// Reports a fault at `span` that is costly to build, and builds it only if it will be shown.
    pub fn report_with(
        &mut self,
        code: &'static Code,
        span: Span,
        build: impl FnOnce() -> Diagnostic,
    ) {
        let is_error = code.severity == Severity::Error;
        if is_error && self.is_lenient {
            return self.diagnostics.push_with(&IGNORED, || {
                let fault = build();
                let message = fault.message + ", so this line is skipped";
                Diagnostic { code: &IGNORED, message, ..fault }
            });
        }
        let mut error = None;
        self.diagnostics.push_with(code, || {
            let fault = build();
            error = is_error.then(|| fault.clone());
            fault
        });
        if is_error {
            let unnamed = || code.at(span, "this statement has an error");
            self.pending_errors.entry(span.start).or_insert_with(|| error.unwrap_or_else(unnamed));
        }
    }

    /// Takes the pending errors that start in `span`, and gives the first.
    pub fn take_error_in(&mut self, span: Span) -> Option<Diagnostic> {
        let errors = self.pending_errors.extract_if(span.start..=span.end, |_, _| true);
        errors.reduce(|first, _| first).map(|(_, error)| error)
    }

    /// Whether some error lies outside every statement, so that nothing can run.
    pub fn has_pending_errors(&self) -> bool {
        !self.pending_errors.is_empty()
    }

    pub fn finish(mut self) -> Diagnostics {
        self.differences.report(&mut self.diagnostics);
        self.diagnostics
    }
}
