//! Gathers the parts of a file into a [`Program`].
//!
//! A field that the reader has faulted gets a stand-in. Such a program never leaves the crate, but
//! lets the editor say something about half-typed text.

use index_vec::IndexVec;

use crate::model::{Board, Game, Note, Program, Sensor, State};
use crate::syntax::{BoardNode, GameNode, Item, SensorNode, StateNode};
use crate::words::{Selection, StateKind, Timing};

pub struct Builder<'t> {
    text: &'t str,
    program: Program,
}

impl<'t> Builder<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, program: Program { board: Board::new(0, 0, []), games: Vec::new() } }
    }

    pub fn add(&mut self, item: Item) {
        match (item, self.program.games.last_mut()) {
            (Item::State(node), Some(game)) => game.states.push(state(self.text, node)),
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

fn state(text: &str, node: &StateNode) -> State {
    State {
        kind: node.kind.value.unwrap_or(StateKind::Normal),
        duration: node.duration.value.unwrap_or(0),
        colors: IndexVec::from_vec(node.colors.to_vec()),
        annotation: node.note.and_then(|span| Note::new(text[span.range()].trim_matches('"')).ok()),
    }
}
