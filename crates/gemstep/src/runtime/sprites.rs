//! Where a run learns the sizes of costumes.

use std::collections::HashMap;
use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};

/// A width and a height, in the units of the stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Size {
    /// From left to right.
    pub width: f64,
    /// From top to bottom.
    pub height: f64,
}

impl Size {
    /// The size of the app's placeholder, and that at which a sprite that is not found is drawn.
    pub const DEFAULT: Self = Self { width: 32.0, height: 32.0 };
    /// The size of a body that has no costume.
    pub const DOT: Self = Self { width: 1.0, height: 1.0 };

    /// The size of a sprite that is not found, and of whatever takes its size from that.
    pub(super) const NONE: Self = Self { width: f64::NAN, height: f64::NAN };

    #[inline]
    pub(super) fn is_some(self) -> bool {
        !(self.width + self.height).is_nan()
    }

    pub(super) fn times(self, [across, down]: [f64; 2]) -> Self {
        Self { width: (self.width * across).abs(), height: (self.height * down).abs() }
    }
}

/// The sprites that costumes name. A project file does not hold their sizes, and bodies depend on them.
pub trait Sprites: Send + Sync {
    /// The size in pixels of each frame of a sprite. An image has one frame, and a sprite that is
    /// not known has none. A run asks once for each name.
    fn frames(&self, name: &str) -> Vec<Size>;

    /// The names of all the sprites, among which a misspelt costume finds its suggestion.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The names that have been asked for and were not known, for a note after the runs.
    fn missing(&self) -> Vec<String> {
        Vec::new()
    }
}

impl<S: BuildHasher + Send + Sync> Sprites for HashMap<String, Vec<Size>, S> {
    fn frames(&self, name: &str) -> Vec<Size> {
        self.get(name).cloned().unwrap_or_default()
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.keys().cloned().collect();
        names.sort_unstable();
        names
    }
}
