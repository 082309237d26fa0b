//! The forms in which a world is kept in a file: how each is read, and how it is written.

mod convert;
pub(crate) mod drawing;
mod image;
mod json;
pub(crate) mod names;
mod read;
mod rewrite;
pub(crate) mod text;
mod write;

pub use convert::{Conversion, Form};
pub(crate) use json::has_cells;
pub(crate) use read::is_json;
pub use rewrite::Rewritten;
pub(crate) use write::{Key, Layered};
