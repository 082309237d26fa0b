//! One quantity through a run: the ticks at which it changed, and what it became.
//!
//! Ticks count from the start of the recording. With a stride of n, frame k shows tick k × n, and
//! the last frame shows the last tick.

use serde::{Serialize, Serializer};

use super::cast::css;

/// The most characters of a prop's text that are kept.
const MAX_TEXT: usize = 200;

/// A value as a page shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    Unset,
    Flag(bool),
    /// Finite.
    Number(f64),
    Color(u32),
    Text(Box<str>),
}

impl Sample {
    /// A whole number as it is, and any other to six digits, or two decimals if that is finer.
    pub fn number(number: f64) -> Self {
        if !number.is_finite() {
            return Self::text(ryu_js::Buffer::new().format(number));
        }
        if number.fract() == 0.0 || number.abs() < 1e-15 {
            return Self::Number(number);
        }
        let scale = 10_f64.powi((5 - number.abs().log10().floor() as i32).max(2));
        Self::Number((number * scale).round() / scale)
    }

    /// A number to two decimals.
    pub fn rough(number: f64) -> Self {
        Self::Number((number * 100.0).round() / 100.0)
    }

    pub fn text(text: &str) -> Self {
        Self::Text(dslc_page::shorten(text, MAX_TEXT).into())
    }

    /// Unset stands for false, which saves a track.
    pub fn raised(flag: bool) -> Self {
        if flag { Self::Flag(true) } else { Self::Unset }
    }

    /// The memory that keeping it takes, in units of the smallest change.
    fn weight(&self) -> usize {
        if let Self::Text(text) = self { 2 + text.len() / 32 } else { 1 }
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Unset => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                serializer.serialize_i64(number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(number),
            Self::Color(color) => serializer.serialize_str(&css(color)),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}

/// Before its first change, a track is unset.
#[derive(Clone, Default)]
pub struct Track {
    earlier: Vec<(u64, Sample)>,
    /// Kept apart, since it is compared at every frame and most tracks have no other change.
    latest: Option<(u64, Sample)>,
}

impl Track {
    /// Notes the value at a tick later than any before. Gives the weight that this adds.
    #[inline]
    pub fn note(&mut self, tick: u64, sample: Sample) -> usize {
        if *self.latest.as_ref().map_or(&Sample::Unset, |(_, latest)| latest) == sample {
            return 0;
        }
        let weight = sample.weight();
        self.earlier.extend(self.latest.replace((tick, sample)));
        weight
    }

    /// Keeps only the last change before each frame. Gives the weight that is left.
    pub fn thin(&mut self, stride: u64) -> usize {
        if !self.earlier.is_empty() {
            self.earlier.extend(self.latest.take());
            self.earlier.dedup_by(|later, earlier| {
                let is_one_frame = later.0.div_ceil(stride) == earlier.0.div_ceil(stride);
                if is_one_frame {
                    std::mem::swap(later, earlier);
                }
                is_one_frame
            });
            self.latest = self.earlier.pop();
            self.earlier.shrink_to_fit();
        }
        self.changes().map(|(_, sample)| sample.weight()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    fn changes(&self) -> impl Iterator<Item = &(u64, Sample)> {
        self.earlier.iter().chain(&self.latest)
    }

    /// The form that `web/recording.js` reads. Of two changes in one frame, it takes the later.
    pub fn packed(&self, stride: u64) -> Packed<'_> {
        Packed { track: self, stride, as_steps: false }
    }
}

/// A track as two lists: the gaps between its frames, and its values.
pub struct Packed<'a> {
    track: &'a Track,
    stride: u64,
    as_steps: bool,
}

impl Packed<'_> {
    /// Gives numbers as steps from the one before, in hundredths. Steady motion then deflates well.
    pub fn in_steps(self) -> Self {
        Self { as_steps: true, ..self }
    }
}

impl Serialize for Packed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let gaps = steps(self.track.changes().map(|(tick, _)| tick.div_ceil(self.stride) as i64));
        let samples = self.track.changes().map(|(_, sample)| sample);
        if !self.as_steps {
            return (gaps, samples.collect::<Vec<_>>()).serialize(serializer);
        }
        let hundredths = samples.map(|sample| match sample {
            Sample::Number(number) => (number * 100.0).round() as i64,
            _ => 0,
        });
        (gaps, steps(hundredths)).serialize(serializer)
    }
}

fn steps(totals: impl Iterator<Item = i64>) -> Vec<i64> {
    totals.scan(0, |before, total| Some(total - std::mem::replace(before, total))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(value: impl Serialize) -> String {
        serde_json::to_string(&value).unwrap()
    }

    #[test]
    fn only_changes_are_kept() {
        let mut track = Track::default();
        for (tick, number) in (0..).zip([1.0, 1.0, 1.0, 2.5, 2.5, 2.0]) {
            track.note(tick, Sample::number(number));
        }
        assert_eq!(json(track.packed(1)), "[[0,3,2],[1,2.5,2]]");
        assert_eq!(json(track.packed(1).in_steps()), "[[0,3,2],[100,150,-50]]");
    }

    #[test]
    fn a_thinned_track_has_the_true_value_at_each_frame() {
        let mut track = Track::default();
        (0..=9).for_each(|tick| _ = track.note(tick, Sample::number(tick as f64)));
        assert_eq!(track.thin(4), 4);
        assert_eq!(json(track.packed(4)), "[[0,1,1,1],[0,4,8,9]]");
    }

    #[test]
    fn numbers_keep_what_a_reader_needs() {
        let numbers = [0.1 + 0.2, 1.0 / 3e6, 123_456.789, 9_007_199_254_740.0, f64::NEG_INFINITY];
        assert_eq!(
            json(numbers.map(Sample::number)),
            r#"[0.3,3.33333e-7,123456.79,9007199254740,"-Infinity"]"#
        );
    }
}
