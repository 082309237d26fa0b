//! Makes and removes agents. Scripts queue requests, which are served at the start of a tick.

use dslc_diagnostics::quoted;

use super::Machine;
use crate::limits::{MAX_AGENTS, MAX_OWN_VALUES};
use crate::program::{BlueprintId, Call, Instance, Program, Row, Slot, Val};
use crate::runtime::error::{Result, RunError};
use crate::runtime::features::{body, counting};
use crate::runtime::state::Arguments;
use crate::vocabulary::{Method, Prop, PropMethod, Term};

/// The id of the first agent that is made during a run.
const FIRST_ID: u64 = 9000;
/// How far from its maker a created agent may appear, on each axis.
const SCATTER: f64 = 4.0;

pub struct Requests<'p> {
    creations: Vec<Creation<'p>>,
    removals: Vec<Row>,
    next_id: u64,
    /// The most agents that there may be. Blueprints with very many props lower it.
    capacity: usize,
}

impl Requests<'_> {
    pub fn new(program: &Program) -> Self {
        let capacity = MAX_AGENTS.min(MAX_OWN_VALUES / program.own_slots.max(1));
        Self { creations: Vec::new(), removals: Vec::new(), next_id: FIRST_ID, capacity }
    }
}

/// A request for an agent.
struct Creation<'p> {
    call: &'p Call,
    caller: Row,
    blueprint: BlueprintId,
    number: u64,
    /// The agent that it is a copy of. Without one, it appears near the caller.
    parent: Option<Row>,
    mutation: Option<Mutation>,
}

#[derive(Clone, Copy)]
struct Mutation {
    slot: Slot,
    range: [Val; 2],
}

impl<'p> Machine<'p> {
    /// Makes the global agent and the referee, which have the first two rows.
    pub fn make_global_and_referee(&mut self) -> Result {
        for blueprint in [BlueprintId::GLOBAL, BlueprintId::REFEREE] {
            let name = Val::symbol(self.world.program.blueprints[blueprint].name);
            let row = self.world.add_agent(blueprint, name, name, None);
            self.features.movement.register(&mut self.world, row);
        }
        self.initialize(Row::GLOBAL)?;
        self.override_props(Row::GLOBAL)
    }

    pub fn make_instance(&mut self, instance: &'p Instance) -> Result {
        let row = if instance.blueprint == BlueprintId::GLOBAL {
            Row::GLOBAL
        } else {
            self.check_room(1).map_err(|error| error.at(instance.span))?;
            let row = self.world.add_agent(
                instance.blueprint,
                instance.name,
                instance.id,
                instance.extras.as_deref(),
            );
            self.features.movement.register(&mut self.world, row);
            self.initialize(row)?;
            row
        };
        self.run_as(row, &instance.setup)?;
        self.override_props(row)
    }

    /// Makes an agent that stands at a place before its INIT runs. Without a name, it gets a number.
    pub fn make_at(
        &mut self,
        blueprint: BlueprintId,
        [x, y]: [f64; 2],
        name: Option<&str>,
    ) -> Result<Row> {
        self.check_blueprint(blueprint)?;
        self.check_room(1)?;
        let name = match name {
            Some(name) => self.world.heap.new_text(self.names.give_name(name))?,
            None => {
                let number = self.names.give_number(blueprint);
                self.numbered_name(blueprint, number)?
            }
        };
        let row = self.add_row(blueprint, name);
        self.world.put(row, Prop::X, x);
        self.world.put(row, Prop::Y, y);
        self.initialize(row)?;
        self.override_props(row)?;
        body::start(&mut self.world, row);
        Ok(row)
    }

    /// Makes the agents that were asked for, newest request first, and then removes those that
    /// are to go.
    #[inline]
    pub fn serve_requests(&mut self) -> Result {
        self.serve_creations()?;
        self.serve_removals();
        Ok(())
    }

    pub fn request_removal(&mut self, row: Row) {
        if !std::mem::replace(&mut self.world.roster.records[row].is_leaving, true) {
            self.requests.removals.push(row);
        }
    }

