//! The values that scripts work with, packed into eight bytes.
//!
//! Invariant: whatever is not a number is a NaN when read as one. So arithmetic can be tried on any
//! two values, and a result that is not NaN is right.

use std::fmt;

use super::ids::{Row, Slot, Symbol};

/// A value of any type. Texts and lists are indices, which only their simulation can look up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Val(u64);

/// A value, unpacked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Unset,
    Null,
    Boolean(bool),
    /// The boolean prop that a comparison gives. Like any prop, it is truthy.
    Answer(bool),
    /// Text that is kept once, so that two symbols are equal only if they are the same.
    Symbol(Symbol),
    /// Text that was made during the run.
    Text(u32),
    List(u32),
    Agent(Row),
    /// A prop itself, as `getProp` gives it.
    Prop(Row, Slot),
}

const PAYLOAD_BITS: u32 = 48;
const SLOT_BITS: u32 = 24;

// The top sixteen bits of NaNs that no arithmetic gives.
const CONSTANT: u64 = 0xFFF9;
const SYMBOL: u64 = 0xFFFA;
const TEXT: u64 = 0xFFFB;
const LIST: u64 = 0xFFFC;
const AGENT: u64 = 0xFFFD;
const PROP: u64 = 0xFFFE;

impl Val {
    pub const UNSET: Self = Self::pack(CONSTANT, 0);
    pub const NULL: Self = Self::pack(CONSTANT, 1);
    pub const FALSE: Self = Self::pack(CONSTANT, 2);
    pub const TRUE: Self = Self::pack(CONSTANT, 3);
    /// What an agent holds for a prop that it does not have. It reads as unset.
    pub const ABSENT: Self = Self::pack(CONSTANT, 6);
    pub const ZERO: Self = Self(0);

    const fn pack(tag: u64, payload: u64) -> Self {
        Self(tag << PAYLOAD_BITS | payload)
    }

    #[inline]
    pub fn number(number: f64) -> Self {
        Self(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }

    /// The result of arithmetic on numbers. No NaN that it gives is the tag of another value.
    #[inline]
    pub fn computed(number: f64) -> Self {
        Self(number.to_bits())
    }

    #[inline]
    pub fn boolean(boolean: bool) -> Self {
        Self(Self::FALSE.0 | u64::from(boolean))
    }

    pub fn answer(answer: bool) -> Self {
        Self::pack(CONSTANT, 4 + u64::from(answer))
    }

    pub fn symbol(symbol: Symbol) -> Self {
        Self::pack(SYMBOL, symbol.raw().into())
    }

    pub fn text(index: u32) -> Self {
        Self::pack(TEXT, index.into())
    }

    pub fn list(index: u32) -> Self {
        Self::pack(LIST, index.into())
    }

    pub fn agent(row: Row) -> Self {
        Self::pack(AGENT, row.raw().into())
    }

    pub fn prop(row: Row, slot: Slot) -> Self {
        Self::pack(PROP, u64::from(row.raw()) << SLOT_BITS | u64::from(slot.raw()))
    }

    /// The number, or NaN for any other value.
    #[inline]
    pub fn as_f64(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.0 < Self::UNSET.0
    }

    #[inline]
    pub fn is_boolean(self) -> bool {
        self.0 | 1 == Self::TRUE.0
    }

    /// What a boolean is. For any other value, this means nothing.
    #[inline]
    pub fn as_boolean(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether some values are all booleans.
    #[inline]
    pub fn are_booleans(values: &[Self]) -> bool {
        Self::differing_bits(values, Self::TRUE) <= 1
    }

    /// Whether some values are all symbols.
    #[inline]
    pub fn are_symbols(values: &[Self]) -> bool {
        Self::differing_bits(values, Self::pack(SYMBOL, 0)) >> PAYLOAD_BITS == 0
    }

    #[inline]
    fn differing_bits(values: &[Self], from: Self) -> u64 {
        values.iter().fold(0, |bits, value| bits | value.0 ^ from.0)
    }

    #[inline]
    pub fn is_text(self) -> bool {
        matches!(self.0 >> PAYLOAD_BITS, SYMBOL | TEXT)
    }

    /// Whether the value points at something that can move: made text, a list or an agent.
    #[inline]
    pub fn is_reference(self) -> bool {
        self.0 >> PAYLOAD_BITS >= TEXT
    }

    #[inline]
    pub fn as_symbol(self) -> Option<Symbol> {
        (self.0 >> PAYLOAD_BITS == SYMBOL).then(|| Symbol::from_raw(self.0 as u32))
    }

    #[inline]
    pub fn as_agent(self) -> Option<Row> {
        (self.0 >> PAYLOAD_BITS == AGENT).then(|| Row::from_raw(self.0 as u32))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        let low = self.0 as u32;
        match self.0 >> PAYLOAD_BITS {
            CONSTANT => match low {
                1 => Kind::Null,
                2 | 3 => Kind::Boolean(low == 3),
                4 | 5 => Kind::Answer(low == 5),
                _ => Kind::Unset,
            },
            SYMBOL => Kind::Symbol(Symbol::from_raw(low)),
            TEXT => Kind::Text(low),
            LIST => Kind::List(low),
            AGENT => Kind::Agent(Row::from_raw(low)),
            PROP => {
                let field = |bits: u64| bits as u32 & ((1 << SLOT_BITS) - 1);
                Kind::Prop(Row::from_raw(field(self.0 >> SLOT_BITS)), Slot::from_raw(field(self.0)))
            }
            _ => Kind::Number(self.as_f64()),
        }
    }
}

impl From<f64> for Val {
    #[inline]
    fn from(number: f64) -> Self {
        Self::number(number)
    }
}

impl From<bool> for Val {
    #[inline]
    fn from(boolean: bool) -> Self {
        Self::boolean(boolean)
    }
}

impl fmt::Debug for Val {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
