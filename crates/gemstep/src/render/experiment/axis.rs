//! The scale of a plot along one side.

use dslc_page::shorten;

use crate::runtime::Value;

/// About how many parts the marks divide an axis into.
const PARTS: f64 = 5.0;
/// The most names along an axis.
const MOST_NAMES: usize = 6;

/// A range of numbers, and the marks along it.
pub struct Axis {
    low: f64,
    high: f64,
    pub marks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that holds the finite ones of these numbers, and ends on round ones.
    pub fn around(numbers: impl Iterator<Item = f64>) -> Self {
        let axis = Self::between(numbers);
        let step = step(axis.high - axis.low);
        Self::marked((axis.low / step).floor() * step, (axis.high / step).ceil() * step, step)
    }

    /// An axis from the lowest of the finite numbers to the highest.
    pub fn between(numbers: impl Iterator<Item = f64>) -> Self {
        let ranges = numbers.filter(|number| number.is_finite()).map(|number| (number, number));
        let (low, high) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let room = if high - low > high.abs() * 1e-9 { 0.0 } else { (high.abs() / 10.0).max(1.0) };
        Self::marked(low - room, high + room, step(high - low + 2.0 * room))
    }

    /// An axis that has these names at 0, 1 and so on.
    pub fn named(names: &[String]) -> Self {
        let marks = names.iter().enumerate().step_by(names.len().div_ceil(MOST_NAMES).max(1));
        let marks = marks.map(|(index, name)| (index as f64, shorten(name, 11).into_owned()));
        Self { low: -0.5, high: names.len() as f64 - 0.5, marks: marks.collect() }
    }

    /// The same axis with some room at both ends.
    pub fn padded(self) -> Self {
        let room = (self.high - self.low) / 20.0;
        Self { low: self.low - room, high: self.high + room, ..self }
    }

    /// How far along a number lies, from 0 to 1.
    pub fn share(&self, number: f64) -> f64 {
        (number - self.low) / (self.high - self.low)
    }

    fn marked(low: f64, high: f64, step: f64) -> Self {
        let first = (low / step - 1e-9).ceil();
        let numbers = (0..=2 * PARTS as u32).map(|index| (first + f64::from(index)) * step);
        let marks = numbers.filter(|&number| number <= high + step * 1e-9);
        Self { low, high, marks: marks.map(|number| (number, label(number))).collect() }
    }
}

/// 1, 2 or 5 times a power of ten.
fn step(length: f64) -> f64 {
    let rough = length / PARTS;
    let power = libm::pow(10.0, libm::log10(rough).floor());
    [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&it| it >= 0.8 * rough)
        .unwrap_or(10.0 * power)
}

/// A mark's number without the error of its arithmetic.
fn label(number: f64) -> String {
    let number: f64 = format!("{number:.10e}").parse().unwrap_or(number);
    let plain = Value::Number(number).to_string();
    if plain.len() > 8 { format!("{number:e}") } else { plain }
}
