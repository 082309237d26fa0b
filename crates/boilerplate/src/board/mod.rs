//! Shuttles laid out on the floor, and the rules of movement. The event-driven engine moves shuttles
//! on a board, and the planner tries moves on one to fill its diagrams.
//!
//! Invariant: laying a shuttle down and lifting it are the same exclusive-or, so shuttles may
//! overlap while several are placed in turn.

mod classic;
mod steam;

use std::sync::Arc;

use index_vec::IndexVec;

use crate::analysis::{Axis, Floor, FloorId, Shuttles};
use crate::world::{Dir, Rules, ShuttleId};

/// A move on one axis in one step. Marks of earlier steps never need clearing.
type Mark = u64;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    shuttles: Arc<Shuttles>,
    pub pieces: IndexVec<ShuttleId, Piece>,
    squares: IndexVec<FloorId, Square>,
    /// The mark of a move on the first axis in the present step.
    now: Mark,
    /// The shuttles that the last step moved, each with the state that it left.
    pub moved: Vec<(ShuttleId, u32)>,
    /// Every cell that those stood on during the step.
    pub trail: Vec<FloorId>,
}

/// A shuttle as it stands on the board.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub state: u32,
    pub parts: Box<[Part]>,
    /// By axis. Moving uses it up.
    pub force: [i64; 2],
    /// A bit for each side on which it stands against a wall.
    walls: u8,
    last_move: Mark,
    /// The last of the steam rules' turns in which it was in the train.
    last_train: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub cell: FloorId,
    /// Twice one more than its shuttle's id, plus 1 if it is solid.
    tag: u32,
}

/// A floor cell, and what is on it.
#[derive(Clone, Copy, Debug)]
struct Square {
    neighbours: [FloorId; 4],
    walls: u8,
    /// The tag of the part on it, or 0.
    tag: u32,
    /// The last move to leave it.
    left: Mark,
}

impl Board {
    /// Lays the world out as its file has it.
    pub fn new(shuttles: &Arc<Shuttles>) -> Self {
        let square = |&Floor { neighbours, walls, .. }: &Floor| Square {
            neighbours,
            walls,
            tag: 0,
            left: 0,
        };
        let piece = |(shuttle, &state): (ShuttleId, &u32)| {
            let parts = shuttles.range(shuttle).shape.parts.iter().map(|part| Part {
                cell: FloorId::new(0),
                tag: 2 * (shuttle.raw() + 1) + u32::from(part.solid),
            });
            let parts = parts.collect();
            Piece { state, parts, force: [0; 2], walls: 0, last_move: 0, last_train: 0 }
        };
        let mut board = Self {
            shuttles: Arc::clone(shuttles),
            pieces: shuttles.initial.iter_enumerated().map(piece).collect(),
            squares: shuttles.floor.iter().map(square).collect(),
            now: 0,
            moved: Vec::new(),
            trail: Vec::new(),
        };
        shuttles.initial.indices().for_each(|shuttle| board.lay_down(shuttle));
        board
    }

    /// Puts a shuttle in a state, and says whether that is a change.
    #[inline]
    pub fn place(&mut self, shuttle: ShuttleId, state: u32) -> bool {
        let piece = &mut self.pieces[shuttle];
        if std::mem::replace(&mut piece.state, state) == state {
            return false;
        }
        piece.parts.iter().for_each(|part| self.squares[part.cell].tag ^= part.tag);
        self.lay_down(shuttle);
        true
    }

    /// Puts back the shuttles that the last step moved.
    pub fn undo(&mut self) {
        while let Some((shuttle, state)) = self.moved.pop() {
            self.place(shuttle, state);
        }
    }

    /// Another shuttle that stands on one of this one's cells.
    pub fn overlap(&self, shuttle: ShuttleId) -> Option<ShuttleId> {
        let cell = self.pieces[shuttle].cells().find(|&it| self.occupant(it) != Some(shuttle))?;
        let group = &self.shuttles.groups[self.shuttles.group_of[shuttle]];
        let covers = |other: ShuttleId| self.pieces[other].cells().any(|it| it == cell);
        group.iter().copied().find(|&other| other != shuttle && covers(other))
    }

    #[inline]
    pub fn occupant(&self, cell: FloorId) -> Option<ShuttleId> {
        self.squares[cell].occupant()
    }

    /// Whether a solid part stands on a cell.
    pub fn is_blocked(&self, cell: FloorId) -> bool {
        self.squares[cell].tag & 1 == 1
    }

    fn mark(&self, axis: Axis) -> Mark {
        self.now + axis as u64
    }

