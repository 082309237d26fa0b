//! A project that has been checked and is ready to run, with any tests of the caller's own.

use std::fmt;
use std::sync::Arc;

use dslc_diagnostics::{Checked, Diagnostics, Outcome, Source};

use super::agent::{Agent, AgentId};
use super::simulation::Setup;
use super::value::Value;
use crate::check::{self, TestSignature};
use crate::document::{self, Stage};
use crate::program::{BlueprintId, Program};

/// A checked project or script. Any number of [`Simulation`](super::Simulation)s can share one,
/// on any threads, and a clone is cheap.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) program: Arc<Program>,
    pub(super) tests: Arc<Tests>,
    pub(super) source: Arc<Source>,
}

/// How [`Model::compile_for`] reads a file.
#[derive(Debug, Default)]
pub struct CompileOptions {
    /// Tests of the caller's own, for `when`.
    pub tests: Tests,
    /// Gives a model even if some statements have errors, which are then among the warnings. A run
    /// stops when it reaches such a statement, or skips it if the GEM-STEP app would. The file must
    /// still be read whole, and have no error outside its statements.
    pub despite_errors: bool,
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
        Self::compile_for(
            source,
            &Setup::default(),
            CompileOptions { tests, despite_errors: false },
        )
    }

    /// The same, for runs that start from `setup`. It also warns of the costumes that would have
    /// no size in them.
    ///
    /// # Errors
    ///
    /// Gives every fault that was found, if any is an error that the options do not let pass.
    pub fn compile_for(source: &Source, setup: &Setup, options: CompileOptions) -> Outcome<Self> {
        let CompileOptions { tests, despite_errors } = options;
        let arena = crate::Arena::new();
        let (document, mut faults) = document::read(source, &arena);
        let (program, found) = check::compile(&document, &tests.signatures);
        let can_run = !faults.has_errors()
            && !if despite_errors { program.has_fatal_error } else { found.has_errors() };
        faults.append(found);
        if !can_run {
            return Err(faults.with_source(source));
        }
        let (program, tests) = (Arc::new(program), Arc::new(tests));
        let model = Self { program, tests, source: Arc::new(source.clone()) };
        if let Some(sprites) = setup.required_sprites() {
            faults.append(model.missing_costumes(sprites));
        }
        Ok(Checked { value: model, warnings: faults.with_source(source) })
    }

    /// The same model, which can also compute these expressions of an experiment.
    pub(crate) fn with_formulas(&self, formulas: &[Source]) -> Result<Self, Diagnostics> {
        let arena = crate::Arena::new();
        let (document, _) = document::read(&self.source, &arena);
        let program = check::compile_formulas(&document, &self.tests.signatures, formulas, &arena)?;
        Ok(Self { program: Arc::new(program), ..self.clone() })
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
