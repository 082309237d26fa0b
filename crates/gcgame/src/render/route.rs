//! The player's route through a game that has one light to go to at a time.

use std::collections::BTreeMap;

use dslc_page::svg::Length;
use dslc_page::wrap;
use maud::{Markup, html};

use crate::model::{Board, Game, Sensor};
use crate::words::StateKind;

/// The colour of arrows, and of the ring round the first light.
pub const COLOR: &str = "#ffd43b";

pub struct Route {
    /// The light of each state that has one to go to. There are at least two.
    stops: Vec<Sensor>,
    /// For each state, the leg that leads to its light.
    legs: Vec<Option<(Sensor, Sensor)>>,
}

impl Route {
    pub fn of(game: &Game, board: &Board) -> Option<Self> {
        let (mut stops, mut legs) = (Vec::new(), Vec::new());
        for state in &game.states {
            let lit = state.lit().filter(|_| state.kind != StateKind::Mine);
            let mut lit = lit.filter_map(|(sensor, _)| board.sensors.get(sensor.index()).copied());
            let stop = lit.next();
            if lit.next().is_some() {
                return None;
            }
            legs.push(stops.last().copied().zip(stop));
            stops.extend(stop);
        }
        (stops.len() > 1).then_some(Self { stops, legs })
    }

    pub fn stops(&self) -> &[Sensor] {
        &self.stops
    }

    pub fn leg_to(&self, state: usize) -> Option<(Sensor, Sensor)> {
        self.legs[state]
    }

    pub fn length(&self) -> f64 {
        self.legs.iter().flatten().map(|&(from, to)| from.distance_to(to)).sum()
    }

    /// The sensors' ids in order, on at most so many lines.
    pub fn in_words(&self, most_lines: usize) -> Vec<String> {
        const COLUMNS: usize = 60;
        let ids = self.stops.iter().take(COLUMNS * most_lines);
        let ids: Vec<_> = ids.map(|stop| stop.id.to_string()).collect();
        let mut lines = wrap(&ids.join(" › "), COLUMNS);
        if lines.len() > most_lines {
            lines.truncate(most_lines);
            lines.last_mut().into_iter().for_each(|line| line.push_str(" …"));
        }
        lines
    }

    /// Each move between two sensors, and how often it is made.
    pub fn moves(&self) -> BTreeMap<(Sensor, Sensor), u32> {
        let mut moves = BTreeMap::new();
        for pair in self.stops.windows(2) {
            *moves.entry((pair[0], pair[1])).or_default() += 1;
        }
        moves
    }
}

/// An arrow between the rims of two sensors, in centimetres. It keeps a little to its right, so that
/// a move and its reverse are both seen.
pub fn arrow(from: Sensor, to: Sensor, radius: f64, thickness: f64) -> Markup {
    let length = from.distance_to(to);
    let (start, end) = (radius * 1.15, length - radius * 1.15);
    if end <= start {
        return html! {};
    }
    let across = (f64::from(to.x) - f64::from(from.x)) / length;
    let down = (f64::from(to.y) - f64::from(from.y)) / length;
    let point = |along: f64, aside: f64| {
        let aside = aside + radius * 0.2;
        let x = f64::from(from.x) + along * across - aside * down;
        let y = f64::from(from.y) + along * down + aside * across;
        format!("{} {}", Length(x), Length(y))
    };
    let (shaft, barb) = (thickness / 2.0, thickness / 2.0 + radius * 0.17);
    let neck = (end - barb * 2.4).max(start);
    let outline = [
        point(start, shaft),
        point(neck, shaft),
        point(neck, barb),
        point(end, 0.0),
        point(neck, -barb),
        point(neck, -shaft),
        point(start, -shaft),
    ];
    html! { path d={ "M" (outline.join(" ")) "z" } fill=(COLOR) {} }
}
