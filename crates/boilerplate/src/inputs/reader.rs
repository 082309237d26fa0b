//! Checks the lines of an inputs file against one another and, if it is known, against the world.
//!
//! Names are read in a pass of their own, so that lines may come in any order.

use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Span};
use dslc_grammars::boilerplate::inputs::Rule;
use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::{self, Line, Token};
use super::{Action, Event, Probe, Row, Script, Signal, SignalId, Table, Verb, mistakes};
use crate::codes::{BAD_EVENT, BAD_NAME, BAD_ROW, BAD_SIGNAL, BAD_VALUE};
use crate::codes::{NO_SUCH_BUTTON, NO_SUCH_NAME, NO_SUCH_SHUTTLE, NO_SUCH_STATE};
use crate::forms::names;
use crate::forms::text::{lines, merge_conflict, offset_in};
use crate::limits::{MAX_INPUTS_FAULTS, MAX_SIGNAL_BITS};
use crate::program::Program;
use crate::world::{Pos, ShuttleId};

/// What could be read of a file, and its faults.
pub(super) fn read(file: &str, program: Option<&Program>) -> (Script, Diagnostics) {
    let mut reader = Reader { file, program, ..Reader::default() };
    reader.names();
    reader.script.events.reserve(file.len() / "1000 set 0 0\n".len());
    for line in lines(file) {
        if reader.faults.len() >= MAX_INPUTS_FAULTS {
            reader.faults.push(mistakes::too_many_faults(offset_in(file, line)));
            break;
        }
        reader.line(line);
    }

    let Reader { mut script, faults, .. } = reader;
    if !script.events.is_sorted_by_key(|event| event.step) {
        script.events.sort_by_key(|event| event.step);
    }
    let conflict = faults.has_errors().then(|| merge_conflict(file)).flatten();
    (script, conflict.map_or(faults, Diagnostics::from))
}

#[derive(Default)]
struct Reader<'a> {
    file: &'a str,
    program: Option<&'a Program>,
    script: Script,
    /// By name in lower case.
    names: FxHashMap<String, SignalId>,
    /// The names on malformed lines. To report their uses would only repeat those faults.
    faulty_names: FxHashSet<String>,
    heading: Heading,
    /// For the text after the step of each sound event: its action, and its length without any comment.
    /// A long file repeats a few of these, and they need not be parsed again.
    known_events: FxHashMap<&'a str, (u32, usize)>,
    faults: Diagnostics,
}

/// The latest heading of a table.
#[derive(Clone, Copy, Default, PartialEq)]
enum Heading {
    #[default]
    NoneYet,
    Sound(Span),
    /// Its rows are passed over, since they would only repeat its fault.
    Faulty,
}

impl<'a> Reader<'a> {
    /// The first pass. It leaves a malformed line for the second to report.
    fn names(&mut self) {
        let mut malformed = 0;
        for line in lines(self.file).filter(|it| it.trim_ascii_start().starts_with(['n', 'N'])) {
            if malformed + self.faults.len() > MAX_INPUTS_FAULTS {
                break;
            }
            if let Ok(Line { words, .. }) = syntax::parse(self.file, line, false) {
                self.naming(words[1], &words[2..]);
            } else {
                malformed += 1;
                self.faulty_names.extend(line.split_whitespace().nth(1).map(str::to_lowercase));
            }
        }
        self.script.name_count = self.script.signals.len();
    }

