//! Turns a walk into the states of a game, and lays the mines among them.

use super::random::Random;
use super::request::Request;
use super::walk::Walk;
use crate::model::State;
use crate::words::{Color, StateKind};

/// How long a mine lasts if the request gives no duration. With none it would never end.
const MINE_SECONDS: u32 = 3;

pub fn of(walk: &Walk, request: &Request, random: &mut Random) -> Vec<State> {
    let (graph, stops) = (walk.graph(), walk.stops());
    let state = |kind, sensor, color, duration| State {
        duration,
        ..State::new(kind, graph.board, [(sensor, color)])
    };
    let mine_seconds = if request.seconds == 0 { MINE_SECONDS } else { request.seconds };
    let mut uses: Vec<_> =
        graph.sensors.iter().map(|&sensor| (sensor, walk.uses(sensor))).collect();

    let mut states = vec![state(StateKind::Start, stops[0], Color::White, request.seconds)];
    for (leg, mines) in stops.windows(2).zip(mines_by_leg(stops.len() - 1, request.mines, random)) {
        let mut last = leg[0];
        for _ in 0..mines {
            // A mine avoids the last mine, the player's place and the next light, and then takes the
            // least used sensor.
            let (first, count) = (random.below(uses.len()), uses.len());
            let rank = |&at: &usize| {
                let (sensor, uses) = uses[at];
                let share = (2 * uses + 1) * 2 / graph.weight(sensor);
                (sensor == last, sensor == leg[0], sensor == leg[1], share)
            };
            let best = (first..count).chain(0..first).min_by_key(rank).unwrap_or(first);
            uses[best].1 += 1;
            last = uses[best].0;
            states.push(state(StateKind::Mine, last, Color::Red, mine_seconds));
        }
        states.push(state(StateKind::Normal, leg[1], Color::Green, request.seconds));
    }
    states
}

/// How many mines come during each leg. No leg has two more than another.
fn mines_by_leg(legs: usize, mines: usize, random: &mut Random) -> Vec<usize> {
    let mut counts: Vec<_> =
        (0..legs).map(|leg| mines / legs + usize::from(leg < mines % legs)).collect();
    random.shuffle(&mut counts);
    counts
}
