//! The course of the measures over time, thinned so that any run fits a chart.

use serde::Serialize;

use super::statistics::Statistics;
use crate::runtime::Value;

/// The most ticks that a curve keeps.
const MAX_SAMPLES: usize = 320;

/// The measures of one run at every tick that is a multiple of the stride, a power of two.
pub struct Samples {
    stride: u64,
    rows: Vec<Vec<Option<f64>>>,
}

impl Default for Samples {
    fn default() -> Self {
        Self { stride: 1, rows: Vec::new() }
    }
}

impl Samples {
    pub fn add(&mut self, tick: u64, values: &[Value]) {
        if tick.is_multiple_of(self.stride) {
            self.rows.push(values.iter().map(Value::as_number).collect());
        }
        if self.rows.len() > MAX_SAMPLES {
            keep_every(2, &mut self.rows);
            self.stride *= 2;
        }
    }
}

/// A measure over time, across the runs of one combination. A run that has ended keeps its last
/// value, so that later ticks do not speak only for the runs that lasted.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Curve {
    /// The ticks from one point to the next.
    pub stride: u64,
    /// The points, from tick 0.
    pub points: Vec<Statistics>,
}

impl Curve {
    /// Takes in one column of a run that ended with `last`. `ended` has the last values of the
    /// runs before it.
    pub(super) fn add(
        &mut self,
        samples: &Samples,
        column: usize,
        last: Option<f64>,
        ended: Statistics,
    ) {
        let stride = self.stride.max(samples.stride);
        keep_every(stride / self.stride.max(1), &mut self.points);
        self.stride = stride;
        let mut rows =
            samples.rows.iter().step_by((stride / samples.stride).min(MAX_SAMPLES as u64) as usize);
        self.points.resize(self.points.len().max(rows.len()), ended);
        for point in &mut self.points {
            point.add(rows.next().map_or(last, |row| row[column]));
        }
    }
}

fn keep_every<T>(step: u64, items: &mut Vec<T>) {
    let mut indices = 0_u64..;
    items.retain(|_| indices.next().is_some_and(|index| index.is_multiple_of(step)));
}
