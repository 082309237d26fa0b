//! The services that every language offers an editor.

use std::ops::Deref;

use dslc_diagnostics::Language;
use dslc_diagnostics::editor::{self, Role};
use dslc_languages::Toolchain;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown, to_json};
use crate::file::{File, Range};

#[derive(Serialize)]
struct Highlight {
    #[serde(flatten)]
    range: Range,
    role: Role,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Symbol {
    name: String,
    role: Role,
    #[serde(flatten)]
    range: Range,
    name_range: Range,
    children: Vec<Symbol>,
}

/// A language, or one script of a GEMSTEP project.
#[wasm_bindgen]
pub struct Services(pub(crate) Box<dyn Deref<Target = dyn Language>>);

#[wasm_bindgen]
impl Services {
    #[wasm_bindgen(constructor)]
    pub fn new(language: &str) -> Result<Self> {
        Ok(Self(Box::new(toolchain(language)?.language)))
    }

    pub fn check(&self, file: &File) -> Result<String> {
        match file.decoded() {
            Ok(source) => to_json(&file.faults(&self.0.check(source))),
            Err(Thrown::Faults { diagnostics, .. }) => to_json(&diagnostics),
            Err(other) => Err(other),
        }
    }

    pub fn fix(&self, file: &File) -> Result<String> {
        let fixed = self.0.fix(file.decoded()?);
        let file = File::from(fixed.source);
        let remaining = file.faults(&fixed.remaining);
        to_json(&json!({ "text": file.source.text, "count": fixed.count, "remaining": remaining }))
    }

    pub fn format(&self, file: &File) -> Result<Option<String>> {
        self.0.format(file.decoded()?).transpose().map_err(|faults| file.reject(faults))
    }

    pub fn complete(&self, file: &File, offset: usize) -> Result<String> {
        to_json(&self.0.complete(&file.source, file.offset(offset)))
    }

    pub fn hover(&self, file: &File, offset: usize) -> Result<String> {
        #[derive(Serialize)]
        struct Hover {
            #[serde(flatten)]
            range: Range,
            markdown: String,
        }
        let hover = self.0.hover(&file.source, file.offset(offset));
        to_json(
            &hover.map(|hover| Hover { range: file.range(hover.span), markdown: hover.markdown }),
        )
    }

    pub fn definition(&self, file: &File, offset: usize) -> Result<String> {
        let span = self.0.definition(&file.source, file.offset(offset));
        to_json(&span.map(|span| file.range(span)))
    }

    pub fn outline(&self, file: &File) -> Result<String> {
        to_json(&symbols(self.0.outline(&file.source), file))
    }

    /// Those that overlap the caller's range.
    pub fn highlight(&self, file: &File, start: usize, end: usize) -> Result<String> {
        let (start, end) = (file.offset(start), file.offset(end));
        let mut highlights = self.0.highlight(&file.source);
        highlights.retain(|it| it.span.range().end > start && it.span.range().start < end);
        highlights.sort_by_key(|highlight| highlight.span);
        let convert =
            |editor::Highlight { span, role }| Highlight { range: file.range(span), role };
        to_json(&highlights.into_iter().map(convert).collect::<Vec<_>>())
    }
}

#[wasm_bindgen]
pub fn example(language: &str) -> Result<String> {
    Ok(toolchain(language)?.starter.to_owned())
}

#[wasm_bindgen(js_name = languageOf)]
pub fn language_of(name: &str, start: &str) -> Option<String> {
    dslc_languages::of_file(name, start).map(|language| language.name().into())
}

#[wasm_bindgen]
pub fn explain(code: &str) -> Result<String> {
    to_json(&dslc_languages::code(code).ok().map(|code| {
        json!({ "code": code.name, "severity": code.severity, "markdown": code.explanation() })
    }))
}

fn symbols(outline: Vec<editor::Symbol>, file: &File) -> Vec<Symbol> {
    let convert = |symbol: editor::Symbol| Symbol {
        name: symbol.name,
        role: symbol.role,
        range: file.range(symbol.span),
        name_range: file.range(symbol.name_span),
        children: symbols(symbol.children, file),
    };
    outline.into_iter().map(convert).collect()
}

fn toolchain(language: &str) -> Result<Toolchain> {
    dslc_languages::named(language)
        .ok_or_else(|| Thrown::usage(format!("there is no language `{language}`")))
}
