//! GEMSTEP as the tools that serve every language see it.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Symbol};
use dslc_diagnostics::{Code, Diagnostics, Language, Source, Span};

use crate::{Arena, check, document, editor, file, runtime, syntax};

/// GEMSTEP, for `check`, `fmt`, `explain` and the language server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gemstep;

impl Language for Gemstep {
    fn name(&self) -> &'static str {
        "gemstep"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["gemscript", "gemprj"]
    }

    fn codes(&self) -> Vec<&'static Code> {
        [
            syntax::codes::CODES,
            file::codes::CODES,
            document::codes::CODES,
            check::CODES,
            runtime::CODES,
        ]
        .concat()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        check::read(source, &Arena::new()).1
    }

    fn format(&self, source: &Source) -> Option<Result<String, Diagnostics>> {
        Some(crate::format(source).map(|formatted| formatted.value))
    }

    fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        editor::complete(source, offset)
    }

    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        editor::hover(source, offset)
    }

    fn definition(&self, source: &Source, offset: usize) -> Option<Span> {
        editor::definition(source, offset)
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        editor::outline(source)
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        editor::highlight(source)
    }
}
