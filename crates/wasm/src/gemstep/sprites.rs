//! A sprites folder that JavaScript has handed over.

use std::collections::BTreeMap;
use std::sync::Arc;

use dslc_gemstep::runtime::{self, SpriteFolder};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, to_json};
use crate::file::File;

/// The files by name. An empty folder is not the same as none.
#[wasm_bindgen]
pub struct SpriteFiles(Option<BTreeMap<String, Arc<[u8]>>>);

#[wasm_bindgen]
impl SpriteFiles {
    #[wasm_bindgen(constructor)]
    pub fn new(has_folder: bool) -> Self {
        Self(has_folder.then(BTreeMap::new))
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.get_or_insert_default().insert(name, bytes.into());
    }

    #[wasm_bindgen(js_name = missingCostumes)]
    pub fn missing_costumes(&self, file: &File) -> Result<String> {
        let found = self.folder().map(|folder| runtime::missing_costumes(&file.source, &folder));
        to_json(&file.faults(&found.unwrap_or_default()))
    }
}

impl SpriteFiles {
    pub(super) fn folder(&self) -> Option<SpriteFolder> {
        self.0.clone().map(|files| SpriteFolder::new(Arc::new(files)))
    }
}
