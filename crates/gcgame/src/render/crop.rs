//! Picks the games of a program that a picture is to show.

use crate::model::Program;

/// A crop that would show nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CropError {
    /// No game has this id.
    #[error("the program has no game {0}")]
    NoGame(u32),
    /// Every game ends before the first state to show.
    #[error("no game has a state {}", first + 1)]
    NoState {
        /// That state, counted from 0.
        first: usize,
        /// The number of states in the longest game.
        longest: usize,
    },
}

impl CropError {
    /// The way forward.
    pub fn help(self) -> String {
        match self {
            Self::NoGame(_) => "`dslc gcgame stats` lists the games".to_owned(),
            Self::NoState { longest, .. } => format!("the longest has {longest}"),
        }
    }
}

/// The program with only the games that have these `ids`, or with all if there are none.
///
/// # Errors
///
/// Fails if an id is unknown, or if no game that is left reaches the state `first`, counted from 0.
pub fn crop(mut program: Program, ids: &[u32], first: usize) -> Result<Program, CropError> {
    if let Some(&id) = ids.iter().find(|&&id| program.games.iter().all(|game| game.id != id)) {
        return Err(CropError::NoGame(id));
    }
    program.games.retain(|game| ids.is_empty() || ids.contains(&game.id));
    let longest = program.games.iter().map(|game| game.states.len()).max().unwrap_or(0);
    if first > 0 && first >= longest {
        return Err(CropError::NoState { first, longest });
    }
    Ok(program)
}
