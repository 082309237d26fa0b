//! The ways in from text. Each reads it once, and feeds the parts to the checker and the model.

use dslc_diagnostics::{Diagnostics, Outcome, Severity, Source};

use crate::build::Builder;
use crate::check::Checker;
use crate::codes::STACKED_SENSORS;
use crate::form::Form;
use crate::model::{Board, Program};
use crate::syntax::{self, Item};

/// Reads and checks a program, in either [`Form`].
///
/// ```
/// use dslc_gcgame::{Source, load};
///
/// let error = load(&Source::new("mat.gcg", "board(60, 40,\n  (1, 10, 99))")).unwrap_err();
/// assert_eq!(error.to_string(), "mat.gcg:2:11: this sensor is off the board: its y is 99");
/// ```
///
/// # Errors
///
/// Gives every fault found, warnings too, if any is an error.
pub fn load(source: &Source) -> Outcome<Program> {
    build(&source.text).map_err(|faults| faults.with_source(source))
}

/// [`load`]s a text that has no name. Its errors call it `<text>`.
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
/// As for [`load`].
pub fn parse(text: &str) -> Outcome<Program> {
    build(text).map_err(|faults| faults.with_source(&unnamed(text)))
}

/// Reads the board of a program. Only warnings about the board are given.
///
/// # Errors
///
/// Gives every error in the text, whether in the board or in a game.
pub fn load_board(source: &Source) -> Outcome<Board> {
    let mut builder = Builder::new();
    let mut faults = read_and_check(&source.text, |item| {
        if let Item::Board(_) = item {
            builder.add(item);
        }
    });
    faults.retain(|code| code.severity == Severity::Error || *code == STACKED_SENSORS);
    faults.finish(builder.finish().board).map_err(|faults| faults.with_source(source))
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
    read_and_check(text, |_| {})
}

/// The source under which the faults of a bare text are reported.
pub(crate) fn unnamed(text: &str) -> Source {
    Source::new("<text>", text)
}

fn build(text: &str) -> Outcome<Program> {
    let mut builder = Builder::new();
    read_and_check(text, |item| builder.add(item)).finish(builder.finish())
}

fn read_and_check(text: &str, mut visit: impl FnMut(Item)) -> Diagnostics {
    let mut checker = Checker::new(Form::of(text));
    let reading = syntax::read(text, &mut |item| {
        checker.add(item);
        visit(item);
    });
    let mut faults = reading.faults;
    faults.append(checker.finish());
    faults
}
