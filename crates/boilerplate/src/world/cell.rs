//! The kinds of cell, and the two sets of rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How shuttles move. Air and force are the same under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// boilerplate-compiler's: a shuttle moves one cell a step at the most, and pushes nothing.
    Classic,
    /// steam.dance's: force is a budget of cells, and shuttles push one another.
    Steam,
}

impl Rules {
    /// `classic` or `steam`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Steam => "steam",
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rules {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        [Self::Classic, Self::Steam]
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name))
            .ok_or("the rules are `classic` or `steam`")
    }
}

/// What is dug out of the rock at one place. Shuttles are a layer above this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    /// Open space.
    Nothing,
    /// A grille, which passes air but no shuttle.
    ThinSolid,
    /// An engine that pushes.
    Positive,
    /// An engine that pulls.
    Negative,
    /// Two separate passages, across and down.
    Bridge,
    /// Sixteen separate lanes, reached through insulated wires.
    Ribbon,
    /// Two separate ribbons, across and down.
    RibbonBridge,
    /// An insulated wire. Its lane counts from 0, so `Ins(0)` is `ins1`.
    Ins(u8),
    /// A released button, which is rock to air.
    ButtonUp,
    /// A pressed button, which passes air.
    ButtonDown,
}

const INS_NAMES: [&str; Cell::LANES as usize] = [
    "ins1", "ins2", "ins3", "ins4", "ins5", "ins6", "ins7", "ins8", "ins9", "ins10", "ins11",
    "ins12", "ins13", "ins14", "ins15", "ins16",
];

impl Cell {
    /// The number of lanes in a ribbon, and of kinds of insulated wire.
    pub const LANES: u8 = 16;

    /// Every kind of cell, the commonest first.
    pub fn all() -> impl Iterator<Item = Self> {
        use Cell::*;
        [Nothing, ThinSolid, Bridge, Positive, Negative, Ribbon, RibbonBridge, ButtonUp, ButtonDown]
            .into_iter()
            .chain((0..Self::LANES).map(Ins))
    }

    /// The cell's name in a world file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::ThinSolid => "thinsolid",
            Self::Positive => "positive",
            Self::Negative => "negative",
            Self::Bridge => "bridge",
            Self::Ribbon => "ribbon",
            Self::RibbonBridge => "ribbonbridge",
            Self::Ins(lane) => INS_NAMES[(lane % Self::LANES) as usize],
            Self::ButtonUp => "buttonup",
            Self::ButtonDown => "buttondown",
        }
    }

    /// Whether a shuttle may stand on the cell.
    #[inline]
    pub const fn admits_shuttle(self, rules: Rules) -> bool {
        match self {
            Self::Nothing => true,
            Self::Bridge | Self::Ribbon | Self::RibbonBridge => matches!(rules, Rules::Steam),
            _ => false,
        }
    }

    /// Whether the cell is a button, pressed or not.
    #[inline]
    pub const fn is_button(self) -> bool {
        matches!(self, Self::ButtonUp | Self::ButtonDown)
    }
}
