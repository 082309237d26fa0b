//! PNG and GIF. A pixel is the number of an ink, and each look is drawn once and then copied.

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostic, counted, grouped};
use rustc_hash::FxHashMap;

use super::art::{Ink, Mark, Tile, UNITS};
use super::tiles::TileMap;
use super::view::{View, crop_hint};
use crate::Simulation;
use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::{MAX_ANIMATION_FRAMES, MAX_ANIMATION_PIXELS};

/// The pixel of a GIF frame that leaves the frame before it showing.
const CLEAR: u8 = Ink::ALL.len() as u8;
const IN_MEMORY: &str = "an image within the limits can be encoded in memory";

/// The world as it stands, as a PNG file.
///
/// # Errors
///
/// Fails if the picture would have more pixels than the [`limits`](crate::limits) allow.
pub fn png(simulation: &mut Simulation, view: View) -> Result<Vec<u8>, Diagnostic> {
    let mut map = TileMap::new(simulation, view)?;
    map.update(simulation);
    let pixels = Stamps::new(&map).print(Area::whole(&map), Ink::Rock as u8, map.tiles());

    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, map.width, map.height);
    encoder.set_color(::png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(::png::Filter::Up);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).expect(IN_MEMORY);
    Ok(file)
}

/// A looping GIF, made a frame at a time.
///
/// ```
/// use dslc_boilerplate::render::{Animation, View};
/// use dslc_boilerplate::{Program, Simulation, World};
///
/// let program = Program::new(&World::parse("+.S..")?.value)?;
/// let mut simulation = Simulation::new(&program);
/// let mut animation = Animation::new(&simulation, View::default(), 3, 5.0)?;
/// for _ in 0..3 {
///     animation.add(&mut simulation);
///     simulation.step();
/// }
/// assert!(animation.finish().starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation {
    map: TileMap,
    stamps: Stamps,
    encoder: gif::Encoder<Vec<u8>>,
    /// Hundredths of a second.
    delay: u16,
    /// What the last frame left showing, if there has been one.
    shown: Option<Vec<Tile>>,
}

impl Animation {
    /// Starts an animation that will have so many `frames`. Viewers show at most 50 a second.
    ///
    /// # Errors
    ///
    /// Fails if it would have more frames or pixels than the [`limits`](crate::limits) allow.
    pub fn new(
        simulation: &Simulation,
        view: View,
        frames: u64,
        frames_a_second: f64,
    ) -> Result<Self, Diagnostic> {
        let world = simulation.program().world();
        let map = TileMap::new(simulation, view)?;
        let TileMap { width, height, .. } = map;
        let most =
            MAX_ANIMATION_FRAMES.min(MAX_ANIMATION_PIXELS / (u64::from(width) * u64::from(height)));
        if frames > most {
            let size = format!("{} of {width} by {height} pixels", counted(frames, "frame"));
            let message =
                format!("an animation of {size} is too large; the most is {}", grouped(most));
            let help =
                format!("take fewer `--steps`, lower the `--scale`, or {}", crop_hint(world));
            return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
        }
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette())
            .expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        let delay = ((100.0 / frames_a_second).round() as u16).max(2);
        Ok(Self { stamps: Stamps::new(&map), map, encoder, delay, shown: None })
    }

    /// Adds the world as it stands. Only the cells that have changed are stored.
    ///
    /// # Panics
    ///
    /// May panic if the simulation is of another world than the one that the animation began with.
    pub fn add(&mut self, simulation: &mut Simulation) {
        self.map.update(simulation);
        let placed = self.map.tiles();
        let (area, buffer) = match &self.shown {
            None => {
                let area = Area::whole(&self.map);
                (area, self.stamps.print(area, Ink::Rock as u8, placed))
            }
            Some(shown) => {
                let changed = placed.zip(shown).filter(|((_, new), old)| new != *old);
                let changed: Vec<_> = changed.map(|(placed, _)| placed).collect();
                let area = Area::around(changed.iter().map(|&(place, _)| place));
                (area, self.stamps.print(area, CLEAR, changed))
            }
        };
        let [left, top, width, height] = [area.left, area.top, area.columns, area.rows]
            .map(|cells| (cells * self.map.scale) as u16);
        let frame = gif::Frame {
            delay: self.delay,
            transparent: Some(CLEAR),
            left,
            top,
            width,
            height,
            buffer: Cow::Owned(buffer),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.shown = Some(self.map.tiles().map(|(_, tile)| tile).collect());
    }

    /// The GIF file.
    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

/// The red, green and blue of each ink, and then of [`CLEAR`].
fn palette() -> Vec<u8> {
    let colors = Ink::ALL.iter().chain([&Ink::Rock]).map(|ink| ink.color().to_be_bytes());
    colors.flat_map(|[_, rgb @ ..]| rgb).collect()
}

/// A rectangle of a map's cells.
#[derive(Clone, Copy)]
struct Area {
    left: u32,
    top: u32,
    columns: u32,
    rows: u32,
}

impl Area {
    fn whole(&TileMap { width, height, scale, .. }: &TileMap) -> Self {
        Self { left: 0, top: 0, columns: width / scale, rows: height / scale }
    }

    /// The smallest that holds all of `places`, and at least one cell.
    fn around(places: impl Iterator<Item = (u32, u32)>) -> Self {
        let corners = places.map(|(x, y)| [x, y, x, y]);
        let [left, top, right, bottom] = corners
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
            .unwrap_or_default();
        Self { left, top, columns: right - left + 1, rows: bottom - top + 1 }
    }
}

/// The pixels of each look that has been seen.
struct Stamps {
    side: usize,
    known: FxHashMap<Tile, Vec<u8>>,
}

impl Stamps {
    fn new(map: &TileMap) -> Self {
        Self { side: map.scale as usize, known: FxHashMap::default() }
    }

    /// The pixels of `area`: `background`, with each tile at its column and row.
    fn print(
        &mut self,
        area: Area,
        background: u8,
        tiles: impl IntoIterator<Item = ((u32, u32), Tile)>,
    ) -> Vec<u8> {
        let side = self.side;
        let width = area.columns as usize * side;
        let mut pixels = vec![background; width * area.rows as usize * side];
        for ((column, row), tile) in tiles {
            let stamp = self.known.entry(tile).or_insert_with(|| stamp(tile, side));
            let corner = ((row - area.top) as usize * width + (column - area.left) as usize) * side;
            for (line, source) in pixels[corner..].chunks_mut(width).zip(stamp.chunks_exact(side)) {
                line[..side].copy_from_slice(source);
            }
        }
        pixels
    }
}

fn stamp(tile: Tile, side: usize) -> Vec<u8> {
    let units = usize::from(UNITS);
    let scaled = |length: usize| (length * side + units / 2) / units;
    // Measured from the nearer side, so that a mark that is symmetric stays so.
    let edge =
        |unit: usize| if unit * 2 <= units { scaled(unit) } else { side - scaled(units - unit) };
    let span = |start: u8, length: u8| {
        let first = edge(start.into()).min(side - 1);
        first..edge((start + length).into()).max(first + 1)
    };
    let mut pixels = vec![Ink::Rock as u8; side * side];
    for Mark(ink, x, y, width, height) in tile.marks() {
        if side >= ink.least_scale() as usize {
            span(y, height).for_each(|row| pixels[row * side..][span(x, width)].fill(ink as u8));
        }
    }
    pixels
}
