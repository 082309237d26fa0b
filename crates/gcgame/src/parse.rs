//! The ways in from text. Each reads it once, and feeds the parts to the checker and the model.

use dslc_diagnostics::{Diagnostics, Outcome, Severity, Span};

use crate::build::Builder;
use crate::check::Checker;
use crate::codes::STACKED_SENSORS;
use crate::json::JsonWriter;
use crate::model::{Board, Program};
use crate::syntax::{self, Games, Item};

/// Reads and checks a program.
///
/// ```
/// let text = "board(60, 40, (1, 10, 10), (2, 50, 40))
///             game(7, stopwatch, sequence, 0,
///               game_state(start, 0, white, off),
///               game_state(normal, 0, off, green))";
/// let program = dslc_gcgame::parse(text)?.value;
/// assert_eq!(program.games[0].distance(&program.board), 50.0);
/// # Ok::<(), dslc_gcgame::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Gives every fault found, warnings too, if any is an error.
pub fn parse(text: &str) -> Outcome<Program> {
    let mut builder = Builder::new(text);
    read_and_check(text, Games::Needed, |item| builder.add(item)).finish(builder.finish())
}

/// Reads and checks a program, and gives it as JSON with a line for each sensor, game and state.
/// This is quicker than to [`parse`] it and serialise the result, and gives the same values.
///
/// ```
/// let text = "board(9, 9, (1, 5, 5)) game(1, stopwatch, sequence, 0, game_state(start, 0, red))";
/// let json = dslc_gcgame::to_json(text)?.value;
/// assert!(json.contains(r#"{"kind":"start","duration":0,"colors":["red"]}"#));
/// # Ok::<(), dslc_gcgame::Diagnostics>(())
/// ```
///
/// # Errors
///
/// As for [`parse`].
pub fn to_json(text: &str) -> Outcome<String> {
    let mut writer = JsonWriter::new(text);
    read_and_check(text, Games::Needed, |item| writer.add(item)).finish(writer.finish())
}

/// Reads the board of a program, or a board that stands alone. Only warnings about the board are given.
///
/// ```
/// let board = dslc_gcgame::parse_board("board(60, 40, (1, 10, 10), (2, 50, 40))")?.value;
/// assert_eq!(board.sensors.len(), 2);
/// # Ok::<(), dslc_gcgame::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Gives every error in the text, whether in the board or in a game.
pub fn parse_board(text: &str) -> Outcome<Board> {
    let mut builder = Builder::new(text);
    let mut faults = read_and_check(text, Games::Optional, |item| {
        if let Item::Board(_) = item {
            builder.add(item);
        }
    });
    faults.retain(|code| code.severity == Severity::Error || *code == STACKED_SENSORS);
    faults.finish(builder.finish().board)
}

/// Finds the faults that [`parse`] would, without building the program.
///
/// ```
/// let faults = dslc_gcgame::check(
///     "board(9, 9, (1, 5, 5)) game(1, stopwatch, sequence, 0, game_state(start, 0, gren))",
/// );
/// assert_eq!(faults.iter().next().unwrap().help.as_deref(), Some("did you mean `green`?"));
/// ```
pub fn check(text: &str) -> Diagnostics {
    read_and_check(text, Games::Needed, |_| {})
}

/// Where each colour stands in a program's text: by game, then state, then sensor.
///
/// ```
/// let text = "board(9, 9, (1, 5, 5)) game(1, stopwatch, sequence, 0, game_state(start, 0, Red))";
/// assert_eq!(&text[dslc_gcgame::color_spans(text)[0][0][0].range()], "Red");
/// ```
pub fn color_spans(text: &str) -> Vec<Vec<Vec<Span>>> {
    let mut games: Vec<Vec<_>> = Vec::new();
    syntax::read(text, Games::Optional, &mut |item| match (item, games.last_mut()) {
        (Item::State(state), Some(game)) => game.push(state.color_spans(text).collect()),
        (Item::Game(_), _) => games.push(Vec::new()),
        _ => {}
    });
    games
}

fn read_and_check(text: &str, games: Games, mut visit: impl FnMut(Item)) -> Diagnostics {
    let mut checker = Checker::new(text);
    let reading = syntax::read(text, games, &mut |item| {
        checker.add(item);
        visit(item);
    });
    let mut faults = reading.faults;
    faults.append(checker.finish());
    faults
}
