//! The fine search: closes the last centimetres by meeting in the middle.
//!
//! Changes that touch no common leg add up, so 20 of them give a million walks. The sums of each
//! half are listed in order, and one pass over the two lists finds the best pair.

use std::ops::RangeInclusive;

use super::random::Random;
use super::reach::TOLERANCE;
use super::walk::{Change, Walk};
use crate::model::SensorIndex;

/// How many changes are combined at once, and how many are looked at to find them.
const CHANGES: usize = 20;
const LOOKS_A_STOP: usize = 5;
const MAX_LOOKS: usize = 800;

/// At each leeway, up to so many looks and sums are spent on an error above so many centimetres.
const EFFORT: [(usize, f64); 2] = [(80_000, NEGLIGIBLE), (250_000, TOLERANCE / 10.0)];

/// An error that is not worth more work, in centimetres.
pub const NEGLIGIBLE: f64 = 5e-7;

/// An error, in centimetres, past which even leaving sensors out is worth trying.
const COARSE: f64 = 1.0;

/// Brings `walk` as near to `target` as it can. The count of each sensor's uses is loosened only if
/// the tolerance cannot be met without, and is given up only for an error above [`COARSE`].
pub fn close_gap<'b>(walk: Walk<'b>, target: f64, random: &mut Random) -> Walk<'b> {
    let mut best = search(&walk, &walk, Leeway::None, target, random);
    let loosening = [
        (Leeway::Uses(1), TOLERANCE),
        (Leeway::Uses(2), TOLERANCE),
        (Leeway::Uses(4), TOLERANCE),
        (Leeway::Any, COARSE),
    ];
    for (leeway, accepted_error) in loosening {
        if best.error(target) > accepted_error {
            let looser = search(&walk, &best, leeway, target, random);
            if looser.error(target) < TOLERANCE.max(best.error(target) - TOLERANCE) {
                best = looser;
            }
        }
    }
    best
}

/// How far the uses of a sensor may stray from those in the walk that the rough search gave.
#[derive(Clone, Copy)]
enum Leeway {
    /// Only between the two counts that a perfectly even walk has.
    None,
    /// By so many, but not down to nothing if there are states enough for every sensor.
    Uses(usize),
    Any,
}

impl Leeway {
    fn uses(self, rough: &Walk, sensor: SensorIndex) -> RangeInclusive<usize> {
        let (uses, even) = (rough.uses(sensor), rough.fair_uses(sensor));
        let floor = usize::from(uses > 0 && rough.fair_share() >= 1.0);
        match self {
            _ if rough.graph().favored.contains(&sensor) => even,
            Self::None if even.contains(&uses) => even,
            Self::None => uses..=uses,
            Self::Uses(by) => uses.saturating_sub(by).max(floor)..=uses + by,
            Self::Any => 0..=usize::MAX,
        }
    }
}

fn search<'b>(
    rough: &Walk,
    start: &Walk<'b>,
    leeway: Leeway,
    target: f64,
    random: &mut Random,
) -> Walk<'b> {
    let (mut walk, mut best) = (start.clone(), start.clone());
    let looks = MAX_LOOKS.min(LOOKS_A_STOP * walk.stops().len());
    let mut spent = 0;
    while EFFORT.iter().any(|&(budget, enough)| spent < budget && best.error(target) > enough) {
        let changes =
            independent_changes(&walk, looks, target, |sensor| leeway.uses(rough, sensor), random);
        let (left, right) = changes.split_at(changes.len() / 2);
        let (left_sums, right_sums) = (sorted_sums(left, 0), sorted_sums(right, left.len()));
        spent += looks + left_sums.len() + right_sums.len();
        // Some change is always made, even for the worse, so that the next round sees new ones.
        let chosen = best_pair(&left_sums, &right_sums, target - walk.length());
        for (index, &(change, gain)) in changes.iter().enumerate() {
            if chosen & 1 << index != 0 {
                walk.apply(change, gain);
            }
        }
        if walk.error(target) < best.error(target) - NEGLIGIBLE / 2.0 {
            best.clone_from(&walk);
        }
    }
    best
}

/// Changes of which any set can be made together, in the order given, and keeps to `allowed` uses.
/// They are picked to gain about twice the way to `target`, so that their sums are thickest around it.
fn independent_changes(
    walk: &Walk,
    looks: usize,
    target: f64,
    allowed: impl Fn(SensorIndex) -> RangeInclusive<usize>,
    random: &mut Random,
) -> Vec<(Change, f64)> {
    let mut changes: Vec<(Change, f64)> = Vec::with_capacity(CHANGES);
    let (mut left, mut joined) = (Vec::new(), Vec::new());
    let count =
        |sensors: &[SensorIndex], sensor| sensors.iter().filter(|&&other| other == sensor).count();
    let mut excess = 2.0 * (walk.length() - target);
    let two_legs = 2.0 * walk.length() / walk.stops().len() as f64;
    for _ in 0..looks {
        let change = walk.random_change(random);
        let Some(gain) = walk.gain(change) else { continue };
        if gain.abs() < NEGLIGIBLE || (excess + gain).abs() > excess.abs().max(two_legs) {
            continue;
        }
        if changes
            .iter()
            .any(|&(other, same)| change.clashes_with(other) || (gain - same).abs() < NEGLIGIBLE)
        {
            continue;
        }
        if let Change::Replace(at, new) = change {
            let old = walk.stops()[at];
            if walk.uses(old) <= allowed(old).start() + count(&left, old)
                || walk.uses(new) + count(&joined, new) >= *allowed(new).end()
            {
                continue;
            }
            left.push(old);
            joined.push(new);
        }
        excess += gain;
        changes.push((change, gain));
        if changes.len() == CHANGES {
            break;
        }
    }
    changes.sort_by_key(|(change, _)| change.turned().len());
    changes
}

/// A set of changes, one bit each, and what they gain together.
#[derive(Clone, Copy)]
struct Sum {
    gain: f64,
    set: u32,
}

/// The sum of every set of `changes`, whose bits start at `first_bit`, from the least gain up.
fn sorted_sums(changes: &[(Change, f64)], first_bit: usize) -> Vec<Sum> {
    let mut sums = vec![Sum { gain: 0.0, set: 0 }];
    for (bit, (_, gain)) in (first_bit..).zip(changes) {
        let without = sums.len();
        sums.extend_from_within(..);
        for sum in &mut sums[without..] {
            *sum = Sum { gain: sum.gain + gain, set: sum.set | 1 << bit };
        }
        // The halves are each in order, so this sort is a single merge.
        sums.sort_by(|one, other| one.gain.total_cmp(&other.gain));
    }
    sums
}

/// The set, not empty if that can be helped, whose gain is nearest to `wanted`.
fn best_pair(left: &[Sum], right: &[Sum], wanted: f64) -> u32 {
    let (mut best, mut least_error) = (0, f64::INFINITY);
    let (mut rising, mut falling) = (left, right);
    while let ([low, above @ ..], [below @ .., high]) = (rising, falling) {
        let (set, excess) = (low.set | high.set, low.gain + high.gain - wanted);
        if set != 0 && excess.abs() < least_error {
            (best, least_error) = (set, excess.abs());
        }
        if excess < 0.0 { rising = above } else { falling = below }
    }
    best
}
