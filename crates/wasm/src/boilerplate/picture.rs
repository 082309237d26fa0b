//! Pictures of a world.

use dslc_boilerplate::Inputs;
use dslc_boilerplate::render::{self, PictureError};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, from_json};
use crate::file::File;

#[wasm_bindgen(getter_with_clone)]
pub struct WorldPicture {
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
}

#[wasm_bindgen(js_name = renderWorld)]
pub fn render(
    file: &File,
    rules: Option<String>,
    inputs_file: &File,
    format: &str,
    options: &str,
) -> Result<WorldPicture> {
    let (format, options) = (from_json(format)?, from_json(options)?);
    let program = super::program(file, rules)?;
    let inputs = inputs_file.read(|source| Inputs::read(source, &program))?;
    match render::picture(&program, &inputs, format, &options, |_| |_| {}) {
        Ok(render::Picture { bytes, notes }) => Ok(WorldPicture { bytes, notes }),
        Err(PictureError::TooLarge(fault)) => Err(file.reject(fault)),
        Err(PictureError::Inputs(faults)) => Err(inputs_file.reject(faults)),
    }
}
