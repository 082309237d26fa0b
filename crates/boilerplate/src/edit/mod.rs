//! Editing a world, also while it runs.
//!
//! An [`Edit`] makes one world from another. An [`Editor`] applies edits to a running simulation,
//! and can undo them. A [`Clip`] is a copied rectangle, whose text is steam.dance's clipboard.
//!
//! ```
//! use dslc_boilerplate::edit::{Edit, Editor};
//! use dslc_boilerplate::{Pos, Program, World};
//!
//! let mut editor = Editor::new(&Program::new(&World::parse("+S.")?.value)?);
//! editor.simulation().step_by(5);
//!
//! // Lengthen the track in front of the piston.
//! editor.apply(&Edit::Paint { brush: "nothing".parse()?, from: Pos::new(3, 0), to: Pos::new(4, 0) })?;
//! editor.simulation().step();
//! assert_eq!(editor.simulation().world(), World::parse("+..S.")?.value);
//! assert_eq!(editor.simulation().steps(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brush;
mod canvas;
mod clip;
mod editor;

use dslc_diagnostics::Diagnostics;
use serde::{Deserialize, Serialize};

pub use brush::Brush;
use canvas::Canvas;
pub use clip::{Clip, Transform};
pub use editor::Editor;

pub use crate::forms::Rewritten;
use crate::world::{Bounds, Dir, Pos, Rules, World};

/// A change to a world's cells.
///
/// Under the classic rules, a shuttle cell that is painted is glued to all that it touches. Under the
/// steam rules it is glued only within its own line or rectangle. A button cell that touches a pressed
/// one is pressed too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Edit {
    /// Paints a line whose cells touch side by side. A shuttle keeps any ground that it may stand on.
    Paint {
        /// What to paint.
        brush: Brush,
        /// The first cell.
        from: Pos,
        /// The last cell, which may be the same.
        to: Pos,
    },
    /// Paints a rectangle. With [`Brush::ROCK`], this deletes what is there.
    Fill {
        /// What to paint.
        brush: Brush,
        /// The rectangle.
        area: Bounds,
    },
    /// Glues two shuttle cells that touch, or cuts them apart. Elsewhere it does nothing.
    Glue {
        /// One of the cells.
        pos: Pos,
        /// The side on which the other lies.
        side: Dir,
        /// Whether they are joined from now on.
        glued: bool,
    },
    /// Replaces a rectangle with a clip, rock included.
    Paste {
        /// What to put there.
        clip: Clip,
        /// The place of its top left cell.
        at: Pos,
    },
    /// Changes the rules.
    Rules {
        /// The new ones.
        rules: Rules,
    },
}

impl World {
    /// The world after an edit. The shuttles that are left keep their order, and new ones come last.
    ///
    /// # Errors
    ///
    /// Fails if the result would pass the [limits](crate::limits), or if the classic rules would have
    /// a shuttle stand on a bridge or a ribbon.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Diagnostics> {
        let mut canvas = Canvas::of(self);
        match *edit {
            Edit::Paint { brush, from, to } => canvas.paint_line(brush, from, to)?,
            Edit::Fill { brush, area } => canvas.fill(brush, area)?,
            Edit::Glue { pos, side, glued } => canvas.glue(pos, side, glued),
            Edit::Paste { ref clip, at } => canvas.paste(clip, at),
            Edit::Rules { rules } => canvas.rules = rules,
        }
        canvas.finish()
    }
}
