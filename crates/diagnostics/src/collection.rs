//! All the faults of one input.
//!
//! Invariant: every fault is counted, but memory stays bounded however many there are.

use std::fmt;

use serde::Serialize;

use crate::{Code, Diagnostic, Severity};

/// How many diagnostics of one code are kept. The rest are only counted.
pub const MAX_KEPT: usize = 1000;

/// A value with its warnings, or all the faults that stood in its way.
pub type Outcome<T> = Result<Checked<T>, Diagnostics>;

/// A value made from an input that has no errors.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked<T> {
    /// What was made.
    pub value: T,
    /// What its author should hear of all the same.
    pub warnings: Diagnostics,
}

/// The faults found in one input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    counts: Vec<(&'static Code, usize)>,
}

impl Diagnostics {
    /// No faults yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records a fault.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.code, || diagnostic);
    }

    /// Records a fault, and builds it only if it will be kept. Use this where building is costly,
    /// as when a suggestion is sought among many names.
    pub fn push_with(&mut self, code: &'static Code, build: impl FnOnce() -> Diagnostic) {
        let count = self.count_of(code);
        *count += 1;
        if *count <= MAX_KEPT {
            self.kept.push(build());
        }
    }

    /// Takes over the faults of `other`.
    pub fn append(&mut self, other: Self) {
        other.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
        for (code, count) in other.counts {
            *self.count_of(code) += count.saturating_sub(MAX_KEPT);
        }
    }

    /// Forgets the faults whose code is not wanted.
    pub fn retain(&mut self, wanted: impl Fn(&Code) -> bool) {
        self.kept.retain(|diagnostic| wanted(diagnostic.code));
        self.counts.retain(|(code, _)| wanted(code));
    }

    /// The kept faults, in the order of their places.
    pub fn iter(&self) -> std::vec::IntoIter<&Diagnostic> {
        let mut sorted: Vec<_> = self.kept.iter().collect();
        sorted.sort_by_key(|diagnostic| diagnostic.span().map(|span| span.start));
        sorted.into_iter()
    }

    /// How many faults of one severity were found, kept or not.
    pub fn count(&self, severity: Severity) -> usize {
        self.counts
            .iter()
            .filter(|(code, _)| code.severity == severity)
            .map(|(_, count)| count)
            .sum()
    }

    /// How many faults were found, kept or not.
    pub fn len(&self) -> usize {
        self.counts.iter().map(|(_, count)| count).sum()
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// Ends a phase: gives `value` with the warnings.
    ///
    /// # Errors
    ///
    /// Gives all the faults instead if any is an error.
    pub fn finish<T>(self, value: T) -> Outcome<T> {
        if self.has_errors() { Err(self) } else { Ok(Checked { value, warnings: self }) }
    }

    /// The faults of an outcome, whether or not it has a value.
    pub fn of<T>(outcome: Outcome<T>) -> Self {
        outcome.map_or_else(|faults| faults, |checked| checked.warnings)
    }

    fn count_of(&mut self, code: &'static Code) -> &mut usize {
        let known = self.counts.iter().position(|(known, _)| std::ptr::eq(*known, code));
        let index = known.unwrap_or_else(|| {
            self.counts.push((code, 0));
            self.counts.len() - 1
        });
        &mut self.counts[index].1
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        std::iter::once(diagnostic).collect()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        let mut all = Self::new();
        all.extend(diagnostics);
        all
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::vec::IntoIter<&'a Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The first of the gravest faults, and how many others there are.
impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.iter().min_by_key(|diagnostic| diagnostic.severity()), self.len()) {
            (None, _) => f.write_str("no faults"),
            (Some(first), 1) => first.fmt(f),
            (Some(first), all) => write!(f, "{first} (and {} more)", all - 1),
        }
    }
}

impl std::error::Error for Diagnostics {}

impl miette::Diagnostic for Diagnostics {
    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.iter().map(|diagnostic| diagnostic as _)))
    }
}
