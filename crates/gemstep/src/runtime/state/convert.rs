//! JavaScript's conversions between numbers, texts and truth.

use std::borrow::Cow;

use super::heap::{Heap, check_text_length};
use crate::program::{Kind, Symbol, Val};
use crate::runtime::error::{Result, RunError};

const OBJECT: &str = "[object Object]";

impl Heap<'_> {
    #[inline(always)]
    pub fn is_true(&self, value: Val) -> bool {
        if value.is_boolean() { value.as_boolean() } else { self.is_truthy(value) }
    }

    /// Whether `ifExpr` takes its first block. A list counts as its first item.
    #[inline(always)]
    pub fn holds(&self, value: Val) -> bool {
        match value.kind() {
            Kind::List(list) => self.items(list).first().is_some_and(|&it| self.is_truthy(it)),
            _ => self.is_truthy(value),
        }
    }

    fn is_truthy(&self, value: Val) -> bool {
        match value.kind() {
            Kind::Number(number) => number != 0.0 && !number.is_nan(),
            Kind::Unset | Kind::Null => false,
            Kind::Boolean(boolean) => boolean,
            _ => self.text(value) != Some(""),
        }
    }

    #[inline(always)]
    pub fn number(&self, value: Val) -> f64 {
        if value.is_number() {
            value.as_f64()
        } else {
            std::hint::cold_path();
            if value == Val::UNSET { f64::NAN } else { self.other_as_number(value) }
        }
    }

    #[cold]
    fn other_as_number(&self, value: Val) -> f64 {
        match value.kind() {
            Kind::Null => 0.0,
            Kind::Boolean(boolean) => f64::from(u8::from(boolean)),
            Kind::List(list) if self.items(list).len() > 1 => f64::NAN,
            _ => self.to_text(value).map_or(f64::NAN, |text| parse_number(&text)),
        }
    }

    /// The value as text. Only a list can fail, by being too long.
    pub fn to_text(&self, value: Val) -> Result<Cow<'_, str>> {
        Ok(match value.kind() {
            Kind::Number(number) => ryu_js::Buffer::new().format(number).to_owned().into(),
            Kind::Unset => "undefined".into(),
            Kind::Null => "null".into(),
            Kind::Boolean(boolean) => if boolean { "true" } else { "false" }.into(),
            Kind::List(list) => {
                let mut joined = String::new();
                for (index, &item) in self.items(list).iter().enumerate() {
                    joined.extend((index > 0).then_some(','));
                    if !matches!(item.kind(), Kind::Unset | Kind::Null) {
                        joined += &self.to_text(item)?;
                    }
                    check_text_length(joined.len())?;
                }
                joined.into()
            }
            _ => self.text(value).unwrap_or(OBJECT).into(),
        })
    }

    /// The value as text, for a message or a label.
    pub fn shown(&self, value: Val) -> Cow<'_, str> {
        self.to_text(value).unwrap_or("a long list".into())
    }

    /// The value as a text value.
    pub fn stringify(&mut self, value: Val) -> Result<Val> {
        if value.is_text() {
            return Ok(value);
        }
        let text = self.to_text(value)?.into_owned();
        self.new_text(&text)
    }

    /// The symbol of the value as text, for use as a key.
    #[inline]
    pub fn key(&mut self, value: Val) -> Result<Symbol> {
        if let Some(symbol) = self.find_symbol(value) {
            return Ok(symbol);
        }
        self.check_size()?;
        let text = self.to_text(value)?.into_owned();
        Ok(self.intern(&text))
    }

    /// Turns a list, an agent or a prop into text, as operators do first.
    pub fn primitive(&mut self, value: Val) -> Result<Val> {
        if is_object(value) { self.stringify(value) } else { Ok(value) }
    }

    /// `number.toString(base)`. In a base that is no power of two, the last digit may differ from
    /// JavaScript's, which leaves that open.
    pub fn in_base(&mut self, number: f64, base: u32) -> Result<Val> {
        if !(2..=36).contains(&base) {
            return Err(RunError::new("the base of `toString` must be from 2 to 36".to_owned()));
        }
        if base == 10 || !number.is_finite() {
            return self.stringify(number.into());
        }
        let (radix, size) = (f64::from(base), number.abs());
        let digit = |value: f64| char::from_digit(value as u32, base).unwrap_or('0');
        let wholes = std::iter::successors(Some(size.floor()), |rest| {
            Some((rest / radix).floor()).filter(|&it| it > 0.0)
        });
        let mut text: Vec<_> =
            wholes.map(|rest| digit(rest % radix)).chain((number < 0.0).then_some('-')).collect();
        text.reverse();
        let (mut fraction, mut precision) = (size.fract(), size.next_up() - size);
        text.extend((fraction > 0.0).then_some('.'));
        while fraction >= precision {
            text.push(digit(fraction * radix));
            (fraction, precision) = ((fraction * radix).fract(), precision * radix);
        }
        self.new_text(&String::from_iter(text))
    }

    /// `number.toFixed(decimals)`.
    pub fn fixed(&mut self, number: f64, decimals: u8) -> Result<Val> {
        self.new_text(ryu_js::Buffer::new().format_to_fixed(number, decimals))
    }
}

pub fn is_object(value: Val) -> bool {
    matches!(value.kind(), Kind::List(_) | Kind::Agent(_) | Kind::Prop(..) | Kind::Answer(_))
}

/// `Number(text)`.
fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(|c: char| c.is_whitespace() && c != '\u{85}' || c == '\u{feff}');
    let radix = match text.as_bytes() {
        [] => return 0.0,
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        _ => {
            // Rust also reads `inf`, and these words in any letter case.
            let unsigned = text.trim_start_matches(['+', '-']);
            let is_word = unsigned.starts_with(char::is_alphabetic) && unsigned != "Infinity";
            return if is_word { f64::NAN } else { text.parse().unwrap_or(f64::NAN) };
        }
    };
    let digit = |c: char| c.to_digit(radix).map_or(f64::NAN, f64::from);
    text[2..].chars().fold(0.0, |number, c| number * f64::from(radix) + digit(c))
}

/// The 32 bits that the bit operators work on.
pub fn to_int32(number: f64) -> i32 {
    let small = if number.abs() < i64::MAX as f64 { number } else { number % 4_294_967_296.0 };
    small as i64 as i32
}

/// `Math.round`, which takes halves up.
pub fn round(number: f64) -> f64 {
    let below = number.floor();
    if number - below >= 0.5 { below + 1.0 } else { below }
}
