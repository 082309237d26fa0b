//! Inputs files: what is done to a world from outside, one event a line.
//!
//! A file can have millions of lines, each of a few words, so they are split and not parsed.

use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Lookalike, Outcome, Span, quoted};
use serde::{Deserialize, Serialize};

use crate::codes::{BAD_EVENT, NO_SUCH_BUTTON, NO_SUCH_SHUTTLE, NO_SUCH_STATE};
use crate::forms::names;
use crate::forms::text::{merge_conflict, without_bom};
use crate::world::{ButtonId, Offset, Pos, ShuttleId, World};

const SHAPES: &str = "a line is `STEP set SHUTTLE STATE`, `STEP press X,Y` or `STEP release X,Y`";

/// Events that are known to fit one world.
///
/// ```
/// use dslc_boilerplate::{Action, Inputs, World};
///
/// let world = World::parse("S..")?.value;
/// let inputs = Inputs::parse("8 set 0 2  # all the way right", &world, |_| 3)?.value;
/// assert!(matches!(inputs.events()[0].action, Action::Set { state: 2, .. }));
/// # Ok::<(), dslc_boilerplate::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Inputs {
    events: Vec<Event>,
}

/// One line of an inputs file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// It happens before the step of this number, counted from 0.
    pub step: u64,
    /// What happens.
    pub action: Action,
    /// Its place in the file.
    pub span: Span,
}

/// A change from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Puts a shuttle in one of its states.
    Set {
        /// The shuttle.
        shuttle: ShuttleId,
        /// The number of the state.
        state: u32,
    },
    /// Presses or releases a button.
    Button {
        /// The button.
        button: ButtonId,
        /// Whether it is pressed from now on.
        down: bool,
    },
}

impl Inputs {
    /// Reads an inputs file for `world`, whose shuttles each have `state_count` states. Lines may come
    /// in any order, and `#` starts a comment.
    ///
    /// # Errors
    ///
    /// Gives every line that is malformed, or names a shuttle, state or button that the world lacks.
    pub fn parse(
        text: &str,
        world: &World,
        state_count: impl Fn(ShuttleId) -> usize,
    ) -> Outcome<Self> {
        let state_counts: Vec<_> = world.shuttles().indices().map(state_count).collect();
        let mut reader = Reader {
            text,
            at: text.len() - without_bom(text).len(),
            world,
            state_counts: &state_counts,
            faults: Diagnostics::new(),
        };
        let mut events = Vec::with_capacity(text.len() / "1000 set 0 0\n".len());
        while reader.at < text.len() {
            events.extend(reader.event());
            reader.next_line();
        }
        if reader.faults.has_errors() {
            return Err(merge_conflict(text).map_or(reader.faults, Diagnostics::from));
        }
        if !events.is_sorted_by_key(|event| event.step) {
            events.sort_by_key(|event| event.step);
        }
        reader.faults.finish(Self { events })
    }

    /// The events by step. Those of one step keep the file's order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

/// A word of a line. It is empty at the line's end.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    span: Span,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    world: &'a World,
    state_counts: &'a [usize],
    faults: Diagnostics,
}

impl<'a> Reader<'a> {
    /// Reads a line up to its comment, or up to its first fault.
    fn event(&mut self) -> Option<Event> {
        let first = self.word();
        if first.text.is_empty() {
            return None;
        }
        let step = self.number(first, "a step")?;
        let verb = self.word();
        let action = if verb.text.eq_ignore_ascii_case("set") {
            self.set()?
        } else if verb.text.eq_ignore_ascii_case("press") {
            Action::Button { button: self.button()?, down: true }
        } else if verb.text.eq_ignore_ascii_case("release") {
            Action::Button { button: self.button()?, down: false }
        } else {
            return self.fail(&BAD_EVENT, || {
                expected(verb, "an action").suggest(verb.text, ["set", "press", "release"])
            });
        };
        let span = first.span.to(Span::point(self.at));
        match self.word() {
            Word { text: "", .. } => Some(Event { step, action, span }),
            extra => self.fail(&BAD_EVENT, || expected(extra, "the end of the line")),
        }
    }

