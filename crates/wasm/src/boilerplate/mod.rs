//! Boilerplate: compiling, analysing and converting a world.

mod editor;
mod picture;
mod simulation;
mod testbench;

use dslc_boilerplate::ast::Ast;
use dslc_boilerplate::{Form, JsOptions, Program, Rules, World};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown, from_json, to_json, with_text, written};
use crate::file::File;

#[wasm_bindgen(js_name = compileWorld)]
pub fn compile(file: &File, rules: Option<String>, options: &str) -> Result<String> {
    let options: JsOptions = from_json(options)?;
    Ok(program(file, rules)?.to_js(&options))
}

#[wasm_bindgen(js_name = analyseWorld)]
pub fn analyse(file: &File, rules: Option<String>) -> Result<String> {
    to_json(&Ast::of(&world(file, rules)?).map_err(|fault| file.reject(fault))?)
}

#[wasm_bindgen(js_name = convertWorld)]
pub fn convert(file: &File, rules: Option<String>, form: &str) -> Result<Vec<String>> {
    let form: Form = form.parse().map_err(Thrown::usage)?;
    let world = world(file, rules)?;
    let conversion = world.convert(form).map_err(|faults| file.reject(faults))?;
    let text = written(|out| conversion.write(out))?;
    with_text(text, &serde_json::json!({ "notes": conversion.notes() }))
}

fn world(file: &File, rules: Option<String>) -> Result<World> {
    let rules = parse_rules(rules)?;
    file.read(|source| World::read(source, rules))
}

fn program(file: &File, rules: Option<String>) -> Result<Program> {
    let rules = parse_rules(rules)?;
    file.read(|source| Program::read(source, rules))
}

fn parse_rules(name: Option<String>) -> Result<Option<Rules>> {
    name.map(|name| name.parse().map_err(Thrown::usage)).transpose()
}
