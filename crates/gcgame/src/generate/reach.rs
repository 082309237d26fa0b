//! The range of distances that a number of states can cover on a board.
//!
//! No light comes twice running, so the shortest game shuttles between the two nearest sensors and
//! the longest between the two that are farthest apart.

use dslc_diagnostics::Diagnostic;

use crate::codes::OUT_OF_REACH;
use crate::limits::MAX_GENERATED_STATES;
use crate::model::{Board, SensorIndex};

/// The error, in centimetres, within which a generated game counts as having hit its target.
pub const TOLERANCE: f64 = 0.01;

/// Two sensors, and the distance between them.
#[derive(Clone, Copy)]
pub struct Leg {
    pub ends: [SensorIndex; 2],
    pub length: f64,
}

pub struct Reach<'b> {
    pub board: &'b Board,
    pub states: usize,
    pub shortest: Leg,
    pub longest: Leg,
}

impl<'b> Reach<'b> {
    /// The board has at least two sensors, and `states` is at least 2.
    pub fn of(board: &'b Board, states: usize) -> Self {
        let unset = |length| Leg { ends: [SensorIndex::new(0); 2], length };
        let (mut shortest, mut longest) = (unset(f64::INFINITY), unset(f64::NEG_INFINITY));
        for (from, start) in board.sensors.iter_enumerated() {
            for (to, &end) in board.sensors[..from].iter_enumerated() {
                let leg = Leg { ends: [from, to], length: start.distance_to(end) };
                if leg.length < shortest.length {
                    shortest = leg;
                }
                if leg.length > longest.length {
                    longest = leg;
                }
            }
        }
        Self { board, states, shortest, longest }
    }

    /// The distance of a game that shuttles along `leg`.
    pub fn shuttling(&self, leg: Leg) -> f64 {
        leg.length * (self.states - 1) as f64
    }

    /// How much one leg can differ from another. It sets the scale of the search.
    pub fn spread(&self) -> f64 {
        self.longest.length - self.shortest.length
    }

    /// The leg whose shuttle is at the end of the range that `target` is nearer to.
    pub fn nearer_end(&self, target: f64) -> Leg {
        let middle = (self.shuttling(self.shortest) + self.shuttling(self.longest)) / 2.0;
        if target < middle { self.shortest } else { self.longest }
    }

    /// Refuses a target outside the range. The ends, as the message rounds them, are inside.
    pub fn check(&self, target: f64) -> Result<(), Diagnostic> {
        let (least, most) = (self.shuttling(self.shortest), self.shuttling(self.longest));
        if (least - TOLERANCE..=most + TOLERANCE).contains(&target) {
            return Ok(());
        }
        let message = format!(
            "that distance is out of reach: {} states on this board cover from {least:.2} to {most:.2} cm",
            self.states
        );
        let fewest_legs = ((target - TOLERANCE) / self.longest.length).ceil().max(1.0);
        let most_legs = ((target + TOLERANCE) / self.shortest.length).floor();
        let help = if fewest_legs > most_legs
            || fewest_legs >= MAX_GENERATED_STATES as f64
            || target.is_nan()
        {
            "ask for a distance in that range".to_owned()
        } else if target > most {
            format!(
                "ask for a distance in that range, or for at least {} states",
                fewest_legs + 1.0
            )
        } else {
            format!("ask for a distance in that range, or for at most {} states", most_legs + 1.0)
        };
        Err(OUT_OF_REACH.unplaced(message).help(help))
    }
}
