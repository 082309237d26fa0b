//! The search by counts: meets a target where the constraints leave few lengths of leg.
//!
//! The length of a walk depends only on how many of its legs have each length. With few lengths, few
//! such counts add up to the target, and they lie too far apart for [`refine`](super::refine) to come
//! upon one. So they are listed, and the walk is then changed until it has one of them. Not all of
//! them belong to a walk, so they are tried in turn, the most like the walk's own first.

use std::collections::BTreeSet;

use super::anneal;
use super::graph::Graph;
use super::random::Random;
use super::reach::TOLERANCE;
use super::refine::NEGLIGIBLE;
use super::walk::Walk;

/// With more lengths of leg than this, there is no search by counts.
const MAX_LENGTHS: usize = 100;

/// How many steps the listing may take, and how many of the best goals it keeps.
const LISTING_STEPS: usize = 2_000_000;
const MAX_GOALS: usize = 400;

/// How many changes are tried for all goals together.
const CHANGES: usize = 4_000_000;

/// How many changes in a row may bring the walk no closer to a goal. It doubles each time that all
/// goals have been tried.
const PATIENCE: usize = 10_000;

/// A change that raises the [`misfit`] by one is made once in so many times.
const UPHILL_ODDS: usize = 8;

/// A walk at least as near to `target` as `known`, and whether it is sure to be the nearest.
pub fn nearer<'g>(known: Walk<'g>, target: f64, random: &mut Random) -> (Walk<'g>, bool) {
    let Some(lengths) = Lengths::of(known.graph()) else { return (known, false) };
    let (goals, is_complete) = Listing::goals(&lengths, &known, target);
    let mut search =
        LocalSearch { lengths, target, changes_left: CHANGES, patience: PATIENCE, random };
    let improves = |goal: &Goal, walk: &Walk| goal.error() < walk.error(target) - NEGLIGIBLE;
    let can_improve = |walk: &Walk| goals.first().is_some_and(|goal| improves(goal, walk));
    let mut best = known.clone();
    while search.changes_left > 0 && can_improve(&best) {
        for goal in &goals {
            if search.changes_left == 0 || !improves(goal, &best) {
                break;
            }
            let walk = search.toward(&goal.counts, known.clone());
            if walk.error(target) < best.error(target) - NEGLIGIBLE {
                best = walk;
            }
        }
        search.patience = CHANGES.min(2 * search.patience);
    }
    anneal::even_out_at_length(&mut best, random);
    let is_nearest = is_complete && !can_improve(&best) && best.error(target) > TOLERANCE;
    (best, is_nearest)
}

struct LocalSearch<'r> {
    lengths: Lengths,
    target: f64,
    changes_left: usize,
    patience: usize,
    random: &'r mut Random,
}

impl LocalSearch<'_> {
    /// Changes `walk` until it has the `wanted` counts, meets the target with others, or stops coming
    /// closer.
    fn toward<'g>(&mut self, wanted: &[i64], mut walk: Walk<'g>) -> Walk<'g> {
        let counts = self.lengths.counts(&walk);
        let mut surplus: Vec<_> = counts.iter().zip(wanted).map(|(has, due)| has - due).collect();
        let mut misfit = misfit(&counts, wanted);
        let (mut least, mut patience, mut legs) = (misfit, self.patience, Vec::new());
        // Copying and counting a long walk is work too.
        self.changes_left = self.changes_left.saturating_sub(walk.stops().len());
        while misfit > 0
            && walk.error(self.target) > TOLERANCE
            && patience.min(self.changes_left) > 0
        {
            (patience, self.changes_left) = (patience - 1, self.changes_left - 1);
            let change = walk.random_change(self.random);
            legs.clear();
            let gain = walk.gain_by_leg(change, |old, new| legs.push([old, new]));
            let Some(gain) = gain else { continue };
            // Counts one leg under another length, and gives the rise in the misfit.
            let mut recount = |old, new| {
                let (old, new) = (self.lengths.position(old), self.lengths.position(new));
                surplus[old] -= 1;
                let rise = surplus[new] - surplus[old];
                surplus[new] += 1;
                rise
            };
            let rise: i64 = legs.iter().map(|&[old, new]| recount(old, new)).sum();
            if (0..rise).all(|_| self.random.below(UPHILL_ODDS) == 0) {
                walk.apply(change, gain);
                misfit += rise;
            } else {
                legs.iter().for_each(|&[old, new]| _ = recount(new, old));
            }
            if misfit < least {
                (least, patience) = (misfit, self.patience);
            }
        }
        walk
    }
}

