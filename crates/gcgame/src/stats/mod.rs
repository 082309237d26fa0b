//! Measures games: their states, their distance, their route and their use of each sensor.

mod tables;

use std::collections::BTreeMap;
use std::io::{self, Write};

use dslc_diagnostics::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::codes::TOO_LARGE_TO_MEASURE;
use crate::form::write_json;
use crate::limits::{MAX_MEASURED_PAIRS, MAX_SENSOR_COUNTS};
use crate::model::{Board, Game, Program};
use crate::route::Plan;
use crate::words::{Selection, StateKind, Timing};

/// The measures of every game of a program. They display as tables.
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
    /// The file that it is in, where several are set [side by side](Stats::side_by_side).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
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
    /// The centimetres walked in one pass by a player who always goes to the nearest light that
    /// counts: one in a `start` or `normal` state, each in a `clean` state, and none in a `mine`. For
    /// random order it is the mean over all orders.
    pub route: f64,
    /// Whether that mean is approximate, as it is for over 10 states if some have several lights.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub route_is_estimate: bool,
    /// The longest leg of the route, or of any route in random order, in centimetres.
    pub longest_leg: f64,
    /// Where its lights are.
    pub sides: Sides,
    /// One entry a sensor, as declared.
    pub sensors: Vec<SensorUse>,
}

/// The share of a game's lights, from 0 to 1, in each half of the board. Mines are left out, and a
/// light on a middle line counts half to each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides {
    /// Where `x` is less than half the width.
    pub left: f64,
    /// Where `x` is more.
    pub right: f64,
    /// Where `y` is less than half the height.
    pub top: f64,
    /// Where `y` is more.
    pub bottom: f64,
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
        let costs = games.iter().map(|game| Plan::of(game, board).cost());
        let compared = costs.fold(0, u64::saturating_add);
        for (size, limit, what) in [
            (counts, MAX_SENSOR_COUNTS, "games times sensors"),
            (pairs, MAX_MEASURED_PAIRS, "the pairs of sensors lit in neighbouring states"),
            (compared, MAX_MEASURED_PAIRS, "the legs to compare for the routes"),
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

    /// Joins the measures of named files. If there are several, each game tells its file.
    pub fn side_by_side(files: Vec<(String, Self)>) -> Self {
        let has_several = files.len() > 1;
        let named = files.into_iter().flat_map(|(name, stats)| {
            let file = has_several.then_some(name);
            stats.games.into_iter().map(move |game| GameStats { file: file.clone(), ..game })
        });
        Self { games: named.collect() }
    }

    /// Writes the measures as JSON.
    ///
    /// # Errors
    ///
    /// Fails only if `out` does.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        write_json(self, out)
    }
}

impl GameStats {
    /// Measures one game, however long that takes.
    pub fn of(game: &Game, board: &Board) -> Self {
        let mut kinds: BTreeMap<_, _> = StateKind::ALL.iter().map(|&kind| (kind, 0)).collect();
        let mut sensors: Vec<_> =
            board.sensors.iter().map(|sensor| SensorUse { id: sensor.id, uses: 0 }).collect();
        for state in &game.states {
            *kinds.entry(state.kind).or_default() += 1;
            for (sensor, color) in sensors.iter_mut().zip(&state.colors) {
                sensor.uses += u32::from(color.is_lit());
            }
        }
        let note = (game.selection == Selection::Random)
            .then(|| "for the written order; play is in random order".to_owned());
        let route = Plan::of(game, board).route();
        Self {
            file: None,
            id: game.id,
            timing: game.timing,
            selection: game.selection,
            duration: game.duration,
            states: game.states.len(),
            kinds,
            distance: game.distance(board),
            note,
            route: route.length,
            route_is_estimate: route.is_estimate,
            longest_leg: route.longest_leg,
            sides: Sides::of(game, board),
            sensors,
        }
    }
}

impl Sides {
    fn of(game: &Game, board: &Board) -> Self {
        // Lights are counted in halves: 0 before the middle line, 1 on it and 2 past it.
        let halves = |at: u32, side: u32| (2 * u64::from(at)).cmp(&side.into()) as i64 + 1;
        let (mut all, mut right, mut bottom) = (0, 0, 0);
        for state in game.states.iter().filter(|state| state.kind != StateKind::Mine) {
            for sensor in state.lit().filter_map(|(sensor, _)| board.sensors.get(sensor.index())) {
                all += 2;
                right += halves(sensor.x, board.width);
                bottom += halves(sensor.y, board.height);
            }
        }
        let share = |halves: i64| halves as f64 / all.max(1) as f64;
        Self {
            left: share(all - right),
            right: share(right),
            top: share(all - bottom),
            bottom: share(bottom),
        }
    }
}

/// How many terms the game's distance has.
pub(crate) fn lit_pairs(game: &Game) -> u64 {
    let lit = game.states.iter().map(|state| state.lit().count() as u64);
    lit.scan(0, |before, now| Some(std::mem::replace(before, now) * now)).sum()
}
