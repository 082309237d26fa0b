//! What simulations and experiments start from: a checked model, its sprites and its inputs.

use std::rc::Rc;
use std::sync::Arc;

use dslc_diagnostics::{Diagnostics, Source};
use dslc_gemstep::runtime::{
    CompileOptions, Inputs, LogLine, Model, RunError, Setup, SpriteFolder,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::sprites::SpriteFiles;
use super::tests::{self, Signature};
use crate::boundary::{Result, Thrown, from_json, to_json};
use crate::file::File;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    despite_errors: bool,
    sprite_size: Option<f64>,
    tests: Vec<Signature>,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Loaded {
    pub(super) model: Model,
    pub(super) setup: Setup,
    pub(super) sprites: Option<Arc<SpriteFolder>>,
    pub(super) file: Rc<File>,
    inputs_file: Rc<File>,
    warnings: Diagnostics,
}

#[wasm_bindgen]
impl Loaded {
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: &File,
        inputs_file: &File,
        files: &SpriteFiles,
        options: &str,
    ) -> Result<Self> {
        let Options { despite_errors, sprite_size, tests } = from_json(options)?;
        let sprites = files.folder().map(Arc::new);
        let mut setup =
            Setup { sprites: sprites.clone().map(|it| it as _), sprite_size, ..Setup::default() };
        let options = CompileOptions { tests: tests::of(&tests), despite_errors };
        let compiled = Model::compile_for(file.decoded()?, &setup, options);
        let compiled = compiled.map_err(|faults| file.reject(faults))?;
        setup.inputs = inputs_file.read(Inputs::parse)?;
        let (file, inputs_file) = (Rc::new(file.clone()), Rc::new(inputs_file.clone()));
        Ok(Self {
            model: compiled.value,
            setup,
            sprites,
            file,
            inputs_file,
            warnings: compiled.warnings,
        })
    }

    pub fn warnings(&self) -> Result<String> {
        to_json(&self.file.faults(&self.warnings))
    }
}

impl Loaded {
    pub(super) fn reject(&self, error: &RunError) -> Thrown {
        self.file_of(error.file()).reject(error.diagnostic())
    }

    /// The file that a fault is in. It may be neither of the two, but an expression of an experiment.
    pub(super) fn file_of(&self, source: Option<&Source>) -> Rc<File> {
        let source = source.unwrap_or(&self.file.source);
        let own = [&self.file, &self.inputs_file].into_iter().find(|file| file.source == *source);
        own.map_or_else(|| Rc::new(source.clone().into()), Rc::clone)
    }

    pub(super) fn log(&self, lines: &[LogLine]) -> Result<String> {
        let lines = lines.iter().map(|line| {
            let mut value = json!(line);
            value["tick"] = line.tick.into();
            value["range"] = json!(line.span.map(|span| self.file.range(span)));
            value
        });
        to_json(&lines.collect::<Vec<_>>())
    }
}
