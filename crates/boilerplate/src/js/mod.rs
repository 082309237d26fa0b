//! Writes a program as JavaScript.
//!
//! The script has three parts: `step`, with the diagrams of small machines as plain code; tables; and
//! those files of `runtime/` that the world needs. It depends on nothing.

mod code;
mod decisions;
mod diagrams;
mod events;
mod options;
mod pack;
mod runtime;
mod small;
mod step;
mod tables;

use std::io;

use code::{Code, emit};
pub use options::{FillMode, JsOptions, Module};
use runtime::File;
use small::Small;

use crate::program::Program;

const EXPORTS: &str =
    "{ states, step, calcPressure, updateShuttles, getPressure, measure, setButton, toGrid }";

/// So many variables are as quick to compare one by one as by words.
const FEW_VARIABLES: usize = 8;

impl Program {
    /// Writes the world as JavaScript.
    ///
    /// The script gives an object with `states`, a typed array that may be read, and written between
    /// steps, and the functions `step`, `getPressure`, `measure`, `setButton` and `toGrid`. As in
    /// boilerplate-compiler, `calcPressure` and then `updateShuttles` also make a step.
    ///
    /// ```
    /// use dslc_boilerplate::{JsOptions, Module, Program, World};
    ///
    /// let program = Program::new(&World::parse("S.-")?.value)?;
    /// let mut script = Vec::new();
    /// program.write_js(&JsOptions { module: Module::Esm, ..JsOptions::default() }, &mut script)?;
    /// assert!(String::from_utf8(script)?.contains("export { states, step,"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `out` does.
    pub fn write_js(&self, options: &JsOptions, mut out: impl io::Write) -> io::Result<()> {
        Code::write(&mut out, |code| write_module(code, self, options))
    }
}

fn write_module(code: &mut Code, program: &Program, &JsOptions { module, fill_mode }: &JsOptions) {
    if module == Module::Fn {
        code.open("(function () {");
    }
    emit!(
        code,
        "// A Boilerplate world under {} rules, compiled by dslc.",
        program.world().rules()
    );
    if module != Module::Esm {
        code.line("\"use strict\";");
    }
    write_body(code, program, fill_mode.unwrap_or_else(|| FillMode::default_for(program)));
    code.blank();
    match module {
        Module::Node => emit!(code, "module.exports = {EXPORTS};"),
        Module::Fn | Module::Bare => emit!(code, "return {EXPORTS};"),
        Module::Esm => {
            emit!(code, "export {EXPORTS};");
            emit!(code, "export default {EXPORTS};");
        }
    }
    if module == Module::Fn {
        code.close("})();");
    }
}

fn write_body(code: &mut Code, program: &Program, fill_mode: FillMode) {
    let (small, large) = Small::choose(program);
    let is_large = !large.is_empty() || program.circuit.initial.len() > FEW_VARIABLES;
    let per_word = step::values(code, program, is_large);
    step::functions(code, &small, &large, program);
    tables::write(code, program, fill_mode, is_large.then_some(per_word));
    step::engines(code, &large, program, per_word);
    if code.has_packed {
        File::UNPACK.write(code);
    }
}
