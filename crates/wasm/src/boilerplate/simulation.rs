//! A world that runs natively.

use dslc_boilerplate::{Passage, Pos, ShuttleId, Simulation, Sketch};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown, to_json, written};
use crate::file::File;

#[wasm_bindgen]
pub struct WorldSimulation(pub(super) Simulation);

#[wasm_bindgen]
impl WorldSimulation {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &File, rules: Option<String>) -> Result<Self> {
        Ok(Self(Simulation::new(&super::program(file, rules)?)))
    }

    pub fn steps(&self) -> f64 {
        self.0.steps() as f64
    }

    pub fn states(&self) -> Vec<u32> {
        self.0.states().to_vec()
    }

    pub fn step(&mut self, steps: f64) {
        self.0.step_by(steps as u64);
    }

    pub fn advance(&mut self, steps: f64) -> Result<String> {
        to_json(&self.0.advance(steps as u64))
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, shuttle: u32, state: u32) -> Result {
        self.0.set_state(ShuttleId::from_raw(shuttle), state).map_err(Thrown::usage)
    }

    #[wasm_bindgen(js_name = setButton)]
    pub fn set_button(&mut self, x: i32, y: i32, down: bool) -> Result {
        let button = self.0.program().world().button_at(Pos::new(x, y));
        let button =
            button.ok_or_else(|| Thrown::usage(format!("there is no button at {x},{y}")))?;
        self.0.set_button(button, down).map_err(Thrown::usage)
    }

    pub fn pressure(&mut self, x: i32, y: i32, down: bool, lane: u8) -> i32 {
        self.0.passage_pressure(Pos::new(x, y), Passage { down, lane })
    }

    pub fn why(&self, x: i32, y: i32) -> Result<String> {
        to_json(&self.0.why(Pos::new(x, y)))
    }

    #[wasm_bindgen(js_name = whyText)]
    pub fn why_text(&self, x: i32, y: i32) -> String {
        self.0.why(Pos::new(x, y)).to_string()
    }

    pub fn json(&self) -> Result<String> {
        written(|out| self.0.world().write_json(out))
    }

    pub fn drawing(&self) -> String {
        Sketch::of(&self.0.world()).to_string()
    }
}
