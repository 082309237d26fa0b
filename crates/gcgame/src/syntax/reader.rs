//! Builds items from the grammar's pairs.
//!
//! pest keeps every pair of a match, so it is given a window of the text at a time. The last state
//! in a window may be cut short, and the next window starts before it.
//!
//! Invariant: memory does not grow with the number of games or states.

use dslc_diagnostics::Span;
use dslc_grammars::gcgame::{Grammar, Rule};
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::item::{BoardNode, Field, GameNode, Item, NoteNode, SensorNode, StateNode};
use super::recovery::{Part, Recovery};
use super::slot::{Keyword, Slot};
use super::{Reading, faults};
use crate::limits::{MAX_SENSORS, MAX_SYNTAX_ERRORS};
use crate::words::{Color, Selection, StateKind, Timing};

/// The bytes in a window, unless it takes more to hold two states.
const WINDOW: usize = 64 << 10;

/// A window that is too small grows eightfold, but by no more than this.
const MAX_GROWTH: usize = 32 << 20;

pub fn read(text: &str, emit: &mut dyn FnMut(Item)) -> Reading {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut reader = Reader {
        recovery: Recovery::new(text),
        emit,
        window: start..start,
        list: None,
        game: None,
        has_state: false,
        colors: Vec::new(),
    };
    let mut rule = Rule::file;
    while reader.next_window(text, rule) {
        rule = if reader.list.is_some() { Rule::rest_in_list } else { Rule::rest };
    }
    reader.recovery.finish()
}

struct Reader<'t, 'e> {
    recovery: Recovery<'t>,
    emit: &'e mut dyn FnMut(Item),
    /// The offsets at which the pairs start that are read from this match.
    window: std::ops::Range<usize>,
    /// The bracket of the list of games, while that is open.
    list: Option<Span>,
    /// The keyword of the game being read. There is none for states that stand outside a game.
    game: Option<Span>,
    has_state: bool,
    /// The colours of the state being read.
    colors: Vec<Field<Color>>,
}

/// The pairs that are left of a part.
struct Fields<'t> {
    pairs: Pairs<'t, Rule>,
    part: Part,
    /// Its keyword, or a sensor's bracket.
    opening: Span,
}

fn is_state(rule: Rule) -> bool {
    matches!(rule, Rule::game_state | Rule::faulty_state)
}

