//! The order of a run: its setup, the steps of a tick, and its rounds.

use super::error::Result;
use super::features::{Costume, graphing, graphs};
use super::inputs::Input;
use super::machine::{Machine, RoundEnd};
use super::model::Model;
use super::simulation::Setup;
use super::state::World;
use crate::program::{BlueprintId, Phase, ROUND_TIME, Round, Row, TICKS_PER_SECOND};
use crate::vocabulary::Event;

pub struct Schedule<'m> {
    pub machine: Machine<'m>,
    /// How many ticks have run.
    pub tick: u64,
    /// Whether the last round has ended.
    pub is_over: bool,
    events: Vec<Event>,
    round: usize,
    /// How many ticks had run when the round started.
    round_start: u64,
}

impl<'m> Schedule<'m> {
    pub fn new(model: &'m Model, setup: &Setup) -> Self {
        let mut machine = Machine::new(model, setup);
        setup.inputs.iter().for_each(|input| machine.foresee(&input.action));
        Self { machine, tick: 0, is_over: false, events: Vec::new(), round: 0, round_start: 0 }
    }

    /// The round that is being played, or was played last. `None` if the project has no rounds.
    pub fn round(&self) -> Option<usize> {
        self.current_round().map(|_| self.round)
    }

    /// Makes the agents and prepares the first round.
    pub fn set_up(&mut self, setup: &Setup) -> Result {
        let program = self.world().program;
        self.machine.prepare(setup)?;
        self.machine.make_global_and_referee()?;
        program.instances.iter().try_for_each(|instance| self.machine.make_instance(instance))?;
        for (name, count) in &setup.spawn {
            let (blueprint, stage) = (self.machine.blueprint_called(name)?, &program.stage);
            self.machine.check_room(*count)?;
            for _ in 0..*count {
                let random = &mut self.machine.world.random;
                let place = [
                    random.between(stage.left, stage.right),
                    random.between(stage.top, stage.bottom),
                ];
                self.machine.make_at(blueprint, place, None)?;
            }
        }
        self.idle(0)?;
        self.idle(0)?;
        self.start_round()
    }

    /// Runs a tick, at whose start these inputs take effect.
    pub fn run_tick(&mut self, inputs: &[Input]) -> Result {
        let frame = self.tick - self.round_start;
        self.tick += 1;
        self.machine.log.tick = self.tick;
        if frame.is_multiple_of(TICKS_PER_SECOND) {
            self.events.push(Event::Tick);
        }
        for input in inputs {
            self.machine.apply(&input.action).map_err(|error| error.at_input(input.span))?;
        }
        self.events.append(&mut self.machine.asked_events);
        self.machine.features.steering.advance(&mut self.machine.world);
        self.machine.serve_requests()?;
        self.machine.compact()?;

        let Machine { world, features, .. } = &mut self.machine;
        features.movement.seeking.measure(world);
        features.touches.update(world, frame)?;
        features.steering.take_over(world);
        self.machine.run_phase(Phase::Update)?;
        let Machine { world, features, .. } = &mut self.machine;
        if world.program.reads_sight {
            features.costume.refresh_seen(world)?;
        }
        features.vision.update(world)?;
        self.machine.run_phase(Phase::Event)?;
        graphs::update(&mut self.machine.world, &mut self.machine.log, frame);
        self.machine.cache.evaluate(&self.machine.world, &self.machine.features)?;
        self.machine.world.roster.forget_removed();
        self.deliver_events()?;

        let Machine { world, features, .. } = &mut self.machine;
        features.movement.seeking.pick_targets(
            world,
            &features.touches,
            &features.vision,
            frame,
        )?;
        features.movement.plan(world, &features.touches);
        self.machine.run_phase(Phase::Think)?;
        let Machine { world, features, .. } = &mut self.machine;
        features.movement.update_headings(world, frame);
        features.costume.animate(world, frame)?;
        self.machine.run_phase(Phase::Exec)?;
        self.apply_pending()?;
        self.advance_clock()
    }

    /// Delivers the RoundStop of the last round.
    pub fn finish(&mut self) -> Result {
        self.deliver_events()?;
        self.idle(0)
    }

    fn world(&self) -> &World<'m> {
        &self.machine.world
    }

    /// The last step of a tick, in which what was pending takes effect.
    fn apply_pending(&mut self) -> Result {
        let Machine { world, features, .. } = &mut self.machine;
        graphing::update(world);
        features.costume.refresh(world)?;
        Costume::fade(world);
        features.movement.take_positions(world);
        self.machine.note_changes();
        Ok(())
    }

    /// A frame between rounds, in which no script runs. The app has at least two before each round,
    /// so bodies that start in contact touch in frame 1 of them, part in the round's frame 0, and
    /// first touch after that.
    fn idle(&mut self, frame: u64) -> Result {
        self.machine.serve_requests()?;
        self.machine.compact()?;
        self.machine.features.touches.update(&self.machine.world, frame)?;
        self.apply_pending()
    }

    #[inline]
    fn deliver_events(&mut self) -> Result {
        self.events.drain(..).try_for_each(|event| self.machine.run_phase(Phase::Handler(event)))
    }

    fn current_round(&self) -> Option<&'m Round> {
        self.world().program.rounds.get(self.round)
    }

    /// Starts the present round, or a later one if an `initScript` calls `forceNext`. Rounds that
    /// loop are each skipped at most once.
    fn start_round(&mut self) -> Result {
        let mut skips_left = self.world().program.rounds.len();
        self.prepare_round()?;
        while self.machine.round_end.take() == Some(RoundEnd::Skip) && skips_left > 0 {
            if !self.go_to_next_round() {
                return Ok(());
            }
            skips_left -= 1;
            self.prepare_round()?;
        }
        self.events.push(Event::Start);
        self.round_start = self.tick;
        Ok(())
    }

    fn prepare_round(&mut self) -> Result {
        self.machine.round_end = None;
        if let Some(round) = self.current_round() {
            self.machine.run_as(Row::REFEREE, &round.init)?;
            if round.ticks.is_some() {
                self.set_round_time(0);
            }
        }
        self.events.push(Event::RoundInit);
        self.idle(0)?;
        self.idle(1)
    }

    /// Counts the seconds of a timed round, and moves on when a round ends.
    fn advance_clock(&mut self) -> Result {
        let (round, played) = (self.current_round(), self.tick - self.round_start);
        let length = round.and_then(|round| round.ticks);
        if length.is_some() && played.is_multiple_of(TICKS_PER_SECOND) {
            self.set_round_time(played / TICKS_PER_SECOND);
        }
        let is_up = length.is_some_and(|length| played >= length);
        match self.machine.round_end.or(is_up.then_some(RoundEnd::Stop)) {
            Some(end) => self.end_round(end),
            None => Ok(()),
        }
    }

    /// Ends the round, and starts the next if there is one.
    fn end_round(&mut self, end: RoundEnd) -> Result {
        if end == RoundEnd::Stop {
            if let Some(round) = self.current_round() {
                self.machine.run_as(Row::REFEREE, &round.end)?;
                self.apply_pending()?;
            }
            self.events.push(Event::RoundStop);
        }
        if self.go_to_next_round() { self.start_round() } else { Ok(()) }
    }

    /// Gives `false`, and ends the run, if there is none.
    fn go_to_next_round(&mut self) -> bool {
        let program = self.world().program;
        if self.round + 1 < program.rounds.len() {
            self.round += 1;
        } else if program.stage.rounds_can_loop {
            self.round = 0;
        } else {
            self.is_over = true;
        }
        !self.is_over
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
}
