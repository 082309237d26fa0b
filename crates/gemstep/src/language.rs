//! GEMSTEP as the tools that serve every language see it.

use dslc_diagnostics::{Code, Diagnostics, Language, Source};

use crate::{check, document, file, runtime, syntax};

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
        check::read(source).1
    }

    fn format(&self, source: &Source) -> Option<Result<String, Diagnostics>> {
        Some(crate::format(source))
    }
}
