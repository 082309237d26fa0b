//! The line graphs and bar graphs of Graphing, and the tallies of Population that feed them.
//!
//! Invariant: scripts cannot read any of this, so it never changes a run.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counting;
use crate::limits::{MAX_BARS, MAX_GRAPH_POINTS};
use crate::program::{LogKind, Row, Slot};
use crate::runtime::agent::MeterPosition;
use crate::runtime::log::{Log, shortened};
use crate::runtime::state::{Arguments, Renumbering, World};
use crate::runtime::value::Value;
use crate::vocabulary::{Feature, Method, Prop};

/// The work of counting one agent, in statements.
const TALLY_WORK: usize = 8;

/// The data of each agent that has any.
#[derive(Default)]
pub struct Graphs(FxHashMap<Row, GraphData>);

#[derive(Default)]
pub struct GraphData {
    pub meter_position: MeterPosition,
    /// The number of each point and its value. Only the last are kept.
    points: Vec<[f64; 2]>,
    last_graph_value: f64,
    /// Whether its line graph shows the global agent's tally.
    pub is_histogram: bool,
    pub tally: IndexMap<String, f64, FxBuildHasher>,
    /// What a cleared tally starts with, at 0.
    tally_keys: Vec<String>,
}

impl Graphs {
    pub fn get(&self, row: Row) -> Option<&GraphData> {
        self.0.get(&row)
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        let renumbered = |(mut row, data)| renumbering.apply(&mut row).then_some((row, data));
        self.0 = self.0.drain().filter_map(renumbered).collect();
    }

    fn at(&mut self, row: Row) -> &mut GraphData {
        self.0.entry(row).or_default()
    }
}

impl GraphData {
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points[self.points.len().saturating_sub(MAX_GRAPH_POINTS)..]
    }

    fn add_point(&mut self, value: f64) {
        if self.points.len() >= 2 * MAX_GRAPH_POINTS {
            self.points.drain(..MAX_GRAPH_POINTS);
        }
        self.points.push([self.points.last().map_or(0.0, |[number, _]| number + 1.0), value]);
    }
}

/// Whether an agent's line graph follows a prop.
pub fn follows_prop(world: &World, row: Row) -> bool {
    world.is_true(row, Prop::GraphProp) || world.is_true(row, Prop::GraphGlobalProp)
}

/// Adds the points that are due: of a prop every `graphFrequency` frames of a round, or of a
/// `graphValue` that has changed.
#[inline]
pub fn update(world: &mut World, log: &mut Log, frame: u64) {
    let sources = [Prop::GraphProp, Prop::GraphGlobalProp, Prop::GraphValue];
    let rows = sources.map(|prop| world.table[Slot::from(prop)].values.written().len());
    for row in (0..rows.into_iter().max().unwrap_or(0)).map(Row::new) {
        if world.has(row, Feature::Graphing)
            && world.roster.records[row].is_listed()
            && let Some(value) = next_point(world, row, frame)
        {
            world.graphs.at(row).add_point(value);
            log.write(LogKind::Graph, world.name(row), None, || value.into());
        }
    }
}

fn next_point(world: &mut World, row: Row, frame: u64) -> Option<f64> {
    let or_zero = |number: f64| if number.is_finite() { number } else { 0.0 };
    if !follows_prop(world, row) {
        let value = or_zero(world.number(row, Prop::GraphValue));
        let last = world.graphs.get(row).map_or(0.0, |graph| graph.last_graph_value);
        return (value != last).then(|| {
            world.graphs.at(row).last_graph_value = value;
            value
        });
    }
    let (owner, name) = if world.is_true(row, Prop::GraphProp) {
        (row, Prop::GraphProp)
    } else {
        (Row::GLOBAL, Prop::GraphGlobalProp)
    };
    (frame as f64 % world.number(row, Prop::GraphFrequency) == 0.0).then(|| {
        let slot = world.find_prop(owner, world.get(row, name));
        slot.map_or(0.0, |(slot, _)| or_zero(world.heap.number(world.get(owner, slot))))
    })
}

/// Calls a method that feeds a graph or a meter, and says how much work that was.
pub fn call(
    world: &mut World,
    log: &mut Log,
    row: Row,
    method: Method,
    arguments: Arguments,
) -> usize {
    match method {
        Method::SetMeterPosition => {
            let position = MeterPosition::named(&world.heap.shown(arguments.get(0)));
            world.graphs.at(row).meter_position = position;
        }
        Method::BindLineGraphHistogramToFeatProp => world.graphs.at(row).is_histogram = true,
        Method::SetFeatPropTypeKeys => {
            let keys = arguments.0.iter().take(MAX_BARS);
            let keys = keys.map(|&key| shortened(&world.heap.shown(key))).collect();
            world.graphs.at(row).tally_keys = keys;
        }
        _ => return tally(world, log, row, method, arguments).unwrap_or(0),
    }
    0
}

/// Counts the active agents of a blueprint by what one of their props holds.
fn tally(
    world: &mut World,
    log: &mut Log,
    row: Row,
    method: Method,
    arguments: Arguments,
) -> Option<usize> {
    let blueprint = counting::subject(world, row, arguments).ok()?;
    let setting =
        |index, prop| world.heap.shown(arguments.given(index).unwrap_or(world.get(row, prop)));
    let is_of_feature = method == Method::CountByFeatPropType;
    let (name, clears) = if is_of_feature {
        let feature = setting(1, Prop::MonitoredCharacterPropFeature);
        (format!("{feature}.{}", setting(2, Prop::MonitoredCharacterProp)), arguments.get(3))
    } else {
        (setting(1, Prop::MonitoredCharacterProp).into_owned(), arguments.get(2))
    };
    let own = world.graphs.at(row);
    let mut tally = own.tally.clone();
    if world.heap.is_true(clears) || tally.is_empty() {
        if is_of_feature && !own.tally_keys.is_empty() {
            tally.extend(own.tally_keys.iter().map(|key| (key.clone(), 0.0)));
        } else {
            tally.clear();
        }
    }
    for member in world.roster.active(blueprint) {
        let Some((slot, _)) = world.find_prop_named(member, &name) else { continue };
        let key = shortened(&world.heap.shown(world.get(member, slot)));
        if tally.len() < MAX_BARS || tally.contains_key(&key) {
            *tally.entry(key).or_default() += 1.0;
        }
    }
    if tally != world.graphs.at(row).tally {
        let counts = tally.iter().map(|(key, count)| format!("{key}: {count}"));
        let text = || Value::Text(shortened(&counts.collect::<Vec<_>>().join(", ")));
        log.write(LogKind::Tally, world.name(row), None, text);
    }
    let work = TALLY_WORK * (tally.len() + world.roster.groups[blueprint].members.len());
    world.graphs.at(row).tally = tally;
    Some(work)
}
