//! One run of a model, as its caller drives it.
//!
//! Invariant: the same model, setup and calls give the same run, on any machine and any thread.

use std::sync::Arc;

use dslc_diagnostics::quoted;

use super::agent::AgentId;
use super::codes::BAD_INPUT;
use super::error::{Result, RunError};
use super::inputs::{Action, Inputs};
use super::log::LogLine;
use super::machine::Machine;
use super::model::Model;
use super::schedule::Schedule;
use super::sprites::Sprites;
use super::state::World;
use super::value::Value;
use crate::program::Row;

/// How a run starts, and what happens to it from outside.
#[derive(Clone, Default)]
pub struct Setup {
    /// The seed of every random choice.
    pub seed: u64,
    /// Blueprints, and how many agents of each to scatter over the stage after the instances.
    pub spawn: Vec<(String, usize)>,
    /// Targets and their values. A prop, such as `Fish.energy` or `global.rate`, is set on each such
    /// agent after its INIT and instance script. A test, such as `Fish isCloseTo Weed`, gets the
    /// value as its argument.
    pub set: Vec<(String, Value)>,
    /// Props whose writes go to the log, such as `Fish1.energy`, or `Fish.energy` for every Fish.
    pub watch: Vec<String>,
    /// The sizes of sprites. A costume that they lack touches nothing and is never seen.
    pub sprites: Option<Arc<dyn Sprites>>,
    /// The side of every costume whose sprite is not found. With neither this nor `sprites`, a run
    /// fails once the size of a named costume would decide a contact or a sighting.
    pub sprite_size: Option<f64>,
    /// What people do.
    pub inputs: Inputs,
}

/// A running project. It keeps its model alive and borrows nothing, so it can be stored or sent to
/// another thread. The [module's front page](super) has an example.
pub struct Simulation {
    running: Running,
    inputs: Inputs,
    /// How many of the inputs have taken effect.
    inputs_done: usize,
    /// What the caller has done, each with the number of ticks that had run.
    acts: Vec<(u64, Action)>,
    failure: Option<RunError>,
}

self_cell::self_cell! {
    /// A model, and the state of a run that points into it.
    struct Running {
        owner: Model,
        #[covariant]
        dependent: Schedule,
    }
}

impl Simulation {
    /// Makes the agents and prepares the first round.
    ///
    /// # Errors
    ///
    /// Fails if a script does, or if `setup` names what the model lacks.
    pub fn new(model: &Model, setup: &Setup) -> Result<Self> {
        let simulation = Self::start(model, setup, |_| ());
        simulation.check().map(|()| simulation)
    }

    /// As [`new`](Self::new), but a run whose setup fails is kept, with its log.
    pub(crate) fn start(model: &Model, setup: &Setup, prepare: fn(&mut Machine)) -> Self {
        let running = Running::new(model.clone(), |model| Schedule::new(model, setup));
        let machine = &running.borrow_dependent().machine;
        let mut simulation = Self {
            inputs: setup.inputs.resolved(|name| machine.could_be_agent(name)),
            running,
            inputs_done: 0,
            acts: Vec::new(),
            failure: None,
        };
        let _ = simulation.guarded(|schedule, inputs| {
            prepare(&mut schedule.machine);
            schedule.set_up(setup)?;
            inputs.iter().try_for_each(|input| {
                let checked = schedule.machine.check_action(&input.action);
                checked.map_err(|error| error.at_input(input.span))
            })
        });
        simulation
    }

