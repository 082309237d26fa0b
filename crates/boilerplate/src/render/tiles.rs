//! The cells in view, and what each looks like as a simulation runs.
//!
//! Places are looked up when the map is made and when a shuttle moves, never once a cell a frame.

use dslc_diagnostics::Diagnostic;

use super::art::{Piece, Tile, tinted_passages};
use super::view::View;
use crate::circuit::PipeId;
use crate::world::{Cell, Offset, Pos, Shuttle, ShuttleId, World};
use crate::{Passage, Simulation};

/// A view that is known to be small enough.
pub struct TileMap {
    corner: Pos,
    pub scale: u32,
    /// In pixels.
    pub width: u32,
    pub height: u32,
    /// The cells in view, in reading order, and for each its look and the pipes across and down.
    places: Vec<Pos>,
    tiles: Vec<Tile>,
    pipes: Vec<[Option<PipeId>; 2]>,
    shuttles: Vec<DrawnShuttle>,
}

struct DrawnShuttle {
    /// Its cells, where the file has them.
    pieces: Vec<(Pos, Piece)>,
    /// The state that the tiles show.
    shown: Option<u32>,
}

impl TileMap {
    pub fn new(simulation: &Simulation, view: View) -> Result<Self, Diagnostic> {
        let world = simulation.program().world();
        let (area, scale, (width, height)) = view.resolve(world)?;
        let cells: Vec<_> = (simulation.program().analysis.grid.iter())
            .filter(|&(pos, _)| area.contains(pos))
            .collect();
        let pipes = |&(pos, cell): &(Pos, Cell)| {
            let pipe = |down| simulation.pipe_at(pos, Passage { down, lane: 0 });
            [pipe(false), if cell == Cell::Bridge { pipe(true) } else { None }]
        };
        Ok(Self {
            corner: area.min,
            scale,
            width,
            height,
            places: cells.iter().map(|&(pos, _)| pos).collect(),
            tiles: cells.iter().map(|&(_, cell)| Tile::bare(cell)).collect(),
            pipes: cells.iter().map(pipes).collect(),
            shuttles: world
                .shuttles()
                .iter()
                .map(|shuttle| DrawnShuttle {
                    pieces: pieces(world, shuttle).collect(),
                    shown: None,
                })
                .collect(),
        })
    }

    /// The column, row and look of each cell in view, as of the last [`update`](Self::update).
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = ((u32, u32), Tile)> {
        let place = |pos: &Pos| (pos.x.abs_diff(self.corner.x), pos.y.abs_diff(self.corner.y));
        self.places.iter().map(place).zip(self.tiles.iter().copied())
    }

    /// Catches up with the simulation that the map was made from.
    pub fn update(&mut self, simulation: &mut Simulation) {
        self.place_shuttles(simulation);
        for (button, down) in
            simulation.program().world().buttons().iter().zip(simulation.buttons())
        {
            for at in button.cells.iter().filter_map(|pos| self.places.binary_search(pos).ok()) {
                self.tiles[at].cell = if down { Cell::ButtonDown } else { Cell::ButtonUp };
            }
        }
        for (tile, pipes) in self.tiles.iter_mut().zip(&self.pipes) {
            for (air, &pipe) in tile.air.iter_mut().zip(pipes).take(tinted_passages(tile.cell)) {
                *air = simulation.pipe_pressure(pipe).cmp(&0);
            }
        }
    }

    /// Lifts all that have moved before it puts any down, since one may stand where another stood.
    fn place_shuttles(&mut self, simulation: &Simulation) {
        for is_lifting in [true, false] {
            for (id, (DrawnShuttle { pieces, shown }, &state)) in
                self.shuttles.iter_mut().zip(simulation.states()).enumerate()
            {
                let at = if is_lifting { *shown } else { Some(state) };
                let Some(at) = at.filter(|_| *shown != Some(state)) else { continue };
                let offset = simulation.program().offset(ShuttleId::new(id), at);
                for &(pos, piece) in &*pieces {
                    if let Ok(cell) = self.places.binary_search(&(pos + offset)) {
                        self.tiles[cell].piece = (!is_lifting).then_some(piece);
                    }
                }
                *shown = (!is_lifting).then_some(state);
            }
        }
    }
}

/// The place and look of each cell of one of the world's shuttles.
pub fn pieces(world: &World, shuttle: &Shuttle) -> impl Iterator<Item = (Pos, Piece)> {
    shuttle.cells.iter().map(move |cell| {
        let owner = world.occupant_at(cell.pos).map(|occupant| occupant.shuttle);
        // A thin cell is narrower, so a solid one does not reach out to it.
        let is_joined = |dx: i32, dy: i32| {
            let other = world.occupant_at(cell.pos + Offset::new(dx, dy));
            other.is_some_and(|other| Some(other.shuttle) == owner && (other.solid || !cell.solid))
        };
        let joined = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| is_joined(dx, dy)));
        (cell.pos, Piece { solid: cell.solid, joined })
    })
}
