//! The line graph or bar graph that an agent shows, laid out where the GEM-STEP app has it.

use dslc_page::shorten;
use serde::Serialize;

use super::label::{Anchor, TextStyle};
use super::markers::Color;
use super::viewport::{Area, rounded};
use crate::runtime::Agent;

/// Bars that are narrower than this have no room for a caption.
const NARROWEST_CAPTIONED: f64 = 12.0;
const LARGE_LINE_GRAPH: Area = Area { left: -50.0, top: -100.0, width: 100.0, height: 100.0 };
const SMALL_SIDE: f64 = 25.0;
const BAR_GRAPH: Area = Area { left: -100.0, top: -110.0, width: 200.0, height: 100.0 };
/// The height of the highest value, in hundredths of a graph's.
const HIGHEST: f64 = 94.0;

/// Lengths are about the agent's centre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    pub area: Area,
    pub is_bars: bool,
    /// How far the first point or bar is from the left of the area, and each from the one before.
    pub start: f64,
    pub step: f64,
    /// In hundredths of the area's.
    pub heights: Vec<u8>,
    /// The height of 0.
    pub zero: u8,
    pub captions: Vec<(String, TextStyle)>,
}

impl Graph {
    /// A small graph hangs below the `body`.
    pub fn of(agent: &Agent, body: Area, is_large: bool) -> Option<Self> {
        if let Some(line) = agent.graph() {
            let side = SMALL_SIDE;
            let top = rounded(body.height - side);
            let small = Area { left: -side / 2.0, top, width: side, height: side };
            let area = if is_large { LARGE_LINE_GRAPH } else { small };
            return Some(Self::line(&line.points, line.bounds, area));
        }
        let bars: Vec<_> = agent.bars().collect();
        (!bars.is_empty()).then(|| Self::bars(&bars))
    }

    /// The points are evenly spaced. A pair of bounds that are equal is left to the points.
    fn line(mut points: &[[f64; 2]], [min_x, max_x, min_y, max_y]: [f64; 4], area: Area) -> Self {
        let across = match points {
            _ if min_x < max_x => {
                points = &points[..points.partition_point(|point| point[0] <= max_x)];
                points = &points[points.partition_point(|point| point[0] < min_x)..];
                Scale { low: min_x, high: max_x }
            }
            [first, .., last] => Scale { low: first[0], high: last[0] },
            _ => Scale { low: 0.0, high: 1.0 },
        };
        let values = points.iter().map(|point| point[1]);
        let up = if min_y < max_y {
            Scale { low: min_y, high: max_y }
        } else {
            Scale::of(values.clone())
        };
        let x = |index: usize| points.get(index).map_or(0.0, |it| area.width * across.share(it[0]));
        let last = points.len().saturating_sub(1);
        let caption = |value: f64, y: f64| {
            let (x, anchor) = (area.left - 3.0, Anchor::End);
            (axis_label(value), TextStyle { x, y, anchor, size: 14.0, color: Color::WHITE })
        };
        let captions = if area == LARGE_LINE_GRAPH {
            vec![caption(up.low, area.bottom()), caption(up.high, area.top + 12.0)]
        } else {
            Vec::new()
        };
        Self {
            area,
            is_bars: false,
            start: rounded(x(0)),
            step: rounded((x(last) - x(0)) / last.max(1) as f64),
            heights: values.map(|value| up.height(value)).collect(),
            zero: up.height(0.0),
            captions,
        }
    }

    fn bars(bars: &[(&str, f64)]) -> Self {
        let (area, size) = (BAR_GRAPH, 11.0);
        let step = rounded(area.width / bars.len() as f64);
        let up = Scale::of(bars.iter().map(|&(_, value)| value));
        let captioned = bars.iter().enumerate().filter(|_| step >= NARROWEST_CAPTIONED);
        let captions = captioned.map(|(index, (name, _))| {
            let (x, y) = (rounded(area.left + (index as f64 + 0.45) * step), area.bottom() + size);
            let style = TextStyle { x, y, anchor: Anchor::Middle, size, color: Color::WHITE };
            (shorten(name, (step / 6.0) as usize).into(), style)
        });
        Self {
            area,
            is_bars: true,
            start: 0.0,
            step,
            heights: bars.iter().map(|&(_, value)| up.height(value)).collect(),
            zero: up.height(0.0),
            captions: captions.collect(),
        }
    }
}

/// The values at the two ends of an axis.
#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    /// Takes in 0, and every value that is finite.
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = (values.filter(|value| value.is_finite()))
            .fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        Self { low, high: if low == high { 1.0 } else { high } }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    fn height(self, value: f64) -> u8 {
        (self.share(value) * HIGHEST).round() as u8
    }
}

fn axis_label(value: f64) -> String {
    match value.abs() {
        size if size >= 1e7 || (size > 0.0 && size < 0.01) => format!("{value:.1e}"),
        size if size >= 100.0 => value.round().to_string(),
        _ => (rounded(value) + 0.0).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(values: &[f64], bounds: [f64; 4]) -> Graph {
        let points: Vec<_> = (0..).map(f64::from).zip(values).map(|(x, &y)| [x, y]).collect();
        Graph::line(&points, bounds, LARGE_LINE_GRAPH)
    }

    fn captions(graph: &Graph) -> Vec<&str> {
        graph.captions.iter().map(|(text, _)| &**text).collect()
    }

    #[test]
    fn a_line_fills_its_box_and_takes_in_zero() {
        let graph = line(&[-10.0, 10.0, f64::NAN], [0.0; 4]);
        assert_eq!((graph.step, &graph.heights[..], graph.zero), (50.0, &[0, 94, 0][..], 47));
        assert_eq!(captions(&graph), ["-10", "10"]);
    }

    #[test]
    fn a_line_stays_within_the_bounds_that_it_is_given() {
        let graph = line(&[1.0, 5.0, 50.0, 2.0], [1.0, 11.0, 0.0, 10.0]);
        assert_eq!((graph.start, graph.step, graph.heights), (0.0, 10.0, vec![47, 94, 19]));
    }

    #[test]
    fn bars_share_the_width_and_have_names() {
        let graph = Graph::bars(&[("dark", 4.0), ("light", 2.0)]);
        assert_eq!(captions(&graph), ["dark", "light"]);
        assert_eq!((graph.step, graph.heights), (100.0, vec![94, 47]));
    }
}
