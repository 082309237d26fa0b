//! A whole run of a world with its inputs file.

use dslc_boilerplate::{Inputs, OutputError, Recording, RunOptions, Sketch, Testbench};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, from_json, with_text, written};
use crate::file::File;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    Drawing,
    Json,
    Trace,
    Csv,
    Vcd,
}

#[wasm_bindgen(js_name = runWorld)]
pub fn run(
    file: &File,
    rules: Option<String>,
    inputs_file: &File,
    options: &str,
    output: &str,
) -> Result<Vec<String>> {
    let (options, output): (RunOptions, Output) = (from_json(options)?, from_json(output)?);
    let program = super::program(file, rules)?;
    let inputs = inputs_file.read(|source| Inputs::read(source, &program))?;
    let mut testbench = Testbench::new(&program, &inputs, options);
    let text = written(|out| {
        write(&mut testbench, output, out).map_err(|error| match error {
            OutputError::Faults(faults) => inputs_file.reject(faults),
            OutputError::Write(error) => error.into(),
        })
    })?;
    let report = testbench.report();
    let facts = json!({
        "steps": report.steps,
        "fate": report.fate,
        "checked": report.checked,
        "failures": inputs_file.faults(&report.failures),
        "notes": report.notes(),
    });
    with_text(text, &facts)
}

fn write(
    testbench: &mut Testbench,
    output: Output,
    out: &mut Vec<u8>,
) -> std::result::Result<(), OutputError> {
    let mut last_world = || testbench.run(|_| {}).map(|()| testbench.simulation().world());
    match output {
        Output::Drawing => out.extend(Sketch::of(&last_world()?).to_string().bytes()),
        Output::Json => last_world()?.write_json(out)?,
        Output::Trace => testbench.record(Recording::Trace, out, |_| {})?,
        Output::Csv => testbench.record(Recording::Csv, out, |_| {})?,
        Output::Vcd => testbench.record(Recording::Vcd, out, |_| {})?,
    }
    Ok(())
}
