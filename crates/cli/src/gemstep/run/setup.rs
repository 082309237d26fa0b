//! What `run` and `render` share: the arguments that set a run up, and the loop that drives it.

use std::path::PathBuf;
use std::sync::Arc;

use dslc_diagnostics::{Source, closest, quoted};
use dslc_gemstep::runtime::{Inputs, LogLine, Model, RunError, Setup, Simulation, SpriteFolder};

use super::sprites::Folder;
use crate::failure::{Failure, Result};
use crate::shell::{Progress, Shell};

/// How many ticks pass between updates of the progress bar.
const PROGRESS_STEP: u64 = 32;

#[derive(clap::Args)]
pub struct SetupArgs {
    /// The project or script, or - for stdin
    pub file: PathBuf,
    /// How many ticks to run, unless the last round ends first; 30 make a second
    #[arg(long, value_name = "N", default_value_t = 300)]
    ticks: u64,
    /// The seed of every random choice
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Scatter N agents of a blueprint over the stage; may be repeated
    #[arg(long, value_name = "BLUEPRINT=N", value_parser = parse_spawn)]
    spawn: Vec<(String, usize)>,
    /// Where the costumes' images are, since bodies take their size [default: `sprites` beside the project's folder]
    #[arg(long, value_name = "DIR")]
    sprites: Option<PathBuf>,
    /// The side of every costume whose image is not found
    #[arg(long, value_name = "N", value_parser = parse_side)]
    sprite_size: Option<f64>,
    /// Run a project that has errors; a faulty statement stops the run only when it is reached
    #[arg(long)]
    despite_errors: bool,
    /// What people do, one thing a line, such as `30 move Fish1 10 -40`
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
}

/// A checked project, and all that a run of it needs.
pub struct Loaded {
    pub model: Model,
    pub ticks: u64,
    pub seed: u64,
    pub sprites: Option<Arc<SpriteFolder>>,
    pub source: Source,
    sprite_size: Option<f64>,
    spawn: Vec<(String, usize)>,
    inputs: Inputs,
}

/// Why a run did not reach its end. It is reported later, so that threads need not share stderr.
pub enum Stop {
    /// The fault, and what `dbgOut` had written by then.
    Fault(RunError, Vec<LogLine>),
    Observer(Failure),
}

impl SetupArgs {
    pub fn load(self, shell: &Shell) -> Result<Loaded> {
        let source = shell.read(&self.file)?;
        let folder = Folder::find(self.sprites.as_deref(), &self.file, shell.reader())?;
        let sprites = folder.map(|folder| Arc::new(SpriteFolder::new(Arc::new(folder))));
        let compile =
            if self.despite_errors { Model::compile_despite_errors } else { Model::compile };
        let mut compiled = compile(&source);
        if let (Ok(checked), Some(sprites), None) = (&mut compiled, &sprites, self.sprite_size) {
            checked.warnings.append(checked.value.missing_costumes(sprites.as_ref()));
        }
        let model = shell.accept(&source, compiled)?;
        for (name, _) in &self.spawn {
            check_spawn(&model, name)?;
        }
        let inputs = self.inputs.map(|path| -> Result<_> {
            let source = shell.read(&path)?;
            shell.accept(&source, Inputs::parse(&source))
        });
        let inputs = inputs.transpose()?.unwrap_or_default();
        Ok(Loaded {
            model,
            ticks: self.ticks,
            seed: self.seed,
            sprites,
            source,
            sprite_size: self.sprite_size,
            spawn: self.spawn,
            inputs,
        })
    }
}

impl Loaded {
    /// Runs once, and reports what there is to say. `observe` sees the state after setup and after
    /// each tick.
    pub fn run(
        &self,
        shell: &Shell,
        observe: impl FnMut(&Simulation) -> Result,
    ) -> Result<Simulation> {
        let ended = self.run_seed(self.seed, &shell.progress(self.ticks, "ticks"), observe);
        let simulation = ended.map_err(|stop| self.report(shell, stop))?;
        show_log(shell, simulation.log());
        self.note_gaps(shell, simulation.tick());
        Ok(simulation)
    }