    /// The methods of Population that ask for new agents.
    pub(super) fn request_creations(
        &mut self,
        caller: Row,
        call: &'p Call,
        arguments: Arguments,
    ) -> Result {
        if call.method == Method::SpawnChild {
            return self.request_creation(
                call,
                caller,
                self.world.roster.records[caller].blueprint,
                Some(caller),
            );
        }
        let blueprint = counting::subject(&self.world, caller, arguments)?;
        let parents: Vec<_> = match call.method {
            Method::CreateCharacter => return self.request_creation(call, caller, blueprint, None),
            Method::OneCharacterReproduce => self.random_active(blueprint).into_iter().collect(),
            _ => {
                self.work += self.world.roster.groups[blueprint].members.len();
                self.world.roster.active(blueprint).collect()
            }
        };
        let ends_parents = self.world.is_true(caller, Prop::DeleteAfterSpawning);
        if call.method == Method::PopulateBySpawning {
            return self.populate(call, caller, blueprint, &parents, ends_parents);
        }
        for parent in parents {
            self.request_creation(call, caller, blueprint, Some(parent))?;
            if ends_parents {
                self.world.set(parent, Prop::IsInert, true);
            }
        }
        Ok(())
    }

    /// An active agent of a blueprint. The draws that it is likely to take count as work.
    pub(super) fn random_active(&mut self, blueprint: BlueprintId) -> Option<Row> {
        let group = &self.world.roster.groups[blueprint];
        self.work += group.members.len().checked_div(group.active).unwrap_or(0);
        counting::random_active(&mut self.world, blueprint)
    }

    fn populate(
        &mut self,
        call: &'p Call,
        caller: Row,
        blueprint: BlueprintId,
        parents: &[Row],
        ends_parents: bool,
    ) -> Result {
        if parents.is_empty() {
            let name = quoted(self.world.program.blueprint_name(blueprint));
            return Err(RunError::new(format!("no active {name} is left to spawn from")));
        }
        let old_generation: Vec<_> = self.world.roster.members(blueprint).collect();
        let target = self.world.number(caller, Prop::TargetPopulationSize).ceil() as usize;
        for &parent in
            parents.iter().cycle().take(target.saturating_sub(self.requests.creations.len()))
        {
            self.request_creation(call, caller, blueprint, Some(parent))?;
        }
        // The new agents' scripts run inside this one, which takes as much stack as two blocks.
        self.depth += 2;
        self.serve_creations()?;
        self.depth -= 2;
        if ends_parents {
            old_generation.into_iter().for_each(|elder| self.request_removal(elder));
            self.serve_removals();
        }
        Ok(())
    }

    fn request_creation(
        &mut self,
        call: &'p Call,
        caller: Row,
        blueprint: BlueprintId,
        parent: Option<Row>,
    ) -> Result {
        self.check_blueprint(blueprint)?;
        self.check_room(1)?;
        let mutation = match parent {
            Some(parent) if call.method != Method::SpawnChild => self.mutation(caller, parent)?,
            _ => None,
        };
        let number = self.names.give_number(blueprint);
        self.requests.creations.push(Creation {
            call,
            caller,
            blueprint,
            number,
            parent,
            mutation,
        });
        Ok(())
    }

    /// How the caller wants the children of a parent changed.
    fn mutation(&self, caller: Row, parent: Row) -> Result<Option<Mutation>> {
        let world = &self.world;
        let text = |prop| world.heap.text(world.get(caller, prop)).filter(|text| !text.is_empty());
        let Some(name) = text(Prop::SpawnMutationProp) else { return Ok(None) };
        let found = match text(Prop::SpawnMutationPropFeature) {
            Some(feature) => world.find_feature_prop(parent, feature, name).map(Slot::from),
            None => world.find_prop_named(parent, name).map(|(slot, _)| slot),
        };
        let slot = found.ok_or_else(|| world.no_prop(parent, name))?;
        let most = |prop| world.amount(caller, prop).unwrap_or(0.0);
        let range = [-most(Prop::SpawnMutationMaxSubtract), most(Prop::SpawnMutationMaxAdd)];
        Ok(Some(Mutation { slot, range: range.map(Val::from) }))
    }

    #[inline]
    fn serve_creations(&mut self) -> Result {
        while let Some(creation) = self.requests.creations.pop() {
            self.create(&creation).map_err(|error| {
                error.at(creation.call.span).by(self.world.name(creation.caller))
            })?;
        }
        Ok(())
    }

