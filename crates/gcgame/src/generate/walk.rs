//! A route over a board's sensors, and the small changes by which the search moves.
//!
//! Invariant: no stop is the same as the one before, and the length and the count of each sensor's
//! uses are always up to date.

use std::ops::Range;

use index_vec::IndexVec;

use super::dice::Dice;
use crate::model::{Board, SensorIndex};

/// How many stops apart the two ends of a change may be. It makes every change cost the same
/// however long the walk is.
const SPAN: usize = 200;

#[derive(Clone)]
pub struct Walk<'b> {
    board: &'b Board,
    stops: Vec<SensorIndex>,
    uses: IndexVec<SensorIndex, usize>,
    length: f64,
}

/// A change to a walk. The first position is always the lower.
#[derive(Clone, Copy)]
pub enum Change {
    /// Two stops that are not neighbours trade places.
    Swap(usize, usize),
    /// The stops from one position to another, both included, are turned round.
    Reverse(usize, usize),
    /// A stop moves to another sensor.
    Replace(usize, SensorIndex),
}

impl Change {
    /// The positions that are turned round.
    pub fn turned(self) -> Range<usize> {
        match self {
            Self::Reverse(low, high) => low..high + 1,
            Self::Swap(..) | Self::Replace(..) => 0..0,
        }
    }

    /// Whether making one of the two would alter what the other gains. If not, the one that turns
    /// round fewer stops must still be made first.
    pub fn clashes_with(self, other: Self) -> bool {
        let (one, two) = (self.turned(), other.turned());
        let overlap_in_part = one.contains(&two.start) != one.contains(&two.end) && !two.is_empty();
        overlap_in_part || self.cut_legs().iter().any(|leg| other.cut_legs().contains(leg))
    }

    /// The legs that get a new end, each named by the position that it leads to.
    fn cut_legs(self) -> [usize; 4] {
        match self {
            Self::Swap(low, high) => [low, low + 1, high, high + 1],
            Self::Reverse(low, high) => [low, low, high + 1, high + 1],
            Self::Replace(at, _) => [at, at, at + 1, at + 1],
        }
    }
}

impl<'b> Walk<'b> {
    pub fn new(board: &'b Board, stops: Vec<SensorIndex>) -> Self {
        let mut uses = IndexVec::from_vec(vec![0; board.sensors.len()]);
        stops.iter().for_each(|&stop| uses[stop] += 1);
        let leg = |ends: &[SensorIndex]| board.sensors[ends[0]].distance_to(board.sensors[ends[1]]);
        Self { board, length: stops.windows(2).map(leg).sum(), stops, uses }
    }

    /// A walk that is dealt like cards: every sensor comes once before any comes again.
    pub fn dealt(board: &'b Board, count: usize, dice: &mut Dice) -> Self {
        let mut deck: Vec<_> = board.sensors.indices().collect();
        let mut stops = Vec::with_capacity(count + deck.len());
        while stops.len() < count {
            dice.shuffle(&mut deck);
            if stops.last() == deck.first() {
                deck.reverse();
            }
            stops.extend(&deck);
        }
        stops.truncate(count);
        Self::new(board, stops)
    }

    pub fn stops(&self) -> &[SensorIndex] {
        &self.stops
    }

    pub fn uses(&self, sensor: SensorIndex) -> usize {
        self.uses[sensor]
    }

    /// The uses that each sensor would have in a perfectly even walk.
    pub fn fair_share(&self) -> f64 {
        self.stops.len() as f64 / self.uses.len() as f64
    }

    /// Ranks walks by how they use the board: first by the sensors left out, then by the spread.
    pub fn unevenness(&self) -> (usize, u64) {
        let unused = self.uses.iter().filter(|&&uses| uses == 0).count();
        (unused, self.uses.iter().map(|&uses| (uses as u64).pow(2)).sum())
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn error(&self, target: f64) -> f64 {
        (self.length - target).abs()
    }

    /// Some change, which may not be allowed.
    #[inline]
    pub fn random_change(&self, dice: &mut Dice) -> Change {
        let (at, kind) = (dice.below(self.stops.len()), dice.below(3));
        if kind == 0 {
            return Change::Replace(at, SensorIndex::new(dice.below(self.uses.len())));
        }
        let from = at.saturating_sub(SPAN);
        let other = from + dice.below(self.stops.len().min(at + SPAN) - from);
        let (low, high) = (at.min(other), at.max(other));
        if kind == 1 && high - low > 1 {
            Change::Swap(low, high)
        } else {
            Change::Reverse(low, high)
        }
    }

    /// How much longer `change` would make the walk, or `None` if a light would come twice running.
    #[inline]
    pub fn gain(&self, change: Change) -> Option<f64> {
        let stops = &self.stops;
        let both_sides = |at: usize, new| {
            Some(self.rejoin(at.wrapping_sub(1), at, new)? + self.rejoin(at + 1, at, new)?)
        };
        match change {
            Change::Swap(low, high) => {
                Some(both_sides(low, stops[high])? + both_sides(high, stops[low])?)
            }
            Change::Replace(at, new) => both_sides(at, new),
            Change::Reverse(low, high) => Some(
                self.rejoin(low.wrapping_sub(1), low, stops[high])?
                    + self.rejoin(high + 1, high, stops[low])?,
            ),
        }
    }

    /// Makes a change whose [`gain`](Self::gain) is known.
    #[inline]
    pub fn apply(&mut self, change: Change, gain: f64) {
        self.length += gain;
        match change {
            Change::Swap(low, high) => self.stops.swap(low, high),
            Change::Reverse(low, high) => self.stops[low..=high].reverse(),
            Change::Replace(at, new) => {
                self.uses[std::mem::replace(&mut self.stops[at], new)] -= 1;
                self.uses[new] += 1;
            }
        }
    }

    /// The gain on the leg between `neighbour` and `at` if `new` stood at `at`. Beyond an end of the
    /// walk there is no leg.
    #[inline]
    fn rejoin(&self, neighbour: usize, at: usize, new: SensorIndex) -> Option<f64> {
        let Some(&fixed) = self.stops.get(neighbour) else { return Some(0.0) };
        let sensors = &self.board.sensors;
        let leg = |to: SensorIndex| sensors[fixed].distance_to(sensors[to]);
        (fixed != new).then(|| leg(new) - leg(self.stops[at]))
    }
}
