//! All the faults of one input.
//!
//! Invariant: every fault is counted, but memory stays bounded however many there are.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::{Code, Diagnostic, Fix, LineIndex, Severity, Source, printable};

/// How many diagnostics of one code are kept. The rest are only counted.
pub const MAX_KEPT: usize = 1000;
/// Up to this many, those with a safe fix are set aside, so that one pass can mend a long file.
const MAX_FIXED: usize = 100_000;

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

impl<T> Checked<T> {
    /// Makes another value from this one, and keeps the warnings.
    pub fn map<U>(self, make: impl FnOnce(T) -> U) -> Checked<U> {
        Checked { value: make(self.value), warnings: self.warnings }
    }

    /// Runs a next phase on the same input.
    ///
    /// # Errors
    ///
    /// Gives the faults of that phase, with the warnings so far.
    pub fn and_then<U>(self, phase: impl FnOnce(T) -> Outcome<U>) -> Outcome<U> {
        let Self { value, mut warnings } = self;
        match phase(value) {
            Ok(next) => {
                warnings.append(next.warnings);
                Ok(Checked { value: next.value, warnings })
            }
            Err(faults) => {
                warnings.append(faults);
                Err(warnings)
            }
        }
    }
}

/// The faults found in one input.
#[derive(Clone, Default, Serialize)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    counts: Vec<(&'static Code, usize)>,
    /// Faults that are not kept, but have a safe fix.
    #[serde(skip)]
    set_aside: Vec<Diagnostic>,
    /// How many others were built in finding those.
    #[serde(skip)]
    wasted: usize,
    #[serde(skip)]
    source: Option<Arc<Source>>,
}

impl Diagnostics {
    /// No faults yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ties the faults to their source, so that as an error they print their file and line, and
    /// miette can draw them.
    ///
    /// ```
    /// use dslc_diagnostics::{CODES, Diagnostics, Source};
    ///
    /// let faults = Diagnostics::from(CODES[0].at(4..5, "too much"));
    /// let error = faults.with_source(&Source::new("a.txt", "ab\ncd"));
    /// assert_eq!(error.to_string(), "a.txt:2:2: too much");
    /// ```
    #[must_use]
    pub fn with_source(self, source: &Source) -> Self {
        Self { source: Some(Arc::new(source.clone())), ..self }
    }

    /// The source that the faults were [tied to](Self::with_source).
    pub fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// Records a fault.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.code, || diagnostic);
    }

    /// Records a fault, and builds it only if it may be needed. Use this where building is costly,
    /// as when a suggestion is sought among many names.
    pub fn push_with(&mut self, code: &'static Code, build: impl FnOnce() -> Diagnostic) {
        let count = self.count_of(code);
        *count += 1;
        if *count <= MAX_KEPT {
            self.kept.push(build());
        } else if *count <= MAX_FIXED && self.wasted < MAX_KEPT {
            match build() {
                fault if safe_fix(&fault).is_some() => self.set_aside.push(fault),
                _ => self.wasted += 1,
            }
        }
    }

    /// Takes over the faults of `other`.
    pub fn append(&mut self, other: Self) {
        self.source = self.source.take().or(other.source);
        self.extend(other.kept);
        self.set_aside.extend(other.set_aside);
        for (code, count) in other.counts {
            *self.count_of(code) += count.saturating_sub(MAX_KEPT);
        }
    }

    /// Forgets the faults whose code is not wanted.
    pub fn retain(&mut self, wanted: impl Fn(&Code) -> bool) {
        self.kept.retain(|diagnostic| wanted(diagnostic.code));
        self.set_aside.retain(|diagnostic| wanted(diagnostic.code));
        self.counts.retain(|(code, _)| wanted(code));
    }

    /// The kept faults, in the order of their places.
    pub fn iter(&self) -> std::vec::IntoIter<&Diagnostic> {
        let mut sorted: Vec<_> = self.kept.iter().collect();
        sorted.sort_by_key(|diagnostic| diagnostic.span().map(|span| span.start));
        sorted.into_iter()
    }

    /// The faults that are kept or set aside, to be changed in anything but their codes.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.kept.iter_mut().chain(&mut self.set_aside)
    }

    pub(crate) fn safe_fixes(&self) -> impl Iterator<Item = &Fix> {
        self.kept.iter().chain(&self.set_aside).filter_map(safe_fix)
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

    /// Writes each of `faults` on a line, after its file, line and column if the source is known.
    fn write<'a>(
        &self,
        faults: impl Iterator<Item = &'a Diagnostic>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let located = self.source().map(|source| (&source.name, LineIndex::new(&source.text)));
        for (index, fault) in faults.enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            if let Some((name, lines)) = &located {
                let at = lines.position(fault.span().unwrap_or_default().range().start);
                write!(f, "{}:{}:{}: ", printable(name), at.line, at.column)?;
            }
            f.write_str(&printable(&fault.message))?;
        }
        Ok(())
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

fn safe_fix(fault: &Diagnostic) -> Option<&Fix> {
    fault.fix.as_deref().filter(|fix| fix.is_safe)
}

/// The same faults are equal, whether or not they are tied to their source.
impl PartialEq for Diagnostics {
    fn eq(&self, other: &Self) -> bool {
        self.kept == other.kept && self.counts == other.counts
    }
}

impl Eq for Diagnostics {}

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
        self.write(self.iter().min_by_key(|diagnostic| diagnostic.severity()).into_iter(), f)?;
        match self.len() {
            0 => f.write_str("no faults"),
            1 => Ok(()),
            all => write!(f, " (and {} more)", all - 1),
        }
    }
}

/// Every kept fault, one a line. This is what a `main` prints when it returns the error.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { fmt::Display::fmt(self, f) } else { self.write(self.iter(), f) }
    }
}

impl std::error::Error for Diagnostics {}

impl miette::Diagnostic for Diagnostics {
    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.source()?)
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.iter().map(|diagnostic| diagnostic as _)))
    }
}
