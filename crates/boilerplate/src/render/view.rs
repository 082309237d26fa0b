//! Which cells a picture shows, and how large it is.

use dslc_diagnostics::{Diagnostic, grouped};
use serde::{Deserialize, Serialize};

use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::{MAX_PICTURE_PIXELS, MAX_PICTURE_SIDE};
use crate::world::{Bounds, Offset, World};

/// The scales at which the art is sharpest. The first that keeps a picture within a screen is used.
const SCALES: [u32; 7] = [24, 12, 8, 6, 4, 3, 2];
const SCREEN_SIDE: u64 = 2400;

/// What a picture shows, and how large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The cells to show. By default, the whole world inside a rim of rock.
    pub crop: Option<Bounds>,
    /// Pixels a cell. By default 24, or fewer for a large world.
    pub scale: Option<u32>,
}

impl View {
    /// The width and height in pixels of this view of `world`.
    ///
    /// # Errors
    ///
    /// Fails if that is more than the [`limits`](crate::limits) allow. The hint says how to crop or scale.
    pub fn size(self, world: &World) -> Result<(u32, u32), Diagnostic> {
        self.resolve(world).map(|(_, _, size)| size)
    }

    /// The cells, scale and size, with defaults filled in.
    pub(super) fn resolve(self, world: &World) -> Result<(Bounds, u32, (u32, u32)), Diagnostic> {
        let area = self.crop.map(Bounds::ordered).unwrap_or_else(|| {
            let Bounds { min, max } = world.bounds().unwrap_or(Bounds::ORIGIN);
            Bounds { min: min + Offset::new(-1, -1), max: max + Offset::new(1, 1) }
        });
        let longer = area.width().max(area.height());
        let fitting = SCALES.into_iter().find(|&scale| longer * u64::from(scale) <= SCREEN_SIDE);
        let scale = self.scale.or(fitting).unwrap_or(1).max(1);
        let size = size(area, scale).ok_or_else(|| too_large(world, area, scale))?;
        Ok((area, scale, size))
    }
}

/// The width and height in pixels, if they are within the limits.
fn size(area: Bounds, scale: u32) -> Option<(u32, u32)> {
    let side = |cells: u64| {
        let pixels = u32::try_from(cells.checked_mul(scale.into())?).ok()?;
        (pixels <= MAX_PICTURE_SIDE).then_some(pixels)
    };
    let (width, height) = (side(area.width())?, side(area.height())?);
    (u64::from(width) * u64::from(height) <= MAX_PICTURE_PIXELS).then_some((width, height))
}

fn too_large(world: &World, area: Bounds, scale: u32) -> Diagnostic {
    let [width, height] =
        [area.width(), area.height()].map(|cells| grouped(cells.saturating_mul(scale.into())));
    let fault =
        PICTURE_TOO_LARGE.unplaced(format!("a picture of {width} by {height} pixels is too large"));
    let fitting = (1..scale.min(MAX_PICTURE_SIDE)).rev().find(|&scale| size(area, scale).is_some());
    fault.help(match fitting {
        Some(scale) => format!("shrink it with `--scale {scale}` or less, or {}", crop_hint(world)),
        None => crop_hint(world),
    })
}

/// How to crop, with an example that has something in it.
pub fn crop_hint(world: &World) -> String {
    let corner = world.cells().map(|(_, pos, _)| pos).min().unwrap_or_default();
    format!("show a part with `--crop X,Y,WIDTH,HEIGHT`, such as `--crop {corner},100,100`")
}
