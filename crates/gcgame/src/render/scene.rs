//! A program as the plain data from which `web/view.js` plays it.

use dslc_diagnostics::Diagnostic;
use serde::Serialize;

use super::look::{self, Layout};
use crate::model::{Game, Note, Program, Sensor, SensorIndex, State};
use crate::words::{Color, Selection, StateKind, Timing};

/// The board and games of a program. Serialised, it is what a `GameView` takes.
#[derive(Serialize)]
pub struct Scene<'p> {
    pub(super) layout: Layout,
    sensors: &'p [Sensor],
    colors: Vec<ColorData>,
    games: Vec<GameData<'p>>,
    seed: u32,
}

#[derive(Serialize)]
struct ColorData {
    name: Color,
    fill: String,
    ink: &'static str,
}

#[derive(Serialize)]
struct GameData<'p> {
    id: u32,
    rules: String,
    countdown: bool,
    random: bool,
    duration: u32,
    states: Vec<StateData<'p>>,
}

#[derive(Serialize)]
struct StateData<'p> {
    kind: StateKind,
    duration: u32,
    lights: Vec<(SensorIndex, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'p Note>,
}

impl<'p> Scene<'p> {
    /// `seed` fixes the order of the games that have a random one.
    ///
    /// # Errors
    ///
    /// Fails if the board has more than [`MAX_DRAWN_SENSORS`](crate::limits::MAX_DRAWN_SENSORS).
    pub fn new(program: &'p Program, seed: u32) -> Result<Self, Diagnostic> {
        let colors = Color::ALL.iter().map(|&name| {
            let (fill, ink) = look::paints(name);
            ColorData { name, fill, ink }
        });
        let games = program.games.iter().filter(|game| !game.states.is_empty());
        Ok(Self {
            layout: Layout::of(&program.board)?,
            sensors: &program.board.sensors,
            colors: colors.collect(),
            games: games.map(game_data).collect(),
            seed,
        })
    }
}

fn game_data(game: &Game) -> GameData<'_> {
    GameData {
        id: game.id,
        rules: look::rules(game),
        countdown: game.timing == Timing::Sequence,
        random: game.selection == Selection::Random,
        duration: game.duration,
        states: game.states.iter().map(state_data).collect(),
    }
}

fn state_data(state: &State) -> StateData<'_> {
    StateData {
        kind: state.kind,
        duration: state.duration,
        lights: state.lit().map(|(sensor, color)| (sensor, color as u8)).collect(),
        note: state.annotation.as_ref(),
    }
}
