//! What is asked of the generator, and the checks that need no search.

use dslc_diagnostics::{Diagnostic, counted};
use serde::{Deserialize, Serialize};

use crate::codes::{TOO_FEW_SENSORS, TOO_FEW_STATES, TOO_LARGE_TO_GENERATE};
use crate::limits::{MAX_GENERATED_COLORS, MAX_GENERATED_STATES, MAX_GENERATOR_SENSORS};
use crate::model::Board;

/// The game that is wanted from [`generate`](crate::generate). Sensors are named by their ids.
///
/// Only `states` and `distance` are needed; [`Request::new`] and serde leave the rest unset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// How many states it has, the opening `start` and the mines among them.
    pub states: usize,
    /// The length of the route to aim at, in centimetres. Without mines, that is also the game's
    /// [distance](crate::Game::distance).
    pub distance: f64,
    /// Picks one of the games that fit.
    #[serde(default)]
    pub seed: u64,
    /// Sensors that are never lit.
    #[serde(default)]
    pub avoid: Vec<u32>,
    /// Sensors that are lit twice as often as the others are on average.
    #[serde(default)]
    pub favor: Vec<u32>,
    /// The first light.
    pub start: Option<u32>,
    /// The shortest that a leg of the route may be, in centimetres.
    pub min_leg: Option<f64>,
    /// The longest that a leg of the route may be, in centimetres.
    pub max_leg: Option<f64>,
    /// Each state's duration. With 0 there is no limit, except that a mine lasts 3 seconds.
    #[serde(default)]
    pub seconds: u32,
    /// How many of the states are mines.
    #[serde(default)]
    pub mines: usize,
}

impl Request {
    /// A request with no constraints, and seed 0.
    pub fn new(states: usize, distance: f64) -> Self {
        Self { states, distance, ..Self::default() }
    }

    /// How many states the player walks to.
    pub(super) fn stops(&self) -> usize {
        self.states.saturating_sub(self.mines)
    }

    pub(super) fn is_constrained(&self) -> bool {
        !self.loosenings().is_empty()
    }

    /// For each constraint on the route that is set, its option and the request without it.
    pub(super) fn loosenings(&self) -> Vec<(&'static str, Self)> {
        let without = [
            ("`--avoid`", Self { avoid: Vec::new(), ..self.clone() }),
            ("`--favor`", Self { favor: Vec::new(), ..self.clone() }),
            ("`--start`", Self { start: None, ..self.clone() }),
            ("`--min-leg`", Self { min_leg: None, ..self.clone() }),
            ("`--max-leg`", Self { max_leg: None, ..self.clone() }),
            ("`--mines`", Self { mines: 0, ..self.clone() }),
        ];
        // The distance is left out, since one that is NaN would differ from itself.
        let is_looser = |(_, looser): &(_, Self)| {
            Self { distance: 0.0, ..looser.clone() } != Self { distance: 0.0, ..self.clone() }
        };
        without.into_iter().filter(is_looser).collect()
    }

    pub(super) fn check_size(&self, board: &Board) -> Result<(), Diagnostic> {
        let (sensors, states) = (board.sensors.len(), self.states);
        if sensors < 2 {
            let message = format!("a game needs at least 2 sensors, and this board has {sensors}");
            return Err(TOO_FEW_SENSORS.unplaced(message).help("no light may come twice running"));
        }
        if states < 2 {
            let message =
                format!("a game needs at least 2 states to cover a distance, not {states}");
            let help = "the opening `start` state counts as one";
            return Err(TOO_FEW_STATES.unplaced(message).help(help));
        }
        if self.stops() < 2 {
            let mines = counted(self.mines, "mine");
            let message = format!("with {mines}, {states} states leave fewer than 2 to walk to");
            let help = format!("lower `--mines` to {} at most, or raise `--states`", states - 2);
            return Err(TOO_FEW_STATES.unplaced(message).help(help));
        }
        if sensors > MAX_GENERATOR_SENSORS {
            let message = format!(
                "this board has {sensors} sensors, and the limit is {MAX_GENERATOR_SENSORS}"
            );
            return Err(TOO_LARGE_TO_GENERATE.unplaced(message).help("use a smaller board"));
        }
        let most = MAX_GENERATED_STATES.min(MAX_GENERATED_COLORS / sensors);
        if states > most {
            let sensors = counted(sensors, "sensor");
            let message = format!("with {sensors}, the limit is {most} states");
            return Err(TOO_LARGE_TO_GENERATE.unplaced(message).help("ask for fewer states"));
        }
        Ok(())
    }
}
