//! One run of a model: its setup, the steps of a tick, and its rounds.
//!
//! Invariant: the same model, setup and calls give the same run, on any machine and any thread.

use dslc_diagnostics::quoted;

use super::agent::AgentId;
use super::error::{Result, RunError};
use super::features::{Costume, graphing};
use super::inputs::{Action, Input};
use super::machine::Machine;
use super::model::Model;
use super::sprites::Sprites;
use super::state::World;
use super::value::Value;
use crate::program::{BlueprintId, Phase, ROUND_TIME, Round, Row, TICKS_PER_SECOND, Val};
use crate::vocabulary::{Event, Prop};

/// How a run starts, and what happens to it from outside.
#[derive(Clone, Default)]
pub struct Setup<'a> {
    /// The seed of every random choice.
    pub seed: u64,
    /// Blueprints, and how many agents of each to scatter over the stage after the instances.
    pub spawn: Vec<(String, usize)>,
    /// The sizes of sprites. Without them, every sprite is 32 x 32.
    pub sprites: Option<&'a dyn Sprites>,
    /// What people do, in order of tick.
    pub inputs: &'a [Input],
}

/// A running project. The [module's front page](super) has an example.
pub struct Simulation<'m> {
    pub(super) machine: Machine<'m>,
    /// Those that are still to come.
    inputs: &'m [Input],
    events: Vec<Event>,
    tick: u64,
    round: usize,
    /// How many ticks had run when the round started.
    round_start: u64,
    progress: Progress,
}

#[derive(Clone, PartialEq)]
enum Progress {
    Running,
    /// The last round has ended, and its RoundStop is waiting.
    Ending,
    Ended,
    Failed(RunError),
}

impl<'m> Simulation<'m> {
    /// Makes the agents and prepares the first round.
    ///
    /// # Errors
    ///
    /// Fails if a script does, or if `setup` names a blueprint that the model lacks.
    pub fn new(model: &'m Model, setup: &Setup<'m>) -> Result<Self> {
        let mut simulation = Self {
            machine: Machine::new(model, setup.seed, setup.sprites),
            inputs: setup.inputs,
            events: Vec::new(),
            tick: 0,
            round: 0,
            round_start: 0,
            progress: Progress::Running,
        };
        simulation.set_up(&setup.spawn)?;
        Ok(simulation)
    }

    /// Runs one tick and gives `true`. Once the last round has ended, it runs none: it delivers that
    /// round's RoundStop and gives `false`.
    ///
    /// # Errors
    ///
    /// Fails if a script does or a limit is passed. Every later call then gives the same error.
    pub fn step(&mut self) -> Result<bool> {
        self.guarded(|simulation| match simulation.progress {
            Progress::Running => simulation.run_tick().map(|()| true),
            _ => {
                simulation.progress = Progress::Ended;
                simulation.deliver_events().and_then(|()| simulation.idle()).map(|()| false)
            }
        })
    }

