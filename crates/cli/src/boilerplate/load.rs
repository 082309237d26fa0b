//! Reading the files that the Boilerplate commands share: a world, and its inputs.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_boilerplate::{Inputs, Length, Program, Rules, Testbench, World};
use dslc_diagnostics::Source;

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
pub struct WorldArgs {
    /// A world: flat or layered JSON, an image save, or a drawing. `-` is stdin
    pub file: PathBuf,
    /// How shuttles move [default: classic for flat files and drawings, else steam]
    #[arg(
        long,
        ignore_case = true,
        value_parser = PossibleValuesParser::new(["classic", "steam"]).try_map(|name| name.parse::<Rules>()),
    )]
    pub rules: Option<Rules>,
}

impl WorldArgs {
    pub fn load(&self, shell: &Shell) -> Result<(Source, World)> {
        let source = shell.read(&self.file)?;
        let world = shell.accept(&source, World::read(&source, self.rules))?;
        Ok((source, world))
    }

    pub fn compile(&self, shell: &Shell) -> Result<Program> {
        let source = shell.read(&self.file)?;
        shell.accept(&source, Program::read(&source, self.rules))
    }
}

#[derive(clap::Args)]
pub struct InputsArgs {
    /// Names, events, expectations and truth tables, such as `name a 3,0`, `8 set a 1`,
    /// `12 press 4,7` and `20 expect a 0`
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
}

impl InputsArgs {
    /// The inputs are empty if no file is given.
    pub fn load(&self, program: &Program, shell: &Shell) -> Result<(Source, Inputs)> {
        let path = self.inputs.as_ref();
        let source = path.map_or_else(|| Ok(Source::new("", "")), |path| shell.read(path))?;
        let inputs = shell.accept(&source, Inputs::read(&source, program))?;
        Ok((source, inputs))
    }
}

/// A progress bar for a whole run.
pub fn progress(testbench: &Testbench, shell: &Shell) -> impl FnMut(u64) + use<> {
    match testbench.length() {
        Length::Steps(steps) => shell.progress(steps, "steps").by_total(),
        Length::Rows(rows) => shell.progress(rows, "rows").by_total(),
    }
}
