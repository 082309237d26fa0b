//! A route over a board's sensors, and the small changes by which the search moves.
//!
//! Invariant: the first stop and every leg are ones that the graph allows, and the length and the
//! count of each sensor's uses are always up to date.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use index_vec::IndexVec;

use super::graph::Graph;
use super::random::Random;
use crate::model::SensorIndex;

/// How many stops apart the two ends of a change may be. It makes every change cost the same
/// however long the walk is.
const SPAN: usize = 200;

#[derive(Clone)]
pub struct Walk<'g> {
    graph: &'g Graph<'g>,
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

impl<'g> Walk<'g> {
    pub fn new(graph: &'g Graph, stops: Vec<SensorIndex>) -> Self {
        let mut uses = IndexVec::from_vec(vec![0; graph.board.sensors.len()]);
        stops.iter().for_each(|&stop| uses[stop] += 1);
        let length = stops.windows(2).map(|ends| graph.distance(ends[0], ends[1])).sum();
        Self { graph, length, stops, uses }
    }

    /// A walk in rounds. In each, every sensor comes as often as its weight, in random order, unless
    /// no leg leads to it.
    pub fn shuffled(graph: &'g Graph, count: usize, random: &mut Random) -> Self {
        let weighted = |&sensor| std::iter::repeat_n(sensor, graph.weight(sensor));
        let mut round: Vec<_> = graph.sensors.iter().flat_map(weighted).collect();
        let mut stops: Vec<_> = graph.start.into_iter().collect();
        let may_follow =
            |last: Option<&_>, next| last.is_none_or(|&last| graph.leg(last, next).is_some());
        while stops.len() < count {
            random.shuffle(&mut round);
            if stops.last() == round.first() {
                round.reverse();
            }
            let mut left = VecDeque::from(round.clone());
            while stops.len() < count
                && let Some(at) = left.iter().position(|&next| may_follow(stops.last(), next))
            {
                stops.extend(left.remove(at));
            }
        }
        Self::new(graph, stops)
    }

    pub fn graph(&self) -> &'g Graph<'g> {
        self.graph
    }

    pub fn stops(&self) -> &[SensorIndex] {
        &self.stops
    }

    pub fn uses(&self, sensor: SensorIndex) -> usize {
        self.uses[sensor]
    }

    /// The uses that a sensor which is not favoured would have in a perfectly even walk.
    pub fn fair_share(&self) -> f64 {
        self.stops.len() as f64 / self.graph.total_weight() as f64
    }

    /// The uses of `sensor` in a perfectly even walk, rounded down and up.
    pub fn fair_uses(&self, sensor: SensorIndex) -> RangeInclusive<usize> {
        let (shares, all) =
            (self.stops.len() * self.graph.weight(sensor), self.graph.total_weight());
        shares / all..=shares.div_ceil(all)
    }

    pub fn has_fair_uses(&self, sensor: SensorIndex) -> bool {
        self.fair_uses(sensor).contains(&self.uses[sensor])
    }

    pub fn is_even(&self) -> bool {
        self.graph.sensors.iter().all(|&sensor| self.has_fair_uses(sensor))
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
    pub fn random_change(&self, random: &mut Random) -> Change {
        let (at, kind) = (random.below(self.stops.len()), random.below(3));
        if kind == 0 {
            let sensors = &self.graph.sensors;
            return Change::Replace(at, sensors[random.below(sensors.len())]);
        }
        let from = at.saturating_sub(SPAN);
        let other = from + random.below(self.stops.len().min(at + SPAN) - from);
        let (low, high) = (at.min(other), at.max(other));
        if kind == 1 && high - low > 1 {
            Change::Swap(low, high)
        } else {
            Change::Reverse(low, high)
        }
    }

    /// How much longer `change` would make the walk, or `None` if it would break a constraint.
    #[inline]
    pub fn gain(&self, change: Change) -> Option<f64> {
        self.gain_by_leg(change, |_, _| ())
    }

    /// As [`gain`](Self::gain), and tells `on_leg` the old and the new length of each leg it changes.
    #[inline]
    pub fn gain_by_leg(&self, change: Change, mut on_leg: impl FnMut(f64, f64)) -> Option<f64> {
        let stops = &self.stops;
        // The gain on the leg between `neighbour` and `at` if `new` stood at `at`. Beyond an end of
        // the walk there is no leg.
        let mut rejoin = |neighbour: usize, at: usize, new| {
            if at == 0 && self.graph.start.is_some_and(|start| start != new) {
                return None;
            }
            let Some(&fixed) = stops.get(neighbour) else { return Some(0.0) };
            let (new, old) = (self.graph.leg(fixed, new)?, self.graph.distance(fixed, stops[at]));
            on_leg(old, new);
            Some(new - old)
        };
        let mut both_sides =
            |at: usize, new| Some(rejoin(at.wrapping_sub(1), at, new)? + rejoin(at + 1, at, new)?);
        match change {
            Change::Swap(low, high) => {
                Some(both_sides(low, stops[high])? + both_sides(high, stops[low])?)
            }
            Change::Replace(at, new) if self.keeps_favor(stops[at], new) => both_sides(at, new),
            Change::Replace(..) => None,
            Change::Reverse(low, high) => Some(
                rejoin(low.wrapping_sub(1), low, stops[high])?
                    + rejoin(high + 1, high, stops[low])?,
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

    /// Whether one use can pass from `old` to `new` and take no favoured sensor from its share.
    #[inline]
    fn keeps_favor(&self, old: SensorIndex, new: SensorIndex) -> bool {
        let favored = &self.graph.favored;
        (!favored.contains(&old) || self.uses[old] > *self.fair_uses(old).start())
            && (!favored.contains(&new) || self.uses[new] < *self.fair_uses(new).end())
    }
}
