//! Builds items from a program in JSON, so that it gets the same checks, at its own places.

use dslc_diagnostics::json::{self, Json, Member};
use dslc_diagnostics::{Diagnostic, Diagnostics, Span, quoted};

use super::faults;
use super::item::{BoardNode, Field, GameNode, Item, NoteNode, SensorNode, StateNode};
use super::slot::{Keyword, Slot};
use crate::codes::{BAD_JSON, BAD_NOTE, BAD_NUMBER, UNKNOWN_WORD};
use crate::limits::{MAX_SENSORS, MAX_SYNTAX_ERRORS};
use crate::model::Note;
use crate::words::{Color, Selection, StateKind, Timing};

/// The keys that may be left out.
const OPTIONAL: [&str; 2] = ["games", "annotation"];

pub fn read(text: &str, emit: &mut dyn FnMut(Item)) -> Diagnostics {
    let mut reader = Reader { text, emit, faults: Diagnostics::new(), colors: Vec::new() };
    match json::read(&BAD_JSON, text, "program") {
        Ok(program) => reader.program(program),
        Err(fault) => reader.faults.push(fault),
    }
    reader.faults
}

struct Reader<'t, 'e> {
    text: &'t str,
    emit: &'e mut dyn FnMut(Item),
    faults: Diagnostics,
    /// The colours of the state being read.
    colors: Vec<Field<Color>>,
}