/// Half the sum of the squared differences, so 1 if a single leg has another length.
fn misfit(counts: &[i64], wanted: &[i64]) -> i64 {
    counts.iter().zip(wanted).map(|(has, wants)| (has - wants).pow(2)).sum::<i64>() / 2
}

/// The lengths that legs can have, the longest first.
struct Lengths(Vec<f64>);

impl Lengths {
    fn of(graph: &Graph) -> Option<Self> {
        let mut lengths = Self(Vec::new());
        for leg in graph.legs() {
            let at = lengths.position(leg.length);
            if lengths.0.get(at) != Some(&leg.length) {
                lengths.0.insert(at, leg.length);
            }
            if lengths.0.len() > MAX_LENGTHS {
                return None;
            }
        }
        Some(lengths)
    }

    fn position(&self, length: f64) -> usize {
        self.0.partition_point(|&longer| longer > length)
    }

    /// How many legs of `walk` have each length.
    fn counts(&self, walk: &Walk) -> Vec<i64> {
        let mut counts = vec![0; self.0.len()];
        for ends in walk.stops().windows(2) {
            counts[self.position(walk.graph().distance(ends[0], ends[1]))] += 1;
        }
        counts
    }
}

/// Counts that would bring a walk nearer to the target. The best goal sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Goal {
    /// The error in whole [`NEGLIGIBLE`]s. All errors within the tolerance rank alike.
    rank: u64,
    /// The [`misfit`] of the known walk.
    misfit: i64,
    counts: Vec<i64>,
}

impl Goal {
    fn error(&self) -> f64 {
        (self.rank as f64 * NEGLIGIBLE).max(TOLERANCE)
    }
}

/// A depth-first search for goals, which settles the count of one length at each level.
struct Listing<'l> {
    lengths: &'l [f64],
    known: Vec<i64>,
    counts: Vec<i64>,
    goals: BTreeSet<Goal>,
    /// The greatest error that a new goal may have.
    bound: f64,
    steps_left: usize,
    is_complete: bool,
}

impl<'l> Listing<'l> {
    /// The best goals, looked for ever further from the counts of `known`, and whether all counts
    /// were considered.
    fn goals(lengths: &'l Lengths, known: &Walk, target: f64) -> (BTreeSet<Goal>, bool) {
        let mut listing = Self {
            lengths: &lengths.0,
            known: lengths.counts(known),
            counts: vec![0; lengths.0.len()],
            goals: BTreeSet::new(),
            bound: known.error(target) - NEGLIGIBLE,
            steps_left: LISTING_STEPS,
            is_complete: false,
        };
        let mut radius = 1;
        while !listing.is_complete && listing.steps_left > 0 {
            listing.is_complete = true;
            listing.settle(0, known.stops().len() as i64 - 1, target, radius);
            radius += 1 + radius / 3;
        }
        (listing.goals, listing.is_complete)
    }

    /// Shares `legs` legs of `total` centimetres among the lengths from `level` on. Their counts
    /// differ from the known ones by at most `radius` in all, but for the last two, which follow from
    /// the rest.
    fn settle(&mut self, level: usize, legs: i64, total: f64, radius: i64) {
        let (length, all) = (self.lengths[level], legs as f64);
        let [next, ..] = self.lengths[level + 1..] else {
            self.counts[level] = legs;
            return self.keep((total - all * length).abs());
        };
        // The other legs must be able to make up the rest, if all are long or all are short.
        let shortest = self.lengths[self.lengths.len() - 1];
        let fewest = ((total - self.bound - all * next) / (length - next)).ceil().max(0.0) as i64;
        let most = ((total + self.bound - all * shortest) / (length - shortest)).floor().min(all);
        let (known, most) = (self.known[level], most as i64);
        let radius = if next == shortest { i64::from(u32::MAX) } else { radius };
        self.is_complete &= fewest > most || (known - radius <= fewest && most <= known + radius);
        for count in fewest.max(known - radius)..=most.min(known + radius) {
            if self.steps_left == 0 {
                self.is_complete = false;
                return;
            }
            self.steps_left -= 1;
            self.counts[level] = count;
            let (rest, radius) = (total - count as f64 * length, radius - (count - known).abs());
            self.settle(level + 1, legs - count, rest, radius);
        }
    }

    fn keep(&mut self, error: f64) {
        if error > self.bound {
            return;
        }
        let rank = if error <= TOLERANCE { 0 } else { (error / NEGLIGIBLE) as u64 };
        let misfit = misfit(&self.known, &self.counts);
        self.goals.insert(Goal { rank, misfit, counts: self.counts.clone() });
        if self.goals.len() > MAX_GOALS
            && let Some(worst) = self.goals.pop_last()
        {
            self.bound = self.bound.min(worst.error());
        }
    }
}
