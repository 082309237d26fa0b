//! Makes a game of single lights whose route has a chosen length.
//!
//! Such a route is a [`Walk`] on the [`graph`] that the constraints leave. [`anneal`] brings one near
//! the target while it uses the sensors as evenly as it can, and [`refine`] closes the last gap. Where
//! there are few walks to choose from, as with few states or near an end of the range, [`exact`] finds
//! the very nearest. Where constraints leave few lengths of leg, the gap is closed by [`counts`].
//!
//! Invariant: a request gives the same game on every platform. All chance comes from its seed, and
//! the only arithmetic used is that which IEEE 754 rounds exactly.

mod anneal;
mod choose;
mod counts;
mod exact;
mod graph;
mod random;
mod reach;
mod refine;
mod request;
mod states;
mod walk;

use dslc_diagnostics::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::model::{Board, Game, Program};
use crate::stats::GameStats;
use crate::words::{Selection, Timing};
use choose::Groups;
use random::Random;
use reach::Reach;
pub use reach::TOLERANCE;
use refine::NEGLIGIBLE;
pub use request::Request;
use walk::Walk;

/// With no more walks than this to choose from, the nearest wins however unevenly it uses the board.
const FEW_WALKS: u64 = 10_000_000_000;

/// In how many groups of sensors a route is looked for, if the bounds on the legs split the board.
const MAX_GROUPS: usize = 4;

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    /// The board and its games, of which the new one is the last.
    pub program: Program,
    /// The length of the new game's route, in centimetres.
    pub route: f64,
    /// Whether every game was considered, so that none is nearer to the target.
    pub is_nearest: bool,
    /// Sentences for the user, on how near it came and how often it uses the sensors.
    pub notes: Vec<String>,
}

/// Makes a game that keeps the request's constraints, with a route as near the target as can be found.
///
/// It opens with a `start` state and is played in sequence against a stopwatch. Each state has one
/// light, and the route has none twice running. Once the error is within [`TOLERANCE`], using the
/// sensors evenly counts for more than coming nearer still, unless the game is so short that the very
/// nearest can be found.
///
/// ```
/// use dslc_gcgame::{KnownBoard, Request, generate};
///
/// let request = Request { avoid: vec![3], max_leg: Some(90.0), ..Request::new(150, 8000.25) };
/// let made = generate(&KnownBoard::GcClassic.board(), &request)?;
/// assert!((made.route - 8000.25).abs() <= 0.01);
/// assert!(dslc_gcgame::check(&made.program.to_string()).is_empty());
/// # Ok::<(), dslc_gcgame::Diagnostic>(())
/// ```
///
/// # Errors
///
/// Fails if there are fewer than two sensors or states, if the game would be past the
/// [`limits`](crate::limits), if constraints conflict, or if the distance is out of reach. The fault
/// then gives the range that is left, and its help names the constraint to loosen.
pub fn generate(board: &Board, request: &Request) -> Result<Generated, Diagnostic> {
    append(Program { board: board.clone(), games: Vec::new() }, request)
}

/// [`generate`]s a game on a program's board, and adds it to the program with the next free id.
///
/// # Errors
///
/// As for [`generate`].
pub fn append(mut program: Program, request: &Request) -> Result<Generated, Diagnostic> {
    request.check_size(&program.board)?;
    let groups = choose::groups(&program.board, request)?;
    let random = &mut Random::new(request.seed);
    let (walk, is_nearest) = search_groups(&groups, request, random)?;
    let game = Game {
        id: next_id(&program.games),
        timing: Timing::Stopwatch,
        selection: Selection::Sequence,
        duration: 0,
        states: states::of(&walk, request, random),
    };
    let stats = GameStats::of(&game, &program.board);
    program.games.push(game);
    let notes = vec![accuracy_note(&stats, request, is_nearest), evenness_note(&stats)];
    Ok(Generated { program, route: stats.route, is_nearest, notes })
}

/// The walk in the largest group that meets the target, or else the best walk found, and whether it is
/// known to be the nearest.
fn search_groups<'g>(
    groups: &'g Groups,
    request: &Request,
    random: &mut Random,
) -> Result<(Walk<'g>, bool), Diagnostic> {
    let target = request.distance;
    let (mut best, mut proofs) = (None::<Walk>, 0);
    for reach in groups.in_reach.iter().take(MAX_GROUPS) {
        if best.as_ref().is_some_and(|best| best.error(target) <= TOLERANCE) {
            break;
        }
        let Some((walk, is_nearest)) = search(reach, request, random) else { continue };
        proofs += usize::from(is_nearest);
        if best.as_ref().is_none_or(|best| walk.error(target) < best.error(target) - NEGLIGIBLE) {
            best = Some(walk);
        }
    }
    let best = best.ok_or_else(choose::cannot_favor)?;
    let is_nearest = proofs == groups.in_reach.len() && best.error(target) <= groups.others_error;
    Ok((best, is_nearest))
}

/// The best walk found in one group, and whether it is known to be the nearest there.
fn search<'r>(
    reach: &'r Reach,
    request: &Request,
    random: &mut Random,
) -> Option<(Walk<'r>, bool)> {
    let target = request.distance;
    let rough = anneal::approach(reach, target, random)?;
    if has_few_walks(reach.graph.sensors.len(), reach.stops)
        && let Some(nearest) = exact::nearest(reach, target, &rough, random)
    {
        return Some((nearest, true));
    }
    let best = refine::close_gap(rough, target, random);
    // A walk between only two lights may be one of many of its length, and the least even.
    let has_two_lights = best.stops().windows(3).all(|stops| stops[0] == stops[2]);
    if (best.error(target) > TOLERANCE || has_two_lights)
        && let Some(nearest) = exact::nearest(reach, target, &best, random)
    {
        return Some((nearest, true));
    }
    if best.error(target) > TOLERANCE && request.is_constrained() {
        return Some(counts::nearer(best, target, random));
    }
    Some((best, false))
}

fn has_few_walks(sensors: usize, stops: usize) -> bool {
    let onward = (sensors as u64 - 1).saturating_pow(stops as u32 - 1);
    onward.saturating_mul(sensors as u64) <= FEW_WALKS
}

/// One more than the highest id, or the lowest that is free if there is no higher one.
fn next_id(games: &[Game]) -> u32 {
    let ids: std::collections::BTreeSet<_> = games.iter().map(|game| game.id).collect();
    let above = ids.last().unwrap_or(&0).checked_add(1);
    above.or_else(|| (1..).find(|id| !ids.contains(id))).unwrap_or(0)
}

fn accuracy_note(stats: &GameStats, request: &Request, is_nearest: bool) -> String {
    let error = (stats.route - request.distance).abs();
    let verdict = match (error > TOLERANCE, is_nearest) {
        (false, _) => String::new(),
        (true, true) => format!("; no game of {} states comes nearer", request.states),
        (true, false) => "; another seed may come nearer".to_owned(),
    };
    let measure = if request.mines > 0 { "route" } else { "distance" };
    format!("{measure} reached: {:.6} cm, {error:.6} cm from the target{verdict}", stats.route)
}

fn evenness_note(stats: &GameStats) -> String {
    let uses = stats.sensors.iter().map(|sensor| sensor.uses).filter(|&uses| uses > 0);
    let (fewest, most) = (uses.clone().min().unwrap_or(0), uses.clone().max().unwrap_or(0));
    let times = match (fewest, most) {
        (1, 1) => "once".to_owned(),
        _ if fewest == most => format!("{most} times"),
        _ => format!("{fewest} to {most} times"),
    };
    format!("{} of {} sensors used, each {times}", uses.count(), stats.sensors.len())
}
