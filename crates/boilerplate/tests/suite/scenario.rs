//! One script, played on the plain simulator, the native engine or the JavaScript.

use std::io::Write;
use std::process::{Command, Stdio};

use dslc_boilerplate::{
    Cell, FillMode, JsOptions, Module, Passage, Pos, Program, ShuttleId, Simulation, World,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plain::{self, Plain};

const PLAY: &str = include_str!("play.js");

#[derive(Clone, Debug, Default, Serialize)]
pub struct Script {
    pub turns: Vec<Turn>,
    /// The passages whose pressure is looked at.
    pub probes: Vec<plain::Passage>,
}

/// Acts, then steps, then a frame.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub acts: Vec<Act>,
    pub steps: u64,
    /// Whether to take more than the states. Looking can refresh a stale cache, so not every turn does.
    pub look: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Act {
    Set { shuttle: usize, state: u32 },
    Press { pos: Pos, down: bool },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Frame {
    pub states: Vec<u32>,
    pub pressures: Option<Vec<i32>>,
    pub grid: Option<Value>,
}

impl Script {
    /// Looks at the start, and after each of `steps` steps.
    pub fn watching(steps: usize, probes: Vec<plain::Passage>) -> Self {
        let turn = |step| Turn { acts: Vec::new(), steps: u64::from(step > 0), look: true };
        Self { turns: (0..=steps).map(turn).collect(), probes }
    }

    pub fn on_plain(&self, world: &World) -> Vec<Frame> {
        let mut plain = Plain::new(world);
        let states: Vec<_> =
            (0..world.shuttles().len()).map(|shuttle| plain.states(shuttle)).collect();
        let frame = |turn: &Turn| {
            for &act in &turn.acts {
                match act {
                    Act::Set { shuttle, state } => {
                        assert!(plain.place(shuttle, states[shuttle][state as usize]))
                    }
                    Act::Press { pos, down } => plain.set_button(pos, down),
                }
            }
            (0..turn.steps).for_each(|_| plain.step());
            let state = |(shuttle, all): (usize, &Vec<_>)| {
                all.iter().position(|&offset| offset == plain.offset(shuttle)).unwrap() as u32
            };
            let pressures = turn.look.then(|| plain.pressures());
            Frame {
                states: states.iter().enumerate().map(state).collect(),
                pressures: pressures.map(|all| {
                    self.probes.iter().map(|probe| *all.get(probe).unwrap_or(&0)).collect()
                }),
                grid: turn.look.then(|| serde_json::to_value(plain.world()).unwrap()),
            }
        };
        self.turns.iter().map(frame).collect()
    }

    pub fn natively(&self, program: &Program) -> Vec<Frame> {
        let world = program.world();
        let mut simulation = Simulation::new(program);
        let frame = |turn: &Turn| {
            for &act in &turn.acts {
                match act {
                    Act::Set { shuttle, state } => {
                        simulation.set_state(ShuttleId::new(shuttle), state).unwrap()
                    }
                    Act::Press { pos, down } => {
                        simulation.set_button(world.button_at(pos).unwrap(), down).unwrap()
                    }
                }
            }
            simulation.step_by(turn.steps);
            let pressure = |&(pos, number): &plain::Passage| {
                let passage = match world.cell_at(pos) {
                    Some(Cell::Bridge) => Passage { down: number == 1, lane: 0 },
                    _ => Passage { down: number >= 16, lane: number % 16 },
                };
                simulation.passage_pressure(pos, passage)
            };
            Frame {
                pressures: turn.look.then(|| self.probes.iter().map(pressure).collect()),
                states: simulation.states().to_vec(),
                grid: turn.look.then(|| serde_json::to_value(simulation.world()).unwrap()),
            }
        };
        self.turns.iter().map(frame).collect()
    }

    pub fn in_quickjs(&self, program: &Program, fill_mode: Option<FillMode>) -> Vec<Frame> {
        let code = format!("{PLAY}\nJSON.stringify({})", self.expression(program, fill_mode));
        serde_json::from_str(&evaluate(&code)).unwrap()
    }

    /// JavaScript that gives the frames.
    pub fn expression(&self, program: &Program, fill_mode: Option<FillMode>) -> String {
        let mut code = Vec::new();
        program.write_js(&JsOptions { module: Module::Bare, fill_mode }, &mut code).unwrap();
        let (code, script) =
            (String::from_utf8(code).unwrap(), serde_json::to_string(self).unwrap());
        format!("play((function () {{\n{code}\n}})(), {script})")
    }
}

/// The string that some JavaScript ends with, in QuickJS.
pub fn evaluate(code: &str) -> String {
    let context = rquickjs::Context::full(&rquickjs::Runtime::new().unwrap()).unwrap();
    context.with(|js| js.eval(code).unwrap_or_else(|_| panic!("{:?}", js.catch())))
}

/// The frames of each expression, from one run of Node.
pub fn in_node(expressions: &[String]) -> Vec<Vec<Frame>> {
    let mut node = Command::new("node")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Node runs");
    let code = format!("{PLAY}\nconsole.log(JSON.stringify([{}]))", expressions.join(",\n"));
    node.stdin.take().unwrap().write_all(code.as_bytes()).unwrap();
    let output = node.wait_with_output().unwrap();
    assert!(output.status.success());
    serde_json::from_slice(&output.stdout).unwrap()
}
