//! Does what an action says.
//!
//! Invariant: an action whose names are wrong changes nothing, and its fault has no place in the
//! project. An action has the same effect just before a tick as at the start of it.

use dslc_diagnostics::quoted;

use super::Action;
use crate::program::{BlueprintId, Row, Val};
use crate::runtime::error::{Result, RunError};
use crate::runtime::features::Goal;
use crate::runtime::machine::{Machine, RoundEnd};
use crate::runtime::target::splits;
use crate::runtime::{AgentId, Value};
use crate::vocabulary::Prop;

impl Machine<'_> {
    /// Takes in any name that an action will give.
    pub fn foresee(&mut self, action: &Action) {
        if let Action::SpawnAs(.., name) = action {
            self.names.reserve(name);
        }
    }

    /// Fails if the action names an agent or a blueprint that no run of this model can have.
    pub fn check_action(&self, action: &Action) -> Result {
        action.agent().map_or(Ok(()), |name| self.check_name(name))?;
        match action {
            Action::Spawn(blueprint, ..)
            | Action::SpawnAs(blueprint, ..)
            | Action::Follow(_, blueprint, _) => self.blueprint_called(blueprint).map(drop),
            Action::Set(path, _) => self.check_name(self.split_path(path).0),
            _ => Ok(()),
        }
    }

    pub fn apply(&mut self, action: &Action) -> Result {
        match *action {
            Action::Move(ref name, x, y) => {
                self.with_agent(name, |it, row| it.place(row, [x, y]))?
            }
            Action::Steer(ref name, x, y) => self.with_agent(name, |it, row| {
                it.features.steering.steer(&mut it.world, row, [x, y]);
            })?,
            Action::Walk(ref name, x, y, speed) => self.with_agent(name, |it, row| {
                it.features.steering.walk(row, Goal::Place([x, y]), speed);
            })?,
            Action::Follow(ref name, ref blueprint, speed) => {
                let goal = Goal::Nearest(self.blueprint_called(blueprint)?);
                self.with_agent(name, |it, row| it.features.steering.walk(row, goal, speed))?;
            }
            Action::Release(ref name) => {
                self.with_agent(name, |it, row| it.features.steering.release(&mut it.world, row))?;
            }
            Action::Spawn(ref blueprint, x, y) => self.spawn(blueprint, [x, y], None)?,
            Action::SpawnAs(ref blueprint, x, y, ref name) => {
                self.spawn(blueprint, [x, y], Some(name))?
            }
            Action::Remove(ref name) => self.with_agent(name, Self::request_removal)?,
            Action::Set(ref path, ref value) => {
                let (name, prop) = self.split_path(path);
                if let Some(row) = self.agent_called(name)? {
                    self.set_prop(row, prop, value)?;
                }
            }
            Action::Click(ref name) => {
                if let Some(row) = self.agent_called(name)? {
                    self.click(row)?;
                }
            }
            Action::Event(event) => self.asked_events.push(event),
            Action::NextRound => self.round_end = Some(RoundEnd::Stop),
        }
        self.note_writes(None);
        Ok(())
    }

    /// Writes a prop as `setTo` would.
    pub fn set_prop(&mut self, row: Row, name: &str, value: &Value) -> Result {
        let world = &mut self.world;
        world.require_agent(Val::agent(row))?;
        let (slot, _) = world.find_prop_named(row, name).ok_or_else(|| world.no_prop(row, name))?;
        let value = value.pack(&mut world.heap)?;
        world.set(row, slot, value);
        self.features.costume.refresh(world)
    }

    pub fn blueprint_called(&self, name: &str) -> Result<BlueprintId> {
        self.world.program.blueprint_named(name).ok_or_else(|| self.world.no_blueprint(name))
    }

    /// The agent of that name or id. `None` if it has been removed, which may depend on the seed.
    pub fn agent_called(&mut self, name: &str) -> Result<Option<Row>> {
        let found = self.names.find(&self.world, name);
        match id_in(name) {
            _ if found.is_some() || self.names.has_given(self.world.program, name) => Ok(found),
            Some(id) if id.0 < self.world.roster.made => Ok(self.world.row_of(id)),
            _ => Err(self.no_agent(name)),
        }
    }

    fn with_agent(&mut self, name: &str, act: impl FnOnce(&mut Self, Row)) -> Result {
        if let Some(row) = self.agent_called(name)? {
            act(self, row);
        }
        Ok(())
    }

    fn spawn(&mut self, blueprint: &str, place: [f64; 2], name: Option<&str>) -> Result {
        let row = self.make_at(self.blueprint_called(blueprint)?, place, name)?;
        self.place(row, place);
        Ok(())
    }

    fn place(&mut self, row: Row, [x, y]: [f64; 2]) {
        self.world.motions.at(row).pending = [f64::NAN; 2];
        self.world.set(row, Prop::X, x);
        self.world.set(row, Prop::Y, y);
    }

    /// Parts `Fish1.Movement.distance` into the agent and the prop. An agent's name may hold dots.
    fn split_path<'a>(&self, path: &'a str) -> (&'a str, &'a str) {
        let known = splits(path).find(|(name, _)| self.could_be_agent(name));
        known.or_else(|| splits(path).next()).unwrap_or((path, ""))
    }

    /// Whether some run of this model can have an agent of that name or id.
    pub fn could_be_agent(&self, name: &str) -> bool {
        id_in(name).is_some() || self.names.could_give(self.world.program, name)
    }

    fn check_name(&self, name: &str) -> Result {
        if self.could_be_agent(name) { Ok(()) } else { Err(self.no_agent(name)) }
    }

    fn no_agent(&self, name: &str) -> RunError {
        let names = self.world.roster.everyone().map(|row| self.world.name(row));
        let error = RunError::new(format!("there is no agent called {}", quoted(name)));
        if self.world.program.numbered(name).next().is_none() {
            return error.suggest(name, names);
        }
        error.hint(
            "its number counts the agents of every blueprint that were made before it; \
             for a name that stays the same, use `spawn BLUEPRINT X Y as NAME`",
        )
    }
}

/// The id in a name such as `#12`.
fn id_in(name: &str) -> Option<AgentId> {
    name.strip_prefix('#')?.parse().ok().map(AgentId)
}
