//! GEMSTEP: transpiling a file.

mod experiment;
mod project;
mod setup;
mod simulation;
mod sprites;
mod tests;

use dslc_diagnostics::print_json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, to_json, written};
use crate::file::File;

#[wasm_bindgen]
pub fn transpile(file: &File, syntax_only: bool) -> Result<String> {
    let read = if syntax_only { dslc_gemstep::transpile_syntax } else { dslc_gemstep::transpile };
    let bundle = file.read(read)?;
    written(|out| print_json::indented(out, &bundle))
}

#[wasm_bindgen]
pub fn tokens(file: &File) -> Result<String> {
    to_json(&file.read(dslc_gemstep::tokens)?)
}
