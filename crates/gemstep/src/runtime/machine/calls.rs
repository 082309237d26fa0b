//! Calls the methods of features. Those that run blocks are here, and the rest are with their
//! features.

use super::{Machine, RoundEnd};
use crate::limits::MAX_FUNCTIONS;
use crate::program::{Call, Row, Statement, Symbol, Val};
use crate::runtime::error::{Result, RunError};
use crate::runtime::features::counting;
use crate::runtime::state::Arguments;
use crate::vocabulary::{Effect, Feature, Method, Prop};

impl<'p> Machine<'p> {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &'p Call) -> Result<Val> {
        let row = self.agent(&call.agent)?;
        let facts = call.method.facts();
        if facts.effect == Effect::Records {
            return self.record(row, call).map(|()| Val::UNSET);
        }
        self.world.require_feature(row, facts.feature)?;
        let values = self.values(&call.arguments)?;
        let (arguments, method) = (Arguments(&values), call.method);
        let Self { world, features, .. } = self;
        match (facts.effect, facts.feature) {
            (Effect::Nothing, _) => {}
            (Effect::Sets(props), _) => {
                for (&prop, value) in props.iter().zip(values) {
                    match prop {
                        // The methods of 2021 could reach any frame of a sheet.
                        Prop::CurrentFrame => world.force(row, prop.into(), value),
                        _ => world.set(row, prop, value),
                    }
                }
            }
            (_, Feature::Movement) => return features.movement.call(world, row, call, arguments),
            (_, Feature::Costume | Feature::Physics) => {
                return features.costume.call(world, row, method, arguments);
            }
            (_, Feature::Touches) if method == Method::ClearTouches => {
                features.touches.clear(world, arguments.get(0));
            }
            (_, Feature::Touches) => {
                return features.touches.monitor(world, row, arguments, call.span);
            }
            (_, Feature::Vision) => {
                return features.vision.call(world, &features.touches, row, call, arguments);
            }
            (_, Feature::Cursor) => features.steering.call(world, row, method),
            (_, Feature::Timer) => self.round_end = Some(RoundEnd::Stop),
            _ if method == Method::ForceNext => {
                self.round_end.get_or_insert(RoundEnd::Skip);
            }
            (_, feature) => {
                self.depth += call.depth;
                self.charge(1)?;
                let result = match feature {
                    Feature::Iu => self.call_iu(row, call, arguments).map(|()| Val::UNSET),
                    _ => self.call_population(row, call, arguments),
                };
                self.depth -= call.depth;
                return result;
            }
        }
        Ok(Val::UNSET)
    }

    /// Runs the block that an agent keeps for clicks.
    pub fn click(&mut self, row: Row) -> Result {
        if self.world.roster.records[row].is_inert { Ok(()) } else { self.run_function(row, None) }
    }

    /// The oldest living agent that has a name.
    fn find_agent(&mut self, name: Val) -> Result<Option<Row>> {
        Ok(self.names.find(&self.world, &self.world.heap.to_text(name)?))
    }

    fn call_iu(&mut self, row: Row, call: &'p Call, arguments: Arguments) -> Result {
        let name = arguments.0.first().map(|&name| self.world.heap.key(name)).transpose()?;
        if call.method == Method::CallFunction {
            return self.run_function(row, name);
        }
        if self.functions.len() >= MAX_FUNCTIONS {
            let message =
                format!("the agents have more than {MAX_FUNCTIONS} functions between them");
            return Err(RunError::limit(message, "set each function up once, in INIT"));
        }
        self.functions.insert((row, name), &call.block);
        Ok(())
    }

    fn run_function(&mut self, row: Row, name: Option<Symbol>) -> Result {
        match self.functions.get(&(row, name)) {
            Some(&block) => self.run_as(row, block),
            None => Ok(()),
        }
    }

    fn call_population(&mut self, row: Row, call: &'p Call, arguments: Arguments) -> Result<Val> {
        let subject = |machine: &Self| counting::subject(&machine.world, row, arguments);
        match call.method {
            Method::CharactersForEach | Method::CharactersForEachActive => {
                let members = self.world.roster.members(subject(self)?).collect();
                self.tell(members, call.method == Method::CharactersForEachActive, &call.block)?;
            }
            Method::TellAllCharacters => {
                self.tell(self.world.roster.everyone().collect(), false, &call.block)?
            }
            Method::TellCharacterByName => {
                if let Some(found) = self.find_agent(arguments.get(0))? {
                    self.run_as(found, &call.block)?;
                }
            }
            _ => return self.call_counting(row, call, arguments),
        }
        Ok(Val::UNSET)
    }

    /// The methods of Population that count agents, or go through them without running a block.
    #[inline(never)]
    fn call_counting(&mut self, row: Row, call: &'p Call, arguments: Arguments) -> Result<Val> {
        let world = &mut self.world;
        match call.method {
            Method::GetActiveCharactersCount => {
                return Ok((world.roster.groups[counting::subject(world, row, arguments)?].active
                    as f64)
                    .into());
            }
            Method::GetRandomActiveCharacter => {
                let blueprint = counting::subject(world, row, arguments)?;
                return Ok(self.random_active(blueprint).map_or(Val::UNSET, Val::agent));
            }
            Method::ClearCounts => counting::clear(world, row),
            Method::CountCharacters => {
                let count =
                    world.roster.groups[counting::subject(world, row, arguments)?].population;
                world.set(row, Prop::Count, count as f64);
            }
            Method::CountCharacterProp | Method::MinCharacterProp | Method::MaxCharacterProp => {
                let blueprint = counting::subject(world, row, arguments)?;
                // Reading one prop costs a fraction of a statement.
                self.work += world.roster.groups[blueprint].population / 2;
                counting::aggregate(world, row, call.method, blueprint, arguments)?;
            }
            Method::HideInertCharacters | Method::RemoveInertCharacters => {
                let inert: Vec<_> = world.roster.inert().collect();
                self.work += inert.len() + world.roster.records.len() / 8;
                for row in inert {
                    match call.method {
                        Method::HideInertCharacters => self.world.set(row, Prop::Visible, false),
                        _ => self.request_removal(row),
                    }
                }
            }
            Method::ReleaseAllCharacters | Method::ReleaseInertCharacters => {
                self.features.steering.call(world, row, call.method);
            }
            Method::RemoveCharacter => self.request_removal(row),
            _ => self.request_creations(row, call, arguments)?,
        }
        Ok(Val::UNSET)
    }

    /// Each of these agents that is still there when its turn comes runs the block.
    fn tell(&mut self, rows: Vec<Row>, must_be_active: bool, block: &'p [Statement]) -> Result {
        self.charge(rows.len())?;
        for row in rows {
            let record = self.world.roster.records[row];
            if record.is_listed() && !(must_be_active && record.is_inert) {
                self.run_as(row, block)?;
            }
        }
        Ok(())
    }
}