impl<'t> Reader<'t, '_> {
    /// Matches `rule` after the last window and reads its pairs. Tells whether to go on.
    fn next_window(&mut self, text: &'t str, rule: Rule) -> bool {
        let start = self.window.end;
        let mut size = WINDOW;
        loop {
            let end = text.floor_char_boundary(start.saturating_add(size));
            let pairs = Grammar::parse(rule, &text[start..end]).expect("every text matches");
            let is_last = end == text.len();
            let mut states = pairs.clone().flatten().filter(|it| is_state(it.as_rule()));
            let whole_to = if is_last {
                Some(usize::MAX)
            } else {
                states.nth_back(1).map(|state| start + state.as_span().end())
            };
            if size > WINDOW && !self.is_within_limits(&pairs, start) {
                return false;
            }
            if let Some(whole_to) = whole_to {
                self.window = start..whole_to;
                self.parts(pairs);
                return !is_last && self.recovery.may_go_on(whole_to);
            }
            size += (7 * size).min(MAX_GROWTH);
        }
    }

    /// Refuses a window that has had to grow, if it holds too much for memory to take a larger one.
    fn is_within_limits(&mut self, pairs: &Pairs<'t, Rule>, start: usize) -> bool {
        let (mut sensors, mut colors, mut wrong) = (0, 0, 0);
        for pair in pairs.clone().flatten() {
            match pair.as_rule() {
                Rule::sensor_xy | Rule::faulty_sensor => sensors += 1,
                Rule::state_keyword | Rule::misspelt => colors = 0,
                Rule::color | Rule::faulty_color => colors += 1,
                rule => wrong += usize::from(Recovery::is_fault(rule)),
            }
            let fault = match () {
                () if sensors > MAX_SENSORS => faults::too_many_sensors,
                () if colors > MAX_SENSORS => faults::too_many_colors,
                () if wrong > MAX_SYNTAX_ERRORS => faults::too_many_faults,
                () => continue,
            };
            self.recovery.stop(fault(Span::point(start + pair.as_span().start())));
            return false;
        }
        true
    }

    /// The pairs of a file, or of its list of games.
    fn parts(&mut self, pairs: Pairs<'t, Rule>) {
        for pair in self.in_window(pairs) {
            let span = self.span(&pair);
            match pair.as_rule() {
                Rule::game_board | Rule::faulty_board => {
                    let board = self.board(pair);
                    (self.emit)(Item::Board(&board));
                }
                Rule::game | Rule::faulty_game => self.game(pair),
                Rule::rest_of_game => self.states(pair.into_inner()),
                Rule::game_list | Rule::faulty_list => {
                    self.list = Some(Span::new(span.range().start, span.range().start + 1));
                    self.game_list(pair);
                }
                Rule::rest_of_list => self.game_list(pair),
                Rule::no_board => {
                    self.recovery.no_board(span);
                    self.parts(pair.into_inner());
                }
                Rule::second_board => {
                    self.recovery.misplaced(span, faults::second_board);
                    pair.into_inner().for_each(|board| drop(self.board(board)));
                }
                Rule::stray_states => {
                    self.recovery.misplaced(span, faults::state_outside_game);
                    self.game = None;
                    self.states(pair.into_inner());
                }
                _ => self.fault(pair, Part::Games, self.list.unwrap_or_default()),
            }
        }
    }

    fn game_list(&mut self, list: Pair<'t, Rule>) {
        let span = self.span(&list);
        self.parts(list.into_inner());
        if span.range().end < self.window.end {
            self.list = None;
            self.recovery.end_of_list(span.range().end);
        }
    }

    fn board(&mut self, board: Pair<'t, Rule>) -> BoardNode {
        let whole = self.span(&board);
        let (keyword, mut rest) = self.open(board, Part::Board, Keyword::Board);
        let width = self.number(&mut rest, Slot::Width);
        let height = self.number(&mut rest, Slot::Height);
        let (mut sensors, mut sound) = (Vec::new(), true);
        for pair in rest.pairs {
            match pair.as_rule() {
                Rule::sensor_xy | Rule::faulty_sensor => {
                    sound &= self.recovery.end_part();
                    sensors.push(self.sensor(pair));
                }
                Rule::list_end if !sensors.is_empty() => {}
                Rule::unclosed => {
                    sound &= self.recovery.end_part();
                    self.fault(pair, Part::Board, keyword);
                    self.recovery.end_part();
                }
                _ => self.fault(pair, Part::Board, keyword),
            }
        }
        sound &= self.recovery.end_part();
        BoardNode { span: self.recovery.trimmed(whole), keyword, width, height, sensors, sound }
    }

    fn sensor(&mut self, sensor: Pair<'t, Rule>) -> SensorNode {
        let whole = self.span(&sensor);
        let opening = Span::new(whole.range().start, whole.range().start + 1);
        let mut rest = Fields { pairs: sensor.into_inner(), part: Part::Sensor, opening };
        let [id, x, y] =
            [Slot::SensorId, Slot::X, Slot::Y].map(|slot| self.number(&mut rest, slot));
        rest.pairs.for_each(|pair| self.fault(pair, Part::Sensor, opening));
        SensorNode { span: self.recovery.trimmed(whole), id, x, y }
    }

    fn game(&mut self, game: Pair<'t, Rule>) {
        let (keyword, mut rest) = self.open(game, Part::Game, Keyword::Game);
        let id = self.number(&mut rest, Slot::GameId);
        let timing = self.next_field(&mut rest, Slot::Timing, Timing::from_name);
        let selection = self.next_field(&mut rest, Slot::Selection, Selection::from_name);
        let duration = self.number(&mut rest, Slot::GameDuration);
        let span = keyword.to(duration.span);
        (self.emit)(Item::Game(&GameNode { span, keyword, id, timing, selection, duration }));
        (self.game, self.has_state) = (Some(keyword), false);
        self.states(rest.pairs);
    }

    fn states(&mut self, pairs: Pairs<'t, Rule>) {
        for pair in self.in_window(pairs) {
            match pair.as_rule() {
                rule if is_state(rule) => self.state(pair),
                Rule::list_end if self.has_state => {}
                Rule::unclosed if self.game.is_none() => {}
                _ => self.fault(pair, Part::Game, self.game.unwrap_or_default()),
            }
        }
    }

    fn state(&mut self, state: Pair<'t, Rule>) {
        let whole = self.span(&state);
        let (keyword, mut rest) = self.open(state, Part::State, Keyword::State);
        let kind = self.next_field(&mut rest, Slot::Kind, StateKind::from_name);
        let duration = self.number(&mut rest, Slot::StateDuration);
        let mut note = None;
        self.colors.clear();
        for pair in rest.pairs {
            match pair.as_rule() {
                Rule::color | Rule::faulty_color => {
                    let color = self.field(pair, Slot::Color, Color::from_name);
                    self.colors.push(color);
                }
                Rule::list_end if !self.colors.is_empty() => {}
                Rule::note => {
                    let text = pair.as_str().trim_matches('"');
                    note = Some(NoteNode { span: self.span(&pair), text });
                }
                _ => self.fault(pair, Part::State, keyword),
            }
        }
        self.has_state = true;
        let (span, sound) = (self.recovery.trimmed(whole), self.recovery.end_part());
        let node = StateNode { span, keyword, kind, duration, colors: &self.colors, note, sound };
        if self.game.is_some() {
            (self.emit)(Item::State(&node));
        }
    }

    /// Starts on a part. Gives the place of its keyword, and the pairs after that.
    fn open(&mut self, pair: Pair<'t, Rule>, part: Part, keyword: Keyword) -> (Span, Fields<'t>) {
        let mut pairs = pair.into_inner();
        let head = pairs.next().expect("a part opens with a word");
        let opening = self.span(&head);
        self.recovery.end_part();
        if matches!(head.as_rule(), Rule::misspelt | Rule::misspelt_board) {
            self.recovery.misspelt(opening, keyword);
        }
        (opening, Fields { pairs, part, opening })
    }

    fn number(&mut self, rest: &mut Fields<'t>, slot: Slot) -> Field<u32> {
        self.next_field(rest, slot, |text| text.parse().ok().filter(|_| !text.starts_with('+')))
    }

    /// Reads the next field, and reports the faults before it.
    fn next_field<T>(
        &mut self,
        rest: &mut Fields<'t>,
        slot: Slot,
        value_of: impl Fn(&str) -> Option<T>,
    ) -> Field<T> {
        loop {
            let pair = rest.pairs.next().expect("a part has a pair for each of its fields");
            if !Recovery::is_fault(pair.as_rule()) {
                return self.field(pair, slot, value_of);
            }
            self.fault(pair, rest.part, rest.opening);
        }
    }

    #[inline]
    fn field<T>(
        &mut self,
        pair: Pair<'t, Rule>,
        slot: Slot,
        value_of: impl Fn(&str) -> Option<T>,
    ) -> Field<T> {
        let matched = pair.as_span();
        let (span, value) = (self.in_text(matched), value_of(matched.as_str()));
        if value.is_some() {
            return Field { span, value };
        }
        let found = pair.into_inner().next().map(|wrong| wrong.as_rule());
        Field { span: self.recovery.wrong_field(found, span, slot), value }
    }

    fn fault(&mut self, pair: Pair<'t, Rule>, part: Part, opening: Span) {
        let span = self.span(&pair);
        let rule = match pair.as_rule() {
            Rule::stray_text => {
                pair.into_inner().next().map_or(Rule::stray_text, |it| it.as_rule())
            }
            rule => rule,
        };
        self.recovery.report(rule, span, part, opening);
    }

    fn in_window(&self, pairs: Pairs<'t, Rule>) -> impl Iterator<Item = Pair<'t, Rule>> + use<'t> {
        let length = self.window.len();
        pairs.take_while(move |pair| pair.as_span().start() < length)
    }

    #[inline]
    fn span(&self, pair: &Pair<'t, Rule>) -> Span {
        self.in_text(pair.as_span())
    }

    /// The place in the whole text of a span of the window.
    #[inline]
    fn in_text(&self, span: pest::Span) -> Span {
        Span::new(self.window.start + span.start(), self.window.start + span.end())
    }
}
