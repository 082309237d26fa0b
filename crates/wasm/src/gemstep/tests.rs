//! Tests for `when` that are JavaScript functions. `js/gemstep/tests.js` is the other half.

use dslc_gemstep::runtime::{Agent, Tests, Value};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./gemstep/tests.js")]
extern "C" {
    #[wasm_bindgen(js_name = isKnown)]
    fn is_known(agent: f64) -> bool;
    fn describe(agent: f64, json: &str);
    fn decide(test: usize, first: f64, second: Option<f64>, arguments: &str) -> bool;
}

#[derive(Deserialize)]
pub struct Signature {
    name: String,
    paired: bool,
}

pub fn of(signatures: &[Signature]) -> Tests {
    signatures.iter().enumerate().fold(Tests::new(), |tests, (test, Signature { name, paired })| {
        if *paired {
            tests.paired(name, move |a, b, values| ask(test, a, Some(b), values))
        } else {
            tests.single(name, move |a, values| ask(test, a, None, values))
        }
    })
}

fn ask(test: usize, first: Agent, second: Option<Agent>, arguments: &[Value]) -> bool {
    let arguments = serde_json::to_string(arguments).unwrap_or_default();
    decide(test, send(first), second.map(send), &arguments)
}

/// Gives an agent's id. The agent itself crosses only once a tick, however many pairs it is in.
fn send(agent: Agent) -> f64 {
    let id = agent.id().0 as f64;
    if !is_known(id) {
        describe(id, &serde_json::to_string(&agent).unwrap_or_default());
    }
    id
}
