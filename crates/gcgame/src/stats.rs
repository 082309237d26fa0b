//! Measures games: their states, their distance and their use of each sensor.

use std::collections::BTreeMap;

use dslc_diagnostics::Diagnostic;
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use crate::codes::TOO_LARGE_TO_MEASURE;
use crate::limits::{MAX_MEASURED_PAIRS, MAX_SENSOR_COUNTS};
use crate::model::{Board, Game, Program, SensorIndex};
use crate::words::{Selection, StateKind, Timing};

/// The measures of every game of a program.
///
/// ```
/// let text = "board(60, 40, (1, 10, 10), (2, 50, 40))
///             game(7, stopwatch, sequence, 0,
///               game_state(start, 0, white, off),
///               game_state(clean, 0, green, green))";
/// let stats = dslc_gcgame::Stats::of(&dslc_gcgame::parse(text)?.value)?;
/// assert_eq!((stats.games[0].distance, stats.games[0].sensors[0].uses), (50.0, 2));
/// # Ok::<(), dslc_gcgame::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    /// One entry a game, as written.
    pub games: Vec<GameStats>,
}

/// The measures of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStats {
    /// The game's id.
    pub id: u32,
    /// How it is timed.
    pub timing: Timing,
    /// Its order of play.
    pub selection: Selection,
    /// Its length in seconds, or 0 for no limit.
    pub duration: u32,
    /// How many states it has.
    pub states: usize,
    /// How many of them are of each kind.
    pub kinds: BTreeMap<StateKind, usize>,
    /// Its [distance](Game::distance) in centimetres.
    pub distance: f64,
    /// Why a player may cover another distance than that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// One entry a sensor, as declared.
    pub sensors: IndexVec<SensorIndex, SensorUse>,
}

/// How often a game lights one sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SensorUse {
    /// The sensor's id.
    pub id: u32,
    /// The number of states in which it is lit.
    pub uses: u32,
}

impl Stats {
    /// Measures a program.
    ///
    /// # Errors
    ///
    /// Refuses a program that is past [`MAX_MEASURED_PAIRS`] or [`MAX_SENSOR_COUNTS`].
    pub fn of(program: &Program) -> Result<Self, Diagnostic> {
        let Program { board, games } = program;
        let counts = games.len() as u64 * board.sensors.len() as u64;
        let pairs = games.iter().map(lit_pairs).sum();
        for (size, limit, what) in [
            (counts, MAX_SENSOR_COUNTS, "games times sensors"),
            (pairs, MAX_MEASURED_PAIRS, "the pairs of sensors lit in neighbouring states"),
        ] {
            if size > limit {
                let message = format!("{what} come to {size}, and at most {limit} can be measured");
                return Err(TOO_LARGE_TO_MEASURE
                    .unplaced(message)
                    .help("measure fewer games at a time"));
            }
        }
        Ok(Self { games: games.iter().map(|game| GameStats::of(game, board)).collect() })
    }
}

impl GameStats {
    /// Measures one game, however long that takes.
    pub fn of(game: &Game, board: &Board) -> Self {
        let mut kinds: BTreeMap<_, _> = StateKind::ALL.iter().map(|&kind| (kind, 0)).collect();
        let mut sensors: IndexVec<SensorIndex, _> =
            board.sensors.iter().map(|sensor| SensorUse { id: sensor.id, uses: 0 }).collect();
        for state in &game.states {
            *kinds.entry(state.kind).or_default() += 1;
            for (sensor, color) in sensors.iter_mut().zip(&state.colors) {
                sensor.uses += u32::from(color.is_lit());
            }
        }
        let note = (game.selection == Selection::Random)
            .then(|| "for the written order; play is in random order".to_owned());
        Self {
            id: game.id,
            timing: game.timing,
            selection: game.selection,
            duration: game.duration,
            states: game.states.len(),
            kinds,
            distance: game.distance(board),
            note,
            sensors,
        }
    }
}

/// How many terms the game's distance has.
pub(crate) fn lit_pairs(game: &Game) -> u64 {
    let lit = game.states.iter().map(|state| state.lit().count() as u64);
    lit.scan(0, |before, now| Some(std::mem::replace(before, now) * now)).sum()
}
