//! The methods of number, string and boolean props.

use super::parameters::Takes::{Boolean, Label, Number, OwnType};
use super::parameters::{Parameter, one, optional};
use super::term::terms;
use super::words::PropType;
use crate::syntax::BinaryOp;

/// Which props have a method, and how it is called.
#[derive(Debug)]
pub struct PropMethodFacts {
    /// The types that have it.
    pub types: &'static [PropType],
    /// What it takes.
    pub parameters: &'static [Parameter],
    /// Whether it gives an answer for `ifProp` and leaves the prop alone.
    pub compares: bool,
}

const fn changes(types: &'static [PropType], parameters: &'static [Parameter]) -> PropMethodFacts {
    PropMethodFacts { types, parameters, compares: false }
}

const fn compares(types: &'static [PropType], parameters: &'static [Parameter]) -> PropMethodFacts {
    PropMethodFacts { types, parameters, compares: true }
}

const ALL: &[PropType] = &[PropType::Number, PropType::String, PropType::Boolean];
const NUMBERS: &[PropType] = &[PropType::Number];
const NUMBERS_AND_TEXT: &[PropType] = &[PropType::Number, PropType::String];
const BOOLEANS: &[PropType] = &[PropType::Boolean];

const VALUE: &[Parameter] = &[one("value", OwnType)];
const LABEL: &[Parameter] = &[one("label", Label)];
const RANGE: &[Parameter] =
    &[optional("low", Number), optional("high", Number), optional("whole", Boolean)];

terms! {
    /// A method of a prop.
    PropMethod, any_case: false, facts: PropMethodFacts;
    /// Stores the value.
    SetTo "setTo" => changes(ALL, VALUE);
    /// Stores a colour, given as a number.
    SetToColor "setToColor" => changes(NUMBERS, VALUE);
    /// Adds a number, or appends text.
    Add "add" => changes(NUMBERS_AND_TEXT, VALUE);
    /// Subtracts.
    Sub "sub" => changes(NUMBERS, VALUE);
    /// Multiplies.
    Mul "mul" => changes(NUMBERS, VALUE);
    /// Divides.
    Div "div" => changes(NUMBERS, VALUE);
    /// Sets the lower limit.
    SetMin "setMin" => changes(NUMBERS, VALUE);
    /// Sets the upper limit.
    SetMax "setMax" => changes(NUMBERS, VALUE);
    /// Makes a value that passes one limit become the other limit.
    SetWrap "setWrap" => changes(NUMBERS, &[optional("on", Boolean)]);
    /// Stores a random number: between the two given, up to the one given, or up to 1.
    SetToRnd "setToRnd" => changes(NUMBERS, RANGE);
    /// Adds a random number.
    AddRnd "addRnd" => changes(NUMBERS, RANGE);
    /// Subtracts a random number.
    SubRnd "subRnd" => changes(NUMBERS, RANGE);
    /// Adds a random whole number.
    AddRndInt "addRndInt" => changes(NUMBERS, RANGE);
    /// Subtracts a random whole number.
    SubRndInt "subRndInt" => changes(NUMBERS, RANGE);
    /// Subtracts, and stores the result as text with three decimals.
    SubFloat2 "subFloat2" => changes(NUMBERS, VALUE);
    /// Empties a text, or sets a number to `null`.
    Clear "clear" => changes(NUMBERS_AND_TEXT, &[]);
    /// Swaps `true` and `false`.
    Invert "invert" => changes(BOOLEANS, &[]);
    /// Gives a value a label. Without a value, it is 0, the label itself, or `false`.
    AddOption "addOption" => changes(ALL, &[one("label", Label), optional("value", OwnType)]);
    /// Stores the value of an option.
    SetToOption "setToOption" => changes(ALL, LABEL);
    /// Whether the prop holds exactly this value.
    Equal "equal" => compares(ALL, VALUE);
    /// Whether the prop holds any other value.
    NotEqual "notEqual" => compares(ALL, VALUE);
    /// Whether the prop is above the value.
    GreaterThan "greaterThan" => compares(NUMBERS, VALUE);
    /// Whether the prop is below the value.
    LessThan "lessThan" => compares(NUMBERS, VALUE);
    /// Whether the prop is at least the value.
    GreaterThanOrEqual "greaterThanOrEqual" => compares(NUMBERS, VALUE);
    /// Whether the prop is at most the value.
    LessThanOrEqual "lessThanOrEqual" => compares(NUMBERS, VALUE);
    /// Whether both the prop and the value are true.
    And "and" => compares(BOOLEANS, VALUE);
    /// Whether the prop or the value is true.
    Or "or" => compares(BOOLEANS, VALUE);
    /// Whether the prop holds the option's value.
    EqualToOption "equalToOption" => compares(ALL, LABEL);
    /// Whether the prop holds any value but the option's.
    NotEqualToOption "notEqualToOption" => compares(ALL, LABEL);
    /// Whether the prop is above the option's value.
    GreaterThanOption "greaterThanOption" => compares(NUMBERS, LABEL);
    /// Whether the prop is below the option's value.
    LessThanOption "lessThanOption" => compares(NUMBERS, LABEL);
    /// Whether the prop is at least the option's value.
    GreaterThanOrEqualToOption "greaterThanOrEqualToOption" => compares(NUMBERS, LABEL);
    /// Whether the prop is at most the option's value.
    LessThanOrEqualToOption "lessThanOrEqualToOption" => compares(NUMBERS, LABEL);
    /// Never answers yes. Use `equal`.
    Fuzzy "slightlyTrue" also "mostlyTrue" also "slightlyFalse" also "mostlyFalse"
        => compares(BOOLEANS, &[optional("value", OwnType)]);
    /// Never answers yes, and gives `undefined` in an expression. Use `equal`.
    Truth "true" also "false" => compares(BOOLEANS, &[optional("value", OwnType)]);
}

