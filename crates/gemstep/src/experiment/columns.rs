//! What is measured at a tick: the design's measures, or else the totals of each blueprint.

use dslc_diagnostics::{Diagnostics, Source, quoted};

use super::settings::Setting;
use super::{Design, add_formula, in_option};
use crate::runtime::codes::BAD_EXPERIMENT;
use crate::runtime::{AgentId, Census, Model, RunError, Setup, Simulation, Value};

pub const GLOBAL: &str = "global";

/// How many instances get a column for their line graph.
const GRAPH_COLUMNS: usize = 20;

pub struct Columns {
    pub names: Vec<String>,
    /// The formula of each of the design's measures.
    formulas: Vec<usize>,
    /// The agents whose graphs are the last columns.
    graphs: Vec<AgentId>,
}

/// The name and the formula of each of a design's measures.
pub fn read_measures(
    design: &Design,
    formulas: &mut Vec<Source>,
) -> Result<Vec<(String, usize)>, Diagnostics> {
    let mut measures: Vec<(String, usize)> = Vec::new();
    for text in &design.measure {
        let refuse = |end, message, help| {
            in_option("--measure", text, BAD_EXPERIMENT.at(0..end, message).help(help))
        };
        let is_name = |name: &str| !name.trim().is_empty() && !name.ends_with(['<', '>', '!']);
        let parts =
            text.split_once('=').filter(|(name, rest)| is_name(name) && !rest.starts_with('='));
        let Some((written, expression)) = parts else {
            let help = "write it as in `hungry=count(Fish, energy < 10)`";
            return Err(refuse(
                text.len(),
                "a measure needs a name, `=` and an expression".to_owned(),
                help,
            ));
        };
        let name = written.trim();
        let targets = design.set.iter().chain(&design.spawn).filter_map(|it| it.split('=').next());
        let taken =
            targets.chain(["seed", "tick"]).chain(measures.iter().map(|(name, _)| &name[..]));
        if taken.map(str::trim).any(|other| other == name) {
            let message = format!("there is a column {} already", quoted(name));
            return Err(refuse(written.len(), message, "give the measure another name"));
        }
        measures.push((name.to_owned(), add_formula(formulas, "--measure", expression)));
    }
    Ok(measures)
}

impl Columns {
    /// With no measures, the columns are found by setting the project up once.
    pub fn new(
        measures: Vec<(String, usize)>,
        settings: &[Setting],
        model: &Model,
        setup: &Setup,
    ) -> Self {
        if !measures.is_empty() {
            let (names, formulas) = measures.into_iter().unzip();
            return Self { names, formulas, graphs: Vec::new() };
        }
        let (sprites, sprite_size) = (setup.sprites.clone(), setup.sprite_size);
        let sample =
            Simulation::start(model, &Setup { sprites, sprite_size, ..Setup::default() }, |_| ());
        let mut names: Vec<_> = sample.census().iter().flat_map(census_names).collect();
        // A global prop that varies has a column for its setting too, and the two need different names.
        for name in &mut names {
            if settings.iter().any(|setting| setting.varies() && setting.target == *name) {
                name.push_str("_now");
            }
        }
        let mut graphs = Vec::new();
        let ids = model.instance_ids();
        let instances = sample.agents().filter(|agent| ids.contains(&agent.id()));
        for agent in instances.filter(|agent| agent.graph().is_some()).take(GRAPH_COLUMNS) {
            let name = format!("{}.graph", agent.name());
            let is_taken = names.contains(&name);
            names.push(if is_taken { format!("{name}_{}", agent.id().0) } else { name });
            graphs.push(agent.id());
        }
        Self { names, formulas: Vec::new(), graphs }
    }

    /// The value of each column now. One that has none is unset, and one that is not finite is NaN.
    pub fn measure(
        &self,
        simulation: &mut Simulation,
        formulas: &[Source],
        values: &mut Vec<Value>,
    ) -> Result<(), RunError> {
        values.clear();
        for &formula in &self.formulas {
            values.push(match simulation.measure(formula, &formulas[formula])? {
                Value::Number(number) if number.is_infinite() => f64::NAN.into(),
                Value::Boolean(boolean) => f64::from(u8::from(boolean)).into(),
                value => value,
            });
        }
        if self.formulas.is_empty() {
            let census = simulation.census();
            let last_point = |&id| Some(simulation.agent(id)?.graph()?.points.last()?[1]);
            let numbers =
                census.iter().flat_map(census_values).chain(self.graphs.iter().map(last_point));
            values.extend(numbers.map(|number| number.map_or(Value::Unset, Value::from)));
        }
        Ok(())
    }

    /// The names of the columns for graphs, which come last, each with its value among `values`.
    pub fn graphs<'a>(
        &'a self,
        values: &'a [Value],
    ) -> impl Iterator<Item = (&'a String, &'a Value)> {
        self.names.iter().zip(values).skip(self.names.len() - self.graphs.len())
    }
}

/// The global agent is alone, so it has no population or means.
fn census_names(Census { blueprint, means, .. }: &Census) -> Vec<String> {
    let (counts, suffix) =
        if *blueprint == GLOBAL { (&[][..], "") } else { (&["population", "inert"][..], "_mean") };
    let counts = counts.iter().map(|count| format!("{blueprint}.{count}"));
    counts.chain(means.iter().map(|(prop, _)| format!("{blueprint}.{prop}{suffix}"))).collect()
}

fn census_values<'a>(census: &'a Census) -> impl Iterator<Item = Option<f64>> + 'a {
    let counts = [census.population, census.inert].map(|count| Some(count as f64));
    let counts = counts.into_iter().filter(|_| census.blueprint != GLOBAL);
    counts.chain(census.means.iter().map(|&(_, mean)| mean))
}
