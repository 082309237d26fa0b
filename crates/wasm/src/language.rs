//! The services that every language offers an editor.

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

#[wasm_bindgen]
pub fn check(language: &str, file: &File) -> Result<String> {
    match file.decoded() {
        Ok(source) => to_json(&file.faults(&named(language)?.check(source))),
        Err(Thrown::Faults { diagnostics, .. }) => to_json(&diagnostics),
        Err(other) => Err(other),
    }
}

#[wasm_bindgen]
pub fn fix(language: &str, file: &File) -> Result<String> {
    let fixed = named(language)?.fix(file.decoded()?);
    let file = File::from(fixed.source);
    let remaining = file.faults(&fixed.remaining);
    to_json(&json!({ "text": file.source.text, "count": fixed.count, "remaining": remaining }))
}

#[wasm_bindgen]
pub fn format(language: &str, file: &File) -> Result<Option<String>> {
    named(language)?.format(file.decoded()?).transpose().map_err(|faults| file.reject(faults))
}

#[wasm_bindgen]
pub fn complete(language: &str, file: &File, offset: usize) -> Result<String> {
    to_json(&named(language)?.complete(&file.source, file.offset(offset)))
}

#[wasm_bindgen]
pub fn hover(language: &str, file: &File, offset: usize) -> Result<String> {
    #[derive(Serialize)]
    struct Hover {
        #[serde(flatten)]
        range: Range,
        markdown: String,
    }
    let hover = named(language)?.hover(&file.source, file.offset(offset));
    to_json(&hover.map(|hover| Hover { range: file.range(hover.span), markdown: hover.markdown }))
}

#[wasm_bindgen]
pub fn definition(language: &str, file: &File, offset: usize) -> Result<String> {
    let span = named(language)?.definition(&file.source, file.offset(offset));
    to_json(&span.map(|span| file.range(span)))
}

#[wasm_bindgen]
pub fn outline(language: &str, file: &File) -> Result<String> {
    to_json(&symbols(named(language)?.outline(&file.source), file))
}

#[wasm_bindgen]
pub fn highlight(language: &str, file: &File) -> Result<String> {
    let mut highlights = named(language)?.highlight(&file.source);
    highlights.sort_by_key(|highlight| highlight.span);
    let convert = |editor::Highlight { span, role }| Highlight { range: file.range(span), role };
    to_json(&highlights.into_iter().map(convert).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn example(language: &str) -> Result<String> {
    Ok(toolchain(language)?.starter.to_owned())
}

#[wasm_bindgen(js_name = languageOf)]
pub fn language_of(name: &str) -> Option<String> {
    dslc_languages::all().find(|language| language.accepts(name)).map(|found| found.name().into())
}

#[wasm_bindgen]
pub fn explain(code: &str) -> Result<String> {
    to_json(&dslc_languages::code(code).ok().map(|code| {
        let lines: Vec<_> = code.reason.lines().map(str::trim).collect();
        json!({ "code": code.name, "severity": code.severity, "reason": lines.join("\n") })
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

fn named(language: &str) -> Result<&'static dyn Language> {
    Ok(toolchain(language)?.language)
}

fn toolchain(language: &str) -> Result<Toolchain> {
    dslc_languages::named(language)
        .ok_or_else(|| Thrown::usage(format!("there is no language `{language}`")))
}