    /// Runs with one seed, and says nothing.
    pub fn run_seed(
        &self,
        seed: u64,
        progress: &Progress,
        mut observe: impl FnMut(&Simulation) -> Result,
    ) -> std::result::Result<Simulation, Stop> {
        let setup = Setup {
            seed,
            spawn: self.spawn.clone(),
            sprites: self.sprites.clone().map(|sprites| sprites as _),
            sprite_size: self.sprite_size,
            inputs: self.inputs.clone(),
            ..Setup::default()
        };
        let mut simulation =
            Simulation::new(&self.model, &setup).map_err(|error| Stop::Fault(error, Vec::new()))?;
        observe(&simulation).map_err(Stop::Observer)?;
        while simulation
            .step_toward(self.ticks)
            .map_err(|error| Stop::Fault(error, simulation.log().to_vec()))?
        {
            observe(&simulation).map_err(Stop::Observer)?;
            if simulation.tick().is_multiple_of(PROGRESS_STEP) {
                progress.advance(PROGRESS_STEP);
            }
        }
        progress.advance(self.ticks - simulation.tick() / PROGRESS_STEP * PROGRESS_STEP);
        Ok(simulation)
    }

    pub fn report(&self, shell: &Shell, stop: Stop) -> Failure {
        let (error, log) = match stop {
            Stop::Fault(error, log) => (error, log),
            Stop::Observer(failure) => return failure,
        };
        show_log(shell, &log);
        shell.reject(error.file().unwrap_or(&self.source), error.diagnostic())
    }

    /// Notes what a run of so many ticks had to guess, or never came to.
    pub fn note_gaps(&self, shell: &Shell, ticks: u64) {
        let missing = self.sprites.iter().flat_map(|sprites| sprites.missing());
        let names: Vec<_> =
            missing.filter(|name| name != "unknown").take(5).map(|name| quoted(&name)).collect();
        if !names.is_empty() {
            shell.note(&format!(
                "the sprites folder has no readable sprite for {}",
                names.join(", ")
            ));
        }
        if let Some(unused) = self.inputs.iter().find(|input| input.tick >= ticks) {
            shell.note(&format!(
                "the run ended before the inputs from tick {} on could take effect",
                unused.tick
            ));
        }
    }
}

fn show_log(shell: &Shell, lines: &[LogLine]) {
    let lines = lines.iter().filter(|line| !line.kind.is_record()).map(|line| {
        format!(
            "dbgOut {}\n",
            dslc_diagnostics::printable(&format!("{}: {}", line.agent, line.value))
        )
    });
    shell.say(&lines.collect::<String>());
}

fn parse_side(text: &str) -> std::result::Result<f64, String> {
    let side = text.parse().ok().filter(|side: &f64| side.is_finite() && *side > 0.0);
    side.ok_or_else(|| "write a number above 0, such as 32".to_owned())
}

fn parse_spawn(text: &str) -> std::result::Result<(String, usize), String> {
    let parsed = text
        .rsplit_once('=')
        .and_then(|(name, count)| Some((name.trim().to_owned(), count.trim().parse().ok()?)));
    parsed
        .ok_or_else(|| "write a blueprint's name, `=` and a whole number, as in Bee=20".to_owned())
}

fn check_spawn(model: &Model, name: &str) -> Result {
    let others = || model.blueprints().skip(1);
    if others().any(|known| known == name) {
        return Ok(());
    }
    let help = match (closest(name, others()), others().take(12).map(quoted).collect::<Vec<_>>()) {
        (Some(meant), _) => format!("did you mean {}?", quoted(meant)),
        (None, names) if names.is_empty() => "this file has no blueprint to spawn".to_owned(),
        (None, names) => format!("this file has {}", names.join(", ")),
    };
    Err(Failure::usage(format!("there is no blueprint {} to spawn", quoted(name)), help))
}
