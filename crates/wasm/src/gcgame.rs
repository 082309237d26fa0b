//! GCGameDSL: reading, printing, measuring, generating and drawing games.

use dslc_diagnostics::Source;
use dslc_gcgame::{Form, KnownBoard, Program, Request, Stats, render};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown, from_json, to_json, written};
use crate::file::File;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Picture {
    format: Format,
    title: String,
    #[serde(default)]
    games: Vec<u32>,
    /// The first and the last, counted from 1.
    states: Option<[usize; 2]>,
    #[serde(default)]
    seed: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Svg,
    Html,
}

#[wasm_bindgen(js_name = convertGames)]
pub fn convert(file: &File, form: &str) -> Result<String> {
    let form: Form = from_json(form)?;
    Ok(file.read(dslc_gcgame::load)?.to_text(form))
}

#[wasm_bindgen(js_name = measureGames)]
pub fn stats(file: &File, as_tables: bool) -> Result<String> {
    let stats = Stats::of(&file.read(dslc_gcgame::load)?).map_err(|fault| file.reject(fault))?;
    if as_tables { Ok(stats.to_string()) } else { written(|out| stats.write_json(out)) }
}

#[wasm_bindgen(js_name = knownBoards)]
pub fn known_boards() -> Result<String> {
    let boards =
        KnownBoard::ALL.iter().map(|known| (known.name().to_owned(), json!(known.board())));
    to_json(&boards.collect::<serde_json::Map<_, _>>())
}

#[wasm_bindgen(js_name = generateGame)]
pub fn generate(file: &File, request: &str, append: bool) -> Result<String> {
    let request: Request = from_json(request)?;
    let board_alone = |source: &Source| {
        Ok(dslc_gcgame::load_board(source)?.map(|board| Program { board, games: Vec::new() }))
    };
    let program = if append { file.read(dslc_gcgame::load) } else { file.read(board_alone) }?;
    let made = dslc_gcgame::append(program, &request).map_err(|fault| file.reject(fault))?;
    to_json(&json!({
        "text": made.program.to_text(Form::Gcg),
        "route": made.route,
        "isNearest": made.is_nearest,
        "notes": made.notes,
    }))
}

#[wasm_bindgen(js_name = renderGames)]
pub fn render(file: &File, picture: &str) -> Result<String> {
    let Picture { format, title, games, states, seed } = from_json(picture)?;
    let states = states.map_or(0..usize::MAX, |[first, last]| first.saturating_sub(1)..last);
    let program = render::crop(file.read(dslc_gcgame::load)?, &games, states.start);
    let program = program.map_err(Thrown::usage)?;
    let made = match format {
        Format::Svg => render::storyboard(&program, &title, states),
        Format::Html => render::page(&program, &title, seed),
    };
    made.map_err(|fault| file.reject(fault))
}

#[wasm_bindgen(js_name = gameScene)]
pub fn scene(file: &File, seed: u32) -> Result<String> {
    let program = file.read(dslc_gcgame::load)?;
    to_json(&render::Scene::new(&program, seed).map_err(|fault| file.reject(fault))?)
}
