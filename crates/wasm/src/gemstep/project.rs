//! A project as its blueprints, instances and rounds.

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::project::{Kind, Project, ScriptId};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, from_json, to_json};
use crate::file::File;
use crate::language::Services;

#[wasm_bindgen]
pub struct ProjectParts {
    project: Project,
    file: File,
}

#[wasm_bindgen]
impl ProjectParts {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &File) -> Result<Self> {
        let project =
            Project::open(file.decoded()?.clone()).map_err(|faults| file.reject(faults))?;
        Ok(Self { project, file: file.clone() })
    }

    pub fn parts(&self) -> Result<String> {
        let parts = self.project.parts().iter().map(|part| {
            let mut value = json!(part);
            value["span"] = json!(self.file.range(part.span));
            value
        });
        to_json(&parts.collect::<Vec<_>>())
    }

    pub fn edit(&self, edit: &str) -> Result<String> {
        let edited = self.project.edit(&from_json(edit)?);
        Ok(edited.map_err(|faults| self.file.reject(faults))?.source().text.clone())
    }

    pub fn script(&self, id: &str) -> Result<Services> {
        let script = self.project.script(from_json(id)?);
        let script: Box<dyn Language> =
            Box::new(script.map_err(|faults| self.file.reject(faults))?);
        Ok(Services(Box::new(script)))
    }

    pub fn locate(&self, offset: usize) -> Result<String> {
        let found = self.project.locate(self.file.offset(offset)).and_then(|(script, offset)| {
            Some(json!({ "script": script, "offset": self.plain(script)?.units(offset) }))
        });
        to_json(&found)
    }

    pub fn offset(&self, id: &str, offset: usize) -> Result<Option<usize>> {
        let id = from_json(id)?;
        let found = self.plain(id).and_then(|plain| self.project.offset(id, plain.offset(offset)));
        Ok(found.map(|offset| self.file.units(offset)))
    }
}

impl ProjectParts {
    /// The plain text of a script, in which the caller counts its offsets.
    fn plain(&self, ScriptId { kind, index, is_end }: ScriptId) -> Option<File> {
        let is_meant = |found: (Kind, usize)| found == (kind, index);
        let part = self.project.parts().iter().find(|part| is_meant((part.kind, part.index)))?;
        let text = if is_end { part.end_script.as_ref()? } else { &part.script };
        Some(Source::new("", text).into())
    }
}
