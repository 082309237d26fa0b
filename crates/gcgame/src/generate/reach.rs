//! The range of lengths that a route of so many stops can have.
//!
//! No light comes twice running, so the shortest route goes back and forth along the shortest leg,
//! and the longest along the longest. From a fixed first light, a nearer leg may be better.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::graph::{Graph, Leg};
use crate::model::SensorIndex;

/// The error, in centimetres, within which a generated game counts as having hit its target.
pub const TOLERANCE: f64 = 0.01;

pub struct Reach<'b> {
    pub graph: Graph<'b>,
    pub stops: usize,
    pub shortest: Extreme,
    pub longest: Extreme,
}

/// The route at one end of the range.
pub struct Extreme {
    /// The shortest or the longest leg of all.
    pub leg: Leg,
    /// The stops before the route starts to go back and forth, and the two between which it does.
    pub lead_in: Vec<SensorIndex>,
    pub pair: [SensorIndex; 2],
    pub length: f64,
}

impl<'b> Reach<'b> {
    /// `stops` is at least 2.
    pub fn of(graph: Graph<'b>, stops: usize) -> Self {
        let unset = |length| Leg { ends: [SensorIndex::new(0); 2], length };
        let (mut shortest, mut longest) = (unset(f64::INFINITY), unset(f64::NEG_INFINITY));
        graph.legs().for_each(|leg| {
            if leg.length < shortest.length {
                shortest = leg;
            }
            if leg.length > longest.length {
                longest = leg;
            }
        });
        Self {
            shortest: Extreme::of(&graph, stops - 1, shortest, 1.0),
            longest: Extreme::of(&graph, stops - 1, longest, -1.0),
            graph,
            stops,
        }
    }

    /// The lengths that there are if no sensor is favoured.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.shortest.length..=self.longest.length
    }

    /// How much one leg can differ from another. It sets the scale of the search.
    pub fn spread(&self) -> f64 {
        self.longest.leg.length - self.shortest.leg.length
    }

    /// The end of the range that `target` is nearer to.
    pub fn nearer_end(&self, target: f64) -> &Extreme {
        let middle = (self.shortest.length + self.longest.length) / 2.0;
        if target < middle { &self.shortest } else { &self.longest }
    }
}

impl Extreme {
    /// `inward` is 1 at the short end of the range, and -1 at the long end.
    fn of(graph: &Graph, legs: usize, leg: Leg, inward: f64) -> Self {
        let ideal = leg.length * legs as f64;
        let mut best = Self { leg, lead_in: Vec::new(), pair: leg.ends, length: ideal };
        let Some(start) = graph.start else { return best };

        // This is Bellman-Ford on slack: how far a leg is from the ideal one. A path goes on from a
        // sensor only if it beats every path of fewer legs that ends by going back and forth there.
        let slacks =
            |from| graph.legs_from(from).map(|(to, length)| (to, (length - leg.length).abs()));
        let (mut least, mut least_at) = (f64::INFINITY, BTreeMap::new());
        let mut paths = vec![(0.0, Vec::new(), start)];
        for legs_left in (0..=legs).rev() {
            let mut longer = vec![None; graph.board.sensors.len()];
            for (index, (spent, lead_in, at)) in paths.iter().enumerate() {
                let Some((partner, slack)) = slacks(*at).min_by(|a, b| a.1.total_cmp(&b.1)) else {
                    continue;
                };
                let total = spent + slack * legs_left as f64;
                if least_at.get(at).is_some_and(|&before| before <= total + TOLERANCE / 1e6) {
                    continue;
                }
                least_at.insert(*at, total);
                if total < least {
                    least = total;
                    (best.lead_in, best.pair) = (lead_in.clone(), [*at, partner]);
                }
                for (to, slack) in slacks(*at) {
                    let known = longer[to.index()].map_or(least, |(known, _, _)| known);
                    if spent + slack < known {
                        longer[to.index()] = Some((spent + slack, index, to));
                    }
                }
            }
            let extend = |(spent, index, to): (f64, usize, _)| {
                let (_, lead_in, at) = &paths[index];
                (spent, [&lead_in[..], &[*at]].concat(), to)
            };
            paths = longer.into_iter().flatten().map(extend).collect();
            if paths.is_empty() {
                break;
            }
        }
        Self { length: ideal + inward * least, ..best }
    }
}
