//! The route: the walk of a player who always goes to the nearest light that counts.
//!
//! That is one light of a `start` or `normal` state, each light of a `clean` state, and none of a
//! `mine`. Among lights that are equally near, and where the player stands nowhere yet, the one
//! declared first is taken.

use std::collections::BTreeMap;

use crate::model::{Board, Game, Sensor, SensorIndex, State};
use crate::words::{Selection, StateKind};

/// Up to this many states in random order, every order is weighed.
const MAX_SHUFFLED: usize = 10;

/// After so many states in random order, each further one is taken to add as much as the last.
const MAX_STEPS: usize = 32;

/// What it costs to keep one move in a table, in distances measured.
const TABLE_COST: u64 = 50;

/// The measures of a route, in centimetres.
#[derive(Clone, Copy, Default)]
pub struct Route {
    /// In random order, this is the mean over all orders.
    pub length: f64,
    /// In random order, this is the longest of any order.
    pub longest_leg: f64,
    pub is_estimate: bool,
}

impl Route {
    fn add(&mut self, chance: f64, step: Move) {
        self.length += chance * step.length;
        self.longest_leg = self.longest_leg.max(step.longest_leg);
    }
}

/// What one state asks of the player.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    /// There is at least one.
    lights: Vec<SensorIndex>,
    needs_all: bool,
}

/// The legs that do one task.
#[derive(Clone, Copy)]
struct Move {
    length: f64,
    longest_leg: f64,
    end: SensorIndex,
}

impl Task {
    fn of(state: &State, board: &Board) -> Option<Self> {
        let lit = state.lit().map(|(sensor, _)| sensor);
        let lights: Vec<_> = lit.filter(|sensor| sensor.index() < board.sensors.len()).collect();
        let needs_all = state.kind == StateKind::Clean;
        (state.kind != StateKind::Mine && !lights.is_empty()).then_some(Self { lights, needs_all })
    }

    fn cost(&self) -> u64 {
        (self.lights.len() as u64).pow(1 + u32::from(self.needs_all))
    }

    fn done_from(&self, start: Option<SensorIndex>, board: &Board) -> Move {
        let mut left = self.lights.clone();
        let mut step = Move { length: 0.0, longest_leg: 0.0, end: start.unwrap_or(left[0]) };
        for _ in 0..if self.needs_all { left.len() } else { 1 } {
            let from: Sensor = board.sensor(step.end);
            let legs = left.iter().map(|&to| from.distance_to(board.sensor(to))).enumerate();
            let (nearest, leg) = legs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            step.length += leg;
            step.longest_leg = step.longest_leg.max(leg);
            step.end = left.remove(nearest);
        }
        step
    }
}

/// The tasks of a game, ready to be measured.
pub struct Plan<'b> {
    board: &'b Board,
    /// Those that come first, as written.
    ordered: Vec<Task>,
    /// Those that follow in random order, each with how often it comes.
    shuffled: Vec<(Task, usize)>,
    /// Every light of any task that is shuffled, in order.
    places: Vec<SensorIndex>,
}

impl<'b> Plan<'b> {
    pub fn of(game: &Game, board: &'b Board) -> Self {
        let (ordered, rest) = game.states.split_at(match (game.selection, game.states.first()) {
            (Selection::Random, Some(first)) => usize::from(first.kind == StateKind::Start),
            _ => game.states.len(),
        });
        let mut shuffled = BTreeMap::new();
        for task in rest.iter().filter_map(|state| Task::of(state, board)) {
            *shuffled.entry(task).or_default() += 1;
        }
        let mut places: Vec<_> = shuffled.keys().flat_map(|task| &task.lights).copied().collect();
        places.sort_unstable();
        places.dedup();
        let ordered = ordered.iter().filter_map(|state| Task::of(state, board)).collect();
        Self { board, ordered, shuffled: shuffled.into_iter().collect(), places }
    }

