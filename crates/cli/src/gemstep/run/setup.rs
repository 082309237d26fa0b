//! What `run` and `render` share: the arguments that set runs up, and the files that those name.

use std::path::PathBuf;
use std::sync::Arc;

use dslc_diagnostics::report::concise;
use dslc_diagnostics::{Checked, Diagnostics, Source, counted};
use dslc_gemstep::check::can_affect_run;
use dslc_gemstep::experiment::{Design, Experiment, is_about_the_app};
use dslc_gemstep::runtime::{CompileOptions, Inputs, Model, Setup};

use super::session::Session;
use super::sprites::Folder;
use crate::failure::{Failure, Result};
use crate::shell::Shell;

/// The most warnings that a run draws with their source.
const DRAWN_WARNINGS: usize = 3;

#[derive(clap::Args)]
pub struct SetupArgs {
    /// The project, script or bundle, or - for stdin
    pub file: PathBuf,
    /// How many ticks to run, unless the last round ends first; 30 make a second
    #[arg(long, value_name = "N", default_value_t = Design::default().ticks)]
    ticks: u64,
    /// The seed of every random choice
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Scatter N agents of a blueprint over the stage; N may be several values, as for --set
    #[arg(long, value_name = "BLUEPRINT=N")]
    spawn: Vec<String>,
    /// Where the costumes' images are, since bodies take their size [default: `sprites` beside the project's folder]
    #[arg(long, value_name = "DIR")]
    pub(super) sprites: Option<PathBuf>,
    /// The side of every costume whose image is not found
    #[arg(long, value_name = "N", value_parser = parse_side)]
    pub(super) sprite_size: Option<f64>,
    /// Run a project that has errors; a faulty statement stops the run only when it is reached
    #[arg(long)]
    pub(super) despite_errors: bool,
    /// What people do, one thing a line, such as `30 walk Fish1 10 -40 3`
    #[arg(long, value_name = "FILE")]
    pub(super) inputs: Option<PathBuf>,

    /// Repeat each run with each seed from FIRST to LAST, on all cores
    #[arg(long, value_name = "FIRST..LAST", value_parser = parse_seeds, conflicts_with = "seed")]
    #[arg(help_heading = "Experiments")]
    seeds: Option<[u64; 2]>,
    /// Set a prop, as in Fish.energy=10,20 or global.rate=0..1:0.25, or a test's argument, as in 'Fish isCloseTo Weed=5,10'; every combination runs
    #[arg(long, value_name = "TARGET=VALUES", help_heading = "Experiments")]
    set: Vec<String>,
    /// Measure this in place of the usual totals, as in 'hungry=count(Fish, energy < 10)'
    #[arg(long, value_name = "NAME=EXPR", help_heading = "Experiments")]
    measure: Vec<String>,
    /// End a run after the first tick at which EXPR holds
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = "Experiments")]
    until: Option<String>,

    /// Fail unless EXPR holds at the end of every run
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = "Tests")]
    expect: Vec<String>,
    /// Ask only this share of each combination's runs to meet --expect, such as 0.9
    #[arg(long, value_name = "P", value_parser = parse_share, requires = "expect", help_heading = "Tests")]
    expect_share: Option<f64>,
    /// Print each write to this prop on stderr, with the line that made it; AGENT may be a blueprint
    #[arg(long, value_name = "AGENT.prop", help_heading = "Tests")]
    watch: Vec<String>,
}

impl SetupArgs {
    pub fn design(&self) -> Design {
        Design {
            ticks: self.ticks,
            seeds: self.seeds,
            spawn: self.spawn.clone(),
            set: self.set.clone(),
            measure: self.measure.clone(),
            until: self.until.clone(),
            expect: self.expect.clone(),
            expect_share: self.expect_share.unwrap_or(1.0),
            watch: self.watch.clone(),
            ..Design::default()
        }
    }

    /// Reads and checks all that the runs need.
    pub fn load<'a>(&'a self, design: &Design, shell: &'a Shell) -> Result<Session<'a>> {
        let source = shell.read(&self.file)?;
        let sprites =
            Folder::find(self.sprites.as_deref(), &self.file, shell.reader())?.map(Arc::new);
        let mut setup = Setup {
            seed: self.seed,
            sprites: sprites.clone().map(|sprites| sprites as _),
            sprite_size: self.sprite_size,
            ..Setup::default()
        };
        let model = self.compile(&source, &setup, shell)?;
        if let Some(path) = &self.inputs {
            let source = shell.read(path)?;
            setup.inputs = shell.accept(&source, Inputs::parse(&source))?;
        }
        let experiment =
            Experiment::new(&model, &setup, design).map_err(|faults| refuse(faults, shell))?.value;
        Ok(Session { experiment, sprites, args: self, shell })
    }

    fn compile(&self, source: &Source, setup: &Setup, shell: &Shell) -> Result<Model> {
        let options = CompileOptions { despite_errors: self.despite_errors, ..Default::default() };
        let (model, faults) = match Model::compile_for(source, setup, options) {
            Ok(Checked { value, warnings }) => (Some(value), warnings),
            Err(faults) => (None, faults),
        };
        report(source, shell.unsilenced(faults), model.is_some(), shell);
        model.ok_or(Failure::Faults)
    }
}

/// Reports the faults that can affect a run, and counts the others. Before a run that goes ahead,
/// many faults get a line each.
fn report(source: &Source, mut faults: Diagnostics, will_run: bool, shell: &Shell) {
    let (all, mut of_app) = (faults.len(), faults.clone());
    of_app.retain(is_about_the_app);
    faults.retain(|code| can_affect_run(code) && !is_about_the_app(code));
    let others = all - faults.len();
    if will_run && faults.len() > DRAWN_WARNINGS {
        shell.say(&concise(source, &faults));
    } else {
        shell.report(source, faults);
    }
    if others > 0 {
        let mut note = format!(
            "`dslc check` shows {} that cannot affect this run",
            counted(others, "warning")
        );
        if !of_app.is_empty() {
            note +=
                &format!("; the GEM-STEP app would differ in {}", counted(of_app.len(), "place"));
        }
        shell.note(&note);
    }
}

/// Reports what is wrong with the options. Unlike a fault in a file, it means that the command could not run.
fn refuse(faults: Diagnostics, shell: &Shell) -> Failure {
    match faults.source().cloned() {
        Some(option) => {
            shell.report(&option, faults);
            Failure::Incomplete
        }
        None => {
            let help = faults.iter().find_map(|fault| fault.help.clone());
            Failure::CannotRun { message: faults.to_string(), help }
        }
    }
}

/// Reads `1..100`, which takes in both ends.
fn parse_seeds(text: &str) -> std::result::Result<[u64; 2], &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok([first, last]),
        _ => Err("write the first seed and then the last, as in 1..100"),
    }
}

fn parse_share(text: &str) -> std::result::Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a share from 0 to 1, such as 0.9, or 90%")
}

fn parse_side(text: &str) -> std::result::Result<f64, &'static str> {
    let side = text.parse().ok().filter(|side: &f64| side.is_finite() && *side > 0.0);
    side.ok_or("write a number above 0, such as 32")
}
