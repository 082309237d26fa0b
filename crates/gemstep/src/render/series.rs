//! The figures of a run that can be charted: populations, and the means of props.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::markers::Markers;
use crate::runtime::{Simulation, Value};

/// The props of Graphing that name another prop to show.
const BINDINGS: [&str; 3] = ["Graphing.meterProp", "Graphing.graphProp", "Graphing.textProp"];
const GLOBAL_BINDING: &str = "Graphing.graphGlobalProp";

/// A figure that a run has at each tick. Serialise it for the charts in `web/charts.js`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    kind: Kind,
    /// None is the global agent.
    blueprint: Option<usize>,
    prop: Option<String>,
    /// Whether the project itself shows the prop, in a meter, a graph or a label.
    pub(super) is_featured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Population,
    Inert,
    Mean,
}

/// Every series of a run. Which are featured depends on the agents that it has now.
pub fn list(simulation: &Simulation, markers: &Markers) -> Vec<Series> {
    let mut featured = FxHashSet::default();
    for agent in simulation.agents() {
        let own = BINDINGS.map(|binding| (markers.number(agent.blueprint()), binding));
        for (blueprint, binding) in own.into_iter().chain([(None, GLOBAL_BINDING)]) {
            if let Some(prop) = agent.prop(binding).filter(|prop| *prop != Value::Unset) {
                featured.insert((blueprint, prop.to_string()));
            }
        }
    }
    let mut list = Vec::new();
    visit(simulation, markers, |kind, blueprint, prop, _| {
        let prop = prop.map(str::to_owned);
        let is_featured = prop.clone().is_some_and(|prop| featured.contains(&(blueprint, prop)));
        list.push(Series { kind, blueprint, prop, is_featured });
    });
    list
}

/// The present value of each series in the [`list`].
pub fn values(simulation: &Simulation, markers: &Markers) -> Vec<Option<f64>> {
    let mut values = Vec::new();
    visit(simulation, markers, |_, _, _, value| values.push(value.filter(|it| it.is_finite())));
    values
}

fn visit(
    simulation: &Simulation,
    markers: &Markers,
    mut visitor: impl FnMut(Kind, Option<usize>, Option<&str>, Option<f64>),
) {
    for census in simulation.census() {
        let blueprint = markers.number(census.blueprint);
        if blueprint.is_some() {
            visitor(Kind::Population, blueprint, None, Some(census.population as f64));
            visitor(Kind::Inert, blueprint, None, Some(census.inert as f64));
        }
        for (prop, mean) in census.means {
            visitor(Kind::Mean, blueprint, Some(prop), mean);
        }
    }
}
