//! The arguments that methods and tests take.

use std::fmt;

/// What an argument must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// A number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// Any value. A bare word is the text of that word.
    Anything,
    /// A value of the type of the prop that the method is called on.
    OwnType,
    /// The label of one of the prop's options.
    Label,
    /// The name of a blueprint.
    Blueprint,
    /// The name of a prop of the blueprint that the argument before it names.
    TheirProp,
    /// The name of a prop of the agent that the method is called on.
    OwnProp,
    /// A [`Contact`](super::Contact).
    Contact,
    /// A [`MovementType`](super::MovementType).
    MovementType,
    /// The name of a sprite.
    Costume,
    /// Statements between `[[` and `]]`.
    Block,
}

/// How many arguments a parameter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// One or more.
    Many,
}

/// One parameter of a method or test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// What it is called in help.
    pub name: &'static str,
    /// What its argument must be.
    pub takes: Takes,
    /// How many arguments it stands for.
    pub count: Count,
}

pub(super) const fn one(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, count: Count::One }
}

pub(super) const fn optional(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, count: Count::Optional }
}

pub(super) const fn many(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, count: Count::Many }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.takes, self.count) {
            (Takes::Block, _) => f.write_str("[[ ]]"),
            (_, Count::One) => f.write_str(self.name),
            (_, Count::Optional) => write!(f, "[{}]", self.name),
            (_, Count::Many) => write!(f, "{}...", self.name),
        }
    }
}

/// How a call is written, such as `setToRnd [low] [high] [whole]`.
pub fn usage(name: &str, parameters: &[Parameter]) -> String {
    parameters.iter().fold(name.to_owned(), |usage, parameter| format!("{usage} {parameter}"))
}
