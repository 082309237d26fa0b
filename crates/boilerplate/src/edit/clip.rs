//! Rectangles of a world that have been copied, and their text on the clipboard.

use std::fmt;

use dslc_diagnostics::{Diagnostics, Outcome};
use serde::{Deserialize, Serialize};

use crate::forms::Layered;
use crate::forms::text::without_bom;
use crate::limits::MAX_COORDINATE;
use crate::world::{Bounds, Dir, Glue, Pos, Rules, ShuttleCell, World};

/// A rectangle of cells, rock included, whose top left is at 0,0.
///
/// With `Display` and serde, it is the text that steam.dance copies and pastes.
///
/// ```
/// use dslc_boilerplate::edit::{Clip, Transform};
/// use dslc_boilerplate::{Bounds, Pos, World};
///
/// let world = World::parse("+S.")?.value;
/// let clip = world.copy(Bounds { min: Pos::new(0, 0), max: Pos::new(1, 0) });
/// let text = clip.transformed(Transform::RotateRight).to_string();
/// assert_eq!(text, r#"{"tw":1,"th":2,"base":{"0,0":"positive","0,1":"nothing"},"shuttles":{"0,1":64}}"#);
/// assert_eq!(Clip::parse(&text)?.value.transformed(Transform::RotateLeft), clip);
/// # Ok::<(), dslc_boilerplate::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Clip {
    /// It has the steam rules, under which a shuttle may stand in the most places.
    world: World,
    /// The bottom right cell.
    corner: Pos,
}

/// A way to turn a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Left and right change places.
    FlipHorizontal,
    /// Top and bottom change places.
    FlipVertical,
}

/// The size that the text of a clip gives.
#[derive(Serialize, Deserialize)]
struct Size {
    tw: i32,
    th: i32,
}

impl World {
    /// Copies a rectangle, given by any two opposite corners. Glue across its edge is left behind.
    /// A side of over [`MAX_COORDINATE`] cells is cut to that length.
    pub fn copy(&self, area: Bounds) -> Clip {
        let Bounds { min, max } = area.ordered();
        let size = max - min;
        let corner = Pos::new(size.dx.min(MAX_COORDINATE - 1), size.dy.min(MAX_COORDINATE - 1));
        Clip::of(self, corner, |pos| Pos::default() + (pos - min), |side| side)
    }
}

impl Clip {
    /// Reads what steam.dance has copied, or a world in any form. A world that gives no size is cut
    /// to the rectangle around its cells.
    ///
    /// # Errors
    ///
    /// As for [`World::parse`].
    pub fn parse(text: &str) -> Outcome<Self> {
        let size = serde_json::from_str(without_bom(text)).ok();
        let frame = size.filter(|&Size { tw, th }| tw > 0 && th > 0);
        let frame = frame.map(|Size { tw, th }| [Pos::default(), Pos::new(tw - 1, th - 1)]);
        Ok(World::parse_with(text, Some(Rules::Steam))?.map(|world| {
            let places = world.cells().map(|(_, pos, _)| pos).chain(frame.into_iter().flatten());
            world.copy(Bounds::around(places).unwrap_or(Bounds::ORIGIN))
        }))
    }

    /// Its cells, as a world that can be drawn.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its rectangle.
    pub fn area(&self) -> Bounds {
        Bounds { min: Pos::default(), max: self.corner }
    }

    /// The same cells turned or flipped, with their glue.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        use Dir::{Down, Left, Right, Up};
        let Pos { x: right, y: bottom } = self.corner;
        // Where the top, right, bottom and left of a cell go.
        let (corner, sides) = match transform {
            Transform::RotateRight => (Pos::new(bottom, right), [Right, Down, Left, Up]),
            Transform::RotateLeft => (Pos::new(bottom, right), [Left, Up, Right, Down]),
            Transform::FlipHorizontal => (self.corner, [Up, Left, Down, Right]),
            Transform::FlipVertical => (self.corner, [Down, Right, Up, Left]),
        };
        let place = |Pos { x, y }| match transform {
            Transform::RotateRight => Pos::new(bottom - y, x),
            Transform::RotateLeft => Pos::new(y, right - x),
            Transform::FlipHorizontal => Pos::new(right - x, y),
            Transform::FlipVertical => Pos::new(x, bottom - y),
        };
        Self::of(&self.world, corner, place, |side| sides[side as usize])
    }

    /// The cells of `world` that `place` takes to between 0,0 and `corner`. `turn` takes their sides.
    fn of(
        world: &World,
        corner: Pos,
        place: impl Fn(Pos) -> Pos,
        turn: impl Fn(Dir) -> Dir,
    ) -> Self {
        let area = Bounds { min: Pos::default(), max: corner };
        let place = |pos| Some(place(pos)).filter(|&pos| area.contains(pos));
        let ground = world.cells().filter_map(|(_, pos, cell)| Some((place(pos)?, cell)));
        let shuttles = world.shuttle_cells().filter_map(|cell| {
            let sides = Dir::ALL.into_iter().filter(|&side| cell.glue.has(side));
            let glue = sides.map(&turn).fold(Glue::NONE, Glue::with);
            Some(ShuttleCell { pos: place(cell.pos)?, glue, ..cell })
        });
        let world = World::from_layers(Rules::Steam, ground, shuttles);
        Self { world: world.expect("a part of a world is a world").value, corner }
    }
}

impl fmt::Display for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[derive(Serialize)]
        struct Text<'a> {
            #[serde(flatten)]
            size: Size,
            #[serde(flatten)]
            layers: Layered<'a>,
        }
        let size = Size { tw: self.corner.x + 1, th: self.corner.y + 1 };
        let text = serde_json::to_string(&Text { size, layers: Layered(&self.world) });
        f.write_str(&text.map_err(|_| fmt::Error)?)
    }
}

impl TryFrom<String> for Clip {
    type Error = Diagnostics;

    fn try_from(text: String) -> Result<Self, Diagnostics> {
        Ok(Self::parse(&text)?.value)
    }
}

impl From<Clip> for String {
    fn from(clip: Clip) -> Self {
        clip.to_string()
    }
}
