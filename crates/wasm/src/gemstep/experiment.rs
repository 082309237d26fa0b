//! An experiment, whose runs are made one after another, a few ticks at a time.

use std::mem;

use dslc_gemstep::experiment::{Design, Experiment, Run, Stop, Summary};
use dslc_gemstep::render::{Format, Picture};
use dslc_gemstep::{Setup, Simulation};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::setup::Loaded;
use crate::boundary::{Result, Thrown, from_json, to_json, with_text};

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
    /// The end of the last run.
    ended: Option<Simulation>,
    picture: Option<Picture>,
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
            picture: None,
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
                let recorded = self.picture.as_mut().map(|it| it.record(run.simulation()));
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

    /// A replay has the steps that are taken after this.
    #[wasm_bindgen(js_name = startPicture)]
    pub fn start_picture(&mut self, is_page: bool) {
        let format = if is_page { Format::Html } else { Format::Svg };
        self.picture = Some(Picture::new(&self.experiment, self.loaded.sprites.clone(), format));
    }

    #[wasm_bindgen(js_name = finishPicture)]
    pub fn finish_picture(&mut self, title: &str) -> Result<Vec<String>> {
        let picture = self.picture.take().ok_or_else(|| Thrown::usage("no picture was started"))?;
        let file = picture.finish(&self.summary, self.ended.as_ref(), title);
        let file = file.map_err(|fault| self.loaded.file.reject(fault))?;
        with_text(file.text, &json!({ "notes": file.notes }))
    }
}

impl ProjectExperiment {
    fn end_run(&mut self) -> Result {
        let Some(mut run) = self.run.take() else { return Ok(()) };
        let ending = run.finish().map_err(|error| self.loaded.reject(&error))?;
        self.summary.add(ending, &mut self.output)?;
        self.done += 1;
        if self.done < self.experiment.runs() {
            self.run = Some(self.experiment.start(self.done));
        } else {
            self.ended = Some(run.into_simulation());
            self.summary.write(&mut self.output)?;
        }
        Ok(())
    }
}
