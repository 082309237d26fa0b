//! The memory that trees lie in.
//!
//! Invariant: nothing here needs dropping, so a tree of any size or depth is freed at once.

use bumpalo::Bump;

/// Enough for the tree of a usual script.
const FIRST_BYTES: usize = 16 << 10;

/// Holds syntax trees, which borrow from it and from their text. Dropping it frees them all.
///
/// It also holds the scripts of a project once their escapes are decoded, which is what lets every
/// word in a tree be a slice and not a copy.
///
/// ```
/// use dslc_gemstep::{Arena, syntax};
///
/// let arena = Arena::new();
/// let script = syntax::parse("prop x add 1", &arena);
/// assert_eq!(script.statements[0].keyword(), Some("prop"));
/// ```
#[derive(Debug)]
pub struct Arena(Bump);

impl Arena {
    /// An arena with nothing in it.
    pub fn new() -> Self {
        Self(Bump::with_capacity(FIRST_BYTES))
    }

    pub(crate) fn one<T: Copy>(&self, value: T) -> &T {
        self.0.alloc(value)
    }

    pub(crate) fn list<T: Copy>(&self, items: &[T]) -> &[T] {
        self.0.alloc_slice_copy(items)
    }

    /// Moves here the items of `stack` from `first` on.
    pub(crate) fn tail<T: Copy>(&self, stack: &mut Vec<T>, first: usize) -> &[T] {
        let items = self.list(&stack[first..]);
        stack.truncate(first);
        items
    }

    pub(crate) fn text(&self, text: &str) -> &str {
        self.0.alloc_str(text)
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self::new()
    }
}
