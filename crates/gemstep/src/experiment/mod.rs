//! Runs a model with every combination of some values and every seed, and sums the runs up.
//!
//! A [`Design`] says what is varied, measured and expected, in the words of the command line. One
//! plain run is the smallest design. Each [`Run`] of an [`Experiment`] advances a tick at a time,
//! on any thread, and a [`Summary`] takes their endings in order.
//!
//! ```
//! use dslc_gemstep::experiment::{Design, Experiment};
//! use dslc_gemstep::{Model, Setup, Source};
//!
//! let script = "# BLUEPRINT Fish\naddProp energy Number 10\n# PROGRAM UPDATE\nprop energy sub 1";
//! let model = Model::compile(&Source::new("fish.gemscript", script))?.value;
//! let design = Design {
//!     ticks: 4,
//!     seeds: Some([1, 3]),
//!     spawn: vec!["Fish=5".into()],
//!     set: vec!["Fish.energy=2,20".into()],
//!     measure: vec!["fed=count(Fish, energy > 0)".into()],
//!     ..Design::default()
//! };
//! let experiment = Experiment::new(&model, &Setup::default(), &design)?.value;
//!
//! let (mut summary, mut out) = (experiment.summary(), Vec::new());
//! for index in 0..experiment.runs() {
//!     let mut run = experiment.start(index);
//!     while run.step(&mut out)? {}
//!     summary.add(run.finish()?, &mut out)?;
//! }
//! let fed = summary.combinations().iter().map(|it| it.measures[0].last.mean());
//! assert_eq!(fed.collect::<Vec<_>>(), [Some(0.0), Some(5.0)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod codes;
mod columns;
mod csv;
mod curves;
mod design;
mod expectations;
mod notes;
mod run;
mod settings;
mod statistics;
mod summary;
mod tables;

use std::sync::Arc;

use dslc_diagnostics::{Diagnostic, Diagnostics, Outcome, Source, grouped};

pub use self::curves::Curve;
pub use self::design::{Design, Output};
pub use self::expectations::Unmet;
pub use self::notes::is_about_the_app;
pub use self::run::{Ending, Run, Stop};
pub use self::statistics::Statistics;
pub use self::summary::{Combination, Measured, Summary};

use self::columns::Columns;
use self::expectations::Expectation;
use self::notes::LineStarts;
use self::settings::Setting;
use crate::limits::{MAX_CHART_LINES, MAX_COMBINATIONS, MAX_EXPERIMENT_PARTS, MAX_SUMMARY_ROWS};
use crate::runtime::codes::BAD_EXPERIMENT;
use crate::runtime::target::PropTarget;
use crate::runtime::{Model, Setup, Value};

/// A design that has been checked against its model. A clone is cheap.
#[derive(Clone)]
pub struct Experiment(Arc<Plan>);

struct Plan {
    /// With the formulas.
    model: Model,
    setup: Setup,
    design: Design,
    settings: Vec<Setting>,
    combinations: u64,
    /// How many seeds each combination runs with.
    seeds: u64,
    /// The text of each of the model's formulas.
    formulas: Vec<Source>,
    columns: Columns,
    until: Option<usize>,
    expectations: Vec<Expectation>,
    line_starts: LineStarts,
}

impl Experiment {
    /// Checks a design. Every run starts from `setup`, with the design's values and seed.
    ///
    /// # Errors
    ///
    /// Gives the faults of the first part of the design that has any, with that part's text as
    /// their source.
    pub fn new(model: &Model, setup: &Setup, design: &Design) -> Outcome<Self> {
        check_sizes(design)?;
        let settings = settings::read(model, design)?;
        for target in &design.watch {
            let fault = |fault: Box<_>| in_option("--watch", target, *fault);
            PropTarget::parse(&model.program, target).map_err(fault)?;
        }
        let mut formulas = Vec::new();
        let measures = columns::read_measures(design, &mut formulas)?;
        let until = design.until.as_ref().map(|text| add_formula(&mut formulas, "--until", text));
        let expectations =
            design.expect.iter().map(|it| Expectation::new(it, &mut formulas)).collect();
        let model =
            if formulas.is_empty() { model.clone() } else { model.with_formulas(&formulas)? };

        let [first, last] = design.seeds.unwrap_or([setup.seed; 2]);
        let setup = Setup {
            seed: first,
            watch: [&setup.watch[..], &design.watch].concat(),
            ..setup.clone()
        };
        let sizes = settings.iter().map(|setting| setting.values.len() as u64);
        let experiment = Self(Arc::new(Plan {
            columns: Columns::new(measures, &settings, &model, &setup),
            line_starts: LineStarts::new(model.source()),
            combinations: sizes.fold(1, u64::saturating_mul),
            seeds: (last - first).saturating_add(1),
            design: design.clone(),
            model,
            setup,
            settings,
            formulas,
            until,
            expectations,
        }));
        experiment.check_combinations()?;
        Diagnostics::new().finish(experiment)
    }

    /// What was asked for.
    pub fn design(&self) -> &Design {
        &self.0.design
    }

    /// The model that it runs.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// How many runs there are. They go combination by combination, and the last target changes
    /// fastest.
    pub fn runs(&self) -> u64 {
        self.0.combinations.saturating_mul(self.0.seeds)
    }