    fn set(&mut self) -> Option<Action> {
        let word = self.word();
        let shuttle = self.number(word, "a shuttle's number")?;
        let shuttles = self.state_counts.len();
        if shuttle >= shuttles as u64 {
            return self.fail(&NO_SUCH_SHUTTLE, || {
                let fault = NO_SUCH_SHUTTLE.at(word.span, format!("there is no shuttle {shuttle}"));
                fault.help(format!("the world has {}", range("shuttle", shuttles)))
            });
        }
        let word = self.word();
        let state = self.number(word, "a state's number")?;
        let states = self.state_counts[shuttle as usize];
        if state >= states as u64 {
            return self.fail(&NO_SUCH_STATE, || {
                NO_SUCH_STATE
                    .at(word.span, format!("shuttle {shuttle} has no state {state}"))
                    .help(format!("it has {}", range("state", states)))
            });
        }
        Some(Action::Set { shuttle: ShuttleId::new(shuttle as usize), state: state as u32 })
    }

    fn button(&mut self) -> Option<ButtonId> {
        let mut word = self.word();
        if word.text.ends_with(',') {
            word.span = word.span.to(self.word().span);
            word.text = &self.text[word.span.range()];
        }
        let Some(pos) = names::place(word.text) else {
            return self.fail(&BAD_EVENT, || expected(word, "a place such as `4,7`"));
        };
        let world = self.world;
        world.button_at(pos).or_else(|| self.fail(&NO_SUCH_BUTTON, || no_button(word, pos, world)))
    }

    #[inline]
    fn number(&mut self, word: Word, what: &str) -> Option<u64> {
        word.text.parse().ok().or_else(|| self.fail(&BAD_EVENT, || expected(word, what)))
    }

    #[inline(always)]
    fn word(&mut self) -> Word<'a> {
        self.skip(|byte| matches!(byte, b' ' | b'\t'));
        let start = self.at;
        self.skip(|byte| byte > b'#' || !matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'#'));
        Word { text: &self.text[start..self.at], span: Span::new(start, self.at) }
    }

    fn next_line(&mut self) {
        self.skip(|byte| !matches!(byte, b'\r' | b'\n'));
        self.at += 1;
    }

    #[inline]
    fn skip(&mut self, skipped: impl Fn(u8) -> bool) {
        self.at +=
            self.text.as_bytes()[self.at..].iter().take_while(|&&byte| skipped(byte)).count();
    }

    #[cold]
    fn fail<T>(&mut self, code: &'static Code, fault: impl FnOnce() -> Diagnostic) -> Option<T> {
        self.faults.push_with(code, fault);
        None
    }
}

fn expected(word: Word, what: &str) -> Diagnostic {
    let fault = match word.text {
        "" => BAD_EVENT.at(word.span, format!("this line ends before it gives {what}")),
        found => BAD_EVENT.at(word.span, format!("expected {what}, not {}", quoted(found))),
    };
    match word.text.chars().find_map(Lookalike::of) {
        Some(lookalike) => {
            fault.label(format!("this has {}", lookalike.name)).help(lookalike.help())
        }
        None => fault.help(SHAPES),
    }
}

/// Says which of `count` things, numbered from 0, there are.
fn range(noun: &str, count: usize) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("only {noun} 0"),
        _ => format!("{noun}s 0 to {}", count - 1),
    }
}

fn no_button(word: Word, pos: Pos, world: &World) -> Diagnostic {
    const REACH: i32 = 3;
    let fault = NO_SUCH_BUTTON.at(word.span, format!("there is no button at {}", word.text));
    let mut around: Vec<_> = (-REACH..=REACH)
        .flat_map(|dy| (-REACH..=REACH).map(move |dx| Offset::new(dx, dy)))
        .collect();
    around.sort_by_key(|offset| offset.dx.abs() + offset.dy.abs());
    let swapped = Pos::new(pos.y, pos.x);
    let mut near = around.into_iter().map(|offset| pos + offset).chain([swapped]);
    match (near.find(|&pos| world.button_at(pos).is_some()), world.buttons().first()) {
        (Some(meant), _) => {
            fault.help(format!("did you mean `{meant}`?")).fix(word.span, meant.to_string())
        }
        (None, Some(button)) => fault.help(format!("the first button is at {}", button.cells[0])),
        (None, None) => fault.help("the world has no buttons"),
    }
}
