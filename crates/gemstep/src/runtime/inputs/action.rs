//! What a person can do to a run, and how an inputs file writes it.

use std::fmt;

use dslc_diagnostics::{Diagnostics, Source};
use serde::{Deserialize, Serialize};

use super::parser::Line;
use crate::runtime::Value;
use crate::vocabulary::{Event, Term};

/// Something that a person does. It prints as it stands in an inputs file.
///
/// An agent is given by its name, or as `#` and its [id](crate::runtime::AgentId). An action on an
/// agent that has been removed does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Puts an agent at `x` and `y`.
    Move(String, f64, f64),
    /// One report from a tracker: the agent stops moving by itself, and arrives at `x` and `y` at
    /// the end of the tick.
    Steer(String, f64, f64),
    /// Steers an agent to `x` and `y`, by so much a tick.
    Walk(String, f64, f64, f64),
    /// Steers an agent toward the nearest agent of a blueprint that is not inert, by so much a tick.
    Follow(String, String, f64),
    /// Lets an agent move by itself again.
    Release(String),
    /// Makes an agent of that blueprint at `x` and `y`.
    Spawn(String, f64, f64),
    /// The same, and gives it a name, which holds however many agents were made before it.
    SpawnAs(String, f64, f64, String),
    /// Removes an agent.
    Remove(String),
    /// Writes a prop, such as `Fish1.energy`, as `setTo` would.
    Set(String, Value),
    /// Clicks an agent.
    Click(String),
    /// Queues an event.
    Event(Event),
    /// Ends the round with the next tick, as `stopRound` would.
    NextRound,
}

/// How an action is written.
pub(super) struct Form {
    pub verb: &'static str,
    /// What follows the verb.
    pub rest: &'static str,
    /// How many numbers end the line.
    pub numbers: usize,
    pub help: &'static str,
}

const fn form(verb: &'static str, rest: &'static str, numbers: usize, help: &'static str) -> Form {
    Form { verb, rest, numbers, help }
}

pub(super) const FORMS: &[Form] = &[
    form("move", "NAME X Y", 2, "Puts the agent there."),
    form("steer", "NAME X Y", 2, "Steers the agent there in one tick, as a tracker does."),
    form("walk", "NAME X Y SPEED", 3, "Steers the agent there, by SPEED a tick."),
    form("follow", "NAME BLUEPRINT SPEED", 1, "Steers the agent toward the nearest of these."),
    form("release", "NAME", 0, "Lets the agent move by itself again."),
    form("spawn", "BLUEPRINT X Y", 2, "Makes an agent there. Add `as NAME` to name it."),
    form("remove", "NAME", 0, "Removes the agent."),
    form("set", "NAME.PROP VALUE", 0, "Writes a prop."),
    form("click", "NAME", 0, "Runs the block that the agent gave to `handleClick`."),
    form("event", "EVENT", 0, "Queues an event."),
    form("next", "", 0, "Ends the round."),
];

impl Form {
    pub fn of(verb: &str) -> Option<&'static Self> {
        FORMS.iter().find(|form| form.verb.eq_ignore_ascii_case(verb))
    }

    pub fn usage(&self) -> String {
        format!("TICK {} {}", self.verb, self.rest).trim_end().to_owned()
    }
}

impl Action {
    /// Reads a line of an inputs file without its tick.
    ///
    /// ```
    /// use dslc_gemstep::runtime::Action;
    ///
    /// let action = Action::parse("follow Big fish Weed 3")?;
    /// assert_eq!(action, Action::Follow("Big fish".into(), "Weed".into(), 3.0));
    /// assert_eq!(action.to_string(), "follow \"Big fish\" Weed 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the text is no action.
    pub fn parse(text: &str) -> Result<Self, Diagnostics> {
        let action = Line { text, start: 0 }.lone_action();
        action
            .map_err(|fault| Diagnostics::from(*fault).with_source(&Source::new("<action>", text)))
    }

    /// The agent that it names, unless that is part of the path to a prop.
    pub(super) fn agent(&self) -> Option<&str> {
        match self {
            Self::Move(name, ..)
            | Self::Steer(name, ..)
            | Self::Walk(name, ..)
            | Self::Follow(name, ..)
            | Self::Release(name)
            | Self::Remove(name)
            | Self::Click(name) => Some(name),
            Self::Spawn(..)
            | Self::SpawnAs(..)
            | Self::Set(..)
            | Self::Event(_)
            | Self::NextRound => None,
        }
    }

    /// Whether an inputs file can hold it. None can hold a line break, or a number that is not finite.
    pub(in crate::runtime) fn can_be_written(&self) -> bool {
        let text = self.to_string();
        !text.contains(['\n', '\r']) && Self::parse(&text).is_ok_and(|read| read == *self)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(name, x, y) => write!(f, "move {} {x} {y}", Name(name)),
            Self::Steer(name, x, y) => write!(f, "steer {} {x} {y}", Name(name)),
            Self::Walk(name, x, y, speed) => write!(f, "walk {} {x} {y} {speed}", Name(name)),
            Self::Follow(name, other, speed) => {
                write!(f, "follow {} {} {speed}", Name(name), Name(other))
            }
            Self::Release(name) => write!(f, "release {}", Name(name)),
            Self::Spawn(name, x, y) => write!(f, "spawn {} {x} {y}", Name(name)),
            Self::SpawnAs(blueprint, x, y, name) => {
                write!(f, "spawn {} {x} {y} as {}", Name(blueprint), Name(name))
            }
            Self::Remove(name) => write!(f, "remove {}", Name(name)),
            Self::Set(prop, Value::Text(text)) => write!(f, "set {} {}", Name(prop), Quoted(text)),
            Self::Set(prop, value) => write!(f, "set {} {value}", Name(prop)),
            Self::Click(name) => write!(f, "click {}", Name(name)),
            Self::Event(event) => write!(f, "event {}", event.name()),
            Self::NextRound => f.write_str("next"),
        }
    }
}

/// A name, in quotes unless it is one plain word.
struct Name<'a>(&'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |c: char| c.is_alphanumeric() || "._-#".contains(c);
        if !self.0.is_empty() && self.0.chars().all(is_plain) {
            f.write_str(self.0)
        } else {
            Quoted(self.0).fmt(f)
        }
    }
}

struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.0.contains('"') { '\'' } else { '"' };
        write!(f, "{quote}{}{quote}", self.0)
    }
}
