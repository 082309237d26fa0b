//! What the storyboard and the page show alike: the size of sensors, colours, and rules in words.

use dslc_diagnostics::{Diagnostic, counted, grouped};
use serde::Serialize;

use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::MAX_DRAWN_SENSORS;
use crate::model::{Board, Game, Program};
use crate::words::{Color, Selection, Timing};

/// A board's measurements, in centimetres.
#[derive(Clone, Copy, Serialize)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// A sensor's, which the language leaves open. It is as large as the board has room for.
    pub radius: f64,
    /// The least distance between two sensors that lie apart.
    pub spacing: f64,
}

impl Layout {
    pub fn of(board: &Board) -> Result<Self, Diagnostic> {
        let sensors = &board.sensors;
        if sensors.len() > MAX_DRAWN_SENSORS {
            let message =
                format!("a board of {} is too large to draw", counted(sensors.len(), "sensor"));
            let help = format!("keep to {} sensors", grouped(MAX_DRAWN_SENSORS));
            return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
        }
        let (width, height) = (f64::from(board.width.max(1)), f64::from(board.height.max(1)));
        let nearest = (sensors.iter().enumerate())
            .flat_map(|(at, a)| sensors[..at].iter().map(|&b| a.distance_to(b)))
            .filter(|&distance| distance > 0.0)
            .fold(f64::INFINITY, f64::min);
        let side = width.max(height);
        let radius = (nearest * 0.36).clamp(side / 100.0, side / 16.0);
        Ok(Self { width, height, radius, spacing: nearest.min(side) })
    }
}

/// The colour of a light, and that of text which can be read on it.
pub fn paints(color: Color) -> (String, &'static str) {
    let [red, green, blue] = color.rgb().unwrap_or_default();
    let is_light = matches!(color, Color::Violet | Color::Yellow | Color::Orange | Color::White);
    (format!("#{red:02x}{green:02x}{blue:02x}"), if is_light { "#000" } else { "#fff" })
}

pub fn summary(Program { board, games }: &Program) -> String {
    let (sensors, games) = (board.sensors.len() as u64, games.len() as u64);
    let size = format!("{} × {} cm", board.width, board.height);
    [size, counted(sensors, "sensor"), counted(games, "game")].join(" · ")
}

/// A game's timing, order and length.
pub fn rules(game: &Game) -> String {
    let timing = match (game.timing, game.duration) {
        (Timing::Sequence, 0) => "Countdown with no limit".to_owned(),
        (Timing::Sequence, seconds) => format!("Countdown from {seconds} s"),
        (Timing::Stopwatch, 0) => "Stopwatch".to_owned(),
        (Timing::Stopwatch, seconds) => format!("Stopwatch, cut off at {seconds} s"),
    };
    let order = match game.selection {
        Selection::Random => "in random order",
        Selection::Sequence => "as written",
    };
    format!("{timing} · {} {order}", counted(game.states.len(), "state"))
}