impl<'t> Reader<'t, '_> {
    fn program(&mut self, program: Json<'t>) {
        let [board, games] = self.object(program, "program", ["board", "games"]);
        if let Some(board) = board {
            self.board(board);
        }
        self.list(games, None, Self::game);
        if self.faults.len() >= MAX_SYNTAX_ERRORS {
            self.faults.push(faults::too_many_faults(opening(program)));
        }
    }

    fn board(&mut self, board: Json<'t>) {
        let [width, height, list] = self.object(board, "board", ["width", "height", "sensors"]);
        let (width, height) = (self.number(width, Slot::Width), self.number(height, Slot::Height));
        let mut sensors = Vec::new();
        let sound = self.list(list, Some(Keyword::Board), |reader, sensor| {
            if sensors.len() <= MAX_SENSORS {
                sensors.push(reader.sensor(sensor));
            }
        });
        if let Some(surplus) = sensors.get(MAX_SENSORS) {
            return self.faults.push(faults::too_many_sensors(surplus.span));
        }
        let (span, keyword) = (board.span(), opening(board));
        (self.emit)(Item::Board(&BoardNode { span, keyword, width, height, sensors, sound }));
    }

    fn sensor(&mut self, sensor: Json<'t>) -> SensorNode {
        let [id, x, y] = self.object(sensor, "sensor", ["id", "x", "y"]);
        SensorNode {
            span: sensor.span(),
            id: self.number(id, Slot::SensorId),
            x: self.number(x, Slot::X),
            y: self.number(y, Slot::Y),
        }
    }

    fn game(&mut self, game: Json<'t>) {
        let keys = ["id", "timing", "selection", "duration", "states"];
        let [id, timing, selection, duration, states] = self.object(game, "game", keys);
        let node = GameNode {
            span: opening(game),
            keyword: opening(game),
            id: self.number(id, Slot::GameId),
            timing: self.word(timing, Slot::Timing, Timing::from_name),
            selection: self.word(selection, Slot::Selection, Selection::from_name),
            duration: self.number(duration, Slot::GameDuration),
        };
        (self.emit)(Item::Game(&node));
        self.list(states, Some(Keyword::Game), Self::state);
    }

    fn state(&mut self, state: Json<'t>) {
        let keys = ["kind", "duration", "colors", "annotation"];
        let [kind, duration, colors, annotation] = self.object(state, "state", keys);
        let kind = self.word(kind, Slot::Kind, StateKind::from_name);
        let duration = self.number(duration, Slot::StateDuration);
        self.colors.clear();
        let sound = self.list(colors, Some(Keyword::State), |reader, color| {
            let color = reader.word(Some(color), Slot::Color, Color::from_name);
            reader.colors.push(color);
        });
        let note = annotation.filter(|note| !note.is_null()).and_then(|note| self.note(note));
        let note = note.as_ref().map(|(span, note)| NoteNode { span: *span, text: note.as_str() });
        let (span, keyword, colors) = (state.span(), opening(state), &self.colors[..]);
        (self.emit)(Item::State(&StateNode { span, keyword, kind, duration, colors, note, sound }));
    }

    fn note(&mut self, note: Json) -> Option<(Span, Note)> {
        let Some(text) = note.string() else {
            self.expected(note, "a note in quotes");
            return None;
        };
        let refuse = |error| {
            let fault = BAD_NOTE.at(note.span(), format!("{error}"));
            self.faults.push(fault.help("GCGameDSL has no way to write one"));
        };
        Some((note.span(), Note::new(text).map_err(refuse).ok()?))
    }

    /// The value of each of `keys` in a `noun`. Any that is missing has been reported.
    fn object<const N: usize>(
        &mut self,
        object: Json<'t>,
        noun: &str,
        keys: [&'static str; N],
    ) -> [Option<Json<'t>>; N] {
        let mut values = [None; N];
        let mut has_unknown_key = false;
        let is_object = object.members(|Member { key, value }| {
            let name = key.string().unwrap_or_default();
            let Some(at) = keys.iter().position(|known| *known == name) else {
                has_unknown_key = true;
                return self.report(|| {
                    BAD_JSON
                        .at(key.inner_span(), format!("a {noun} has no key {}", quoted(&name)))
                        .help(format!("its keys are {}", keys.map(quoted).join(", ")))
                        .suggest(&name, keys)
                });
            };
            if values[at].replace(value).is_some() {
                let message = format!("this {noun} has {} twice", quoted(&name));
                self.report(|| BAD_JSON.at(key.inner_span(), message).help("keep one of them"));
            }
        });
        if !is_object {
            self.expected(object, &format!("a {noun} in `{{ }}`"));
        } else if !has_unknown_key {
            for (key, value) in keys.into_iter().zip(values) {
                if value.is_none() && !OPTIONAL.contains(&key) {
                    self.report(|| {
                        BAD_JSON.at(opening(object), format!("this {noun} has no `{key}`"))
                    });
                }
            }
        }
        values
    }

    /// Reads each item of `list`, and tells whether there was any. The list of an `owner` needs one.
    fn list(
        &mut self,
        list: Option<Json<'t>>,
        owner: Option<Keyword>,
        mut read: impl FnMut(&mut Self, Json<'t>),
    ) -> bool {
        let Some(list) = list else { return false };
        let mut has_item = false;
        let is_list = list.items(|item| {
            has_item = true;
            if self.faults.len() < MAX_SYNTAX_ERRORS {
                read(self, item);
            }
        });
        if !is_list {
            self.expected(list, "a list in `[ ]`");
        } else if let Some(owner) = owner.filter(|_| !has_item) {
            self.faults.push(Diagnostic { help: None, ..faults::empty_list(list.span(), owner) });
        }
        has_item
    }

    /// Some programs write every number with a point, so `3.0` is read as 3.
    fn number(&mut self, value: Option<Json>, slot: Slot) -> Field<u32> {
        let Some(value) = value else { return Field::default() };
        let (text, span) = (self.text, value.span());
        match value.number() {
            None => self.expected(value, slot.noun()),
            Some(number) if number > f64::from(u32::MAX) => {
                faults::number_too_large(&mut self.faults, span);
            }
            Some(number) if number < 0.0 || number.fract() != 0.0 => {
                self.faults.push_with(&BAD_NUMBER, || faults::bad_number(text, span));
            }
            Some(number) => return Field { span, value: Some(number as u32) },
        }
        Field { span, value: None }
    }

    fn word<T>(&mut self, word: Option<Json>, slot: Slot, read: fn(&str) -> Option<T>) -> Field<T> {
        let Some(word) = word else { return Field::default() };
        let (text, span, name) = (self.text, word.inner_span(), word.string());
        let value = name.as_deref().and_then(read);
        if name.is_none() {
            self.expected(word, &format!("{} in quotes", slot.noun()));
        } else if value.is_none() {
            self.faults.push_with(&UNKNOWN_WORD, || faults::unknown_word(text, span, slot));
        }
        Field { span, value }
    }

    fn expected(&mut self, found: Json, wanted: &str) {
        let message = || format!("expected {wanted}, but found {}", quoted(found.raw()));
        self.report(|| BAD_JSON.at(found.span(), message()));
    }

    fn report(&mut self, fault: impl FnOnce() -> Diagnostic) {
        self.faults.push_with(&BAD_JSON, fault);
    }
}

/// The `{` of an object, which stands for it as a keyword does in text.
fn opening(object: Json) -> Span {
    let start = object.span().range().start;
    Span::new(start, start + 1)
}