    /// Moves a shuttle by one cell, and leaves its state to `find_states`. No wall may be in the way.
    #[inline(always)]
    fn shift(&mut self, shuttle: ShuttleId, axis: Axis, dir: Dir) -> &mut Piece {
        let mark = self.mark(axis);
        let (piece, squares) = (&mut self.pieces[shuttle], &mut self.squares[..]);
        if std::mem::replace(&mut piece.last_move, mark) != mark {
            self.moved.push((shuttle, piece.state));
        }
        piece.walls = 0;
        for Part { cell, tag } in &mut piece.parts {
            let (old, from) = (*cell, &mut squares[*cell]);
            (from.tag, from.left, *cell) = (from.tag ^ *tag, mark, from.neighbours[dir as usize]);
            let to = &mut squares[*cell];
            to.tag ^= *tag;
            piece.walls |= to.walls;
            self.trail.push(old);
        }
        piece
    }

    /// Finds the states of the shuttles that were shifted.
    #[inline(always)]
    fn find_states(&mut self) {
        for &(shuttle, old) in &self.moved {
            let piece = &mut self.pieces[shuttle];
            piece.state = state_at(&self.shuttles.range(shuttle).anchors, old, piece.anchor());
            piece.cells().for_each(|cell| self.trail.push(cell));
        }
        self.moved.retain(|&(shuttle, old)| self.pieces[shuttle].state != old);
    }

    /// Lays a lifted shuttle down in its state.
    fn lay_down(&mut self, shuttle: ShuttleId) {
        let piece = &mut self.pieces[shuttle];
        self.shuttles.lay_out(shuttle, piece.state, &mut piece.parts);
        piece.walls = 0;
        for part in &piece.parts {
            self.squares[part.cell].tag ^= part.tag;
            piece.walls |= self.squares[part.cell].walls;
        }
    }
}

impl AsMut<FloorId> for Part {
    fn as_mut(&mut self) -> &mut FloorId {
        &mut self.cell
    }
}

impl Piece {
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = FloorId> {
        self.parts.iter().map(|part| part.cell)
    }

    #[inline]
    pub fn solid_cells(&self) -> impl Iterator<Item = FloorId> + Clone {
        self.parts.iter().filter(|part| part.tag & 1 == 1).map(|part| part.cell)
    }

    /// What lies behind and ahead of each solid part on an axis, whose pressures push and hold back.
    /// There is nothing if walls leave no room either way.
    #[inline(always)]
    pub fn faces<T: Copy>(
        &self,
        axis: Axis,
        facing: &IndexVec<FloorId, [Option<T>; 4]>,
    ) -> impl Iterator<Item = [Option<T>; 2]> {
        let sides = [axis.dir(-1), axis.dir(1)];
        let is_held = self.is_walled(sides[0]) && self.is_walled(sides[1]);
        let parts = if is_held { &[] } else { &self.parts[..] };
        let solid = parts.iter().filter(|part| part.tag & 1 == 1);
        solid.map(move |part| sides.map(|side| facing[part.cell][side as usize]))
    }

    /// The same things one at a time, each with the sign that its pressure has in the force.
    pub fn signed_faces<T: Copy>(
        &self,
        axis: Axis,
        facing: &IndexVec<FloorId, [Option<T>; 4]>,
    ) -> impl Iterator<Item = (T, i32)> {
        let signed =
            self.faces(axis, facing).flat_map(|[behind, ahead]| [(behind, 1), (ahead, -1)]);
        signed.filter_map(|(face, sign)| Some((face?, sign)))
    }

    #[inline]
    fn is_walled(&self, dir: Dir) -> bool {
        self.walls >> dir as u8 & 1 == 1
    }

    /// The cell that stands for its position.
    #[inline]
    fn anchor(&self) -> FloorId {
        self.parts[0].cell
    }
}

impl Square {
    #[inline]
    fn occupant(&self) -> Option<ShuttleId> {
        (self.tag / 2).checked_sub(1).map(ShuttleId::from_raw_unchecked)
    }
}

/// The state that has an anchor, given another state. Anchors go up by at least one from state to
/// state, which bounds the search, and in an open room by just one, which spares it.
#[inline]
fn state_at(anchors: &[FloorId], from: u32, anchor: FloorId) -> u32 {
    let from = from as usize;
    let farthest = (from + anchor.index()).saturating_sub(anchors[from].index());
    if anchors.get(farthest) == Some(&anchor) {
        return farthest as u32;
    }
    let (low, high) = (from.min(farthest), from.max(farthest).min(anchors.len()));
    (low + anchors[low..high].partition_point(|&other| other < anchor)) as u32
}

/// The rules of movement, with the room that they need during a step.
#[derive(Clone, Debug)]
pub(crate) enum Mover {
    Classic,
    Steam(steam::Trains),
}

impl Mover {
    pub fn new(rules: Rules) -> Self {
        match rules {
            Rules::Classic => Self::Classic,
            Rules::Steam => Self::Steam(steam::Trains::default()),
        }
    }

    /// Gives these shuttles their turns, by their forces. They must be in id order.
    pub fn step(&mut self, board: &mut Board, members: &[ShuttleId]) {
        board.now += Axis::ALL.len() as Mark;
        board.moved.clear();
        board.trail.clear();
        match self {
            Self::Classic => classic::step(board, members),
            Self::Steam(trains) => trains.step(board, members),
        }
        board.find_states();
    }
}
