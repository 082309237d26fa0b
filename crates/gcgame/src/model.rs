//! A program as values: one board, and the games played on it.
//!
//! Invariant: every value can be printed as text that reads back to the same value, provided that
//! no list but that of the games is empty. The other rules of the language are for
//! [`check`](crate::check()) to apply.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words::{Color, Selection, StateKind, Timing};

index_vec::define_index_type! {
    /// A sensor's place in its board's list, from 0, which is also the place of its colour in every
    /// state. A sensor's [`id`](Sensor::id) is only a label.
    pub struct SensorIndex = u32;
}

/// One file: a board and its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The board on which every game is played.
    pub board: Board,
    /// The games, as written.
    #[serde(default)]
    pub games: Vec<Game>,
}

/// A rectangle with sensors on it. Lengths are in centimetres, from the top left corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// The extent from left to right.
    pub width: u32,
    /// The extent from top to bottom.
    pub height: u32,
    /// The sensors, as declared.
    pub sensors: Vec<Sensor>,
}

impl Board {
    /// A board with a sensor at each point, numbered from 1.
    pub fn new(width: u32, height: u32, points: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let sensors = (1..).zip(points).map(|(id, (x, y))| Sensor { id, x, y }).collect();
        Self { width, height, sensors }
    }

    /// The sensor at a place that is on the board.
    #[inline]
    pub(crate) fn sensor(&self, index: SensorIndex) -> Sensor {
        self.sensors[index.index()]
    }
}

/// A pad that lights up and notices when it is hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sensor {
    /// Its label, unique on the board.
    pub id: u32,
    /// Centimetres from the left edge.
    pub x: u32,
    /// Centimetres from the top edge.
    pub y: u32,
}

impl Sensor {
    /// The length of the straight line to `other`, in centimetres.
    #[inline]
    pub fn distance_to(self, other: Self) -> f64 {
        // Unlike `hypot`, `sqrt` gives the same bits on every platform.
        let (across, down) =
            (f64::from(self.x) - f64::from(other.x), f64::from(self.y) - f64::from(other.y));
        (across * across + down * down).sqrt()
    }
}

/// A series of states, and the rules by which they are played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Its label, unique in the program.
    pub id: u32,
    /// How it is timed.
    pub timing: Timing,
    /// The order of play.
    pub selection: Selection,
    /// Its length in seconds, or 0 for no limit.
    pub duration: u32,
    /// The states, as written.
    pub states: Vec<State>,
}

impl Game {
    /// The distance in centimetres, as the language's authors define it: for each state and the one
    /// written after it, the sum over every pair of a sensor lit in the first and a sensor lit in the
    /// second. Kinds play no part, so this is not always the [route](crate::GameStats::route).
    ///
    /// The time taken grows with the number of such pairs.
    pub fn distance(&self, board: &Board) -> f64 {
        let (mut before, mut now) = (Vec::<Sensor>::new(), Vec::new());
        let mut total = 0.0;
        for state in &self.states {
            now.clear();
            now.extend(state.lit().filter_map(|(sensor, _)| board.sensors.get(sensor.index())));
            for from in &before {
                total += now.iter().map(|&to| from.distance_to(to)).sum::<f64>();
            }
            std::mem::swap(&mut before, &mut now);
        }
        total
    }
}

/// One pattern of lights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// What the player has to do.
    pub kind: StateKind,
    /// How many seconds it may last, or 0 for no limit.
    pub duration: u32,
    /// The colours, as written. Any sensors past the end of the list are off.
    pub colors: Vec<Color>,
    /// A label, which has no effect on play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub annotation: Option<Note>,
}

impl State {
    /// A state with no time limit and no note, in which `lights` are lit and the rest of the board
    /// is off. A light that is not on the board is left out.
    pub fn new(
        kind: StateKind,
        board: &Board,
        lights: impl IntoIterator<Item = (SensorIndex, Color)>,
    ) -> Self {
        let mut colors = vec![Color::Off; board.sensors.len()];
        for (sensor, color) in lights {
            if let Some(shown) = colors.get_mut(sensor.index()) {
                *shown = color;
            }
        }
        Self { kind, duration: 0, colors, annotation: None }
    }

    /// The sensors that shine, with their colours.
    pub fn lit(&self) -> impl Iterator<Item = (SensorIndex, Color)> {
        let colors =
            self.colors.iter().enumerate().map(|(at, &color)| (SensorIndex::new(at), color));
        colors.filter(|(_, color)| color.is_lit())
    }
}

/// A state's label. It holds no double quote or line break, since the language has no escapes.
///
/// ```
/// use dslc_gcgame::Note;
///
/// assert_eq!(Note::new("both feet").unwrap().as_str(), "both feet");
/// assert!(Note::new("say \"go\"").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Note(String);

/// The text of a [`Note`] held a double quote or a line break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a note cannot hold a double quote or a line break")]
pub struct NoteError;

impl Note {
    /// Makes a note.
    ///
    /// # Errors
    ///
    /// Fails if the text could not be written in a file.
    pub fn new(text: impl Into<String>) -> Result<Self, NoteError> {
        let text = text.into();
        if text.contains(['"', '\r', '\n']) { Err(NoteError) } else { Ok(Self(text)) }
    }

    /// The text, without its quotes.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Note {
    type Error = NoteError;

    fn try_from(text: String) -> Result<Self, NoteError> {
        Self::new(text)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
