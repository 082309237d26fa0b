//! The formatter.
//!
//! Invariant: only blanks outside notes change, so a file keeps its form, its letter case and its
//! leading zeros, and any other tool that read it still does.

use dslc_diagnostics::{Diagnostics, Span};

use crate::codes::NUMBER_TOO_LARGE;
use crate::form::Form;
use crate::parse::{parse, unnamed};
use crate::print::{GAME_BREAK, INNER_BREAK, SENSORS_IN_ROW};
use crate::syntax::{self, BoardNode, Item};

/// Lays out a program, or a board alone: one state a line, and a space after each comma.
///
/// ```
/// let text = "board 9,9,(1,5,5) game(1,stopwatch,sequence,0,game_state(start,0,red)\"go\")";
/// assert_eq!(
///     dslc_gcgame::format(text)?,
///     "board 9, 9,\n  (1, 5, 5)\n\ngame(1, stopwatch, sequence, 0,\n  game_state(start, 0, red) \"go\")\n",
/// );
/// # Ok::<(), dslc_gcgame::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Gives the syntax errors, if there are any. Other faults do not stand in the way, unless the
/// program is in JSON, which is written afresh.
pub fn format(text: &str) -> Result<String, Diagnostics> {
    if Form::of(text) == Form::Json {
        return Ok(parse(text)?.value.to_text(Form::Json));
    }
    let mut layout = Layout::new(text);
    let mut faults = syntax::read(text, &mut |item| layout.add(item)).faults;
    faults.retain(|code| *code != NUMBER_TOO_LARGE);
    if faults.is_empty() { Ok(layout.finish()) } else { Err(faults.with_source(&unnamed(text))) }
}

struct Layout<'t> {
    text: &'t str,
    /// How much of the text has been copied.
    done: usize,
    out: String,
    has_game: bool,
    games_are_bracketed: bool,
}

impl<'t> Layout<'t> {
    fn new(text: &'t str) -> Self {
        let out = String::with_capacity(text.len() + text.len() / 4);
        Self { text, done: 0, out, has_game: false, games_are_bracketed: false }
    }

    fn add(&mut self, item: Item) {
        match item {
            Item::Board(board) => self.board(board),
            Item::Game(game) => self.game(game.keyword),
            Item::State(state) => {
                self.gap_before(state.span, INNER_BREAK);
                if let Some(note) = state.note.map(|note| note.span) {
                    self.gap_before(note, " ");
                    self.out.push_str(&self.text[note.range()]);
                    self.done = note.range().end;
                }
            }
        }
    }

    fn board(&mut self, board: &BoardNode) {
        self.done = board.span.range().start;
        if !self.text[self.done..board.width.span.range().start].contains('(') {
            self.gap_before(board.width.span, " ");
        }
        for sensor in board.sensors.iter().step_by(SENSORS_IN_ROW) {
            self.gap_before(sensor.span, INNER_BREAK);
        }
        self.copy_to(board.span.range().end);
    }

    fn game(&mut self, keyword: Span) {
        let is_first = !std::mem::replace(&mut self.has_game, true);
        if is_first && self.text[self.done..keyword.range().start].contains('(') {
            self.games_are_bracketed = true;
            self.out.push_str(GAME_BREAK);
            self.gap_before(keyword, "\n");
        } else {
            self.gap_before(keyword, GAME_BREAK);
        }
    }

    fn finish(mut self) -> String {
        self.copy_to(self.text.len());
        if self.games_are_bracketed {
            self.out.insert(self.out.len() - ")".len(), '\n');
        }
        self.out + "\n"
    }

    fn gap_before(&mut self, next: Span, gap: &str) {
        self.copy_to(next.range().start);
        if self.out.ends_with(' ') {
            self.out.pop();
        }
        self.out.push_str(gap);
    }

    /// Copies text that holds no note, with no blanks but one after each comma.
    fn copy_to(&mut self, end: usize) {
        for character in self.text[self.done..end].chars() {
            match character {
                ',' => self.out.push_str(", "),
                ' ' | '\t' | '\r' | '\n' => {}
                other => self.out.push(other),
            }
        }
        self.done = end;
    }
}
