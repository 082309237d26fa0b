//! A program as text, in the layout that the formatter also gives.

use std::fmt::{self, Display, Formatter};

use crate::model::{Board, Game, Program, Sensor, State};

/// What comes before each game.
pub const GAME_BREAK: &str = "\n\n";

/// What comes before each state, and before each row of sensors.
pub const INNER_BREAK: &str = "\n  ";

pub const SENSORS_IN_ROW: usize = 5;

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.board)?;
        for game in &self.games {
            write!(f, "{GAME_BREAK}{game}")?;
        }
        writeln!(f)
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "board({}, {}", self.width, self.height)?;
        for (index, Sensor { id, x, y }) in self.sensors.iter().enumerate() {
            let gap = if index % SENSORS_IN_ROW == 0 { INNER_BREAK } else { " " };
            write!(f, ",{gap}({id}, {x}, {y})")?;
        }
        f.write_str(")")
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "game({}, {}, {}, {}", self.id, self.timing, self.selection, self.duration)?;
        for state in &self.states {
            write!(f, ",{INNER_BREAK}{state}")?;
        }
        f.write_str(")")
    }
}

impl Display for State {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "game_state({}, {}", self.kind, self.duration)?;
        for color in &self.colors {
            f.write_str(", ")?;
            f.write_str(color.name())?;
        }
        f.write_str(")")?;
        self.annotation.iter().try_for_each(|note| write!(f, " \"{note}\""))
    }
}
