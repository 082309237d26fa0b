//! JavaScript's operators, on one value or on a column of them.

use std::cmp::Ordering;

use super::convert::{is_object, to_int32};
use super::heap::{Heap, Piece};
use crate::program::{Kind, Val};
use crate::runtime::error::{Result, RunError};
use crate::syntax::{BinaryOp, UnaryOp};

/// A fault, and the index of the operands that caused it.
pub type IndexedResult = std::result::Result<(), (usize, RunError)>;

/// The right side of an operator: a value for each left operand, or one for them all.
pub trait Operands: Copy {
    fn values(&self) -> &[Val];

    /// Replaces each left operand with what it gives with its right one.
    fn apply(self, left: &mut [Val], result: impl FnMut(Val, Val) -> Val);
}

impl Operands for Val {
    #[inline(always)]
    fn values(&self) -> &[Val] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn apply(self, left: &mut [Val], mut result: impl FnMut(Val, Val) -> Val) {
        map(left, |left| result(left, self));
    }
}

impl Operands for &[Val] {
    #[inline(always)]
    fn values(&self) -> &[Val] {
        self
    }

    #[inline(always)]
    fn apply(self, left: &mut [Val], mut result: impl FnMut(Val, Val) -> Val) {
        for (left, &right) in left.iter_mut().zip(self) {
            *left = result(*left, right);
        }
    }
}

