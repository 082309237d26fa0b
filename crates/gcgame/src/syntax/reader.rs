//! Walks a file part by part, in runs where the text is sound and in tokens where it is not.
//!
//! Invariant: a text has no syntax error here exactly when the grammar's `start` matches it.

use dslc_diagnostics::{Diagnostics, Span};
use dslc_grammars::gcgame::Rule;

use super::cursor::Kind;
use super::faults;
use super::item::{BoardNode, GameNode, Item, SensorNode, StateNode};
use super::production::{Match, decode_colors};
use super::slot::{Keyword, Slot};
use super::stepper::{List, Stepper};
use crate::codes::{BAD_NOTE, SYNTAX};
use crate::limits::MAX_SENSORS;
use crate::words::{Color, Selection, StateKind, Timing};

/// How many bytes one call of pest may look at. Its queue of pairs then stays in the cache.
const WINDOW: usize = 32 << 10;

/// Whether a board alone is a whole file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Games {
    Needed,
    Optional,
}

/// What is known once a text has been read.
pub struct Reading {
    pub faults: Diagnostics,
    /// What the text would have to go on with, if it ends where a word or number could start.
    pub wanted: Option<Slot>,
}

/// Hands every part of `text` that can be made out to `emit`.
pub fn read(text: &str, games: Games, emit: &mut dyn FnMut(Item)) -> Reading {
    let steps = Stepper::new(text);
    let mut reader = Reader { steps, emit, colors: Vec::new(), game: Span::default() };
    reader.file(games);
    Reading { faults: reader.steps.cursor.faults, wanted: reader.steps.wanted }
}

struct Reader<'t, 'e> {
    steps: Stepper<'t>,
    emit: &'e mut dyn FnMut(Item),
    /// The colours of the state being read.
    colors: Vec<Color>,
    /// The keyword of the game being read.
    game: Span,
}

impl Reader<'_, '_> {
    fn file(&mut self, games: Games) {
        if self.steps.cursor.text.len() <= WINDOW
            && let Some(whole) = self.steps.cursor.take(Rule::start, WINDOW)
        {
            self.steps.want(Slot::Keyword(Keyword::Game), 0);
            return self.emit_all(whole);
        }
        if self.steps.seek_board() {
            let board = self.board();
            (self.emit)(Item::Board(&board));
        }
        let bracket = self.steps.cursor.eat(Kind::GamesOpen);
        if !self.games(bracket.is_some()) && games == Games::Needed {
            let next = self.steps.cursor.peek(0);
            self.steps.misplaced(&SYNTAX, |_| faults::no_game(next.span));
        }
        if let Some(bracket) = bracket {
            self.steps.close("list of games", bracket.span);
            if self.steps.cursor.kind() != Kind::End {
                self.steps.unexpected("nothing after the list of games", Keyword::Game);
                self.games(false);
            }
        }
    }

    fn board(&mut self) -> BoardNode {
        let keyword = self.steps.keyword(Keyword::Board);
        let bracketed = self.steps.cursor.eat(Kind::Open).is_some();
        let width = self.steps.number(Slot::Width);
        let height = self.steps.number(Slot::Height);
        let (mut sensors, mut sound) = (Vec::new(), true);
        while self.steps.next_in(List::Sensors) {
            sound &= self.steps.end_part();
            if let Some(mut run) = self.steps.cursor.take(Rule::sensor_run, WINDOW) {
                while let Some((_, start)) = run.enter() {
                    sensors.push(run.sensor(start, &mut self.steps.cursor.faults));
                }
            } else {
                sensors.push(self.sensor());
            }
            if sensors.len() > MAX_SENSORS {
                sensors = Vec::new();
                self.steps.cursor.stop(faults::too_many_sensors(keyword));
            }
        }
        if sensors.is_empty() {
            self.steps.empty_list(Keyword::Board);
        }
        sound &= self.steps.end_part();
        if bracketed {
            self.steps.close("board", keyword);
        } else {
            self.steps.cursor.eat(Kind::Close);
        }
        self.steps.end_part();
        BoardNode { span: self.steps.since(keyword), keyword, width, height, sensors, sound }
    }

    fn sensor(&mut self) -> SensorNode {
        let bracket = self.steps.cursor.bump().span;
        let id = self.steps.number(Slot::SensorId);
        let (x, y) = (self.steps.number(Slot::X), self.steps.number(Slot::Y));
        self.steps.next_in(List::EndOfSensor);
        self.steps.close("sensor", bracket);
        SensorNode { span: self.steps.since(bracket), id, x, y }
    }

