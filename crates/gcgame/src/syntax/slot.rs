//! The places that a word or number can take, and what each is called when talking to an author.

use crate::words::{Color, Selection, StateKind, Timing};

/// A word that opens a part of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Board,
    Game,
    State,
}

impl Keyword {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Game => "game",
            Self::State => "game_state",
        }
    }

    /// How the part is written.
    pub const fn shape(self) -> &'static str {
        match self {
            Self::Board => "board(width, height, (id, x, y), ...)",
            Self::Game => "game(id, timing, selection, duration, game_state(...), ...)",
            Self::State => "game_state(kind, duration, colour, ...)",
        }
    }
}

/// A place in a file that wants one word or number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Keyword(Keyword),
    Width,
    Height,
    SensorId,
    X,
    Y,
    GameId,
    Timing,
    Selection,
    GameDuration,
    Kind,
    StateDuration,
    Color,
}

impl Slot {
    /// The slots that take one of a set of words, keywords aside.
    pub const OF_WORDS: [Self; 4] = [Self::Timing, Self::Selection, Self::Kind, Self::Color];

    pub fn takes_words(self) -> bool {
        Self::OF_WORDS.contains(&self)
    }

    pub const fn noun(self) -> &'static str {
        match self {
            Self::Keyword(Keyword::Board) => "`board`",
            Self::Keyword(Keyword::Game) => "`game`",
            Self::Keyword(Keyword::State) => "`game_state`",
            Self::Width => "the board's width",
            Self::Height => "the board's height",
            Self::SensorId => "the sensor's id",
            Self::X => "the sensor's x",
            Self::Y => "the sensor's y",
            Self::GameId => "the game's id",
            Self::Timing => "a timing mode",
            Self::Selection => "a selection mode",
            Self::GameDuration => "the game's duration",
            Self::Kind => "a kind of state",
            Self::StateDuration => "the state's duration",
            Self::Color => "a colour",
        }
    }

    /// The part in which the slot lies.
    pub const fn part(self) -> Keyword {
        match self {
            Self::Keyword(keyword) => keyword,
            Self::Width | Self::Height | Self::SensorId | Self::X | Self::Y => Keyword::Board,
            Self::GameId | Self::Timing | Self::Selection | Self::GameDuration => Keyword::Game,
            Self::Kind | Self::StateDuration | Self::Color => Keyword::State,
        }
    }

    /// The words that fit, each with its line of help. A slot for a number has none.
    pub fn words(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Keyword(keyword) => vec![(keyword.name(), keyword.shape())],
            Self::Timing => Timing::ALL.iter().map(|word| (word.name(), word.help())).collect(),
            Self::Selection => {
                Selection::ALL.iter().map(|word| (word.name(), word.help())).collect()
            }
            Self::Kind => StateKind::ALL.iter().map(|word| (word.name(), word.help())).collect(),
            Self::Color => Color::ALL.iter().map(|word| (word.name(), word.help())).collect(),
            _ => Vec::new(),
        }
    }
}