    /// The fault that ended the run, if one did.
    pub(crate) fn check(&self) -> Result {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Runs one tick and gives `true`. Once the last round has ended, it runs none: it delivers that
    /// round's RoundStop and gives `false`.
    ///
    /// # Errors
    ///
    /// Fails if a script does or a limit is passed. Every later call then gives the same error.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_over() {
            return self.guarded(|schedule, _| schedule.finish()).map(|()| false);
        }
        let (first, tick) = (self.inputs_done, self.tick());
        self.inputs_done += self.inputs[first..].iter().take_while(|it| it.tick <= tick).count();
        let due = first..self.inputs_done;
        self.guarded(|schedule, inputs| schedule.run_tick(&inputs[due])).map(|()| true)
    }

    /// Runs so many ticks, or as many as the rounds allow. If the last round ends, its RoundStop is
    /// delivered.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn run(&mut self, ticks: u64) -> Result {
        let end = self.tick().saturating_add(ticks);
        while self.step_toward(end)? {}
        Ok(())
    }

    /// One turn of [`run`](Self::run), for a caller that looks at every tick: gives `true` if it ran
    /// a tick, and `false` once `end` ticks have run in all or the rounds are over.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn step_toward(&mut self, end: u64) -> Result<bool> {
        Ok((self.tick() < end || self.is_over()) && self.step()?)
    }

    /// Does now what a line of an inputs file would, and keeps it for [`played`](Self::played).
    ///
    /// # Errors
    ///
    /// Fails if there never was such an agent, blueprint or prop, or if no inputs file could hold
    /// the action. The run can then go on. A script that fails ends it.
    pub fn act(&mut self, action: &Action) -> Result {
        if !action.can_be_written() {
            let message = format!("{} cannot be an input", quoted(&action.to_string()));
            return Err(RunError::from(BAD_INPUT.unplaced(message)).in_tick(self.tick()));
        }
        let done = self.guarded(|schedule, _| match schedule.machine.apply(action) {
            Err(error) if error.is_placed() => Err(error),
            done => Ok(done),
        });
        done?.map_err(|error| error.in_tick(self.tick()))?;
        self.acts.push((self.tick(), action.clone()));
        Ok(())
    }

    /// What an [`Action`] must call an agent: its name or, if an older agent has the same, `#` and its id.
    pub fn name_for(&mut self, agent: AgentId) -> String {
        let name = self.agent(agent).map(|agent| agent.name().to_owned()).unwrap_or_default();
        let row = self.world().row_of(agent);
        let found = self.with_machine(|machine| machine.agent_called(&name));
        let is_fit =
            row.is_some() && found == Ok(row) && Action::Click(name.clone()).can_be_written();
        if is_fit { name } else { format!("#{}", agent.0) }
    }

    /// An inputs file of all that people have done so far. With the same setup, it repeats the run.
    pub fn played(&self) -> String {
        let read = self.inputs[..self.inputs_done].iter().map(|input| (input.tick, &input.action));
        let mut all: Vec<_> =
            self.acts.iter().map(|(tick, action)| (*tick, action)).chain(read).collect();
        all.sort_by_key(|&(tick, _)| tick);
        all.iter().map(|(tick, action)| format!("{tick} {action}\n")).collect()
    }

    /// Sets a prop as `setTo` would, so within its limits. [`Agent::prop`](super::Agent::prop) says
    /// what the name can be.
    ///
    /// # Errors
    ///
    /// Fails if the agent has been removed or has no such prop. The run can go on.
    pub fn set_prop(&mut self, agent: AgentId, name: &str, value: impl Into<Value>) -> Result {
        let (row, value) = (self.world().row_of(agent).unwrap_or(Row::GONE), value.into());
        let set = self.with_machine(|machine| machine.set_prop(row, name, &value));
        set.map_err(|error| error.in_tick(self.tick()))?;
        let action = Action::Set(format!("{}.{name}", self.name_for(agent)), value);
        self.acts.push((self.tick(), action));
        Ok(())
    }

    /// Takes the lines of the [`log`](Self::log), which makes room for more.
    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.with_machine(|machine| std::mem::take(&mut machine.log.lines))
    }

    /// The model that is being run.
    pub fn model(&self) -> &Model {
        self.running.borrow_owner()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.schedule().tick
    }

    /// The round that is being played, or was played last, counted from 0. `None` if the project
    /// has no rounds.
    pub fn round(&self) -> Option<usize> {
        self.schedule().round()
    }

    /// Whether the last round has ended.
    pub fn is_over(&self) -> bool {
        self.schedule().is_over
    }

    pub(super) fn machine(&self) -> &Machine<'_> {
        &self.schedule().machine
    }

    pub(super) fn world(&self) -> &World<'_> {
        &self.machine().world
    }

    pub(super) fn with_machine<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.running.with_dependent_mut(|_, schedule| work(&mut schedule.machine))
    }

    fn schedule(&self) -> &Schedule<'_> {
        self.running.borrow_dependent()
    }

    /// Does work that ends the run if it fails.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Schedule, &Inputs) -> Result<T>) -> Result<T> {
        self.check()?;
        let result = self.running.with_dependent_mut(|_, schedule| {
            schedule.machine.work = 0;
            work(schedule, &self.inputs)
        });
        result.map_err(|error| {
            let source =
                if error.is_in_inputs() { self.inputs.source() } else { &self.model().source };
            let error = error.in_tick(self.tick()).in_source(source.clone());
            self.failure.insert(error).clone()
        })
    }
}