    /// Reads games up to the end of the text or of their list, and tells whether there were any.
    fn games(&mut self, bracketed: bool) -> bool {
        let mut any = false;
        loop {
            let comma = self.steps.cursor.eat(Kind::Comma);
            let ahead = self.steps.cursor.kind();
            let is_over = ahead == Kind::End || bracketed && ahead == Kind::Close;
            if let Some(comma) = comma.filter(|_| is_over || !any) {
                self.steps.extra_comma(comma);
            }
            self.steps.want(Slot::Keyword(Keyword::Game), 0);
            match ahead {
                _ if is_over => return any,
                Kind::Part(Keyword::Game) | Kind::UnknownPart => self.game(),
                Kind::Part(Keyword::State) => self.stray_states(),
                Kind::Part(Keyword::Board) => self.second_board(),
                _ => {
                    self.steps.unexpected("`game`", Keyword::Game);
                    self.steps.cursor.bump();
                    continue;
                }
            }
            any = true;
        }
    }

    fn game(&mut self) {
        self.game = self.steps.keyword(Keyword::Game);
        self.steps.open(Keyword::Game);
        let game = GameNode {
            keyword: self.game,
            id: self.steps.number(Slot::GameId),
            timing: self.steps.word(Slot::Timing, Timing::from_name),
            selection: self.steps.word(Slot::Selection, Selection::from_name),
            duration: self.steps.number(Slot::GameDuration),
        };
        (self.emit)(Item::Game(&game));
        let mut any = false;
        while self.steps.next_in(List::States) {
            any = true;
            self.steps.end_part();
            match self.steps.cursor.take(Rule::state_run, WINDOW) {
                Some(run) => self.emit_all(run),
                None => self.state(true),
            }
        }
        if !any {
            self.steps.empty_list(Keyword::Game);
        }
        self.steps.close("game", self.game);
    }

    fn state(&mut self, in_game: bool) {
        let keyword = self.steps.keyword(Keyword::State);
        self.steps.open(Keyword::State);
        let kind = self.steps.word(Slot::Kind, StateKind::from_name);
        let duration = self.steps.number(Slot::StateDuration);
        let color_list = self.colors();
        if self.colors.is_empty() {
            self.steps.empty_list(Keyword::State);
        }
        self.steps.close("state", keyword);
        let sound = self.steps.end_part();
        let cursor = &mut self.steps.cursor;
        let note = cursor.eat(Kind::Note).map(|note| note.span);
        if let Some(odd) = cursor.eat(Kind::OddNote) {
            cursor.faults.push_with(&BAD_NOTE, || faults::odd_note(cursor.text, odd.span));
            cursor.excuse();
        }
        let (span, colors) = (self.steps.since(keyword), &self.colors[..]);
        if in_game {
            let state =
                StateNode { span, keyword, kind, duration, colors, color_list, note, sound };
            (self.emit)(Item::State(&state));
        }
    }

    fn colors(&mut self) -> Span {
        self.colors.clear();
        let start = self.steps.cursor.offset();
        loop {
            let from = self.steps.cursor.offset();
            // However long this run is, it is a single pair.
            if let Some(run) = self.steps.cursor.take(Rule::color_run, usize::MAX) {
                decode_colors(&self.steps.cursor.text[from..run.end], &mut self.colors);
            }
            let end = self.steps.cursor.offset();
            if !self.steps.next_in(List::Colors) {
                return Span::new(start, end);
            }
            let color = self.steps.take_word(Slot::Color, Color::from_name);
            self.colors.push(color.value.unwrap_or(Color::White));
        }
    }

    /// Reads past states that follow a game which was closed too early.
    fn stray_states(&mut self) {
        let first = self.steps.cursor.peek(0);
        self.steps.misplaced(&SYNTAX, |_| faults::state_outside_game(first.span));
        loop {
            self.state(false);
            if !self.steps.next_in(List::States) {
                self.steps.cursor.eat(Kind::Close);
                return;
            }
        }
    }

    fn second_board(&mut self) {
        let keyword = self.steps.cursor.peek(0);
        self.steps.misplaced(&SYNTAX, |_| faults::second_board(keyword.span));
        self.board();
    }

    fn emit_all(&mut self, mut run: Match) {
        let faults = &mut self.steps.cursor.faults;
        while let Some((rule, start)) = run.enter() {
            match rule {
                Rule::usual_state | Rule::game_state => {
                    (self.emit)(Item::State(&run.state(start, &mut self.colors, faults)))
                }
                Rule::usual_head | Rule::game_head => {
                    let game = run.game(start, faults);
                    self.game = game.keyword;
                    (self.emit)(Item::Game(&game));
                }
                Rule::game_board => (self.emit)(Item::Board(&run.board(start, faults))),
                _ => {}
            }
        }
    }
}
