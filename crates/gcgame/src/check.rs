//! The rules that a well-formed file must also keep. They are applied to each part as it is read.
//!
//! Invariant: a field that the reader has faulted is never judged again.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use dslc_diagnostics::{Diagnostics, Span, counted};
use rustc_hash::FxHashMap;

use crate::codes::{
    DUPLICATE_GAME, DUPLICATE_SENSOR, ENDLESS_GAME, ENDLESS_STATE, FLAT_BOARD, LATE_START,
    NO_START, OVERLONG_STATE, SENSOR_OFF_BOARD, STACKED_SENSORS, TOO_FEW_COLORS, TOO_MANY_COLORS,
};
use crate::form::Form;
use crate::syntax::{BoardNode, Field, GameNode, Item, SensorNode, StateNode};
use crate::words::{Color, StateKind, Timing};

/// How many `off`s a quick fix will add.
const MAX_PADDING: usize = 100;

pub struct Checker {
    form: Form,
    faults: Diagnostics,
    /// The board's keyword and its number of sensors, if that is known.
    board: Option<(Span, usize)>,
    game_ids: FxHashMap<u32, Span>,
    game: Option<OpenGame>,
}

/// What has been seen of the game being read.
struct OpenGame {
    head: Span,
    duration: Field<u32>,
    has_state: bool,
    may_have_start: bool,
}

impl Checker {
    pub fn new(form: Form) -> Self {
        Self {
            form,
            faults: Diagnostics::new(),
            board: None,
            game_ids: FxHashMap::default(),
            game: None,
        }
    }

    pub fn add(&mut self, item: Item) {
        match item {
            Item::Board(board) => self.board(board),
            Item::Game(game) => self.game(game),
            Item::State(state) => {
                self.color_count(state);
                self.state_fits_game(state);
                self.start_comes_first(state);
                self.state_can_end(state);
            }
        }
    }

    pub fn finish(mut self) -> Diagnostics {
        self.end_game();
        self.faults
    }

    fn board(&mut self, board: &BoardNode) {
        self.board = board.sound.then_some((board.keyword, board.sensors.len()));
        for (side, name) in [(board.width, "width"), (board.height, "height")] {
            if side.value == Some(0) {
                let fault = FLAT_BOARD.at(side.span, format!("the board's {name} is 0"));
                self.faults.push(fault.help("give its size in centimetres"));
            }
        }
        let (mut ids, mut points) = (FxHashMap::default(), FxHashMap::default());
        for sensor in &board.sensors {
            if let Some(id) = sensor.id.value
                && let Some(first) = seen_before(&mut ids, id, sensor.id.span)
            {
                self.faults.push_with(&DUPLICATE_SENSOR, || {
                    DUPLICATE_SENSOR
                        .at(sensor.id.span, format!("sensor {id} is declared twice"))
                        .also(first, "first declared here")
                        .help("give each sensor an id of its own")
                });
            }
            if let Some((x, y)) = sensor.x.value.zip(sensor.y.value)
                && let Some(first) = seen_before(&mut points, (x, y), sensor.span)
            {
                self.faults.push_with(&STACKED_SENSORS, || {
                    STACKED_SENSORS
                        .at(sensor.span, format!("two sensors lie at {x}, {y}"))
                        .also(first, "the other one")
                        .help("move one of them")
                });
            }
            if board.sound {
                self.sensor_on_board(board, sensor);
            }
        }
    }

    fn sensor_on_board(&mut self, board: &BoardNode, sensor: &SensorNode) {
        let axes = [(sensor.x, "x", board.width, "width"), (sensor.y, "y", board.height, "height")];
        for (place, axis, side, name) in axes {
            if let Some((at, size)) = place.value.zip(side.value)
                && at > size
                && size > 0
            {
                self.faults.push_with(&SENSOR_OFF_BOARD, || {
                    SENSOR_OFF_BOARD
                        .at(place.span, format!("this sensor is off the board: its {axis} is {at}"))
                        .also(side.span, format!("the board's {name}"))
                        .help(format!("{axis} runs from 0 to {size}"))
                });
            }
        }
    }

    fn game(&mut self, game: &GameNode) {
        self.end_game();
        let (head, duration) = (game.span, game.duration);
        self.game = Some(OpenGame { head, duration, has_state: false, may_have_start: false });
        if let Some(id) = game.id.value
            && let Some(first) = seen_before(&mut self.game_ids, id, game.id.span)
        {
            self.faults.push_with(&DUPLICATE_GAME, || {
                DUPLICATE_GAME
                    .at(game.id.span, format!("game {id} is declared twice"))
                    .also(first, "first declared here")
                    .help("give each game an id of its own")
            });
        }
        if game.timing.value == Some(Timing::Sequence) && game.duration.value == Some(0) {
            self.faults.push_with(&ENDLESS_GAME, || {
                ENDLESS_GAME
                    .at(game.duration.span, "this game never ends")
                    .label("0 means no limit")
                    .also(game.timing.span, "a countdown")
                    .help("give it a duration in seconds, or time it by `stopwatch`")
            });
        }
    }

