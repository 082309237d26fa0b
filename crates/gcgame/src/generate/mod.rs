//! Makes a game of single lights that covers a chosen distance.
//!
//! Such a game is a [`Walk`] over the sensors. [`anneal`] brings one near the target while it uses
//! the sensors as evenly as it can, and [`refine`] closes the last gap. Where there are few games to
//! choose from, as with few states or near an end of the range, [`exact`] finds the very nearest.
//!
//! Invariant: a request gives the same game on every platform. All chance comes from its seed, and
//! the only arithmetic used is that which IEEE 754 rounds exactly.

mod anneal;
mod dice;
mod exact;
mod reach;
mod refine;
mod walk;

use dslc_diagnostics::{Diagnostic, counted};
use serde::{Deserialize, Serialize};

use crate::codes::{TOO_FEW_SENSORS, TOO_FEW_STATES, TOO_LARGE_TO_GENERATE};
use crate::limits::{MAX_GENERATED_COLORS, MAX_GENERATED_STATES, MAX_GENERATOR_SENSORS};
use crate::model::{Board, Game, Program, SensorIndex, State};
use crate::words::{Color, Selection, StateKind, Timing};
use dice::Dice;
use reach::Reach;
pub use reach::TOLERANCE;
use walk::Walk;

/// With no more games than this to choose from, the nearest wins however unevenly it uses the board.
const FEW_GAMES: u64 = 10_000_000_000;

/// The game that is wanted from [`generate`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// How many states it has, the opening `start` among them.
    pub states: usize,
    /// The [distance](Game::distance) to aim at, in centimetres.
    pub distance: f64,
    /// Picks one of the games that fit.
    pub seed: u64,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    /// The board and its one game.
    pub program: Program,
    /// The distance reached, in centimetres.
    pub distance: f64,
    /// Whether every game was considered, so that none is nearer to the target.
    pub is_nearest: bool,
}

/// Makes a game whose distance is as near the target as can be found.
///
/// It opens with a `start` state and is played in sequence against a stopwatch. Each state has one
/// light, and no light comes twice running. Once the error is within [`TOLERANCE`], using the sensors
/// evenly counts for more than coming nearer still, unless the game is so short that the very nearest
/// can be found.
///
/// ```
/// use dslc_gcgame::{KnownBoard, Request, generate};
///
/// let request = Request { states: 150, distance: 8000.25, seed: 1 };
/// let made = generate(&KnownBoard::GcClassic.board(), request)?;
/// assert!((made.distance - 8000.25).abs() <= 0.01);
/// assert!(dslc_gcgame::check(&made.program.to_string()).is_empty());
/// # Ok::<(), dslc_gcgame::Diagnostic>(())
/// ```
///
/// # Errors
///
/// Fails if there are fewer than two sensors or states, if the game would be past the
/// [`limits`](crate::limits), or if the distance is out of reach; the message then gives the range.
pub fn generate(board: &Board, request: Request) -> Result<Generated, Diagnostic> {
    let Request { states, distance, seed } = request;
    check_size(board.sensors.len(), states)?;
    let reach = Reach::of(board, states);
    reach.check(distance)?;

    let (walk, is_nearest) = search(&reach, distance, &mut Dice::new(seed));
    let game = game_of(&walk, board);
    let distance = game.distance(board);
    Ok(Generated {
        program: Program { board: board.clone(), games: vec![game] },
        distance,
        is_nearest,
    })
}

/// The best walk found, and whether it is known to be the nearest.
fn search<'b>(reach: &Reach<'b>, target: f64, dice: &mut Dice) -> (Walk<'b>, bool) {
    let rough = anneal::approach(reach, target, dice);
    if has_few_games(reach.board.sensors.len(), reach.states)
        && let Some(nearest) = exact::nearest(reach, target, &rough, dice)
    {
        return (nearest, true);
    }
    let fine = refine::close_gap(rough, target, dice);
    // A shuttle between two lights may be just one of many walks of its length, and the least even.
    let is_shuttle = fine.stops().windows(3).all(|stops| stops[0] == stops[2]);
    if (fine.error(target) > TOLERANCE || is_shuttle)
        && let Some(nearest) = exact::nearest(reach, target, &fine, dice)
    {
        return (nearest, true);
    }
    (fine, false)
}

fn check_size(sensors: usize, states: usize) -> Result<(), Diagnostic> {
    if sensors < 2 {
        let message = format!("a game needs at least 2 sensors, and this board has {sensors}");
        return Err(TOO_FEW_SENSORS.unplaced(message).help("no light may come twice running"));
    }
    if states < 2 {
        let message = format!("a game needs at least 2 states to cover a distance, not {states}");
        return Err(TOO_FEW_STATES
            .unplaced(message)
            .help("the opening `start` state counts as one"));
    }
    if sensors > MAX_GENERATOR_SENSORS {
        let message =
            format!("this board has {sensors} sensors, and the limit is {MAX_GENERATOR_SENSORS}");
        return Err(TOO_LARGE_TO_GENERATE.unplaced(message).help("use a smaller board"));
    }
    let most = MAX_GENERATED_STATES.min(MAX_GENERATED_COLORS / sensors);
    if states > most {
        let message = format!("with {}, the limit is {most} states", counted(sensors, "sensor"));
        return Err(TOO_LARGE_TO_GENERATE.unplaced(message).help("ask for fewer states"));
    }
    Ok(())
}

fn has_few_games(sensors: usize, states: usize) -> bool {
    let onward = (sensors as u64 - 1).saturating_pow(states as u32 - 1);
    onward.saturating_mul(sensors as u64) <= FEW_GAMES
}

fn game_of(walk: &Walk, board: &Board) -> Game {
    let state = |(index, &sensor): (usize, &SensorIndex)| match index {
        0 => State::new(StateKind::Start, board, [(sensor, Color::White)]),
        _ => State::new(StateKind::Normal, board, [(sensor, Color::Green)]),
    };
    let states = walk.stops().iter().enumerate().map(state).collect();
    Game { id: 1, timing: Timing::Stopwatch, selection: Selection::Sequence, duration: 0, states }
}