    /// About how many distances it takes to measure the route.
    pub fn cost(&self) -> u64 {
        let each_place: u64 =
            self.shuffled.iter().map(|(task, _)| task.cost().max(TABLE_COST)).sum();
        let ordered: u64 = self.ordered.iter().map(Task::cost).sum();
        each_place.saturating_mul(self.places.len() as u64).saturating_add(ordered)
    }

    pub fn route(&self) -> Route {
        let (mut route, mut at) = (Route::default(), None);
        for task in &self.ordered {
            let step = task.done_from(at, self.board);
            route.add(1.0, step);
            at = Some(step.end);
        }
        let count: usize = self.shuffled.iter().map(|(_, times)| times).sum();
        let has_choice = self.shuffled.iter().any(|(task, _)| task.lights.len() > 1);
        if has_choice && count <= MAX_SHUFFLED {
            Shuffle::new(self, at, count).add_every_order(&mut route);
        } else if count > 0 {
            Shuffle::new(self, at, count).add_as_chain(&mut route);
            route.is_estimate = has_choice;
        }
        route
    }
}

/// The tasks that come in random order. A place is a position in the plan's list of them.
struct Shuffle {
    /// For each task, the move from each place and lastly from the start, with the place it ends at.
    moves: Vec<Vec<(Move, usize)>>,
    /// How often each task comes, and the sum of that.
    times: Vec<usize>,
    count: usize,
    start: usize,
}

impl Shuffle {
    fn new(plan: &Plan, start: Option<SensorIndex>, count: usize) -> Self {
        let moves_for = |(task, _): &(Task, usize)| {
            let starts = plan.places.iter().copied().map(Some).chain([start]);
            let moves = starts.map(|from| task.done_from(from, plan.board));
            moves.map(|step| (step, plan.places.partition_point(|&at| at < step.end))).collect()
        };
        Self {
            moves: plan.shuffled.iter().map(moves_for).collect(),
            times: plan.shuffled.iter().map(|&(_, times)| times).collect(),
            count,
            start: plan.places.len(),
        }
    }

    /// Follows the chance of standing at each place after each set of states.
    fn add_every_order(&self, route: &mut Route) {
        let states = self.moves.iter().zip(&self.times);
        let states: Vec<_> = states.flat_map(|(moves, &times)| vec![moves; times]).collect();
        let places = self.start + 1;
        let mut chances = vec![0.0; places << self.count];
        chances[self.start] = 1.0;
        for index in 0..chances.len() {
            let (played, place) = (index / places, index % places);
            if chances[index] > 0.0 {
                let chance = chances[index] / (self.count - played.count_ones() as usize) as f64;
                for next in (0..self.count).filter(|next| played >> next & 1 == 0) {
                    let (step, end) = states[next][place];
                    route.add(chance, step);
                    chances[(played | 1 << next) * places + end] += chance;
                }
            }
        }
    }

    /// Follows the chance of standing at each place after each last state, as if any other could
    /// come next. That is exact where each state has one light, since it then fixes the place.
    fn add_as_chain(&self, route: &mut Route) {
        let nowhere = vec![0.0; self.start + 1];
        let mut after = vec![nowhere.clone(); self.moves.len()];
        let mut anywhere = nowhere.clone();
        anywhere[self.start] = 1.0;
        let mut last_gain = 0.0;
        for done in 0..self.count {
            let (before, choices) = (route.length, self.count - usize::from(done > 0));
            let mut next_anywhere = nowhere.clone();
            for ((moves, &times), after) in self.moves.iter().zip(&self.times).zip(&mut after) {
                let own = std::mem::replace(after, nowhere.clone());
                for ((&(step, end), all), own) in moves.iter().zip(&anywhere).zip(own) {
                    let chance = (all - own) / choices as f64;
                    if chance > 0.0 {
                        route.add(chance * times as f64, step);
                        after[end] += chance;
                        next_anywhere[end] += chance * times as f64;
                    }
                }
            }
            anywhere = next_anywhere;
            let gain = route.length - before;
            if done == MAX_STEPS || done > 1 && (gain - last_gain).abs() < 1e-9 {
                route.length += gain * (self.count - done - 1) as f64;
                return;
            }
            last_gain = gain;
        }
    }
}
