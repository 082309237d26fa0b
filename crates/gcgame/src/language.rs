//! GCGameDSL as `dslc check`, `dslc fmt` and the language server see it.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Symbol};
use dslc_diagnostics::{Code, Diagnostics, Language, Source, Span};

use crate::form::Form;
use crate::{codes, editor, format, parse};

/// The [`Language`] of `.gcg` files, and of their JSON.
#[derive(Clone, Copy, Debug, Default)]
pub struct GcGame;

impl Language for GcGame {
    fn name(&self) -> &'static str {
        "gcgame"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["gcg"]
    }

    fn shared_extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn recognizes(&self, start: &str) -> bool {
        let first_key = start.split('"').nth(1);
        Form::of(start) == Form::Json && matches!(first_key, Some("board" | "games"))
    }

    fn codes(&self) -> Vec<&'static Code> {
        codes::CODES.to_vec()
    }

    fn check(&self, source: &Source) -> Diagnostics {
        parse::check(&source.text)
    }

    fn format(&self, source: &Source) -> Option<Result<String, Diagnostics>> {
        Some(format::format(&source.text))
    }

    fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        editor::complete(&source.text, offset)
    }

    fn hover(&self, source: &Source, offset: usize) -> Option<Hover> {
        editor::hover(&source.text, offset)
    }

    fn definition(&self, source: &Source, offset: usize) -> Option<Span> {
        editor::definition(&source.text, offset)
    }

    fn outline(&self, source: &Source) -> Vec<Symbol> {
        editor::outline(&source.text)
    }

    fn highlight(&self, source: &Source) -> Vec<Highlight> {
        editor::highlight(&source.text)
    }
}
