//! Reads where the agents of a benchmark project start.

use std::collections::HashMap;
use std::error::Error;

use serde_json::Value;

pub struct Project {
    /// How far the square stage reaches from its centre.
    pub edge: f64,
    pub instances: Vec<Instance>,
}

pub struct Instance {
    pub blueprint: String,
    /// What its script sets each prop to.
    props: HashMap<String, f64>,
}

impl Project {
    pub fn read(file: &str) -> Result<Self, Box<dyn Error>> {
        let json: Value = serde_json::from_str(&std::fs::read_to_string(file)?)?;
        let instances = json["instances"].as_array().ok_or("the project has no instances")?;
        Ok(Self {
            edge: json["metadata"]["right"].as_f64().ok_or("the project has no stage")?,
            instances: instances.iter().filter_map(Instance::read).collect(),
        })
    }
}

impl Instance {
    fn read(json: &Value) -> Option<Self> {
        let setting = |line: &str| {
            let (before, value) = line.split_once(" setTo ")?;
            Some((before.rsplit(' ').next()?.to_owned(), value.parse().ok()?))
        };
        Some(Self {
            blueprint: json["bpid"].as_str()?.to_owned(),
            props: json["initScript"].as_str()?.lines().filter_map(setting).collect(),
        })
    }

    pub fn get(&self, prop: &str) -> f64 {
        self.props[prop]
    }

    pub fn place(&self) -> [f64; 2] {
        ["x", "y"].map(|axis| self.get(axis))
    }

    /// The offsets of a stride of length 3 along its `direction`.
    pub fn stride(&self) -> [f64; 2] {
        let (sin, cos) = (self.get("direction") * std::f64::consts::PI / 180.0).sin_cos();
        [3.0 * cos, -3.0 * sin]
    }
}
