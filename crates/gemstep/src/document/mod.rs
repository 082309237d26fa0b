//! Reads a script or a project into one model: a stage, blueprints, instances and rounds.
//!
//! A file with faults still gives everything that could be read.
//!
//! ```
//! use dslc_gemstep::{Arena, Source};
//! use dslc_gemstep::document::{self, SectionKind};
//!
//! let source = Source::new("bee.gemscript", "# BLUEPRINT Bee\n# PROGRAM update\nprop x add 1");
//! let arena = Arena::new();
//! let (document, faults) = document::read(&source, &arena);
//! assert!(faults.is_empty());
//! assert_eq!(document.blueprints[0].name.text, "Bee");
//! assert_eq!(document.blueprints[0].sections[0].kind, SectionKind::Update);
//! ```

mod bundle;
mod bundle_code;
pub(crate) mod codes;
mod directives;
mod fields;
mod model;
mod older_keys;
mod project;

use dslc_diagnostics::{Diagnostics, Source};

pub(crate) use directives::Directive;
pub(crate) use fields::number;
pub use model::{Blueprint, Document, Form, Instance, Round, Section, SectionKind, Stage, Tag};

use crate::file::{Embedding, File};
use crate::syntax::Arena;

/// Reads a file. It is a project if its name ends in `.gemprj` or its text starts with one brace,
/// and a bundle is read as the script or project that it was made from.
///
/// The faults are those of syntax, directives and a project's keys. Whether the statements make
/// sense is for the checker to say.
pub fn read<'a>(source: &'a Source, arena: &'a Arena) -> (Document<'a>, Diagnostics) {
    let (file, mut faults) = File::parse(source, arena);
    let (document, found) = interpret(source, file, arena);
    let is_damaged = faults.has_errors();
    faults.append(found);
    (Document { is_damaged, ..document }, faults)
}

/// The document in `file`, which was parsed from `source`.
pub(crate) fn interpret<'a>(
    source: &'a Source,
    file: File<'a>,
    arena: &'a Arena,
) -> (Document<'a>, Diagnostics) {
    let (embedding, mut faults) = (Embedding::of(&source.text, &file), Diagnostics::new());
    let document = match file {
        File::Script(statements) => directives::lone_script(statements, arena, &mut faults),
        File::Project(json) => {
            older_keys::report(&json, &embedding, &mut faults);
            project::read(json, arena, &mut faults)
        }
        File::Bundle(json) => bundle::read(json, arena, &mut faults),
        File::Unreadable => Document::default(),
    };
    embedding.adapt_fixes(&mut faults);
    (Document { embedding, ..document }, faults)
}
