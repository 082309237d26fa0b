//! The checker: resolves every name in a document, reports what is wrong, and builds the model
//! that runs.
//!
//! It works in three passes. The first notes what each blueprint declares, the second resolves
//! statements and expressions, and the third looks at how the blueprints fit together.
//!
//! Invariant: a statement with a fault is left out of the model, but its blocks are still checked.
//!
//! ```
//! use dslc_gemstep::{Arena, Source, check, document};
//!
//! let script = "# BLUEPRINT Fish\n# PROGRAM INIT\naddProp energy Number 5\nprop enrgy add 1";
//! let (source, arena) = (Source::new("fish.gemscript", script), Arena::new());
//! let (document, _) = document::read(&source, &arena);
//! let faults = check::check(&document);
//! assert_eq!(faults.iter().next().unwrap().help.as_deref(), Some("did you mean `energy`?"));
//! ```

mod arguments;
mod blueprints;
mod checker;
mod codes;
mod control;
mod cursor;
mod debugging;
mod declarations;
mod differences;
mod expressions;
mod feature_calls;
mod features;
mod formulas;
mod hints;
mod meaning;
mod members;
mod places;
mod prop_calls;
mod scope;
mod scripts;
mod simple;
mod stack;
mod statements;
mod usage;
mod when;
mod wiring;

use dslc_diagnostics::editor::{Completion, Highlight};
use dslc_diagnostics::{Diagnostics, Source};

use checker::{Checker, Observer};
pub(crate) use codes::CODES;
pub(crate) use meaning::{Mention, TestSignature};

use crate::document::{self, Document};
use crate::program::Program;
use crate::syntax::{self, Arena};

/// Reads a file and checks it: gives what could be read, and every fault in it.
pub fn read<'a>(source: &'a Source, arena: &'a Arena) -> (Document<'a>, Diagnostics) {
    let (document, mut diagnostics) = document::read(source, arena);
    diagnostics.append(check(&document));
    (document, diagnostics)
}

/// Every fault in what a document means. [`document::read`] gives those in
/// how it is written.
pub fn check(document: &Document) -> Diagnostics {
    compile(document, &[]).1
}

/// Every name that could be resolved, in order of place, for an editor.
pub(crate) fn highlights(document: &Document) -> Vec<Highlight> {
    let observer = Observer { highlights: Some(Vec::new()), ..Observer::default() };
    let mut highlights = run(document, &[], observer).observer.highlights.unwrap_or_default();
    highlights.sort_by_key(|highlight| highlight.span);
    highlights.dedup_by_key(|highlight| highlight.span);
    highlights
}

/// The resolved names that touch `offset`, in order of place, for an editor.
pub(crate) fn mentions(document: &Document, offset: usize) -> Vec<Mention> {
    let mut mentions = run(document, &[], Observer::at(offset)).observer.mentions;
    mentions.sort_by_key(|mention| mention.span);
    mentions
}

/// The names that could stand in place of the unknown one at `offset`, for an editor.
pub(crate) fn candidates(document: &Document, offset: usize) -> Vec<Completion> {
    run(document, &[], Observer::at(offset)).observer.candidates
}

/// The model is fit to run only if there is no error.
pub(crate) fn compile(document: &Document, tests: &[TestSignature]) -> (Program, Diagnostics) {
    let mut checker = run(document, tests, Observer::default());
    document.embedding.adapt_fixes(&mut checker.diagnostics);
    (checker.program, checker.diagnostics)
}

/// The model of a document whose own faults are known, with the formulas of an experiment. Fails
/// with the faults of the first formula that has any.
pub(crate) fn compile_formulas(
    document: &Document,
    tests: &[TestSignature],
    formulas: &[Source],
    arena: &Arena,
) -> Result<Program, Diagnostics> {
    let mut checker = run(document, tests, Observer::default());
    for source in formulas {
        let formula =
            syntax::parse_expression(&source.text, arena).and_then(|it| checker.formula(it));
        checker.program.formulas.push(formula.map_err(|faults| faults.with_source(source))?);
    }
    Ok(checker.program)
}

fn run<'d>(document: &'d Document, tests: &'d [TestSignature], observer: Observer) -> Checker<'d> {
    let mut checker = Checker::new(document, tests, observer);
    let owners = checker.declare_all();
    checker.resolve_all(owners);
    checker.check_wiring();
    checker.differences.report(&mut checker.diagnostics);
    checker
}
