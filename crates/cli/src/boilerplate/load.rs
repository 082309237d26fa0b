//! Reading the files that the Boilerplate commands share: a world, and its inputs.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_boilerplate::{Fate, Inputs, Pace, Program, Rules, Simulation, World};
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
        let world = shell.accept(&source, World::parse_with(&source.text, self.rules))?;
        Ok((source, world))
    }

    pub fn compile(&self, shell: &Shell) -> Result<Program> {
        let (source, world) = self.load(shell)?;
        Program::new(&world).map_err(|fault| shell.reject(&source, fault))
    }
}

/// The events of `--inputs`, with the file that they came from.
pub struct InputsFile {
    source: Source,
    inputs: Inputs,
}

impl InputsFile {
    /// There are no events if there is no path.
    pub fn load(path: Option<&Path>, program: &Program, shell: &Shell) -> Result<Self> {
        let source = path.map_or_else(|| Ok(Source::new("", "")), |path| shell.read(path))?;
        let parsed = Inputs::parse(&source.text, program.world(), |id| program.state_count(id));
        Ok(Self { inputs: shell.accept(&source, parsed)?, source })
    }

    /// Runs on to step `until`, and reports an event that cannot be applied.
    pub fn play(
        &self,
        simulation: &mut Simulation,
        until: u64,
        pace: Pace,
        progress: impl FnMut(u64),
        shell: &Shell,
    ) -> Result<Fate> {
        let played = simulation.play(&self.inputs, until, pace, progress);
        played.map_err(|fault| shell.reject(&self.source, fault))
    }

    /// Tells the user of any events that come too late for a run of so many steps.
    pub fn note_unused(&self, steps: u64, shell: &Shell) {
        match self.unused(steps) {
            0 => {}
            1 => shell.note("the run ends before the last event"),
            unused => shell.note(&format!("the run ends before the last {unused} events")),
        }
    }

    /// How many events come too late for a run of so many steps.
    pub fn unused(&self, steps: u64) -> usize {
        self.inputs.events().iter().rev().take_while(|event| event.step >= steps).count()
    }
}
