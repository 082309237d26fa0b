//! Tests of the checker and the runtime, one module per subject.

mod app;
mod batches;
mod corpus;
mod corrections;
mod experiments;
mod expressions;
mod faults;
mod features;
mod fidelity;
mod inputs;
mod library;
mod limits;
mod population;
mod properties;
mod records;
mod rounds;
mod senses;

use dslc_diagnostics::{Diagnostics, Source, report};
use dslc_gemstep::Arena;
use dslc_gemstep::check;
use dslc_gemstep::runtime::{Agent, Model, RunError, Setup, Simulation, Value};
use serde_json::json;

/// A project that is written in short: ` | ` stands for a line break.
#[derive(Clone)]
struct Project(serde_json::Value);

fn lines(text: &str) -> String {
    text.split(['\n'])
        .flat_map(|line| line.split(" | "))
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("\n")
}

impl Project {
    fn new() -> Self {
        let stage = json!({"top": -400, "right": 400, "bottom": 400, "left": -400});
        Self(json!({"metadata": stage, "blueprints": [], "instances": [], "rounds": []}))
    }

    fn blueprint(self, name: &str, init: &str, update: &str) -> Self {
        let script =
            format!("# BLUEPRINT {name} | # PROGRAM INIT | {init} | # PROGRAM UPDATE | {update}");
        self.add("blueprints", json!({"name": name, "scriptText": lines(&script)}))
    }

    fn instance(self, label: &str, blueprint: &str, script: &str) -> Self {
        let id = self.0["instances"].as_array().unwrap().len() + 1;
        self.add("instances", json!({"id": id.to_string(), "label": label, "bpid": blueprint, "initScript": lines(script)}))
    }

    fn at(self, label: &str, blueprint: &str, x: f64, y: f64) -> Self {
        self.instance(label, blueprint, &format!("prop x setTo {x} | prop y setTo {y}"))
    }

    fn round(self, time: Option<f64>, init: &str, end: &str) -> Self {
        self.add(
            "rounds",
            json!({"time": time, "initScript": lines(init), "endScript": lines(end)}),
        )
    }

    fn stage(mut self, key: &str, value: serde_json::Value) -> Self {
        self.0["metadata"][key] = value;
        self
    }

    fn add(mut self, list: &str, item: serde_json::Value) -> Self {
        self.0[list].as_array_mut().unwrap().push(item);
        self
    }

    fn source(&self) -> Source {
        Source::new("test.gemprj", self.0.to_string())
    }

    /// The state after so many ticks.
    #[track_caller]
    fn run(&self, ticks: u64) -> Simulation {
        self.run_with(&Setup::default(), ticks).unwrap()
    }

    #[track_caller]
    fn run_with(&self, setup: &Setup, ticks: u64) -> Result<Simulation, RunError> {
        let mut simulation = Simulation::new(&model(&self.source()), setup)?;
        simulation.run(ticks)?;
        Ok(simulation)
    }

    #[track_caller]
    fn failure(&self, ticks: u64) -> RunError {
        self.run_with(&Setup::default(), ticks).err().expect("the run fails")
    }
}

/// A project with one agent, `a` of blueprint `A`.
fn lone(init: &str, update: &str) -> Project {
    Project::new().blueprint("A", init, update).instance("a", "A", "")
}

#[track_caller]
fn model(source: &Source) -> Model {
    Model::compile(source)
        .unwrap_or_else(|faults| panic!("{}", report::concise(source, &faults)))
        .value
}

#[track_caller]
fn agent<'a>(simulation: &'a Simulation, name: &str) -> Agent<'a> {
    simulation
        .agents()
        .chain([simulation.global()])
        .find(|agent| agent.name() == name)
        .expect("the agent is alive")
}

/// What `name.prop` holds.
#[track_caller]
fn value(simulation: &Simulation, path: &str) -> Value {
    let (name, prop) = path.split_once('.').unwrap();
    agent(simulation, name).prop(prop).expect("the agent has the prop")
}

#[track_caller]
fn number(simulation: &Simulation, path: &str) -> f64 {
    value(simulation, path).as_number().expect("the prop holds a number")
}

fn faults(source: &Source) -> Diagnostics {
    check::read(source, &Arena::new()).1
}

/// Each text above what is marked in it, and the code, message and hint of each fault.
fn gallery<'a>(cases: impl IntoIterator<Item = (&'a str, Source)>) -> String {
    let mut page = String::new();
    for (title, source) in cases {
        let faults = faults(&source);
        assert!(!faults.is_empty(), "no fault in {title:?}");
        page += &format!("{title}\n");
        for fault in &faults {
            let (marked, code) = (&source.text[fault.span().unwrap().range()], fault.code.name);
            page += &format!("    «{marked}» {}[{code}]: {fault}\n", fault.severity().name());
            page.extend(fault.help.iter().map(|help| format!("        {help}\n")));
        }
    }
    page
}
