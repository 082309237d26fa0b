//! The measures as tables for a person to read.

use std::fmt::{self, Display, Formatter};

use dslc_diagnostics::{Align, Table};

use super::{GameStats, Stats};
use crate::words::StateKind;

/// A table of the games' measures, and then one of their use of each sensor.
impl Display for Stats {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games.is_empty() {
            return writeln!(f, "There are no games to measure.");
        }
        write!(f, "{}", measures(&self.games))?;
        if self.games.iter().any(|game| game.note.is_some()) {
            writeln!(
                f,
                "* In random order: the distance is as written, and the route is the mean."
            )?;
        }
        write!(f, "\nStates in which each sensor is lit:\n{}", sensor_uses(&self.games))
    }
}

fn measures(games: &[GameStats]) -> Table {
    let mut table = table_of(games);
    let titles = ["states"].into_iter().chain(StateKind::ALL.iter().map(|kind| kind.name()));
    let lengths = ["distance (cm)", "route (cm)", "longest leg", "left", "right", "top", "bottom"];
    table.row(name_titles(games).chain(titles).chain(lengths));
    for game in games {
        let counts = [game.states].into_iter().chain(game.kinds.values().copied());
        let about = if game.route_is_estimate { "~" } else { "" };
        let lengths = [
            format!("{:.6}", game.distance),
            format!("{about}{:.2}", game.route),
            format!("{:.2}", game.longest_leg),
        ];
        let sides = [game.sides.left, game.sides.right, game.sides.top, game.sides.bottom];
        table.row(
            (names(game).chain(counts.map(|count| count.to_string())).chain(lengths))
                .chain(sides.map(|share| format!("{:.0}%", 100.0 * share)))
                .chain(game.note.as_ref().map(|_| "*".to_owned())),
        );
    }
    table
}

/// The sensors' ids stand above the first game, and again wherever the board changes.
fn sensor_uses(games: &[GameStats]) -> Table {
    let mut table = table_of(games);
    let ids = |game: &GameStats| game.sensors.iter().map(|sensor| sensor.id).collect::<Vec<_>>();
    for on_one_board in games.chunk_by(|one, other| ids(one) == ids(other)) {
        let titles = ids(&on_one_board[0]).into_iter().map(|id| format!("#{id}"));
        table.row(name_titles(games).map(str::to_owned).chain(titles));
        for game in on_one_board {
            table.row(names(game).chain(game.sensors.iter().map(|sensor| sensor.uses.to_string())));
        }
    }
    table
}

fn table_of(games: &[GameStats]) -> Table {
    Table::new(games[0].file.iter().map(|_| Align::Left).chain([Align::Right]))
}

fn name_titles(games: &[GameStats]) -> impl Iterator<Item = &'static str> {
    games[0].file.iter().map(|_| "file").chain(["game"])
}

fn names(game: &GameStats) -> impl Iterator<Item = String> {
    game.file.clone().into_iter().chain([game.id.to_string()])
}
