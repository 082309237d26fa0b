//! Writes the parts of a file as JSON while they are read, which spares building a model.
//!
//! Invariant: for a sound file, the text is what serde makes of its [`Program`](crate::Program),
//! with a line for each sensor, game and state, and with no control code left bare.

use std::fmt::Write;

use crate::syntax::{BoardNode, Field, GameNode, Item, StateNode};
use crate::words::{Color, Selection, StateKind, Timing};

/// The room that the longest colour takes in a list.
const COLOR_WIDTH: usize = r#""violet","#.len();

pub struct JsonWriter<'t> {
    text: &'t str,
    out: String,
    /// Each colour as an item of a list, padded so that all are copied alike, and its true length.
    colors: Vec<(String, usize)>,
    has_game: bool,
}

impl<'t> JsonWriter<'t> {
    pub fn new(text: &'t str) -> Self {
        let items = Color::ALL.iter().map(|color| format!("\"{color}\","));
        let colors = items.map(|item| (format!("{item:COLOR_WIDTH$}"), item.len())).collect();
        Self { text, out: String::with_capacity(2 * text.len()), colors, has_game: false }
    }

    pub fn add(&mut self, item: Item) {
        match item {
            Item::Board(board) => self.board(board),
            Item::Game(game) => self.game(game),
            Item::State(state) => self.state(state),
        }
    }

    pub fn finish(mut self) -> String {
        self.end_list("]}]}\n");
        self.out
    }

    fn board(&mut self, board: &BoardNode) {
        self.number("{\"board\":{\"width\":", board.width);
        self.number(",\"height\":", board.height);
        self.out.push_str(",\"sensors\":[");
        for sensor in &board.sensors {
            self.number("\n  {\"id\":", sensor.id);
            self.number(",\"x\":", sensor.x);
            self.number(",\"y\":", sensor.y);
            self.out.push_str("},");
        }
        self.end_list("]},\"games\":[");
    }

    fn game(&mut self, game: &GameNode) {
        if std::mem::replace(&mut self.has_game, true) {
            self.end_list("]},");
        }
        self.number("\n  {\"id\":", game.id);
        self.word(",\"timing\":\"", game.timing.value.map(Timing::name));
        self.word("\",\"selection\":\"", game.selection.value.map(Selection::name));
        self.number("\",\"duration\":", game.duration);
        self.out.push_str(",\"states\":[");
    }

    fn state(&mut self, state: &StateNode) {
        self.word("\n    {\"kind\":\"", state.kind.value.map(StateKind::name));
        self.number("\",\"duration\":", state.duration);
        self.out.push_str(",\"colors\":[");
        for &color in state.colors {
            let (padded, length) = &self.colors[color as usize];
            let end = self.out.len() + length;
            self.out.push_str(&padded[..COLOR_WIDTH]);
            self.out.truncate(end);
        }
        self.end_list("]");
        if let Some(note) = state.note {
            self.out.push_str(",\"annotation\":");
            self.note(&self.text[note.range()]);
        }
        self.out.push_str("},");
    }

    /// A note has quotes round it, and no quote or line break within.
    fn note(&mut self, note: &str) {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'\\');
        if note.bytes().fold(true, |so_far, byte| so_far & is_plain(byte)) {
            return self.out.push_str(note);
        }
        for character in note.chars() {
            match character {
                '\\' => self.out.push_str("\\\\"),
                '\u{8}' => self.out.push_str("\\b"),
                '\t' => self.out.push_str("\\t"),
                '\u{c}' => self.out.push_str("\\f"),
                _ if character.is_control() => {
                    let _ = write!(self.out, "\\u{:04x}", u32::from(character));
                }
                _ => self.out.push(character),
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, before: &str, number: Field<u32>) {
        self.out.push_str(before);
        self.out.push_str(itoa::Buffer::new().format(number.value.unwrap_or(0)));
    }

    #[inline(always)]
    fn word(&mut self, before: &str, word: Option<&str>) {
        self.out.push_str(before);
        self.out.push_str(word.unwrap_or_default());
    }

    /// Puts `closing` in place of the comma after the last item.
    #[inline(always)]
    fn end_list(&mut self, closing: &str) {
        self.out.pop();
        self.out.push_str(closing);
    }
}
