//! JavaScript's operators.

use std::cmp::Ordering;

use super::convert::{is_object, to_int32};
use super::heap::{Heap, Piece};
use crate::program::{Kind, Val};
use crate::runtime::error::Result;
use crate::syntax::{BinaryOp, UnaryOp};

impl Heap<'_> {
    #[inline]
    pub fn unary(&self, op: UnaryOp, operand: Val) -> Val {
        match op {
            UnaryOp::Not => Val::boolean(!self.is_true(operand)),
            UnaryOp::Negate => Val::number(-self.number(operand)),
            UnaryOp::Plus => Val::number(self.number(operand)),
            UnaryOp::BitNot => Val::number((!to_int32(self.number(operand))).into()),
        }
    }

    /// Applies an operator to operands that have both been computed.
    #[inline(always)]
    pub fn binary(&mut self, op: BinaryOp, left: Val, right: Val) -> Result<Val> {
        let (a, b) = (left.as_f64(), right.as_f64());
        if a.is_nan() || b.is_nan() { self.mixed(op, left, right) } else { Ok(numeric(op, a, b)) }
    }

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
            _ => numeric(op, self.number(left), self.number(right)),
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
            Kind::Number(number) => Piece::Spelled(digits.format(number)),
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
fn numeric(op: BinaryOp, a: f64, b: f64) -> Val {
    use BinaryOp::*;
    match op {
        Add => (a + b).into(),
        Subtract => (a - b).into(),
        Multiply => (a * b).into(),
        Divide => (a / b).into(),
        Remainder => remainder(a, b).into(),
        Equal | StrictEqual => (a == b).into(),
        NotEqual | StrictNotEqual => (a != b).into(),
        Less => (a < b).into(),
        Greater => (a > b).into(),
        LessOrEqual => (a <= b).into(),
        GreaterOrEqual => (a >= b).into(),
        And => if a == 0.0 { a } else { b }.into(),
        Or => if a == 0.0 { b } else { a }.into(),
        BitOr | BitXor | BitAnd | ShiftLeft | ShiftRight | ShiftRightUnsigned => {
            bitwise(op, a, b).into()
        }
    }
}

/// Scripts mostly divide whole numbers, which the processor does many times faster.
#[inline]
fn remainder(a: f64, b: f64) -> f64 {
    let (whole_a, whole_b) = (a as u32, b as u32);
    let is_whole = f64::from(whole_a).to_bits() == a.to_bits() && f64::from(whole_b) == b;
    if is_whole && whole_b != 0 { f64::from(whole_a % whole_b) } else { a % b }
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
