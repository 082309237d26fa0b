//! The interface between a language and the tools that serve every language.

use crate::editor::{Completion, Highlight, Hover, Symbol};
use crate::source::has_extension;
use crate::{Code, Diagnostics, Fixed, Source, Span};

/// A language, as `check`, `fmt`, `explain` and the language server see it.
///
/// Every method takes any text, however broken, and any offset on a character boundary of it. A
/// language that has several file forms tells them apart by the source's extension, or by its text
/// when it has none.
pub trait Language: Sync {
    /// The language's word on the command line, such as `gemstep`.
    fn name(&self) -> &'static str;

    /// The extensions, in lower case and without a dot, that mark a file as this language's.
    fn extensions(&self) -> &'static [&'static str];

    /// Extensions that other programs use too. Such a file is this language's when the user names
    /// it, but not when it is found in a folder.
    fn shared_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a text that begins with `start` is plainly this language's. That decides whose
    /// file it is if its extension is shared.
    fn recognizes(&self, _start: &str) -> bool {
        false
    }

    /// Every code that the language reports.
    fn codes(&self) -> Vec<&'static Code>;

    /// Every fault that can be found without running the file.
    fn check(&self, source: &Source) -> Diagnostics;

    /// The file with every [safe fix](crate::Diagnostic::safe_fix) applied.
    fn fix(&self, source: &Source) -> Fixed {
        Fixed::of(source, |source| self.check(source))
    }

    /// The file in its standard layout, or the syntax errors that prevent that. `None` if the
    /// language has no formatter.
    fn format(&self, _source: &Source) -> Option<Result<String, Diagnostics>> {
        None
    }

    /// The words that could stand at `offset`. The editor narrows them by what is typed.
    fn complete(&self, _source: &Source, _offset: usize) -> Vec<Completion> {
        Vec::new()
    }

    /// Help on the text at `offset`.
    fn hover(&self, _source: &Source, _offset: usize) -> Option<Hover> {
        None
    }

    /// Where the name at `offset` is declared.
    fn definition(&self, _source: &Source, _offset: usize) -> Option<Span> {
        None
    }

    /// The parts of the file.
    fn outline(&self, _source: &Source) -> Vec<Symbol> {
        Vec::new()
    }

    /// What to colour, in any order.
    fn highlight(&self, _source: &Source) -> Vec<Highlight> {
        Vec::new()
    }
}

impl dyn Language {
    /// Whether the extension of the file called `name` marks it as this language's.
    pub fn owns(&self, name: &str) -> bool {
        self.extensions().iter().any(|extension| has_extension(name, extension))
    }

    /// Whether its extension, or else the `start` of its text, shows that a file is this language's.
    pub fn claims(&self, name: &str, start: &str) -> bool {
        self.owns(name) || self.accepts(name) && self.recognizes(start)
    }

    /// Whether the file called `name` is this language's if the user names it.
    pub fn accepts(&self, name: &str) -> bool {
        self.owns(name)
            || self.shared_extensions().iter().any(|extension| has_extension(name, extension))
    }
}
