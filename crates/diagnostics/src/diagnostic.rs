//! One fault in an input: what is wrong, where, and how to mend it.

use std::fmt;

use serde::Serialize;

use crate::{Code, Severity, Span, closest};

/// A fault, in its author's terms. Start one with [`Code::at`] or [`Code::unplaced`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// The kind of fault, which fixes the severity.
    pub code: &'static Code,
    /// What is wrong: a lower-case phrase with no full stop.
    pub message: String,
    /// The evidence. The first label is the place of the fault.
    pub labels: Vec<Label>,
    /// The way forward.
    pub help: Option<String>,
    /// An edit that an editor can offer.
    pub fix: Option<Box<Fix>>,
}

/// A marked stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Label {
    /// The stretch.
    pub span: Span,
    /// What to say beside it.
    pub text: Option<String>,
}

/// An edit that mends a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fix {
    /// The text to take out.
    pub span: Span,
    /// The text to put in its place.
    pub replacement: String,
    /// Whether the edit cannot change a run, so that it may be applied unseen.
    pub is_safe: bool,
}

impl Code {
    /// A fault of this kind at `span`.
    pub fn at(&'static self, span: impl Into<Span>, message: impl Into<String>) -> Diagnostic {
        let labels = vec![Label { span: span.into(), text: None }];
        Diagnostic { labels, ..self.unplaced(message) }
    }

    /// A fault of this kind that belongs to the whole file, or to what was asked of it.
    pub fn unplaced(&'static self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self,
            message: message.into(),
            labels: Vec::new(),
            help: None,
            fix: None,
        }
    }
}

impl Diagnostic {
    /// Whether the fault stops the work.
    pub fn severity(&self) -> Severity {
        self.code.severity
    }

    /// The place of the fault, if it has one.
    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// Says something beside the place of the fault.
    #[must_use]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        if let Some(first) = self.labels.first_mut() {
            first.text = Some(text.into());
        }
        self
    }

    /// Marks a further piece of evidence.
    #[must_use]
    pub fn also(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.into(), text: Some(text.into()) });
        self
    }

    /// Sets the hint.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers an edit for the author to judge.
    #[must_use]
    pub fn fix(self, span: impl Into<Span>, replacement: impl Into<String>) -> Self {
        self.offer(Fix { span: span.into(), replacement: replacement.into(), is_safe: false })
    }

    /// Offers an edit that cannot change a run. [`Language::fix`](crate::Language::fix) applies it.
    #[must_use]
    pub fn safe_fix(self, span: impl Into<Span>, replacement: impl Into<String>) -> Self {
        self.offer(Fix { span: span.into(), replacement: replacement.into(), is_safe: true })
    }

    fn offer(self, fix: Fix) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    /// If a candidate is close to `word`, which stands at the place of the fault, makes it the hint
    /// and the fix. Otherwise an earlier [`help`](Self::help) stays.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let Some(meant) = closest(word, candidates) else {
            return self;
        };
        let hinted = self.help(format!("did you mean `{meant}`?"));
        match hinted.span() {
            Some(span) => hinted.fix(span, meant),
            None => hinted,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.code.name))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.code.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        let (first, rest) = self.labels.split_first()?;
        let first = miette::LabeledSpan::new_primary_with_span(first.text.clone(), first.span);
        let rest = rest
            .iter()
            .map(|label| miette::LabeledSpan::new_with_span(label.text.clone(), label.span));
        Some(Box::new(std::iter::once(first).chain(rest)))
    }
}
