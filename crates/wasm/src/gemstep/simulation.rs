//! A run to step, read and steer.

use dslc_gemstep::render::Scene;
use dslc_gemstep::runtime::{Action, Agent, AgentId, Setup, Simulation, Value};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::setup::Loaded;
use crate::boundary::{Result, from_json, to_json};

#[derive(Deserialize)]
struct Options {
    seed: u64,
    spawn: Vec<(String, usize)>,
    set: Vec<(String, Value)>,
    watch: Vec<String>,
}

#[wasm_bindgen]
pub struct ProjectSimulation {
    pub(super) simulation: Simulation,
    pub(super) loaded: Loaded,
    scene: Scene,
}

#[wasm_bindgen]
impl ProjectSimulation {
    #[wasm_bindgen(constructor)]
    pub fn new(loaded: &Loaded, options: &str) -> Result<Self> {
        let Options { seed, spawn, set, watch } = from_json(options)?;
        let setup = Setup { seed, spawn, set, watch, ..loaded.setup.clone() };
        let simulation = Simulation::new(&loaded.model, &setup);
        Ok(Self {
            simulation: simulation.map_err(|error| loaded.reject(&error))?,
            loaded: loaded.clone(),
            scene: Scene::new(&loaded.model, loaded.sprites.clone()),
        })
    }

    pub fn step(&mut self) -> Result<bool> {
        self.simulation.step().map_err(|error| self.loaded.reject(&error))
    }

    #[wasm_bindgen(js_name = stepToward)]
    pub fn step_toward(&mut self, end: f64) -> Result<bool> {
        self.simulation.step_toward(end as u64).map_err(|error| self.loaded.reject(&error))
    }

    pub fn act(&mut self, action: &str) -> Result {
        let action: Action = from_json(action)?;
        self.simulation.act(&action).map_err(|error| self.loaded.reject(&error))
    }

    pub fn tick(&self) -> f64 {
        self.simulation.tick() as f64
    }

    pub fn round(&self) -> Option<usize> {
        self.simulation.round()
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    pub fn state(&self) -> Result<String> {
        to_json(&self.simulation)
    }

    pub fn scene(&self) -> Result<String> {
        let (model, mut scene) = (self.simulation.model(), json!(self.scene));
        scene["series"] = json!(self.scene.series(&self.simulation));
        scene["steerable"] = json!(model.steerable_blueprints());
        scene["rounds"] = model.rounds().into();
        to_json(&scene)
    }

    pub fn frame(&mut self) -> Result<String> {
        to_json(&self.scene.frame(&self.simulation))
    }

    pub fn agent(&self, id: f64) -> Result<String> {
        to_json(&self.simulation.agent(AgentId(id as u64)))
    }

    pub fn global(&self) -> Result<String> {
        to_json(&self.simulation.global())
    }

    pub fn newest(&self) -> Option<f64> {
        self.simulation.agents().last().map(|agent| agent.id().0 as f64)
    }

    #[wasm_bindgen(js_name = nameFor)]
    pub fn name_for(&mut self, id: f64) -> String {
        self.simulation.name_for(AgentId(id as u64))
    }

    pub fn census(&self) -> Result<String> {
        let census = self.simulation.census().into_iter().map(|census| {
            let means = census.means.iter().map(|&(prop, mean)| (prop.to_owned(), json!(mean)));
            let means: serde_json::Map<_, _> = means.collect();
            let totals =
                json!({ "population": census.population, "inert": census.inert, "means": means });
            (census.blueprint.to_owned(), totals)
        });
        to_json(&census.collect::<serde_json::Map<_, _>>())
    }

    pub fn conditions(&self) -> Result<String> {
        let names = |(first, second): (Agent, Option<Agent>)| -> Vec<_> {
            [first].into_iter().chain(second).map(|agent| agent.name().to_owned()).collect()
        };
        let conditions = self.simulation.conditions().map(|condition| {
            json!({ "key": condition.key(), "passed": condition.passed().map(names).collect::<Vec<_>>() })
        });
        to_json(&conditions.collect::<Vec<_>>())
    }

    pub fn played(&self) -> String {
        self.simulation.played()
    }

    #[wasm_bindgen(js_name = takeLog)]
    pub fn take_log(&mut self) -> Result<String> {
        self.loaded.log(&self.simulation.take_log())
    }
}
