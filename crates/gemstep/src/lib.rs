//! Check, transpile and run GEMSTEP agent simulations.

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
pub use format::format;
pub use language::Gemstep;
pub use tokens::{Tokens, tokens};
