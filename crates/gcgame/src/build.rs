//! Gathers the parts of a file into a [`Program`].
//!
//! A field that the reader has faulted gets a stand-in. Such a program never leaves the crate, but
//! lets the editor say something about half-typed text.

use crate::model::{Board, Game, Note, Program, Sensor, State};
use crate::syntax::{BoardNode, GameNode, Item, SensorNode, StateNode};
use crate::words::{Color, Selection, StateKind, Timing};

pub struct Builder {
    program: Program,
}

impl Builder {
    pub fn new() -> Self {
        Self { program: Program { board: Board::new(0, 0, []), games: Vec::new() } }
    }

    pub fn add(&mut self, item: Item) {
        match (item, self.program.games.last_mut()) {
            (Item::State(node), Some(game)) => game.states.push(state(node)),
            (Item::State(_), None) => {}
            (Item::Game(node), before) => {
                if let Some(before) = before {
                    before.states.shrink_to_fit();
                }
                self.program.games.push(game(node));
            }
            (Item::Board(node), _) => self.program.board = board(node),
        }
    }

    pub fn finish(self) -> Program {
        self.program
    }
}

fn board(node: &BoardNode) -> Board {
    Board {
        width: node.width.value.unwrap_or(0),
        height: node.height.value.unwrap_or(0),
        sensors: node.sensors.iter().map(sensor).collect(),
    }
}

fn sensor(node: &SensorNode) -> Sensor {
    let [id, x, y] = [node.id, node.x, node.y].map(|field| field.value.unwrap_or(0));
    Sensor { id, x, y }
}

fn game(node: &GameNode) -> Game {
    Game {
        id: node.id.value.unwrap_or(0),
        timing: node.timing.value.unwrap_or(Timing::Stopwatch),
        selection: node.selection.value.unwrap_or(Selection::Sequence),
        duration: node.duration.value.unwrap_or(0),
        states: Vec::new(),
    }
}

fn state(node: &StateNode) -> State {
    State {
        kind: node.kind.value.unwrap_or(StateKind::Normal),
        duration: node.duration.value.unwrap_or(0),
        colors: node.colors.iter().map(|color| color.value.unwrap_or(Color::White)).collect(),
        annotation: node.note.and_then(|note| Note::new(note.text).ok()),
    }
}
