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

/// The largest group of sensors in which the target is within reach, and whether it is the only
/// group there is.
pub fn group<'b>(board: &'b Board, request: &Request) -> Result<(Reach<'b>, bool), Diagnostic> {
    let mut all = candidates(board, request)?;
    let is_only = all.len() == 1;
    match all.iter().position(|candidate| candidate.holds(request.distance)) {
        Some(at) => Ok((all.swap_remove(at).reach, is_only)),
        None => Err(out_of_reach(board, request, &all)),
    }
}

/// The refusal when no route was found that gives the favoured sensors their share.
pub fn cannot_favor() -> Diagnostic {
    CONFLICTING_CONSTRAINTS
        .unplaced("no route was found that lights the favoured sensors twice as often")
        .help("change `--favor`, or loosen `--avoid`, `--min-leg` or `--max-leg`")
}

/// There is at least one.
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
    let loosenings = request.loosenings();
    let terms = if loosenings.is_empty() { "on this board" } else { "under these constraints" };
    let about = if all[0].reach.graph.favored.is_empty() { "" } else { "about " };
    let shown = |(least, most): (f64, f64)| format!("from {about}{least:.2} to {most:.2} cm");
    let ranges: Vec<_> = ranges_around(request.distance, all).into_iter().map(shown).collect();
    let (states, ranges) = (request.states, ranges.join(", or "));
    let message = format!("that distance is out of reach: {states} states {terms} cover {ranges}");

    let helps = |looser: &Request| {
        candidates(board, looser).is_ok_and(|all| all.iter().any(|it| it.holds(request.distance)))
    };
    let options = loosenings.iter().filter(|(_, looser)| helps(looser)).map(|(option, _)| *option);
    let mut options = options.collect::<Vec<_>>().join(" or ");
    let bare = Request::new(request.states, request.distance);
    if options.is_empty() && !loosenings.is_empty() && helps(&bare) {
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
