//! Check, transpile and run GEMSTEP agent simulations.
//!
//! Data flows one way, and each step can be used alone:
//!
//! | Step | Gives |
//! |---|---|
//! | [`syntax`] | A script's statements and expressions, with their places and comments |
//! | [`document`] | A script or project as blueprints, instances and rounds |
//! | [`check`] | Every fault, with names looked up in the [`vocabulary`] |
//! | [`runtime`] | A simulation to step, read and change |
//!
//! [`Bundle`], [`tokens()`] and [`format()`] write a file out again, and [`Gemstep`] serves editors.
//! Trees and documents borrow from their source and from an [`Arena`].
//!
//! ```
//! use dslc_gemstep::{Arena, Bundle, Source, check};
//!
//! let script = "# BLUEPRINT Bee\n# PROGRAM INIT\naddProp energy Number 60";
//! let (source, arena) = (Source::new("bee.gemscript", script), Arena::new());
//! let (document, faults) = check::read(&source, &arena);
//! assert!(faults.is_empty());
//!
//! let bundle = serde_json::to_value(Bundle::of(&document)).unwrap();
//! assert_eq!(bundle["blueprints"][0]["props"][0]["name"], "energy");
//! ```

mod bundle;
pub mod check;
pub mod document;
mod editor;
mod file;
mod format;
mod language;
pub mod limits;
mod program;
#[cfg(feature = "render")]
pub mod render;
pub mod runtime;
pub mod syntax;
mod tokens;
pub mod vocabulary;

pub use bundle::Bundle;
pub use dslc_diagnostics::{
    Checked, Diagnostic, Diagnostics, Language, Outcome, Severity, Source, Span,
};
pub use format::format;
pub use language::Gemstep;
pub use syntax::Arena;
pub use tokens::{Tokens, tokens};
