//! The checker: resolves every name in a document, reports what is wrong, and builds the program
//! that runs.
//!
//! It makes four passes, each in a folder of its own.
//!
//! | Pass | Reads | Fills |
//! |---|---|---|
//! | `declare` | Each `addProp` and `addFeature` | The `SymbolTable` |
//! | `resolve` | Statements and expressions | The program, through the builders of `lower`, and the `Usage` |
//! | `lint` | Only the table and the usage | |
//! | `upgrade` | Those, and the text | The fixes that bring a file up to date |
//!
//! Faults go to the `Reporter`. An editor's `Observer` is told what each name means.
//!
//! Invariant: a statement with a fault is left out of the program, but its blocks are still checked.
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

mod checker;
mod codes;
mod declare;
mod differences;
mod hints;
mod lint;
mod lower;
mod meaning;
mod observer;
mod reporter;
mod resolve;
mod table;
mod upgrade;
mod word;

use dslc_diagnostics::editor::{Completion, Highlight};
use dslc_diagnostics::{Code, Diagnostics, Source};

use checker::Checker;
pub(crate) use codes::CODES;
pub(crate) use meaning::{Mention, TestSignature};
use observer::Observer;

use crate::document::codes::{MISSING_TAG, NAME_MISMATCH};
use crate::document::{self, Document};
use crate::file::codes::APP_CANNOT_LOAD;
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

/// Whether a fault of this kind can bear on what a run gives, or on whether the GEM-STEP app gives
/// the same. The others are about spelling and looks, so a run need only count them.
pub fn can_affect_run(code: &Code) -> bool {
    ![&codes::OLDER_SPELLING, &codes::IGNORED, &APP_CANNOT_LOAD, &MISSING_TAG, &NAME_MISMATCH]
        .contains(&code)
}

/// Every name that could be resolved, in order of place, for an editor.
pub(crate) fn highlights(document: &Document) -> Vec<Highlight> {
    let mut highlights =
        run(document, &[], Observer::of_all()).observer.highlights.unwrap_or_default();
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
    upgrade::report(document, &checker.table, &checker.usage, &mut checker.reporter);
    let mut diagnostics = checker.reporter.finish();
    document.embedding.adapt_fixes(&mut diagnostics);
    (checker.table.program, diagnostics)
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
        checker.table.program.formulas.push(formula.map_err(|faults| faults.with_source(source))?);
    }
    Ok(checker.table.program)
}

fn run<'d>(document: &'d Document, tests: &'d [TestSignature], observer: Observer) -> Checker<'d> {
    let mut checker = Checker::new(document, tests, observer);
    let owners = checker.declare_all();
    checker.resolve_all(owners);
    lint::lint(&checker.table, &checker.usage, &mut checker.reporter);
    checker.table.program.has_fatal_error = checker.reporter.has_pending_errors();
    checker
}