    fn end_game(&mut self) {
        if let Some(game) = self.game.take().filter(|game| game.has_state && !game.may_have_start) {
            self.faults.push_with(&NO_START, || {
                NO_START
                    .at(game.head, "this game has no `start` state, so its clock runs at once")
                    .help("open it with `game_state(start, 0, ...)`, which waits for the player")
            });
        }
    }

    fn color_count(&mut self, state: &StateNode) {
        let colors = state.colors.len();
        let Some((board, sensors)) =
            self.board.filter(|&(_, count)| state.sound && count != colors && colors > 0)
        else {
            return;
        };
        let message = || {
            format!(
                "this state has {} for {}",
                counted(colors, "colour"),
                counted(sensors, "sensor")
            )
        };
        let declared = || format!("{} declared here", counted(sensors, "sensor"));
        let from = |first: usize| state.colors[first].span.to(state.colors[colors - 1].span);
        if colors > sensors {
            self.faults.push_with(&TOO_MANY_COLORS, || {
                TOO_MANY_COLORS
                    .at(from(sensors), message())
                    .label("no sensor is left for this")
                    .also(board, declared())
                    .help("give each sensor one colour, in the order in which they are declared")
            });
        } else {
            self.faults.push_with(&TOO_FEW_COLORS, || {
                let listed = from(0);
                // In JSON a colour's place is inside its quotes.
                let off = if self.form == Form::Json { "\",\"off" } else { ", off" };
                let fault = TOO_FEW_COLORS
                    .at(listed, message())
                    .also(board, declared())
                    .help("the rest are off; write `off` for each to say so");
                match sensors - colors {
                    missing @ ..=MAX_PADDING => {
                        fault.fix(Span::point(listed.range().end), off.repeat(missing))
                    }
                    _ => fault,
                }
            });
        }
    }

    fn state_fits_game(&mut self, state: &StateNode) {
        let Some(game) = &self.game else { return };
        // The game's clock waits for an opening `start`.
        let is_timed = game.has_state || state.kind.value.is_some_and(|it| it != StateKind::Start);
        if let Some((own, limit @ 1..)) = state.duration.value.zip(game.duration.value)
            && own > limit
            && is_timed
        {
            self.faults.push_with(&OVERLONG_STATE, || {
                let message =
                    format!("this state lasts {own} s, but its game is cut off at {limit} s");
                OVERLONG_STATE
                    .at(state.duration.span, message)
                    .also(game.duration.span, "the game's duration")
                    .help("shorten the state, or give the game more time")
            });
        }
    }

    fn start_comes_first(&mut self, state: &StateNode) {
        let Some(game) = &mut self.game else { return };
        if state.kind.value == Some(StateKind::Start) && game.has_state {
            self.faults.push_with(&LATE_START, || {
                LATE_START
                    .at(state.kind.span, "this `start` state is not the first of its game")
                    .help("move it to the front, or call it `normal`, which is how it plays")
                    .fix(state.kind.span, StateKind::Normal.name())
            });
        }
        game.has_state = true;
        game.may_have_start |= state.kind.value.is_none_or(|kind| kind == StateKind::Start);
    }

    fn state_can_end(&mut self, state: &StateNode) {
        if state.duration.value != Some(0) || !state.sound {
            return;
        }
        let (why, help) = if state.kind.value == Some(StateKind::Mine) {
            ("a `mine` state ends only when its time is up", "give it a duration in seconds")
        } else if state.colors.iter().all(|color| color.value == Some(Color::Off)) {
            ("there is nothing to hit", "light a sensor, or give it a duration in seconds")
        } else {
            return;
        };
        self.faults.push_with(&ENDLESS_STATE, || {
            ENDLESS_STATE
                .at(state.duration.span, format!("this state never ends: {why}"))
                .label("0 means no limit")
                .help(help)
        });
    }
}

/// Where `key` first stood, if not at `span`.
fn seen_before<K: Hash + Eq>(seen: &mut FxHashMap<K, Span>, key: K, span: Span) -> Option<Span> {
    match seen.entry(key) {
        Entry::Occupied(first) => Some(*first.get()),
        Entry::Vacant(free) => {
            free.insert(span);
            None
        }
    }
}