    /// The targets that have several values.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.0.settings.iter().filter(|it| it.varies()).map(|it| it.target.as_str())
    }

    /// The names of what is measured: the design's measures, or else each blueprint's totals.
    pub fn measures(&self) -> &[String] {
        &self.0.columns.names
    }

    /// Whether it is more than one run to look at: it has seeds, measures, or a target that varies.
    pub fn is_comparison(&self) -> bool {
        self.has_seed_column() || !self.design().measure.is_empty()
    }

    /// Sets up one of the runs, counted from 0.
    pub fn start(&self, run: u64) -> Run {
        Run::new(self.clone(), run)
    }

    /// A summary of no runs yet.
    pub fn summary(&self) -> Summary {
        Summary::new(self.clone())
    }

    /// The seed of a run.
    pub fn seed(&self, run: u64) -> u64 {
        self.0.setup.seed + run % self.0.seeds
    }

    /// The design that, with that run's [`seed`](Self::seed), repeats one run.
    pub fn design_of(&self, run: u64) -> Design {
        let (mut spawn, mut set) = (Vec::new(), Vec::new());
        for (setting, value) in self.values(run) {
            if setting.is_spawn { &mut spawn } else { &mut set }.push(setting.written(value));
        }
        Design { seeds: None, spawn, set, expect_share: 1.0, ..self.design().clone() }
    }

    /// The seed and the values that tell a run from the others, such as `seed 3, Fish.energy=5`.
    pub fn describe(&self, run: u64) -> String {
        let values =
            self.varied(run).map(|(setting, value)| format!(", {}", setting.written(value)));
        format!("seed {}{}", self.seed(run), values.collect::<String>())
    }

    /// Each setting with its value in a run.
    fn values(&self, run: u64) -> impl Iterator<Item = (&Setting, &Value)> {
        let (combination, mut period) = (run / self.0.seeds, self.0.combinations);
        self.0.settings.iter().map(move |setting| {
            let count = setting.values.len() as u64;
            period /= count;
            (setting, &setting.values[(combination / period % count) as usize])
        })
    }

    fn varied(&self, run: u64) -> impl Iterator<Item = (&Setting, &Value)> {
        self.values(run).filter(|(setting, _)| setting.varies())
    }

    fn setup(&self, run: u64) -> Setup {
        let mut setup = Setup { seed: self.seed(run), ..self.0.setup.clone() };
        self.values(run).for_each(|(setting, value)| setting.apply(value, &mut setup));
        setup
    }

    fn has_seed_column(&self) -> bool {
        self.design().seeds.is_some() || self.0.combinations > 1
    }

    /// Whether the result is statistics for each combination, so that every tick is measured.
    fn has_statistics(&self) -> bool {
        match self.design().output {
            Output::Summary => self.0.combinations > 1 || !self.design().measure.is_empty(),
            output => output == Output::Picture && self.is_comparison(),
        }
    }

    fn check_combinations(&self) -> Result<(), Diagnostics> {
        let (combinations, measures) = (self.0.combinations, self.measures().len() as u64);
        let (most, what) = match self.design().output {
            Output::Picture => (MAX_CHART_LINES, "a chart"),
            _ => (MAX_SUMMARY_ROWS, "a summary"),
        };
        let (message, help) = if combinations > MAX_COMBINATIONS as u64 {
            let most = grouped(MAX_COMBINATIONS);
            (
                format!("there are more than {most} combinations of these values"),
                "give fewer values",
            )
        } else if self.has_statistics() && combinations * measures > most as u64 {
            let message = format!("{what} holds {} combinations times measures", grouped(most));
            (message, "give fewer values, name what matters with `--measure`, or print `--csv`")
        } else {
            return Ok(());
        };
        Err(BAD_EXPERIMENT.unplaced(message).help(help).into())
    }
}

fn check_sizes(design: &Design) -> Result<(), Diagnostics> {
    let lists = [&design.spawn, &design.set, &design.measure, &design.expect, &design.watch];
    let message = if lists.iter().any(|list| list.len() > MAX_EXPERIMENT_PARTS) {
        format!("an option is given more than {MAX_EXPERIMENT_PARTS} times")
    } else if design.seeds.is_some_and(|[first, last]| first > last) {
        "the first seed is above the last".to_owned()
    } else if !(0.0..=1.0).contains(&design.expect_share) {
        "the share of runs that must meet an expectation is from 0 to 1".to_owned()
    } else if design.every == Some(0) {
        "`--every` needs a number above 0".to_owned()
    } else {
        return Ok(());
    };
    Err(BAD_EXPERIMENT.unplaced(message).into())
}

/// Gives a formula its place among the model's. It may have the braces of a script's expression.
fn add_formula(formulas: &mut Vec<Source>, option: &str, text: &str) -> usize {
    let inside = text.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
    formulas.push(Source::new(option, inside.unwrap_or(text)));
    formulas.len() - 1
}

/// A fault whose place is in the text of an option.
fn in_option(option: &str, text: &str, fault: Diagnostic) -> Diagnostics {
    Diagnostics::from(fault).with_source(&Source::new(option, text))
}
