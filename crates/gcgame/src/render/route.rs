//! The player's route through a game that lights one sensor at a time.

use std::collections::BTreeMap;

use dslc_page::svg::Length;
use dslc_page::wrap;
use maud::{Markup, html};

use crate::model::{Board, Game, Sensor, SensorIndex};

/// The colour of arrows, and of the ring round the first light.
pub const COLOR: &str = "#ffd43b";

/// The lit sensor of each state. There are at least two.
pub struct Route(Vec<SensorIndex>);

impl Route {
    pub fn of(game: &Game, board: &Board) -> Option<Self> {
        let stops = game.states.iter().map(|state| {
            let mut lit = state.lit().map(|(sensor, _)| sensor);
            lit.next().filter(|&sensor| lit.next().is_none() && sensor < board.sensors.len())
        });
        stops.collect::<Option<Vec<_>>>().filter(|stops| stops.len() > 1).map(Self)
    }

    pub fn stops(&self) -> &[SensorIndex] {
        &self.0
    }

    /// The sensors' ids in order, on at most so many lines.
    pub fn in_words(&self, board: &Board, most_lines: usize) -> Vec<String> {
        const COLUMNS: usize = 60;
        let ids = self.0.iter().take(COLUMNS * most_lines);
        let ids: Vec<_> = ids.map(|&stop| board.sensors[stop].id.to_string()).collect();
        let mut lines = wrap(&ids.join(" › "), COLUMNS);
        if lines.len() > most_lines {
            lines.truncate(most_lines);
            lines.last_mut().into_iter().for_each(|line| line.push_str(" …"));
        }
        lines
    }

    /// Each move between two sensors, and how often it is made.
    pub fn moves(&self) -> BTreeMap<(SensorIndex, SensorIndex), u32> {
        let mut moves = BTreeMap::new();
        for pair in self.0.windows(2) {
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
