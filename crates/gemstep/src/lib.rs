//! Check, transpile and run GEMSTEP agent simulations, which are written in ScriptText.
//!
//! Each job is one call on a [`Source`], and gives an [`Outcome`]: the value with its warnings, or
//! an error that holds every fault and prints its file and line.
//!
//! | Call | Gives |
//! |---|---|
//! | [`transpile`] | The checked script or project as a [`Bundle`] |
//! | [`Model::compile`] | A model, for a [`Simulation`] to step, read and change |
//! | [`format()`] | The text in the standard layout |
//! | [`tokens()`] | What the GEM-STEP app's tokenizer gives |
//!
//! ```
//! use dslc_gemstep::{Source, transpile};
//!
//! let script = "# BLUEPRINT Bee\n# PROGRAM INIT\naddProp energy Number 60";
//! let bundle = transpile(&Source::new("bee.gemscript", script))?.value;
//! assert_eq!(serde_json::to_value(bundle)?["blueprints"][0]["props"][0]["name"], "energy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Gemstep`] checks and fixes files, and serves editors, and [`project`] edits a project part by
//! part. Tools that want the steps of reading can
//! use each alone. Their trees borrow from the source and from an [`Arena`].
//!
//! | Step | Gives |
//! |---|---|
//! | [`syntax`] | A script's statements and expressions, with their places and comments |
//! | [`document`] | A script or project as blueprints, instances and rounds |
//! | [`check`] | Every fault, with names looked up in the vocabulary |
//!
//! ```
//! use dslc_gemstep::{Arena, Source, check};
//!
//! let (source, arena) = (Source::new("bee.gemscript", "# BLUEPRINT Bee"), Arena::new());
//! let (document, faults) = check::read(&source, &arena);
//! assert!(faults.is_empty());
//! assert_eq!(document.blueprints[0].name.text, "Bee");
//! ```

mod bundle;
pub mod check;
pub mod document;
mod editor;
pub mod experiment;
mod file;
mod format;
mod language;
pub mod limits;
mod program;
pub mod project;
#[cfg(feature = "render")]
pub mod render;
pub mod runtime;
mod scalar;
pub mod syntax;
mod tokens;
mod vocabulary;

pub use bundle::{Bundle, transpile, transpile_syntax};
pub use dslc_diagnostics::{
    Checked, Diagnostic, Diagnostics, Language, Outcome, Severity, Source, Span,
};
pub use format::format;
pub use language::Gemstep;
pub use runtime::{Model, Setup, Simulation};
pub use syntax::Arena;
pub use tokens::{Tokens, tokens};