    fn line(&mut self, text: &'a str) {
        let text = text.trim_ascii_start();
        let (step, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if let (Some(&(action, length)), Ok(number)) = (self.known_events.get(rest), step.parse()) {
            let start = offset_in(self.file, text);
            let span = Span::new(start, start + step.len() + length);
            return self.script.events.push(Event { step: number, action, span });
        }
        match syntax::parse(self.file, text, self.heading != Heading::NoneYet) {
            Ok(Line { rule: Some(Rule::event), words, .. }) => self.event(&words, text),
            Ok(Line { rule: Some(Rule::heading), words, .. }) => self.heading(&words),
            Ok(Line { rule: Some(Rule::row), words, .. }) => self.row(&words),
            Ok(_) => {}
            Err(malformed) => {
                if malformed.is_heading() {
                    self.heading = Heading::Faulty;
                }
                self.faults.push_with(&BAD_EVENT, || malformed.explain());
            }
        }
    }

    fn naming(&mut self, name: Token, places: &[Token]) {
        let key = name.text.to_lowercase();
        if let Some(&first) = self.names.get(&key) {
            let first = self.script.signals[first].span;
            return self.faults.push_with(&BAD_NAME, || mistakes::named_twice(name, first));
        }
        if key == "step" {
            self.faults.push(mistakes::reserved_name(name));
        }
        if let Some(&extra) = places.get(MAX_SIGNAL_BITS) {
            self.faults.push_with(&BAD_SIGNAL, || mistakes::too_wide(name, extra));
        }
        let id = self.add_signal(name, &places[..places.len().min(MAX_SIGNAL_BITS)]);
        self.names.insert(key, id);
    }

    fn event(&mut self, words: &[Token], line: &'a str) {
        let step = words[0];
        let Ok(number) = step.text.parse() else {
            let too_large = || syntax::expected("a step", step.text, step.span);
            return self.faults.push_with(&BAD_EVENT, too_large);
        };
        let Some(action) = self.action(words[1].rule, &words[2..]) else { return };
        let (index, span) = (self.script.actions.len() as u32, span_of(words));
        self.script.actions.push(action);
        self.script.events.push(Event { step: number, action: index, span });
        let length = span.range().len() - step.text.len();
        self.known_events.insert(&line[step.text.len()..], (index, length));
    }

    fn action(&mut self, keyword: Rule, operands: &[Token]) -> Option<Action> {
        let verb = if keyword == Rule::expect { Verb::Expect } else { Verb::Set };
        if let &[signal, value] = operands {
            let signal = self.signal(signal, verb)?;
            return Some(Action { verb, signal, value: self.value(value, signal, verb)? });
        }
        let signal = self.buttons(operands[0])?;
        let all_down = i128::MAX >> (MAX_SIGNAL_BITS - self.script.signals[signal].width);
        Some(Action { verb, signal, value: if keyword == Rule::press { all_down } else { 0 } })
    }

    fn heading(&mut self, words: &[Token]) {
        let columns: Vec<_> =
            sides(&words[1..]).map(|(verb, word)| Some((verb, self.signal(word, verb)?))).collect();
        self.heading = match columns.into_iter().collect() {
            Some(columns) => {
                self.script.tables.push(Table { columns });
                Heading::Sound(span_of(words))
            }
            None => Heading::Faulty,
        };
    }

    fn row(&mut self, words: &[Token]) {
        let Heading::Sound(heading) = self.heading else { return };
        let (table, span) = (self.script.tables.len() - 1, span_of(words));
        let found = sides(words).map(|(verb, _)| verb);
        let wanted = self.script.tables[table].columns.iter().map(|&(verb, _)| verb);
        if !found.clone().eq(wanted.clone()) {
            let misfit = || mistakes::row_misfit(span, found, heading, wanted);
            return self.faults.push_with(&BAD_ROW, misfit);
        }
        let value = |(column, (verb, word)): (usize, (Verb, Token))| {
            let signal = self.script.tables[table].columns[column].1;
            (word.rule != Rule::any).then(|| self.value(word, signal, verb))?
        };
        let values = sides(words).enumerate().map(value).collect();
        self.script.rows.push(Row { table, values, span });
    }

    /// The signal that a word stands for, if `verb` can be done with it.
    fn signal(&mut self, word: Token, verb: Verb) -> Option<SignalId> {
        let id = match word.rule {
            Rule::identifier => self.named(word)?,
            _ => Some(self.add_signal(word, &[word])).filter(|&id| self.is_found(id))?,
        };
        let probes = &self.script.signals[id].probes;
        for (index, probe) in probes.iter().enumerate().filter(|_| verb == Verb::Set) {
            if let &Probe::Air(pos) = probe {
                return self.fail(&BAD_SIGNAL, || mistakes::air_is_set(word, pos));
            } else if probes[..index].contains(probe) {
                return self.fail(&BAD_SIGNAL, || mistakes::bit_is_repeated(word));
            }
        }
        Some(id)
    }

    /// The signal that a word stands for, if it has only buttons.
    fn buttons(&mut self, word: Token) -> Option<SignalId> {
        if word.rule == Rule::identifier {
            let id = self.named(word)?;
            let Signal { probes, span, .. } = &self.script.signals[id];
            if probes.iter().all(|probe| matches!(probe, Probe::Button(_))) {
                return Some(id);
            }
            let named = *span;
            return self.fail(&NO_SUCH_BUTTON, || mistakes::not_buttons(word, named));
        }
        match self.program.map(Program::world) {
            Some(world) if world.button_at(place(word)).is_none() => {
                self.fail(&NO_SUCH_BUTTON, || mistakes::no_button(word, place(word), world))
            }
            _ => Some(self.add_signal(word, &[word])),
        }
    }

    fn named(&mut self, word: Token) -> Option<SignalId> {
        let key = word.text.to_lowercase();
        let id = self.names.get(&key).copied();
        if id.is_none() && !self.faulty_names.contains(&key) {
            let named = self.script.named();
            self.faults.push_with(&NO_SUCH_NAME, || mistakes::no_name(word, named));
        }
        id
    }

    fn add_signal(&mut self, word: Token, cells: &[Token]) -> SignalId {
        let probes: Vec<_> = cells.iter().map(|&cell| self.probe(cell)).collect();
        let probes = probes.into_iter().collect::<Option<_>>().unwrap_or_default();
        let (text, span) = (word.text.to_owned(), word.span);
        self.script.signals.push(Signal { text, span, width: cells.len(), probes })
    }

    fn is_found(&self, id: SignalId) -> bool {
        self.program.is_none() || !self.script.signals[id].probes.is_empty()
    }

    /// What a place or a shuttle's number stands for, if the world is known.
    fn probe(&mut self, word: Token) -> Option<Probe> {
        let world = self.program?.world();
        if word.rule == Rule::place {
            let no_probe = || mistakes::no_probe(word, place(word), world);
            return Probe::at(place(word), world).or_else(|| self.fail(&BAD_SIGNAL, no_probe));
        }
        let count = world.shuttles().len();
        match word.text.parse() {
            Ok(id) if id < count => Some(Probe::Shuttle(ShuttleId::new(id))),
            _ => self.fail(&NO_SUCH_SHUTTLE, || mistakes::no_shuttle(word, count)),
        }
    }

    /// The number that a word stands for, if the signal can have it.
    fn value(&mut self, word: Token, signal: SignalId, verb: Verb) -> Option<i128> {
        let signal = &self.script.signals[signal];
        let is_bits = signal.width > 1 || matches!(signal.probes[..], [Probe::Button(_)]);
        let value = word.value().filter(|value| !is_bits || value >> signal.width == 0);
        let is_in_doubt = signal.width > 1 && mistakes::looks_binary(word);
        let Some(value) = value.filter(|_| !is_in_doubt) else {
            self.faults.push_with(&BAD_VALUE, || mistakes::bad_value(word, signal, is_bits));
            return None;
        };
        // Each part of the value must be a state of its shuttle. An expected bit need not: 1 is any state above 0.
        let shares = signal.split(value).filter(|_| verb == Verb::Set || !is_bits);
        for (probe, state) in shares {
            if let (Probe::Shuttle(id), Some(program)) = (probe, self.program)
                && let count = program.state_count(id)
                && !(0..count as i128).contains(&state)
            {
                self.faults
                    .push_with(&NO_SUCH_STATE, || mistakes::no_state(word, id, state, count));
                return None;
            }
        }
        Some(value)
    }

    fn fail<T>(&mut self, code: &'static Code, fault: impl FnOnce() -> Diagnostic) -> Option<T> {
        self.faults.push_with(code, fault);
        None
    }
}

/// The words of a heading or a row. Those before the arrow are set, and those after it expected.
fn sides<'a>(words: &[Token<'a>]) -> impl Iterator<Item = (Verb, Token<'a>)> + Clone {
    let sides =
        [Verb::Set, Verb::Expect].into_iter().zip(words.split(|word| word.rule == Rule::arrow));
    sides.flat_map(|(verb, side)| side.iter().map(move |&word| (verb, word)))
}

fn span_of(words: &[Token]) -> Span {
    words[0].span.to(words[words.len() - 1].span)
}

fn place(word: Token) -> Pos {
    names::place(word.text).expect("the grammar's places are those of a world file")
}
