//! The sensors and legs that a request leaves to a route.
//!
//! Bounds on the legs can split a board into groups with no leg between them. A route stays in one.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use dslc_diagnostics::Diagnostic;

use super::request::Request;
use crate::codes::{CONFLICTING_CONSTRAINTS, UNKNOWN_SENSOR};
use crate::model::{Board, SensorIndex};

/// Two sensors, and the distance between them.
#[derive(Clone, Copy)]
pub struct Leg {
    pub ends: [SensorIndex; 2],
    pub length: f64,
}

/// Sensors that the allowed legs join into one group.
#[derive(Clone)]
pub struct Graph<'b> {
    pub board: &'b Board,
    /// In the board's order.
    pub sensors: Vec<SensorIndex>,
    /// Never all of the sensors.
    pub favored: BTreeSet<SensorIndex>,
    pub start: Option<SensorIndex>,
    lengths: RangeInclusive<f64>,
}

impl<'b> Graph<'b> {
    /// Each group that holds a leg, the first light and the favoured sensors, the largest first.
    pub fn all(board: &'b Board, request: &Request) -> Result<Vec<Self>, Diagnostic> {
        let whole = Self::before_splitting(board, request)?;
        let groups = whole.groups();
        if groups.is_empty() {
            return Err(whole.no_leg(whole.sensors.iter().copied(), "between two sensors"));
        }
        let needed: Vec<_> = whole.start.iter().chain(&whole.favored).copied().collect();
        if let Some(&alone) = needed.iter().find(|&&it| whole.legs_from(it).next().is_none()) {
            return Err(whole.no_leg([alone], &format!("from sensor {}", board.sensor(alone).id)));
        }
        let holds_all = |group: &Vec<_>| needed.iter().all(|it| group.binary_search(it).is_ok());
        let graph_of = |sensors: Vec<_>| {
            let is_even = whole.favored.len() == sensors.len();
            let favored = if is_even { BTreeSet::new() } else { whole.favored.clone() };
            Self { board, sensors, favored, start: whole.start, lengths: whole.lengths.clone() }
        };
        let graphs: Vec<_> = groups.into_iter().filter(holds_all).map(graph_of).collect();
        if graphs.is_empty() {
            let message = "no route of such legs joins the first light and the favoured sensors";
            let help = "loosen `--min-leg` or `--max-leg`, or change `--start` or `--favor`";
            return Err(CONFLICTING_CONSTRAINTS.unplaced(message).help(help));
        }
        Ok(graphs)
    }

    /// The length of the leg between two of the sensors, if it is allowed.
    #[inline]
    pub fn leg(&self, from: SensorIndex, to: SensorIndex) -> Option<f64> {
        Some(self.distance(from, to)).filter(|length| from != to && self.lengths.contains(length))
    }

    #[inline]
    pub fn distance(&self, from: SensorIndex, to: SensorIndex) -> f64 {
        self.board.sensor(from).distance_to(self.board.sensor(to))
    }

    /// Each sensor that can follow `from`, with the length of the leg to it.
    pub fn legs_from(&self, from: SensorIndex) -> impl Iterator<Item = (SensorIndex, f64)> {
        self.sensors.iter().filter_map(move |&to| Some((to, self.leg(from, to)?)))
    }

