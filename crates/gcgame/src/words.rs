//! The language's fixed sets of words, each with its spelling and a line of help.
//!
//! Messages, JSON, printing and the editor all take their words from here.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! words {
    ($(#[$doc:meta])* $vis:vis enum $set:ident { $($word:ident $name:literal $help:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        $vis enum $set {
            $(#[doc = $help] #[serde(rename = $name)] $word,)+
        }

        impl $set {
            /// Every word of the set.
            pub const ALL: &[Self] = &[$(Self::$word),+];

            /// The word as it is written.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$word => $name,)+
                }
            }

            /// What the word means, in one sentence.
            pub const fn help(self) -> &'static str {
                match self {
                    $(Self::$word => $help,)+
                }
            }

            /// Reads the word in any letter case.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|word| word.name().eq_ignore_ascii_case(name))
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

words! {
    /// How a game is timed.
    pub enum Timing {
        Sequence "sequence" "A countdown: states keep coming until the game's duration is over.",
        Stopwatch "stopwatch" "Each state is played once, and the result is the time taken.",
    }
}

words! {
    /// The order in which a game's states are played.
    pub enum Selection {
        Random "random" "The states are played in a random order.",
        Sequence "sequence" "The states are played as written.",
    }
}

words! {
    /// What the player has to do in a state.
    pub enum StateKind {
        Start "start" "Shown once: hitting a lit sensor starts the clock.",
        Normal "normal" "The first hit on a lit sensor scores 1 and ends the state.",
        Clean "clean" "Each lit sensor scores 1, and the state ends when all have been hit.",
        Mine "mine" "Each lit sensor costs 1 if it is hit, and the state ends only by timeout.",
    }
}

words! {
    /// What a sensor shows.
    pub enum Color {
        Off "off" "The sensor is dark.",
        Red "red" "The sensor is lit red.",
        Blue "blue" "The sensor is lit blue.",
        Violet "violet" "The sensor is lit violet.",
        Green "green" "The sensor is lit green.",
        Yellow "yellow" "The sensor is lit yellow.",
        Orange "orange" "The sensor is lit orange.",
        White "white" "The sensor is lit white.",
    }
}

impl Color {
    /// Whether the sensor shines.
    pub fn is_lit(self) -> bool {
        self != Self::Off
    }

    /// The red, green and blue of the light, or `None` for `off`.
    pub const fn rgb(self) -> Option<[u8; 3]> {
        match self {
            Self::Off => None,
            Self::Red => Some([0xff, 0x00, 0x00]),
            Self::Blue => Some([0x00, 0x00, 0xff]),
            Self::Violet => Some([0xee, 0x82, 0xee]),
            Self::Green => Some([0x00, 0x80, 0x00]),
            Self::Yellow => Some([0xff, 0xff, 0x00]),
            Self::Orange => Some([0xff, 0xa5, 0x00]),
            Self::White => Some([0xff, 0xff, 0xff]),
        }
    }
}
