//! The choices that shape the JavaScript. None of them changes a result.

use serde::{Deserialize, Serialize};

use crate::program::Program;

/// How to write a world as JavaScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct JsOptions {
    /// How the script hands over the compiled object.
    pub module: Module,
    /// By default, `Engines` if the world has fewer engines than shuttles, and else `Shuttles`.
    pub fill_mode: Option<FillMode>,
}

/// How a script hands over the compiled object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Module {
    /// A CommonJS module.
    #[default]
    Node,
    /// A function that calls itself, and so is an expression.
    Fn,
    /// The body of a function that returns the object.
    Bare,
    /// An ES module, with named exports and the object as its default.
    Esm,
}

/// Where the flood fill starts that answers `getPressure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FillMode {
    /// At every region.
    All,
    /// At the regions that push shuttles, and wherever else pressure is asked for.
    Shuttles,
    /// At each engine.
    Engines,
}

impl FillMode {
    pub(super) fn default_for(Program { analysis, .. }: &Program) -> Self {
        if analysis.air.engines.len() < analysis.shuttles.len() {
            Self::Engines
        } else {
            Self::Shuttles
        }
    }
}
