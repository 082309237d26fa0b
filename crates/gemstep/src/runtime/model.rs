//! A project that has been checked and is ready to run, with any tests of the caller's own.

use std::cell::LazyCell;
use std::fmt;
use std::sync::Arc;

use dslc_diagnostics::{Checked, Diagnostics, Outcome, Source, quoted};
use rustc_hash::FxHashSet;

use super::agent::{Agent, AgentId};
use super::codes::MISSING_SPRITE;
use super::sprites::Sprites;
use super::value::Value;
use crate::check::{self, TestSignature};
use crate::document::{self, Stage};
use crate::program::{BlueprintId, Program};
use crate::vocabulary::PLACEHOLDER_COSTUME;

/// A checked project or script. Any number of [`Simulation`](super::Simulation)s can share one,
/// on any threads, and a clone is cheap.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) program: Arc<Program>,
    pub(super) tests: Arc<Tests>,
    pub(super) source: Arc<Source>,
}

impl Model {
    /// Reads and checks a `.gemprj` or `.gemscript`.
    ///
    /// # Errors
    ///
    /// Gives every fault that was found, if any is an error.
    pub fn compile(source: &Source) -> Outcome<Self> {
        Self::compile_with(source, Tests::new())
    }

    /// The same, for scripts whose `when` statements use tests of the caller's own.
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn compile_with(source: &Source, tests: Tests) -> Outcome<Self> {
        let (model, faults) = Self::build(source, tests);
        faults.finish(model)
    }

    /// Checks a file, and gives a model even if some statements have errors. They are then among
    /// the warnings. A run stops when it reaches such a statement, or skips it if the GEM-STEP app
    /// would.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read whole, or has an error outside its statements.
    pub fn compile_despite_errors(source: &Source) -> Outcome<Self> {
        let (model, faults) = Self::build(source, Tests::new());
        match model.program.has_fatal_error {
            true => Err(faults),
            false => Ok(Checked { value: model, warnings: faults }),
        }
    }

    fn build(source: &Source, tests: Tests) -> (Self, Diagnostics) {
        let arena = crate::Arena::new();
        let (document, mut faults) = document::read(source, &arena);
        let (mut program, found) = check::compile(&document, &tests.signatures);
        program.has_fatal_error |= faults.has_errors();
        faults.append(found);
        let (program, tests) = (Arc::new(program), Arc::new(tests));
        (Self { program, tests, source: Arc::new(source.clone()) }, faults.with_source(source))
    }

    /// The same model, which can also compute these expressions of an experiment.
    pub(crate) fn with_formulas(&self, formulas: &[Source]) -> Result<Self, Diagnostics> {
        let arena = crate::Arena::new();
        let (document, _) = document::read(&self.source, &arena);
        let program = check::compile_formulas(&document, &self.tests.signatures, formulas, &arena)?;
        Ok(Self { program: Arc::new(program), ..self.clone() })
    }

    /// Warns once of each costume that a script names and the sprites lack.
    pub fn missing_costumes(&self, sprites: &dyn Sprites) -> Diagnostics {
        let (mut warnings, mut seen) = (Diagnostics::new(), FxHashSet::default());
        let names = LazyCell::new(|| sprites.names());
        for &(symbol, span) in &self.program.costumes {
            let name = self.program.symbols.text(symbol);
            if !seen.insert(symbol)
                || name == PLACEHOLDER_COSTUME
                || !sprites.frames(name).is_empty()
            {
                continue;
            }
            warnings.push_with(&MISSING_SPRITE, || {
                let message = format!(
                    "the sprites folder has no sprite {}, so this costume touches nothing and is never seen",
                    quoted(name)
                );
                let help = "a costume names an image or a sheet at the top of that folder, and not the image that a sheet uses";
                let others = names.iter().map(String::as_str).filter(|&other| other != name);
                MISSING_SPRITE.at(span, message).help(help).suggest(name, others)
            });
        }
        warnings.with_source(&self.source)
    }

    /// Those of these costumes that no script writes out, so that
    /// [`missing_costumes`](Self::missing_costumes) cannot know of them.
    pub fn computed_costumes(&self, mut names: Vec<String>) -> Vec<String> {
        let written =
            self.program.costumes.iter().map(|&(name, _)| self.program.symbols.text(name));
        let written: FxHashSet<_> = written.chain([PLACEHOLDER_COSTUME]).collect();
        names.retain(|name| !written.contains(name.as_str()));
        names
    }

    /// The ids that the instances get in every run, after the global agent and the referee.
    pub(crate) fn instance_ids(&self) -> std::ops::Range<AgentId> {
        let instances =
            self.program.instances.iter().filter(|it| it.blueprint != BlueprintId::GLOBAL);
        AgentId(2)..AgentId(2 + instances.count() as u64)
    }

    /// The file that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The project's title.
    pub fn label(&self) -> Option<&str> {
        self.program.label.as_deref()
    }

    /// The area that agents move in.
    pub fn stage(&self) -> &Stage {
        &self.program.stage
    }

    /// The names of the blueprints, with `global` first.
    pub fn blueprints(&self) -> impl Iterator<Item = &str> {
        self.program.blueprint_names()
    }

    /// How many rounds the project has. With none, it runs without end.
    pub fn rounds(&self) -> usize {
        self.program.rounds.len()
    }
}

/// Decides on A, B and the arguments of the statement. In a single test, B is A again.
type Decide = dyn Fn(Agent, Agent, &[Value]) -> bool + Send + Sync;

/// Tests for `when` that the caller supplies. Their names ignore letter case, and one that has the
/// name of a built-in test takes its place.
///
/// ```
/// use dslc_gemstep::Source;
/// use dslc_gemstep::runtime::{Model, Setup, Simulation, Tests};
///
/// let script = "when Bee isAbove Flower [[\n  prop Bee.sightings add 1\n]]";
/// let tests = Tests::new().paired("isAbove", |bee, flower, _| bee.y() < flower.y());
/// let model = Model::compile_with(&Source::new("bees.gemscript", script), tests)?.value;
///
/// let spawn = vec![("Bee".into(), 3), ("Flower".into(), 4)];
/// let mut run = Simulation::new(&model, &Setup { spawn, ..Setup::default() })?;
/// run.step()?;
/// let test = run.conditions().next().unwrap();
/// assert!(test.passed().all(|(bee, flower)| bee.y() < flower.unwrap().y()));
/// assert_eq!(test.passed().count() + test.failed().count(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Tests {
    signatures: Vec<TestSignature>,
    pub(super) deciders: Vec<Box<Decide>>,
}

impl Tests {
    /// No tests yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a test for `when A name arguments`. It is called once a tick for each agent of A.
    #[must_use]
    pub fn single(
        self,
        name: &str,
        test: impl Fn(Agent, &[Value]) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(name, false, Box::new(move |agent, _, arguments| test(agent, arguments)))
    }

    /// Adds a test for `when A name B arguments`. It is called once a tick for every pair of two
    /// different agents, however far apart they are.
    #[must_use]
    pub fn paired(
        self,
        name: &str,
        test: impl Fn(Agent, Agent, &[Value]) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(name, true, Box::new(test))
    }

    fn with(mut self, name: &str, is_paired: bool, decide: Box<Decide>) -> Self {
        self.signatures.push(TestSignature { name: name.to_owned(), is_paired });
        self.deciders.push(decide);
        self
    }
}

impl fmt::Debug for Tests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.signatures).finish()
    }
}