    /// Every leg, once.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.sensors.iter().enumerate().flat_map(move |(count, &from)| {
            let leg = move |&to| Some(Leg { ends: [from, to], length: self.leg(from, to)? });
            self.sensors[..count].iter().filter_map(leg)
        })
    }

    /// How many shares of the lights a sensor should get.
    #[inline]
    pub fn weight(&self, sensor: SensorIndex) -> usize {
        1 + usize::from(self.favored.contains(&sensor))
    }

    pub fn total_weight(&self) -> usize {
        self.sensors.len() + self.favored.len()
    }

    fn before_splitting(board: &'b Board, request: &Request) -> Result<Self, Diagnostic> {
        let (avoided, favored) = (find(board, &request.avoid)?, find(board, &request.favor)?);
        let start = find(board, request.start.as_slice())?.pop_first();
        for (option, wanted) in
            [("--start", start.into_iter().collect()), ("--favor", favored.clone())]
        {
            if let Some(&both) = avoided.intersection(&wanted).next() {
                let id = board.sensor(both).id;
                return Err(CONFLICTING_CONSTRAINTS
                    .unplaced(format!("sensor {id} is in both `--avoid` and `{option}`"))
                    .help("take it out of one of them"));
            }
        }
        let all = (0..board.sensors.len()).map(SensorIndex::new);
        let sensors: Vec<_> = all.filter(|sensor| !avoided.contains(sensor)).collect();
        if sensors.len() < 2 {
            let message = format!("a game needs 2 sensors, and `--avoid` leaves {}", sensors.len());
            return Err(CONFLICTING_CONSTRAINTS.unplaced(message).help("avoid fewer sensors"));
        }
        let lengths = request.min_leg.unwrap_or(0.0)..=request.max_leg.unwrap_or(f64::INFINITY);
        Ok(Self { board, sensors, favored, start, lengths })
    }

    fn groups(&self) -> Vec<Vec<SensorIndex>> {
        let (mut groups, mut left) = (Vec::new(), self.sensors.clone());
        while let Some(first) = left.pop() {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&from) = group.get(done) {
                group.extend(left.extract_if(.., |&mut to| self.leg(from, to).is_some()));
                done += 1;
            }
            group.sort_unstable();
            groups.extend((group.len() > 1).then_some(group));
        }
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        groups
    }

    /// The refusal when the bounds allow no leg from any of `starts`. It gives the legs there are.
    fn no_leg(&self, starts: impl IntoIterator<Item = SensorIndex>, place: &str) -> Diagnostic {
        let (least, most) = (*self.lengths.start(), *self.lengths.end());
        let (mut longest_below, mut shortest_above) = (f64::NAN, f64::NAN);
        for from in starts {
            for &to in self.sensors.iter().filter(|&&to| to != from) {
                match self.distance(from, to) {
                    length if length < least => longest_below = longest_below.max(length),
                    length => shortest_above = shortest_above.min(length),
                }
            }
        }
        if least > most {
            return CONFLICTING_CONSTRAINTS
                .unplaced(format!("`--min-leg` is {least} cm, and `--max-leg` only {most} cm"))
                .help("keep the first at or below the second");
        }
        let bounds = match (least > 0.0, most.is_finite()) {
            (true, true) => format!("from {least} to {most} cm"),
            (true, false) => format!("{least} cm or more"),
            (false, _) => format!("{most} cm or less"),
        };
        // Each bound is rounded so that it can be typed as it is shown.
        let lower = (longest_below * 100.0).floor() / 100.0;
        let raise = (shortest_above * 100.0).ceil() / 100.0;
        let ways = [
            lower.is_finite().then(|| format!("lower `--min-leg` to {lower}")),
            raise.is_finite().then(|| format!("raise `--max-leg` to {raise}")),
        ];
        let help = ways.into_iter().flatten().collect::<Vec<_>>().join(", or ");
        CONFLICTING_CONSTRAINTS.unplaced(format!("no leg {place} is {bounds}")).help(help)
    }
}

/// The sensors that have these ids.
fn find(board: &Board, ids: &[u32]) -> Result<BTreeSet<SensorIndex>, Diagnostic> {
    const MAX_LISTED: usize = 30;
    let unknown = |id| {
        let mut known: Vec<_> =
            board.sensors.iter().take(MAX_LISTED).map(|sensor| sensor.id.to_string()).collect();
        known.extend((board.sensors.len() > MAX_LISTED).then(|| "…".to_owned()));
        let help = format!("its sensors are {}", known.join(", "));
        UNKNOWN_SENSOR.unplaced(format!("the board has no sensor {id}")).help(help)
    };
    let place = |&id| board.sensors.iter().position(|it| it.id == id).ok_or_else(|| unknown(id));
    ids.iter().map(|id| place(id).map(SensorIndex::new)).collect()
}
