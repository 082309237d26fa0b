//! The exhaustive search: finds the very nearest walk, if there are few enough lengths to list.
//!
//! A leg's *slack* is how much it differs from the shortest or the longest, whichever end of the range
//! is nearer. Many walks share a total, so it is totals that are listed, for half-walks from each
//! sensor, and two halves are then joined. Slack only adds up, so a total past the target is dropped at
//! once. That keeps the lists short near an end of the range, however many states there are.

use index_vec::IndexVec;

use super::graph::Graph;
use super::random::Random;
use super::reach::Reach;
use super::walk::Walk;
use crate::model::SensorIndex;

/// How many totals may be listed before the search gives up.
const BUDGET: usize = 3_000_000;

/// The look-ups that are spent on drawing walks of the best length, to find an even one among them.
const DRAWING_BUDGET: usize = 200_000;

/// For each sensor, the differing totals of the walks of some number of legs from it, in order.
type Totals = IndexVec<SensorIndex, Vec<f64>>;

/// The nearest walk to `target`, given the nearest that is `known` so far, if it can be found.
pub fn nearest<'r>(
    reach: &'r Reach,
    target: f64,
    known: &Walk<'r>,
    random: &mut Random,
) -> Option<Walk<'r>> {
    let (graph, end) = (&reach.graph, reach.nearer_end(target).leg.length);
    // Totals do not tell how often each sensor is used.
    if !graph.favored.is_empty() {
        return None;
    }
    let wanted = (end * (reach.stops - 1) as f64 - target).abs();
    let legs = [reach.stops / 2, (reach.stops - 1) / 2];
    let rounding = reach.longest.leg.length * 1e-11;
    let slip = rounding * reach.stops as f64;
    let halves_to = |last| {
        let mut halves = Halves::new(graph, last, end, rounding);
        halves.list(legs[0], wanted + known.error(target) + slip).map(|()| halves)
    };
    let onward = halves_to(None)?;
    let to_start = if graph.start.is_some() { Some(halves_to(graph.start)?) } else { None };
    let back = to_start.as_ref().unwrap_or(&onward);

    let joins = best_joins(back.totals(legs[0]), onward.totals(legs[1]), wanted, rounding);
    let mut best = known.clone();
    for _ in 0..DRAWING_BUDGET.div_ceil(reach.stops * graph.sensors.len()).min(2000) {
        let (middle, totals) = random.pick(&joins)?;
        let mut stops = back.draw(middle, legs[0], totals[0], random)?;
        stops.reverse();
        stops.extend(&onward.draw(middle, legs[1], totals[1], random)?[1..]);
        let walk = Walk::new(graph, stops);
        let improvement = best.error(target) - walk.error(target);
        if improvement > slip || improvement >= -slip && walk.unevenness() < best.unevenness() {
            best = walk;
        }
    }
    Some(best)
}

/// The middle sensors, and the totals of the halves on their two sides, that come nearest to `wanted`.
fn best_joins(
    firsts: &Totals,
    seconds: &Totals,
    wanted: f64,
    rounding: f64,
) -> Vec<(SensorIndex, [f64; 2])> {
    let (mut joins, mut least_error) = (Vec::new(), f64::INFINITY);
    for ((middle, firsts), seconds) in firsts.iter_enumerated().zip(seconds) {
        for &first in firsts {
            let above = seconds.partition_point(|second| first + second < wanted);
            for &second in &seconds[above.saturating_sub(1)..seconds.len().min(above + 1)] {
                let error = (first + second - wanted).abs();
                if error < least_error - rounding {
                    (joins, least_error) = (Vec::new(), error);
                }
                if error <= least_error + rounding {
                    joins.push((middle, [first, second]));
                }
            }
        }
    }
    joins
}

struct Halves<'g> {
    graph: &'g Graph<'g>,
    /// The length of a leg that has no slack.
    end: f64,
    /// Totals that differ by less than this are the same.
    rounding: f64,
    /// The totals for no legs, one leg and so on, until they only repeat the last two.
    layers: Vec<Totals>,
}

impl<'g> Halves<'g> {
    /// The half-walks that end at `last`, or anywhere.
    fn new(graph: &'g Graph, last: Option<SensorIndex>, end: f64, rounding: f64) -> Self {
        let mut no_legs = Totals::from_vec(vec![Vec::new(); graph.board.sensors.len()]);
        for &sensor in graph.sensors.iter().filter(|&&it| last.is_none_or(|last| last == it)) {
            no_legs[sensor].push(0.0);
        }
        Self { graph, end, rounding, layers: vec![no_legs] }
    }

    /// Lists the totals up to `most` for as many as `legs` legs, or fails if there are too many.
    fn list(&mut self, legs: usize, most: f64) -> Option<()> {
        let mut budget = BUDGET;
        while self.layers.len() <= legs {
            let shorter = self.totals(self.layers.len() - 1);
            let mut layer = Totals::from_vec(vec![Vec::new(); shorter.len()]);
            for &from in &self.graph.sensors {
                let totals = &mut layer[from];
                for (to, slack) in self.legs_from(from) {
                    totals.extend(
                        shorter[to]
                            .iter()
                            .map(|rest| slack + rest)
                            .take_while(|&total| total <= most),
                    );
                }
                budget = budget.checked_sub(totals.len() + shorter.len())?;
                totals.sort_by(f64::total_cmp);
                totals.dedup_by(|next, kept| *next - *kept < self.rounding);
            }
            if matches!(&self.layers[..], [.., two_shorter, _] if self.are_alike(two_shorter, &layer))
            {
                break;
            }
            self.layers.push(layer);
        }
        Some(())
    }

    fn are_alike(&self, one: &Totals, other: &Totals) -> bool {
        one.iter().zip(other).all(|(one, other)| {
            one.len() == other.len()
                && one.iter().zip(other).all(|(a, b)| (a - b).abs() <= self.rounding)
        })
    }

    fn totals(&self, legs: usize) -> &Totals {
        let beyond = (legs + 1).saturating_sub(self.layers.len());
        &self.layers[legs - beyond.next_multiple_of(2)]
    }

    /// Each sensor that can follow `from`, with the slack of the leg to it.
    fn legs_from(&self, from: SensorIndex) -> impl Iterator<Item = (SensorIndex, f64)> {
        self.graph.legs_from(from).map(|(to, length)| (to, (length - self.end).abs()))
    }

    /// The stops of some walk of `legs` legs from `start` that has the given total.
    fn draw(
        &self,
        start: SensorIndex,
        legs: usize,
        total: f64,
        random: &mut Random,
    ) -> Option<Vec<SensorIndex>> {
        let (mut stops, mut choices) = (vec![start], Vec::new());
        let (mut at, mut total, within) = (start, total, 2.0 * self.rounding);
        for remaining in (0..legs).rev() {
            choices.clear();
            choices.extend(self.legs_from(at).filter_map(|(to, slack)| {
                let totals = &self.totals(remaining)[to];
                let &rest =
                    totals.get(totals.partition_point(|rest| slack + rest < total - within))?;
                (slack + rest <= total + within).then_some((to, rest))
            }));
            (at, total) = random.pick(&choices)?;
            stops.push(at);
        }
        Some(stops)
    }
}