impl PropMethod {
    /// The operator that the method applies to the prop and its argument, if that is all it does.
    pub fn operator(self) -> Option<BinaryOp> {
        Some(match self {
            Self::Add => BinaryOp::Add,
            Self::Sub => BinaryOp::Subtract,
            Self::Mul => BinaryOp::Multiply,
            Self::Div => BinaryOp::Divide,
            Self::And => BinaryOp::And,
            Self::Or => BinaryOp::Or,
            Self::Equal | Self::EqualToOption => BinaryOp::StrictEqual,
            Self::NotEqual | Self::NotEqualToOption => BinaryOp::StrictNotEqual,
            Self::GreaterThan | Self::GreaterThanOption => BinaryOp::Greater,
            Self::LessThan | Self::LessThanOption => BinaryOp::Less,
            Self::GreaterThanOrEqual | Self::GreaterThanOrEqualToOption => BinaryOp::GreaterOrEqual,
            Self::LessThanOrEqual | Self::LessThanOrEqualToOption => BinaryOp::LessOrEqual,
            _ => return None,
        })
    }

    /// Whether it is a comparison that cannot pass.
    pub fn never_passes(self) -> bool {
        matches!(self, Self::Fuzzy | Self::Truth)
    }

    /// Whether it draws a random number.
    pub fn is_random(self) -> bool {
        matches!(
            self,
            Self::SetToRnd | Self::AddRnd | Self::SubRnd | Self::AddRndInt | Self::SubRndInt
        )
    }

    /// Whether it stores a value that does not depend on the old one.
    pub fn assigns(self) -> bool {
        matches!(
            self,
            Self::SetTo | Self::SetToColor | Self::SetToRnd | Self::SetToOption | Self::Clear
        )
    }

    /// Whether its first argument is the label of an option.
    pub fn takes_label(self) -> bool {
        self.facts().parameters.first().is_some_and(|first| first.takes == Label)
    }
}
