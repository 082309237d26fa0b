//! An experiment, whose runs are made one after another, a few ticks at a time.

use std::mem;

use dslc_gemstep::experiment::{Design, Experiment, Run, Stop, Summary};
use dslc_gemstep::render::{self, ExperimentChart, Replay, Scene};
use dslc_gemstep::{Setup, Simulation};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::setup::Loaded;
use crate::boundary::{Result, Thrown, from_json, to_json};

#[wasm_bindgen]
pub struct ProjectExperiment {
    loaded: Loaded,
    experiment: Experiment,
    summary: Summary,
    /// How many runs have ended.
    done: u64,
    run: Option<Run>,
    output: Vec<u8>,
    log: String,
    /// For a picture of a lone run: its end, and for a page its recording.
    ended: Option<Simulation>,
    replay: Option<Replay>,
}

#[wasm_bindgen]
impl ProjectExperiment {
    #[wasm_bindgen(constructor)]
    pub fn new(loaded: &Loaded, seed: f64, design: &str) -> Result<Self> {
        let design: Design = from_json(design)?;
        let setup = Setup { seed: seed as u64, ..loaded.setup.clone() };
        let experiment = Experiment::new(&loaded.model, &setup, &design);
        let experiment =
            experiment.map_err(|faults| loaded.file_of(faults.source()).reject(faults))?.value;
        Ok(Self {
            loaded: loaded.clone(),
            summary: experiment.summary(),
            run: Some(experiment.start(0)),
            experiment,
            done: 0,
            output: Vec::new(),
            log: String::new(),
            ended: None,
            replay: None,
        })
    }

    pub fn runs(&self) -> f64 {
        self.experiment.runs() as f64
    }

    pub fn done(&self) -> f64 {
        self.done as f64
    }

    /// Takes one step of the present run. Gives whether any is left to take.
    pub fn step(&mut self) -> Result<bool> {
        let Some(run) = &mut self.run else { return Ok(false) };
        let stepped = run.step(&mut self.output);
        self.log += &run.take_notes();
        match stepped {
            Ok(true) => {
                let recorded = self.replay.as_mut().map(|replay| replay.record(run.simulation()));
                recorded.transpose().map_err(|fault| self.loaded.file.reject(fault))?;
            }
            Ok(false) => self.end_run()?,
            Err(Stop::Fault(error)) => return Err(self.loaded.reject(&error)),
            Err(Stop::Output(error)) => return Err(error.into()),
        }
        Ok(self.run.is_some())
    }

    #[wasm_bindgen(js_name = takeOutput)]
    pub fn take_output(&mut self) -> Result<String> {
        String::from_utf8(mem::take(&mut self.output)).map_err(Thrown::usage)
    }

    #[wasm_bindgen(js_name = takeLog)]
    pub fn take_log(&mut self) -> String {
        mem::take(&mut self.log)
    }

    pub fn summary(&self) -> Result<String> {
        to_json(&self.summary)
    }

    pub fn report(&self) -> Result<String> {
        let unmet = self.summary.unmet().iter().map(|unmet| &unmet.fault);
        let failures = unmet.flat_map(|fault| self.loaded.file_of(fault.source()).faults(fault));
        to_json(&json!({
            "failures": failures.collect::<Vec<_>>(),
            "warnings": self.loaded.file.faults(&self.summary.warnings()),
            "notes": self.summary.notes(),
        }))
    }

    /// Call this before the first step, for `picture` to give a page of a lone run.
    pub fn record(&mut self) {
        self.replay = (!self.experiment.is_comparison()).then(|| Replay::new(self.scene()));
    }

    pub fn picture(&mut self, is_page: bool, fallback_title: &str) -> Result<String> {
        let label = self.loaded.model.label().filter(|label| !label.trim().is_empty());
        let (title, caption) = (label.unwrap_or(fallback_title), self.experiment.describe(0));
        let drawn = match (&self.ended, self.replay.take()) {
            (Some(ended), Some(replay)) => {
                replay.finish(ended, title, &caption).map(|page| page.html)
            }
            (Some(ended), None) if !is_page => {
                render::svg(&mut self.scene(), ended, title, &caption)
            }
            _ if is_page => Ok(ExperimentChart::new(&self.summary, title).page()),
            _ => Ok(ExperimentChart::new(&self.summary, title).svg()),
        };
        drawn.map_err(|fault| self.loaded.file.reject(fault))
    }
}

impl ProjectExperiment {
    fn end_run(&mut self) -> Result {
        let Some(mut run) = self.run.take() else { return Ok(()) };
        let ending = run.finish().map_err(|error| self.loaded.reject(&error))?;
        self.summary.add(ending, &mut self.output)?;
        self.ended = (!self.experiment.is_comparison()).then(|| run.into_simulation());
        self.done += 1;
        if self.done < self.experiment.runs() {
            self.run = Some(self.experiment.start(self.done));
        } else {
            self.summary.write(&mut self.output)?;
        }
        Ok(())
    }

    fn scene(&self) -> Scene {
        Scene::new(&self.loaded.model, self.loaded.sprites.clone())
    }
}
