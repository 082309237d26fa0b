//! One script of a project as a language of its own.
//!
//! Each service puts the plain text in its place in the project, asks [`Gemstep`], and maps what lies
//! inside the script back. So the script sees the project's blueprints and their props.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Symbol};
use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Label, Language, Source, Span};

use super::{Edit, Project, ScriptId};
use crate::Gemstep;
use crate::file::{self, Quotes};
use crate::syntax::Origin;

/// The rest of a project, around one of its scripts. As a [`Language`], it takes that script's plain
/// text, as it is or as it has been changed, and gives places in that text.
#[derive(Clone, Debug)]
pub struct Script {
    name: String,
    before: String,
    after: String,
}

impl Project {
    /// One script, to check, complete, colour or format.
    ///
    /// # Errors
    ///
    /// Says so if there is no such part.
    pub fn script(&self, id: ScriptId) -> Result<Script, Diagnostics> {
        let part = self.part(id.kind, id.index).map_err(|fault| *fault)?;
        let is_end = id.is_end && part.end_script.is_some();
        let Some((text, origin)) = part.placed_script(is_end) else {
            return self.edit(&Edit::SetScript { script: id, text: String::new() })?.script(id);
        };
        let (inside, file) = (origin.span(0, text.len()).range(), &self.source.text);
        let (before, after) = (file[..inside.start - 1].into(), file[inside.end + 1..].into());
        Ok(Script { name: self.source.name.clone(), before, after })
    }
}

/// A project with a script's plain text put in.
struct Whole {
    project: Source,
    origin: Origin,
    inside: Span,
}

impl Script {
    fn whole(&self, script: &Source) -> Whole {
        let raw = Quotes::Backticks.around(&script.text);
        let span = Span::new(self.before.len(), self.before.len() + raw.len());
        let origin = file::origin(&raw, span);
        let project = Source::new(&self.name, [&*self.before, &raw, &self.after].concat());
        Whole { project, inside: origin.span(0, script.text.len()), origin }
    }
}

impl Whole {
    /// The place in the script of a span that lies inside it.
    fn own(&self, span: Span) -> Option<Span> {
        let in_script = |offset| self.origin.in_script(offset);
        (span.to(self.inside) == self.inside)
            .then(|| Span::new(in_script(span.range().start), in_script(span.range().end)))
    }

    /// The fault as the script's, if it lies there or at its opening quote.
    fn own_fault(&self, fault: &Diagnostic) -> Option<Diagnostic> {
        let (first, others) = fault.labels.split_first()?;
        let is_at_quote = first.span.start + 1 == self.inside.start;
        let span = if is_at_quote { Span::point(0) } else { self.own(first.span)? };
        let others =
            others.iter().filter_map(|it| Some(Label { span: self.own(it.span)?, ..it.clone() }));
        let labels = std::iter::once(Label { span, ..first.clone() }).chain(others).collect();
        let fix = fault.fix.clone().and_then(|mut fix| {
            fix.span = self.own(fix.span)?;
            fix.replacement = file::unescaped(&fix.replacement);
            Some(fix)
        });
        Some(Diagnostic { labels, fix, ..fault.clone() })
    }

    /// The entries of an outline that lie inside the script.
    fn own_symbols(&self, symbols: Vec<Symbol>) -> Vec<Symbol> {
        let mut own = Vec::new();
        for symbol in symbols {
            let children = self.own_symbols(symbol.children);
            match self.own(symbol.span).zip(self.own(symbol.name_span)) {
                Some((span, name_span)) => own.push(Symbol { span, name_span, children, ..symbol }),
                None => own.extend(children),
            }
        }
        own
    }
}

impl Language for Script {
    fn name(&self) -> &'static str {
        Gemstep.name()
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn codes(&self) -> Vec<&'static Code> {
        Gemstep.codes()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        let whole = self.whole(source);
        Gemstep.check(&whole.project).iter().filter_map(|fault| whole.own_fault(fault)).collect()
    }

    fn format(&self, source: &Source) -> Option<Result<String, Diagnostics>> {
        Gemstep.format(&Source::new("", &source.text))
    }

    fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        let whole = self.whole(source);
        Gemstep.complete(&whole.project, whole.origin.in_file(offset))
    }

    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        let whole = self.whole(source);
        let hover = Gemstep.hover(&whole.project, whole.origin.in_file(offset))?;
        Some(Hover { span: whole.own(hover.span)?, ..hover })
    }

    fn definition(&self, source: &Source, offset: usize) -> Option<Span> {
        let whole = self.whole(source);
        whole.own(Gemstep.definition(&whole.project, whole.origin.in_file(offset))?)
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        let whole = self.whole(source);
        whole.own_symbols(Gemstep.outline(&whole.project))
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        let whole = self.whole(source);
        let all = Gemstep.highlight(&whole.project).into_iter();
        all.filter_map(|it| Some(Highlight { span: whole.own(it.span)?, ..it })).collect()
    }
}
