//! The rough search: brings a walk near its target, and gives up no more evenness than it must.
//!
//! A change is judged by one sum: the centimetres that it gains toward an end of the range, less a
//! price on the unevenness that it causes. Some noise lets poor changes through too, which keeps the
//! game varied. The price moves a little each round, and the search stops as soon as the walk is near
//! the target, so it ends at the highest price at which the target can be had.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::random::Random;
use super::reach::Reach;
use super::refine::NEGLIGIBLE;
use super::walk::{Change, Walk};

/// What a sensor's first use is worth, against its second. Leaving one out is the last resort.
const FIRST_USE: f64 = 200.0;

/// The range under favour is searched for with up to this many stops, and scaled up from there.
const MAX_TRIAL_STOPS: usize = 2000;

/// The settings for a stretch of the search, as shares of the board's spread.
#[derive(Clone, Copy)]
struct Round {
    noise: f64,
    price: f64,
}

impl Round {
    fn at_price(price: f64) -> Self {
        Self { noise: (price / 2.0).min(0.1), price }
    }
}

/// A walk near `target`, or `None` if none was found that gives the favoured sensors their share.
pub fn approach<'r>(reach: &'r Reach, target: f64, random: &mut Random) -> Option<Walk<'r>> {
    let mut even = Walk::shuffled(&reach.graph, reach.stops, random);
    even_out(&mut even, random)?;
    let is_short = even.length() < target;
    let outward = if is_short { 1.0 } else { -1.0 };
    let mut search = Search { target, outward, spread: reach.spread(), random };
    let cooling = steps(1.0, 0.8, 12).map(|noise| Round { noise, price: f64::MAX });
    let falling_prices = steps(4.0, 0.8, 32).map(Round::at_price);
    if search.run(&mut even, cooling.chain(falling_prices)) || !reach.graph.favored.is_empty() {
        return Some(even);
    }

    // So near an end of the range, it is easier to start at the end and spend what is to spare.
    let end = if is_short { &reach.longest } else { &reach.shortest };
    let skipped = if reach.graph.start.is_none() { search.random.below(2) } else { 0 };
    let stops = end.lead_in.iter().chain(end.pair.iter().cycle().skip(skipped));
    let mut from_end = Walk::new(&reach.graph, stops.take(reach.stops).copied().collect());
    let lowest = 0.01 / (FIRST_USE * from_end.fair_share());
    search.run(
        &mut from_end,
        steps(lowest, 1.6, 60).take_while(|&price| price < 4.0).map(Round::at_price),
    );
    Some(from_end)
}

/// The shortest and the longest walk that can be found in which the favoured sensors have their share.
pub fn favored_range(reach: &Reach) -> Option<RangeInclusive<f64>> {
    let trial = Reach::of(reach.graph.clone(), reach.stops.min(MAX_TRIAL_STOPS));
    let scale = (reach.stops - 1) as f64 / (trial.stops - 1) as f64;
    let toward = |end: f64| Some(approach(&trial, end, &mut Random::new(0))?.length() * scale);
    let [one, other] = [toward(trial.shortest.length)?, toward(trial.longest.length)?];
    Some(one.min(other)..=one.max(other))
}

/// Gives the favoured sensors their share, or fails, and then spreads the rest as evenly as it can.
fn even_out(walk: &mut Walk, random: &mut Random) -> Option<()> {
    let graph = walk.graph();
    let has_favor = |walk: &Walk| graph.favored.iter().all(|&sensor| walk.has_fair_uses(sensor));
    // No change takes a favoured sensor further from its share, so any will do at first.
    change_until(walk, has_favor, |_, _| true, random);
    has_favor(walk).then(|| change_until(walk, Walk::is_even, |cost, _| cost <= 0.0, random))
}

/// Spreads the uses of the sensors as evenly as it can while the walk keeps its length.
pub fn even_out_at_length(walk: &mut Walk, random: &mut Random) {
    change_until(walk, Walk::is_even, |cost, gain| cost <= 0.0 && gain.abs() < NEGLIGIBLE, random);
}

/// Makes random changes whose [`evenness_cost`] and gain `accepts` takes, until the walk is as wanted or the
/// tries are used up.
fn change_until<'g>(
    walk: &mut Walk<'g>,
    is_done: impl Fn(&Walk<'g>) -> bool,
    accepts: impl Fn(f64, f64) -> bool,
    random: &mut Random,
) {
    const MAX_ROUNDS: usize = 30;
    for _ in 0..MAX_ROUNDS {
        if is_done(walk) {
            return;
        }
        for _ in 0..tries(walk) {
            let change = walk.random_change(random);
            if let Some(gain) =
                walk.gain(change).filter(|&gain| accepts(evenness_cost(walk, change), gain))
            {
                walk.apply(change, gain);
            }
        }
    }
}

/// How many changes are tried in one round.
fn tries(walk: &Walk) -> usize {
    2000 + 8 * walk.stops().len()
}

fn steps(first: f64, ratio: f64, count: usize) -> impl Iterator<Item = f64> {
    successors(Some(first), move |step| Some(step * ratio)).take(count)
}

struct Search<'d> {
    target: f64,
    /// 1 if the target lies toward the long end of the range, and -1 if toward the short end.
    outward: f64,
    spread: f64,
    random: &'d mut Random,
}

impl Search<'_> {
    /// Changes `walk` until it is near the target, and tells whether it got there.
    fn run(&mut self, walk: &mut Walk, rounds: impl Iterator<Item = Round>) -> bool {
        let is_short = walk.length() < self.target;
        for round in rounds {
            for _ in 0..tries(walk) {
                if walk.error(self.target) <= self.spread / 32.0 {
                    return true;
                }
                self.try_change(walk, round, is_short);
            }
        }
        false
    }

    #[inline]
    fn try_change(&mut self, walk: &mut Walk, round: Round, started_short: bool) {
        let change = walk.random_change(self.random);
        let Some(gain) = walk.gain(change) else { return };
        let cost = round.price * evenness_cost(walk, change) - round.noise * self.random.fraction();
        let gap = self.target - walk.length();
        let overshoots = (gain < gap) != started_short && (gap - gain).abs() >= gap.abs();
        if self.outward * gain >= cost * self.spread && !overshoots {
            walk.apply(change, gain);
        }
    }
}

/// How much `change` takes from the evenness of `walk`. Each use of a sensor is worth less than the
/// one before, so the sum is greatest when all have the same.
fn evenness_cost(walk: &Walk, change: Change) -> f64 {
    let Change::Replace(at, new) = change else { return 0.0 };
    let worth = |sensor, nth: usize| {
        let nth = nth.div_ceil(walk.graph().weight(sensor));
        walk.fair_share().max(1.0) * if nth == 1 { FIRST_USE / 2.0 } else { 1.0 / nth as f64 }
    };
    let old = walk.stops()[at];
    worth(old, walk.uses(old)) - worth(new, walk.uses(new) + 1)
}