    #[inline]
    fn serve_removals(&mut self) {
        while let Some(row) = self.requests.removals.pop() {
            self.world.roster.remove(row);
        }
    }

    fn create(&mut self, creation: &Creation<'p>) -> Result {
        let name = self.numbered_name(creation.blueprint, creation.number)?;
        let row = self.add_row(creation.blueprint, name);
        self.initialize(row)?;
        self.override_props(row)?;
        match creation.parent {
            Some(parent) if self.world.roster.exists(parent) => self.inherit(row, parent),
            None if self.world.roster.records[creation.caller].is_listed() => {
                for (prop, at) in
                    [Prop::X, Prop::Y].into_iter().zip(self.world.position(creation.caller))
                {
                    let at = at + self.world.random.between(-SCATTER, SCATTER);
                    self.world.put(row, prop, at);
                }
            }
            _ => {}
        }
        self.world.set(row, Prop::IsInert, false);
        if let Some(Mutation { slot, range }) = creation.mutation {
            self.world.call_prop(row, slot, PropMethod::AddRndInt, Arguments(&range))?;
        }
        self.run_as(row, &creation.call.block)?;
        body::start(&mut self.world, row);
        Ok(())
    }

    /// Gives a child the values of its parent's props, and the limits of its features' props.
    fn inherit(&mut self, child: Row, parent: Row) {
        let world = &mut self.world;
        let record = world.roster.records[child];
        for &prop in Prop::ALL {
            let (slot, feature) = (Slot::from(prop), prop.facts().feature);
            if feature.is_some_and(|feature| !record.features.has(feature)) {
                continue;
            }
            let value = world.get(parent, slot);
            if feature.is_some() && world.table[slot].has_limits {
                world.set_limits(child, slot, world.table[slot].limits.get(parent));
            }
            // A position that the child's INIT has queued still stands.
            if let Prop::X | Prop::Y = prop {
                world.put(child, slot, value);
            } else if value != world.get(child, slot) && (feature.is_none() || value != Val::UNSET)
            {
                world.set(child, slot, value);
            }
        }
        for prop in world.program.blueprints[record.blueprint]
            .props
            .iter()
            .filter(|it| it.first != Val::ABSENT)
        {
            world.set(child, prop.slot, world.get(parent, prop.slot));
        }
    }

    fn numbered_name(&mut self, blueprint: BlueprintId, number: u64) -> Result<Val> {
        let name = self.names.spell(self.world.program.blueprint_name(blueprint), number);
        self.world.heap.new_text(name)
    }

    /// Gives a new agent its id and its row.
    fn add_row(&mut self, blueprint: BlueprintId, name: Val) -> Row {
        let id = (self.requests.next_id as f64).into();
        self.requests.next_id += 1;
        let row = self.world.add_agent(blueprint, name, id, None);
        self.features.movement.register(&mut self.world, row);
        row
    }

    /// Runs a new agent's DEFINE and INIT, and enters it in the lists.
    fn initialize(&mut self, row: Row) -> Result {
        let blueprint = &self.world.program.blueprints[self.world.roster.records[row].blueprint];
        self.run_as(row, &blueprint.script.setup)?;
        self.world.roster.list(row);
        Ok(())
    }

    fn check_blueprint(&self, blueprint: BlueprintId) -> Result {
        if blueprint > BlueprintId::REFEREE && !self.world.program.blueprints[blueprint].is_missing
        {
            return Ok(());
        }
        let name = self.world.program.blueprint_name(blueprint);
        if blueprint > BlueprintId::REFEREE {
            return Err(self.world.no_blueprint(name));
        }
        Err(RunError::new(format!("there can be only one {} agent", quoted(name))))
    }

    pub fn check_room(&self, more: usize) -> Result {
        let (roster, capacity) = (&self.world.roster, self.requests.capacity);
        let rows = (roster.records.len() - 2 + self.requests.creations.len()).saturating_add(more);
        // Agents that were removed in this tick still hold their rows.
        if rows - roster.removed > capacity || rows > 2 * capacity {
            let help = "check the size of the population before making more, or let agents die";
            return Err(RunError::limit(
                format!("there would be more than {capacity} agents"),
                help,
            ));
        }
        Ok(())
    }
}