    /// Runs so many ticks, or as many as the rounds allow.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn run(&mut self, ticks: u64) -> Result {
        for _ in 0..ticks {
            if !self.step()? {
                break;
            }
        }
        Ok(())
    }

    /// Does now what a line of an inputs file would.
    ///
    /// # Errors
    ///
    /// Fails if there never was such an agent or blueprint, or if a script fails. That ends the run.
    pub fn act(&mut self, action: &Action) -> Result {
        self.guarded(|simulation| simulation.apply(action))
    }

    /// Sets a prop as `setTo` would, so within its limits. [`Agent::prop`](super::Agent::prop) says
    /// what the name can be.
    ///
    /// # Errors
    ///
    /// Fails if the agent has been removed or has no such prop. The run can go on.
    pub fn set_prop(&mut self, agent: AgentId, name: &str, value: impl Into<Value>) -> Result {
        let row = self.row_of(agent);
        let Machine { world, features, .. } = &mut self.machine;
        let set = || {
            let row = world.require_agent(Val::agent(row.unwrap_or(Row::GONE)))?;
            let (slot, _) =
                world.find_prop_named(row, name).ok_or_else(|| world.no_prop(row, name))?;
            let value = value.into().pack(&mut world.heap)?;
            world.set(row, slot, value);
            features.costume.refresh(world)
        };
        set().map_err(|error| error.in_tick(self.tick))
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The round that is being played, or was played last, counted from 0. `None` if the project
    /// has no rounds.
    pub fn round(&self) -> Option<usize> {
        self.current_round().map(|_| self.round)
    }

    /// Whether the last round has ended.
    pub fn is_over(&self) -> bool {
        matches!(self.progress, Progress::Ending | Progress::Ended)
    }

    pub(super) fn world(&self) -> &World<'m> {
        &self.machine.world
    }

    pub(super) fn row_of(&self, agent: AgentId) -> Option<Row> {
        let roster = &self.world().roster;
        let row =
            roster.identities.binary_search_by_key(&agent.0, |identity| identity.serial).ok()?;
        roster.records[row].is_listed().then_some(row)
    }

    /// Does work that ends the run if it fails.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Progress::Failed(error) = &self.progress {
            return Err(error.clone());
        }
        self.machine.work = 0;
        work(self).map_err(|error| {
            let error = error.in_tick(self.tick);
            self.progress = Progress::Failed(error.clone());
            error
        })
    }

    fn set_up(&mut self, spawn: &[(String, usize)]) -> Result {
        let program = self.world().program;
        for input in self.inputs {
            if let Action::Spawn(name, ..) = &input.action {
                self.blueprint(name).map_err(|error| error.at_input(input.span))?;
            }
        }
        self.machine.make_hosts()?;
        program.instances.iter().try_for_each(|instance| self.machine.make_instance(instance))?;
        for (name, count) in spawn {
            let (blueprint, stage) = (self.blueprint(name)?, &program.stage);
            self.machine.check_room(*count)?;
            for _ in 0..*count {
                let chance = &mut self.machine.world.chance;
                let place = [
                    chance.between(stage.left, stage.right),
                    chance.between(stage.top, stage.bottom),
                ];
                self.machine.make_at(blueprint, place)?;
            }
        }
        self.idle()?;
        self.start_round()
    }

    fn run_tick(&mut self) -> Result {
        let first_of_round = self.round_start + 1;
        self.tick += 1;
        let tick = self.tick;
        if (tick - first_of_round).is_multiple_of(TICKS_PER_SECOND) {
            self.events.push(Event::Tick);
        }
        while let Some((input, later)) =
            self.inputs.split_first().filter(|(next, _)| next.tick < tick)
        {
            self.inputs = later;
            self.apply(&input.action).map_err(|error| error.at_input(input.span))?;
        }
        self.machine.serve_requests()?;
        self.machine.tidy()?;

        let Machine { world, features, .. } = &mut self.machine;
        features.movement.seeking.measure(world);
        features.touches.update(world)?;
        self.machine.run_phase(Phase::Update)?;
        self.machine.features.vision.update(&self.machine.world)?;
        self.machine.run_phase(Phase::Event)?;
        self.machine.cache.evaluate(&self.machine.world, &self.machine.features)?;
        self.deliver_events()?;

        let Machine { world, features, .. } = &mut self.machine;
        features.movement.seeking.pick_targets(world, &features.touches, &features.vision, tick)?;
        features.movement.plan(world, &features.touches);
        self.machine.run_phase(Phase::Think)?;
        self.machine.features.movement.face(&mut self.machine.world, tick, first_of_round);
        self.machine.run_phase(Phase::Exec)?;
        self.settle()?;
        self.keep_time()
    }

    /// The last step of a tick, in which what was pending takes effect.
    fn settle(&mut self) -> Result {
        let Machine { world, features, .. } = &mut self.machine;
        graphing::update(world);
        features.costume.refresh(world)?;
        Costume::fade(world);
        features.movement.arrive(world);
        Ok(())
    }

    /// What happens between rounds. Touches does not look, so bodies that start a round together
    /// first touch in its first tick.
    fn idle(&mut self) -> Result {
        self.machine.serve_requests()?;
        self.machine.tidy()?;
        self.settle()
    }

    #[inline]
    fn deliver_events(&mut self) -> Result {
        self.events.drain(..).try_for_each(|event| self.machine.run_phase(Phase::Handler(event)))
    }

    fn current_round(&self) -> Option<&'m Round> {
        self.world().program.rounds.get(self.round)
    }

    fn start_round(&mut self) -> Result {
        if let Some(round) = self.current_round() {
            self.machine.run_as(Row::REFEREE, &round.init)?;
            self.idle()?;
            if round.ticks.is_some() {
                self.set_round_time(0);
            }
        }
        self.events.extend([Event::RoundInit, Event::Start]);
        self.round_start = self.tick;
        self.machine.is_stop_requested = false;
        Ok(())
    }

    /// Counts the seconds of a timed round, and moves on when a round ends.
    fn keep_time(&mut self) -> Result {
        let (round, played) = (self.current_round(), self.tick - self.round_start);
        let length = round.and_then(|round| round.ticks);
        if length.is_some() && played.is_multiple_of(TICKS_PER_SECOND) {
            self.set_round_time(played / TICKS_PER_SECOND);
        }
        if !self.machine.is_stop_requested && length.is_none_or(|length| played < length) {
            return Ok(());
        }
        if let Some(round) = round {
            self.machine.run_as(Row::REFEREE, &round.end)?;
            self.settle()?;
        }
        self.events.push(Event::RoundStop);
        let program = self.world().program;
        if self.round + 1 < program.rounds.len() {
            self.round += 1;
        } else if program.stage.rounds_can_loop {
            self.round = 0;
        } else {
            self.progress = Progress::Ending;
            return Ok(());
        }
        self.start_round()
    }

    fn set_round_time(&mut self, seconds: u64) {
        let world = &mut self.machine.world;
        let name = world.program.symbols.find(ROUND_TIME);
        for (row, blueprint) in
            [(Row::GLOBAL, BlueprintId::GLOBAL), (Row::REFEREE, BlueprintId::REFEREE)]
        {
            let prop = name.and_then(|name| world.program.blueprints[blueprint].prop(name));
            if let Some(prop) = prop.filter(|prop| prop.is_hidden) {
                world.put(row, prop.slot, seconds as f64);
            }
        }
    }

    fn apply(&mut self, action: &Action) -> Result {
        match *action {
            Action::Move(ref name, x, y) => {
                if let Some(row) = self.agent_called(name)? {
                    self.place(row, x, y);
                }
            }
            Action::Spawn(ref name, x, y) => {
                let row = self.machine.make_at(self.blueprint(name)?, [x, y])?;
                self.place(row, x, y);
            }
            Action::Click(ref name) => {
                if let Some(row) = self.agent_called(name)? {
                    self.machine.click(row)?;
                }
            }
            Action::Event(event) => self.events.push(event),
        }
        Ok(())
    }

    fn place(&mut self, row: Row, x: f64, y: f64) {
        self.machine.world.set(row, Prop::X, x);
        self.machine.world.set(row, Prop::Y, y);
    }

    /// The agent of that name. `None` if it has been removed, which may depend on the seed.
    fn agent_called(&mut self, name: &str) -> Result<Option<Row>> {
        let symbol = Val::symbol(self.machine.world.heap.intern(name));
        let found = self.machine.find_agent(symbol)?;
        let instances = &self.world().program.instances;
        if found.is_some()
            || self.machine.has_given_name(name)
            || instances.iter().any(|it| it.name == symbol)
        {
            return Ok(found);
        }
        let names = self.world().roster.everyone().map(|row| self.world().name(row));
        Err(RunError::new(format!("there is no agent called {}", quoted(name)))
            .suggest(name, names))
    }

    fn blueprint(&self, name: &str) -> Result<BlueprintId> {
        self.world().program.blueprint_named(name).ok_or_else(|| self.world().no_blueprint(name))
    }
}
