//! What the dslc languages share: source text, diagnostics, and the [`Language`] interface through
//! which one `check`, one `fmt` and one language server serve them all.
//!
//! Positions are byte offsets. Lines and columns are found only when something is shown.
//!
//! ```
//! use dslc_diagnostics::{Diagnostics, Example, Span, codes};
//!
//! codes! {
//!     /// Only the colours of the rainbow can be shown.
//!     pub UNKNOWN_COLOR: Error "paint::unknown_color" {
//!         wrong: Example::check("wall.paint", "gren"),
//!         right: Example::check("wall.paint", "green"),
//!     }
//! }
//!
//! let mut found = Diagnostics::new();
//! found.push(
//!     UNKNOWN_COLOR
//!         .at(Span::new(0, 4), "`gren` is not a colour")
//!         .suggest("gren", ["red", "green"]),
//! );
//! let faults = found.finish(()).unwrap_err();
//! assert_eq!(faults.iter().next().unwrap().help.as_deref(), Some("did you mean `green`?"));
//! ```

mod characters;
mod code;
mod collection;
mod decode;
mod diagnostic;
pub mod editor;
mod explanation;
mod fixed;
pub mod json;
mod language;
mod lines;
mod numbers;
pub mod print_json;
#[cfg(feature = "report")]
pub mod report;
mod source;
mod span;
mod suggest;
mod table;
mod utf16;

pub use characters::{Lookalike, is_conflict_marker, printable, printable_lines, quoted};
pub use code::{Code, Example, Severity};
pub use collection::{Checked, Diagnostics, MAX_KEPT, Outcome};
pub use decode::{CODES, MAX_FILE_BYTES, decode, encode_like};
pub use diagnostic::{Diagnostic, Fix, Label};
pub use explanation::code_table;
pub use fixed::Fixed;
pub use language::Language;
pub use lines::{LineIndex, Position, line_starts};
pub use numbers::{counted, grouped};
pub use source::Source;
pub use span::Span;
pub use suggest::closest;
pub use table::{Align, Table};
pub use utf16::Utf16Index;
