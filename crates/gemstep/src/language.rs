//! GEMSTEP as the tools that serve every language see it.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Symbol};
use dslc_diagnostics::{Code, Diagnostics, Language, Source, Span};

use crate::runtime::{Inputs, inputs};
use crate::{Arena, check, document, editor, experiment, file, runtime, syntax};

/// GEMSTEP, for `check`, `fmt`, `explain` and the language server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gemstep;

impl Language for Gemstep {
    fn name(&self) -> &'static str {
        "gemstep"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["gemscript", "gemprj", Inputs::EXTENSION]
    }

    fn codes(&self) -> Vec<&'static Code> {
        [
            syntax::codes::CODES,
            file::codes::CODES,
            document::codes::CODES,
            check::CODES,
            runtime::CODES,
            experiment::codes::CODES,
        ]
        .concat()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        if is_inputs(source) {
            return Diagnostics::of(Inputs::parse(source));
        }
        check::read(source, &Arena::new()).1
    }

    fn format(&self, source: &Source) -> Option<Result<String, Diagnostics>> {
        (!is_inputs(source)).then(|| crate::format(source).map(|formatted| formatted.value))
    }

    fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        if is_inputs(source) {
            return inputs::editor::complete(&source.text, offset);
        }
        editor::complete(source, offset)
    }

    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        if is_inputs(source) {
            return inputs::editor::hover(&source.text, offset);
        }
        editor::hover(source, offset)
    }

    fn definition(&self, source: &Source, offset: usize) -> Option<Span> {
        if is_inputs(source) { None } else { editor::definition(source, offset) }
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        if is_inputs(source) { Vec::new() } else { editor::outline(source) }
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        if is_inputs(source) {
            return inputs::editor::highlight(&source.text);
        }
        editor::highlight(source)
    }
}

fn is_inputs(source: &Source) -> bool {
    source.has_extension(Inputs::EXTENSION)
}
