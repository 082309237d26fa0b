//! Why a cell has its pressure, and why a shuttle moves or stays.
//!
//! ```
//! use dslc_boilerplate::{Dir, Pos, Program, Simulation, World};
//!
//! let simulation = Simulation::new(&Program::new(&World::parse("+.S.")?.value)?);
//! let air = &simulation.why(Pos::new(1, 0)).bodies[0];
//! assert_eq!((air.pressure, air.engines[0].pos), (1, Pos::new(0, 0)));
//!
//! let piston = simulation.why(Pos::new(2, 0)).shuttle.unwrap();
//! assert_eq!((piston.faces[0].side, piston.faces[0].pressure), (Dir::Right, 0));
//! assert_eq!((piston.force_x, piston.next_move.dx), (1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod forces;
mod text;

use serde::Serialize;

use bodies::Bodies;

use crate::analysis::Passage;
use crate::forms::names::Tile;
use crate::native::Simulation;
use crate::world::{ButtonId, Dir, Offset, Pos, ShuttleId, World};

/// What acts on one cell at one step. With `Display` it is text for a person, with drawings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Why {
    /// The cell.
    pub pos: Pos,
    /// How many steps have passed.
    pub step: u64,
    /// The name of the ground there, as in a world file. Rock is `solid`.
    pub cell: &'static str,
    /// The shuttle that stands there.
    pub shuttle: Option<Forces>,
    /// The air in the cell. A bridge has two bodies, and a ribbon one for each lane that a wire
    /// taps. For an engine or a released button, these are the bodies that touch it.
    pub bodies: Vec<Body>,
    #[serde(skip)]
    world: World,
}

/// Air that is connected, and so has one pressure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Body {
    /// The way through the cell that it takes, if it is in the cell.
    pub passage: Option<Passage>,
    /// The sum of its engines.
    pub pressure: i32,
    /// The cells that it fills, in reading order.
    pub cells: Vec<Pos>,
    /// The engines that it touches.
    pub engines: Vec<Engine>,
    /// The shuttles and buttons that bound it or let it through, the shut ones first.
    pub valves: Vec<Valve>,
}

/// A source of pressure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Engine {
    /// Its first cell.
    pub pos: Pos,
    /// 1 or -1 for each of its cells.
    pub pressure: i32,
}

/// A shuttle or a button, where it meets a body of air.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Valve {
    /// Which it is.
    pub part: Part,
    /// Whether the air passes through these cells, or ends at them.
    pub is_open: bool,
    /// The cells, in reading order.
    pub cells: Vec<Pos>,
}

/// Something that can stand in the way of air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A shuttle.
    Shuttle(ShuttleId),
    /// A button.
    Button(ButtonId),
}

/// What acts on a shuttle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Forces {
    /// The shuttle.
    pub id: ShuttleId,
    /// Its state.
    pub state: u32,
    /// Each face of a solid cell that has air or an engine against it.
    pub faces: Vec<Face>,
    /// The sum of the faces' forces, to the right.
    pub force_x: i64,
    /// The same, downward.
    pub force_y: i64,
    /// For each direction without room: a wall, or else every shuttle that is in the way.
    pub obstacles: Vec<Obstacle>,
    /// How far it moves in the next step, if nothing is changed from outside.
    pub next_move: Offset,
}

/// One side of a solid cell of a shuttle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Face {
    /// The cell.
    pub pos: Pos,
    /// The side.
    pub side: Dir,
    /// What lies against it. Positive pressure pushes the face away, and negative pulls it.
    pub pressure: i32,
}

/// What a shuttle would run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Obstacle {
    /// The direction of the move.
    pub direction: Dir,
    /// A cell that it cannot enter.
    pub pos: Pos,
    /// The shuttle that stands there, or `None` for a wall.
    pub shuttle: Option<ShuttleId>,
}

impl Simulation {
    /// Explains the cell at `pos` as the world now stands. The time that it takes grows with the world.
    pub fn why(&self, pos: Pos) -> Why {
        let world = self.world();
        let bodies = Bodies::of(&world, &self.program().analysis);
        Why {
            pos,
            step: self.steps(),
            cell: world.cell_at(pos).map_or(Tile::Rock, Tile::Ground).name(),
            shuttle: world.occupant_at(pos).map(|it| Forces::on(it.shuttle, self, &world, &bodies)),
            bodies: bodies.at(pos),
            world,
        }
    }
}