impl Heap<'_> {
    /// Replaces each value with the result of an operator.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unary_each(&self, op: UnaryOp, values: &mut [Val]) {
        let number = |value| self.number(value);
        match op {
            UnaryOp::Not => map(values, |it| (!self.is_true(it)).into()),
            UnaryOp::Negate => map(values, |it| (-number(it)).into()),
            UnaryOp::Plus if are_numbers(values) => {}
            UnaryOp::Plus => map(values, |it| number(it).into()),
            UnaryOp::BitNot => map(values, |it| f64::from(!to_int32(number(it))).into()),
        }
    }

    /// Applies an operator to operands that have both been computed.
    #[inline(always)]
    pub fn binary(&mut self, op: BinaryOp, left: Val, right: Val) -> Result<Val> {
        let mut values = [left];
        self.binary_each(op, &mut values, right).map_err(|(_, error)| error)?;
        Ok(values[0])
    }

    /// Replaces each left operand with its result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn binary_each(
        &mut self,
        op: BinaryOp,
        left: &mut [Val],
        right: impl Operands,
    ) -> IndexedResult {
        use BinaryOp::*;
        let both = |test: fn(&[Val]) -> bool| test(right.values()) && test(left);
        if are_numbers(right.values()) && are_numbers(left) {
            numeric(op, left, right);
        } else if matches!(op, Equal | StrictEqual | NotEqual | StrictNotEqual)
            && (both(Val::are_booleans) || both(Val::are_symbols))
        {
            let wanted = matches!(op, Equal | StrictEqual);
            right.apply(left, |left, right| ((left == right) == wanted).into());
        } else {
            for (index, (left, &right)) in
                left.iter_mut().zip(right.values().iter().cycle()).enumerate()
            {
                *left = self.mixed(op, *left, right).map_err(|error| (index, error))?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn mixed(&mut self, op: BinaryOp, left: Val, right: Val) -> Result<Val> {
        use BinaryOp::*;
        Ok(match op {
            And => {
                if self.is_true(left) {
                    right
                } else {
                    left
                }
            }
            Or => {
                if self.is_true(left) {
                    left
                } else {
                    right
                }
            }
            StrictEqual => self.is_same(left, right).into(),
            StrictNotEqual => (!self.is_same(left, right)).into(),
            Equal => self.is_alike(left, right)?.into(),
            NotEqual => (!self.is_alike(left, right)?).into(),
            Less => self.compare(left, right)?.is_some_and(Ordering::is_lt).into(),
            Greater => self.compare(left, right)?.is_some_and(Ordering::is_gt).into(),
            LessOrEqual => self.compare(left, right)?.is_some_and(Ordering::is_le).into(),
            GreaterOrEqual => self.compare(left, right)?.is_some_and(Ordering::is_ge).into(),
            Add => self.add(left, right)?,
            _ => {
                let mut values = [self.number(left).into()];
                numeric(op, &mut values, Val::from(self.number(right)));
                values[0]
            }
        })
    }

    /// `===`.
    #[inline]
    pub fn is_same(&self, left: Val, right: Val) -> bool {
        if left.is_number() {
            return left.as_f64() == right.as_f64();
        }
        let could_match = left.is_reference() || right.is_reference();
        left == right || could_match && left.is_text() && self.text(left) == self.text(right)
    }

    /// `==`.
    fn is_alike(&mut self, left: Val, right: Val) -> Result<bool> {
        if left.is_text() && right.is_text() || is_object(left) && is_object(right) {
            return Ok(self.is_same(left, right));
        }
        let is_nothing = |value: Val| matches!(value.kind(), Kind::Unset | Kind::Null);
        if is_nothing(left) || is_nothing(right) {
            return Ok(is_nothing(left) && is_nothing(right));
        }
        Ok(self.compare(left, right)? == Some(Ordering::Equal))
    }

    fn compare(&mut self, left: Val, right: Val) -> Result<Option<Ordering>> {
        let (left, right) = (self.primitive(left)?, self.primitive(right)?);
        Ok(match (self.text(left), self.text(right)) {
            (Some(left), Some(right)) => Some(left.encode_utf16().cmp(right.encode_utf16())),
            _ => self.number(left).partial_cmp(&self.number(right)),
        })
    }

    fn add(&mut self, left: Val, right: Val) -> Result<Val> {
        let (left, right) = (self.primitive(left)?, self.primitive(right)?);
        if !left.is_text() && !right.is_text() {
            return Ok(Val::number(self.number(left) + self.number(right)));
        }
        // One side is text, so one buffer is enough.
        let mut digits = ryu_js::Buffer::new();
        let other = if left.is_text() { right } else { left };
        let piece = match other.kind() {
            Kind::Number(number) => Piece::Literal(digits.format(number)),
            _ => Piece::Text(self.stringify(other)?),
        };
        if left.is_text() {
            self.join(Piece::Text(left), piece)
        } else {
            self.join(piece, Piece::Text(right))
        }
    }
}

#[inline(always)]
fn map(values: &mut [Val], mut new: impl FnMut(Val) -> Val) {
    for value in values {
        *value = new(*value);
    }
}

/// Whether some values are all numbers other than NaN. It never stops early, so that the compiler
/// can test several at once.
#[inline(always)]
fn are_numbers(values: &[Val]) -> bool {
    values
        .iter()
        .fold(0, |failed, value| failed | if value.as_f64().is_nan() { u64::MAX } else { 0 })
        == 0
}

/// Applies an operator to numbers. Each arm has a loop of its own, with no choice inside it.
#[inline(always)]
fn numeric(op: BinaryOp, left: &mut [Val], right: impl Operands) {
    use BinaryOp::*;
    macro_rules! each {
        ($wrap:path, $result:expr) => {
            right.apply(left, |left, right| $wrap($result(left.as_f64(), right.as_f64())))
        };
    }
    match op {
        Add => each!(Val::computed, |a, b| a + b),
        Subtract => each!(Val::computed, |a, b| a - b),
        Multiply => each!(Val::computed, |a, b| a * b),
        Divide => each!(Val::computed, |a, b| a / b),
        Remainder if are_counts(right.values()) && are_counts(left) => {
            each!(Val::computed, whole_remainder)
        }
        Remainder => each!(Val::number, |a, b| a % b),
        Equal | StrictEqual => each!(Val::boolean, |a, b| a == b),
        NotEqual | StrictNotEqual => each!(Val::boolean, |a, b| a != b),
        Less => each!(Val::boolean, |a, b| a < b),
        Greater => each!(Val::boolean, |a, b| a > b),
        LessOrEqual => each!(Val::boolean, |a, b| a <= b),
        GreaterOrEqual => each!(Val::boolean, |a, b| a >= b),
        And => each!(Val::computed, |a, b| if a == 0.0 { a } else { b }),
        Or => each!(Val::computed, |a, b| if a == 0.0 { b } else { a }),
        BitOr | BitXor | BitAnd | ShiftLeft | ShiftRight | ShiftRightUnsigned => {
            each!(Val::computed, |a, b| bitwise(op, a, b))
        }
    }
}

/// From here up, numbers have no fraction. So adding this and taking it away rounds a smaller one.
const WHOLE_FROM: f64 = (1u64 << 52) as f64;

/// Whether some numbers are all whole, not negative, and small enough for [`whole_remainder`].
#[inline(always)]
fn are_counts(values: &[Val]) -> bool {
    let differing_bits = |number: f64| {
        let small = if number.abs() < WHOLE_FROM / 2.0 { number.abs() } else { WHOLE_FROM / 2.0 };
        (small + WHOLE_FROM - WHOLE_FROM).to_bits() ^ number.to_bits()
    };
    values.iter().fold(0, |bits, value| bits | differing_bits(value.as_f64())) == 0
}

/// Scripts mostly divide whole numbers, for which this is exact and many times faster than `%`.
#[inline(always)]
fn whole_remainder(a: f64, b: f64) -> f64 {
    let rest = a - (a / b + WHOLE_FROM - WHOLE_FROM) * b;
    rest + if rest < 0.0 { b } else { 0.0 }
}

#[inline(never)]
fn bitwise(op: BinaryOp, a: f64, b: f64) -> f64 {
    let (a, b) = (to_int32(a), to_int32(b));
    match op {
        BinaryOp::BitOr => (a | b).into(),
        BinaryOp::BitXor => (a ^ b).into(),
        BinaryOp::ShiftLeft => a.wrapping_shl(b as u32).into(),
        BinaryOp::ShiftRight => a.wrapping_shr(b as u32).into(),
        BinaryOp::ShiftRightUnsigned => (a as u32).wrapping_shr(b as u32).into(),
        _ => (a & b).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_remainder_is_exact() {
        let is_count = |number: f64| are_counts(&[number.into()]);
        let counts = (0..52).flat_map(|bits| [-3.0, -1.0, 0.0, 1.0].map(|it| 2f64.powi(bits) + it));
        let counts: Vec<_> = counts.chain([65_537.0, 1e15]).filter(|&it| is_count(it)).collect();
        for (&a, &b) in counts.iter().flat_map(|a| counts.iter().map(move |b| (a, b))) {
            assert_eq!(Val::from(whole_remainder(a, b)), Val::from(a % b), "{a} % {b}");
        }
        assert!(![-0.0, -2.0, 0.5, f64::NAN, f64::INFINITY].into_iter().any(is_count));
    }
}
