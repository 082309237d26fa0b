//! The rough search: brings a walk near its target, and gives up no more evenness than it must.
//!
//! A change is judged by one sum: the centimetres that it gains toward an end of the range, less a
//! price on the unevenness that it causes. Some noise lets poor changes through too, which keeps the
//! game varied. The price moves a little each round, and the search stops as soon as the walk is near
//! the target, so it ends at the highest price at which the target can be had.

use std::iter::successors;

use super::dice::Dice;
use super::reach::Reach;
use super::walk::{Change, Walk};

/// What a sensor's first use is worth, against its second. Leaving one out is the last resort.
const FIRST_USE: f64 = 200.0;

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

pub fn approach<'b>(reach: &Reach<'b>, target: f64, dice: &mut Dice) -> Walk<'b> {
    let mut even = Walk::dealt(reach.board, reach.states, dice);
    let is_short = even.length() < target;
    let mut search =
        Search { target, outward: if is_short { 1.0 } else { -1.0 }, spread: reach.spread(), dice };
    let cooling = steps(1.0, 0.8, 12).map(|noise| Round { noise, price: f64::MAX });
    let yielding = steps(4.0, 0.8, 32).map(Round::at_price);
    if search.run(&mut even, cooling.chain(yielding)) {
        return even;
    }

    // So near an end of the range, it is easier to start at the end and spend what is to spare.
    let leg = if is_short { reach.longest } else { reach.shortest };
    let stops = leg.ends.into_iter().cycle().skip(search.dice.below(2)).take(reach.states);
    let mut shuttle = Walk::new(reach.board, stops.collect());
    let lowest = 0.01 / (FIRST_USE * shuttle.fair_share());
    search.run(
        &mut shuttle,
        steps(lowest, 1.6, 60).take_while(|&price| price < 4.0).map(Round::at_price),
    );
    shuttle
}

fn steps(first: f64, ratio: f64, count: usize) -> impl Iterator<Item = f64> {
    successors(Some(first), move |step| Some(step * ratio)).take(count)
}

struct Search<'d> {
    target: f64,
    /// 1 if the target lies toward the long end of the range, and -1 if toward the short end.
    outward: f64,
    spread: f64,
    dice: &'d mut Dice,
}

impl Search<'_> {
    /// Changes `walk` until it is near the target, and tells whether it got there.
    fn run(&mut self, walk: &mut Walk, rounds: impl Iterator<Item = Round>) -> bool {
        let is_short = walk.length() < self.target;
        let tries = 2000 + 8 * walk.stops().len();
        for round in rounds {
            for _ in 0..tries {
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
        let change = walk.random_change(self.dice);
        let Some(gain) = walk.gain(change) else { return };
        let cost = round.price * harm(walk, change) - round.noise * self.dice.fraction();
        let gap = self.target - walk.length();
        let overshoots = (gain < gap) != started_short && (gap - gain).abs() >= gap.abs();
        if self.outward * gain >= cost * self.spread && !overshoots {
            walk.apply(change, gain);
        }
    }
}

/// How much `change` takes from the evenness of `walk`. Each use of a sensor is worth less than the
/// one before, so the sum is greatest when all have the same.
fn harm(walk: &Walk, change: Change) -> f64 {
    let Change::Replace(at, new) = change else { return 0.0 };
    let worth = |nth: usize| {
        walk.fair_share().max(1.0) * if nth == 1 { FIRST_USE / 2.0 } else { 1.0 / nth as f64 }
    };
    worth(walk.uses(walk.stops()[at])) - worth(walk.uses(new) + 1)
}
