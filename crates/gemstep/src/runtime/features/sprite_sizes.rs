//! The sizes of sprites, as far as a run can learn them.

use std::sync::Arc;

use dslc_diagnostics::quoted;
use rustc_hash::FxHashMap;

use crate::program::{Row, Symbol, Val};
use crate::runtime::codes::NEEDS_SPRITES;
use crate::runtime::error::{Result, RunError};
use crate::runtime::simulation::Setup;
use crate::runtime::sprites::{Size, Sprites};
use crate::runtime::state::{Heap, World};
use crate::vocabulary::{PLACEHOLDER_COSTUME, Prop};

pub struct SpriteSizes {
    sprites: Option<Arc<dyn Sprites>>,
    /// The size of a costume whose image is not found, if the run was given one.
    assumed: Option<Size>,
    frames: FxHashMap<Symbol, Vec<Size>>,
}

impl SpriteSizes {
    pub fn new(setup: &Setup) -> Self {
        let assumed = setup.sprite_size.map(|side| Size { width: side, height: side });
        Self { sprites: setup.sprites.clone(), assumed, frames: FxHashMap::default() }
    }

    /// Whether the run was given neither sprites nor a size for them.
    pub fn are_unknown(&self) -> bool {
        self.sprites.is_none() && self.assumed.is_none()
    }

    /// The size of a frame of an image that exists. A frame that it lacks is its first.
    pub fn image(&mut self, heap: &mut Heap, name: Val, frame: f64) -> Result<Option<Size>> {
        let Some(sprites) = &self.sprites else { return Ok(None) };
        if heap.text(name) == Some(PLACEHOLDER_COSTUME) {
            return Ok(None);
        }
        let name = heap.key(name)?;
        let frames =
            self.frames.entry(name).or_insert_with(|| sprites.frames(heap.symbol_text(name)));
        let size = frames.get(frame as usize).or(frames.first());
        Ok(size.copied().filter(|size| size.width > 0.0 && size.height > 0.0))
    }

    /// The size of the agent's present costume and frame, or [`Size::NONE`].
    pub fn of(&mut self, world: &mut World, row: Row) -> Result<Size> {
        let (name, frame) =
            (world.get(row, Prop::CostumeName), world.number(row, Prop::CurrentFrame));
        Ok(match world.heap.text(name) {
            Some(PLACEHOLDER_COSTUME) => Size::DEFAULT,
            None if name == Val::UNSET => Size::NONE,
            _ => self.image(&mut world.heap, name, frame)?.or(self.assumed).unwrap_or(Size::NONE),
        })
    }
}

/// Refuses to go on if an agent has no size only because the run has no sprites. `decides` says
/// what the size is needed for.
pub fn require_measured(world: &World, row: Row, size: Size, decides: &str) -> Result {
    if size.is_some() || !world.pictures.get(row).is_unmeasured {
        return Ok(());
    }
    let costume = quoted(&world.heap.shown(world.get(row, Prop::CostumeName)));
    let message =
        format!("the size of {costume} decides {decides}, and there is no sprites folder");
    let help = "name the app's folder with `--sprites DIR`, or give such costumes one size with `--sprite-size 32`";
    Err(RunError::from(NEEDS_SPRITES.unplaced(message).help(help)).by(world.name(row)))
}
