//! Finds where on the board a request can be met, or says which constraint stands in its way.

use std::ops::RangeInclusive;

use dslc_diagnostics::Diagnostic;

use super::anneal;
use super::graph::Graph;
use super::reach::{Reach, TOLERANCE};
use super::request::Request;
use crate::codes::{CONFLICTING_CONSTRAINTS, OUT_OF_REACH};
use crate::limits::MAX_GENERATED_STATES;
use crate::model::Board;

/// A group of sensors, and the lengths that a route in it can have under every constraint.
struct Candidate<'b> {
    reach: Reach<'b>,
    range: RangeInclusive<f64>,
}

impl Candidate<'_> {
    /// The ends, as a message rounds them, are inside.
    fn holds(&self, target: f64) -> bool {
        (self.range.start() - TOLERANCE..=self.range.end() + TOLERANCE).contains(&target)
    }
}

/// The groups of sensors in which a route can stay.
pub struct Groups<'b> {
    /// Those whose range holds the target, the largest first. There is at least one.
    pub in_reach: Vec<Reach<'b>>,
    /// No route in any other group comes nearer to the target than this.
    pub others_error: f64,
}

pub fn groups<'b>(board: &'b Board, request: &Request) -> Result<Groups<'b>, Diagnostic> {
    let (all, target) = (candidates(board, request)?, request.distance);
    let (in_reach, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.holds(target));
    if in_reach.is_empty() {
        return Err(out_of_reach(board, request, &others));
    }
    let error = |it: &Candidate| (it.range.start() - target).max(target - it.range.end());
    Ok(Groups {
        in_reach: in_reach.into_iter().map(|it| it.reach).collect(),
        others_error: others.iter().map(error).fold(f64::INFINITY, f64::min),
    })
}

/// The refusal when no route was found that gives the favoured sensors their share.
pub fn cannot_favor() -> Diagnostic {
    CONFLICTING_CONSTRAINTS
        .unplaced("no route was found that lights the favoured sensors twice as often")
        .help("change `--favor`, or loosen `--avoid`, `--min-leg` or `--max-leg`")
}

/// One for each group that the constraints allow, so at least one.
fn candidates<'b>(board: &'b Board, request: &Request) -> Result<Vec<Candidate<'b>>, Diagnostic> {
    let candidate = |graph: Graph<'b>| {
        let reach = Reach::of(graph, request.stops());
        let range = match reach.graph.favored.is_empty() {
            true => reach.range(),
            false => anneal::favored_range(&reach).ok_or_else(cannot_favor)?,
        };
        Ok(Candidate { reach, range })
    };
    Graph::all(board, request)?.into_iter().map(candidate).collect()
}

fn out_of_reach(board: &Board, request: &Request, all: &[Candidate]) -> Diagnostic {
    let terms = if request.is_constrained() { "under these constraints" } else { "on this board" };
    let about = if all[0].reach.graph.favored.is_empty() { "" } else { "about " };
    let shown = |(least, most): (f64, f64)| match most - least < TOLERANCE {
        true => format!("only {about}{most:.2} cm"),
        false => format!("from {about}{least:.2} to {most:.2} cm"),
    };
    let ranges: Vec<_> = ranges_around(request.distance, all).into_iter().map(shown).collect();
    let (states, ranges) = (request.states, ranges.join(", or "));
    let message = format!("that distance is out of reach: {states} states {terms} cover {ranges}");

    let helps = |looser: &Request| {
        candidates(board, looser).is_ok_and(|all| all.iter().any(|it| it.holds(request.distance)))
    };
    let loosenings = request.loosenings();
    let options = loosenings.iter().filter(|(_, looser)| helps(looser)).map(|(option, _)| *option);
    let mut options = options.collect::<Vec<_>>().join(" or ");
    let bare = Request::new(request.states, request.distance);
    if options.is_empty() && request.is_constrained() && helps(&bare) {
        options = loosenings.iter().map(|(option, _)| *option).collect::<Vec<_>>().join(" and ");
    }
    let loosen = if options.is_empty() { options } else { format!("loosen {options}, or ") };
    let other_size = other_size(request, all).unwrap_or_default();
    OUT_OF_REACH
        .unplaced(message)
        .help(format!("{loosen}ask for a distance in that range{other_size}"))
}

/// The stretches of reachable lengths next below and next above `target`.
fn ranges_around(target: f64, all: &[Candidate]) -> Vec<(f64, f64)> {
    let mut ranges: Vec<_> = all.iter().map(|it| it.range.clone().into_inner()).collect();
    ranges.sort_by(|one, other| one.0.total_cmp(&other.0));
    ranges.dedup_by(|next, kept| {
        let overlaps = next.0 <= kept.1;
        if overlaps {
            kept.1 = kept.1.max(next.1);
        }
        overlaps
    });
    let above = ranges.partition_point(|&(least, _)| least < target);
    ranges[above.saturating_sub(1)..ranges.len().min(above + 1)].to_vec()
}

/// Advice on the number of states, if another number would do.
fn other_size(request: &Request, all: &[Candidate]) -> Option<String> {
    let [Candidate { reach, range }] = all else { return None };
    let target = request.distance;
    let fewest_legs = ((target - TOLERANCE) / reach.longest.leg.length).ceil().max(1.0);
    let most_legs = ((target + TOLERANCE) / reach.shortest.leg.length).floor();
    if fewest_legs > most_legs || fewest_legs >= MAX_GENERATED_STATES as f64 || target.is_nan() {
        return None;
    }
    let is_exact = request.start.is_none() && request.favor.is_empty();
    let other_states = 1.0 + request.mines as f64;
    Some(match (target > *range.end(), is_exact) {
        (true, true) => format!(", or for at least {} states", fewest_legs + other_states),
        (false, true) => format!(", or for at most {} states", most_legs + other_states),
        (true, false) => ", or for more states".to_owned(),
        (false, false) => ", or for fewer states".to_owned(),
    })
}
