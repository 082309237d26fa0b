//! One run of a model, as its caller drives it.
//!
//! Invariant: the same model, setup and calls give the same run, on any machine and any thread.

use std::sync::Arc;

use super::agent::AgentId;
use super::error::{Result, RunError};
use super::inputs::{Action, Inputs};
use super::machine::Machine;
use super::model::Model;
use super::schedule::Schedule;
use super::sprites::Sprites;
use super::state::World;
use super::value::Value;
use crate::program::{Row, Val};

/// How a run starts, and what happens to it from outside.
#[derive(Clone, Default)]
pub struct Setup {
    /// The seed of every random choice.
    pub seed: u64,
    /// Blueprints, and how many agents of each to scatter over the stage after the instances.
    pub spawn: Vec<(String, usize)>,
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
    /// Fails if a script does, or if `setup` names a blueprint that the model lacks.
    pub fn new(model: &Model, setup: &Setup) -> Result<Self> {
        let mut simulation = Self {
            running: Running::new(model.clone(), |model| Schedule::new(model, setup)),
            inputs: setup.inputs.clone(),
            inputs_done: 0,
            failure: None,
        };
        simulation.guarded(|schedule| {
            for input in setup.inputs.iter() {
                if let Action::Spawn(name, ..) = &input.action {
                    schedule.blueprint(name).map_err(|error| error.at_input(input.span))?;
                }
            }
            schedule.set_up(setup)
        })?;
        Ok(simulation)
    }

    /// Runs one tick and gives `true`. Once the last round has ended, it runs none: it delivers that
    /// round's RoundStop and gives `false`.
    ///
    /// # Errors
    ///
    /// Fails if a script does or a limit is passed. Every later call then gives the same error.
    pub fn step(&mut self) -> Result<bool> {
        if self.is_over() {
            return self.guarded(|schedule| schedule.wind_up()).map(|()| false);
        }
        let (inputs, tick) = (self.inputs.clone(), self.tick());
        let waiting = &inputs[self.inputs_done..];
        let due = &waiting[..waiting.iter().take_while(|input| input.tick <= tick).count()];
        self.inputs_done += due.len();
        self.guarded(|schedule| schedule.run_tick(due)).map(|()| true)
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

    /// Does now what a line of an inputs file would.
    ///
    /// # Errors
    ///
    /// Fails if there never was such an agent or blueprint, or if a script fails. That ends the run.
    pub fn act(&mut self, action: &Action) -> Result {
        self.guarded(|schedule| schedule.apply(action))
    }

    /// Sets a prop as `setTo` would, so within its limits. [`Agent::prop`](super::Agent::prop) says
    /// what the name can be.
    ///
    /// # Errors
    ///
    /// Fails if the agent has been removed or has no such prop. The run can go on.
    pub fn set_prop(&mut self, agent: AgentId, name: &str, value: impl Into<Value>) -> Result {
        let row = self.row_of(agent);
        let set = self.running.with_dependent_mut(|_, schedule| {
            let Machine { world, features, .. } = &mut schedule.machine;
            let row = world.require_agent(Val::agent(row.unwrap_or(Row::GONE)))?;
            let (slot, _) =
                world.find_prop_named(row, name).ok_or_else(|| world.no_prop(row, name))?;
            let value = value.into().pack(&mut world.heap)?;
            world.set(row, slot, value);
            features.costume.refresh(world)
        });
        set.map_err(|error| error.in_tick(self.tick()))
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

    pub(super) fn row_of(&self, agent: AgentId) -> Option<Row> {
        let roster = &self.world().roster;
        let row =
            roster.identities.binary_search_by_key(&agent.0, |identity| identity.serial).ok()?;
        roster.records[row].is_listed().then_some(row)
    }

    fn schedule(&self) -> &Schedule<'_> {
        self.running.borrow_dependent()
    }

    /// Does work that ends the run if it fails.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Schedule) -> Result<T>) -> Result<T> {
        if let Some(error) = &self.failure {
            return Err(error.clone());
        }
        let result = self.running.with_dependent_mut(|_, schedule| {
            schedule.machine.work = 0;
            work(schedule)
        });
        result.map_err(|error| {
            let source =
                if error.is_in_inputs() { self.inputs.source() } else { &self.model().source };
            let error = error.in_tick(self.tick()).in_source(source.clone());
            self.failure.insert(error).clone()
        })
    }
}
