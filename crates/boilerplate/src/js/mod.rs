//! Writes a program as JavaScript.
//!
//! The script has three parts: code for the plan's diagrams, tables that describe the world, and
//! those files of `runtime/` that the world needs. It depends on nothing.

mod code;
mod decisions;
mod large;
mod options;
mod runtime;
mod small;
mod tables;

use std::io;

use code::{Code, emit};
pub use options::{FillMode, JsOptions, Module};
use runtime::File;
use small::Small;

use crate::program::Program;
use crate::world::Rules;

const EXPORTS: &str = "{ states, step, getPressure, measure, setButton, toGrid }";

impl Program {
    /// Writes the world as JavaScript.
    ///
    /// The script gives an object with `states`, a typed array that may be read, and written between
    /// steps, and the functions `step`, `getPressure`, `measure`, `setButton` and `toGrid`.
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
    let has_diagrams = large.iter().any(|machine| !machine.diagrams.is_empty());
    let has_crowds = large.iter().any(|machine| !machine.crowd.is_empty());

    tables::values(code, program);
    code.section("Takes one step. Every force comes from the world as it stands at the start.");
    code.open("function step() {");
    if has_crowds {
        code.line("watchCrowds();");
    }
    small.write_step(code);
    if has_diagrams {
        code.line("stepDiagrams();");
    }
    if has_crowds {
        code.line("moveCrowds();");
    }
    code.close("}");
    small.write_functions(code);
    if has_diagrams {
        large::write(code, program, &large);
    }

    tables::cells(code, program);
    tables::floor(code, program);
    tables::pipes(code, program, fill_mode);
    [File::BOARD, File::BODIES, File::MENDING, File::FLOOD]
        .iter()
        .for_each(|file| file.write(code));
    if has_crowds {
        tables::crowds(code, program);
        let rules = match program.world().rules() {
            Rules::Classic => File::CLASSIC,
            Rules::Steam => File::STEAM,
        };
        [File::MOTION, rules, File::CROWDS].iter().for_each(|file| file.write(code));
    }
    [File::CELLS, File::PRESSURE, File::BUTTONS, File::GRID]
        .iter()
        .for_each(|file| file.write(code));
}
