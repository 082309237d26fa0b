//! The parts of expressions that one agent computes at a time: props that are found during the run,
//! members, lists and the stack.

use dslc_diagnostics::quoted;

use super::Machine;
use crate::program::{Expr, Kind, Lookup, Place, PropCall, Row, Slot, Val, Who};
use crate::runtime::error::{Result, RunError};
use crate::runtime::state::Arguments;
use crate::vocabulary::{Feature, Member, Term};

/// The most decimals that `toFixed` gives.
const MAX_DECIMALS: f64 = 100.0;

impl<'p> Machine<'p> {
    /// Computes an expression for the runner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn compute(&mut self, expr: &'p Expr) -> Result<Val> {
        match expr {
            Expr::Call(call) => self.call(call),
            _ => self.compute_rare(expr),
        }
    }

    pub(super) fn values(&mut self, exprs: &'p [Expr]) -> Result<smallvec::SmallVec<[Val; 6]>> {
        let mut values = smallvec::SmallVec::new();
        for expr in exprs {
            values.push(self.value(expr)?);
        }
        Ok(values)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn locate(&mut self, place: &'p Place) -> Result<(Row, Slot)> {
        match place {
            Place::Fixed(who, slot) => Ok((self.row_of(*who), *slot)),
            Place::Dynamic(lookup, span) => self.look_up(lookup).map_err(|error| error.at(*span)),
        }
    }

    pub(super) fn agent(&mut self, expr: &'p Expr) -> Result<Row> {
        if let Expr::Agent(who) = expr {
            return Ok(self.row_of(*who));
        }
        let value = self.value(expr)?;
        self.world.require_agent(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn row_of(&self, who: Who) -> Row {
        match who {
            Who::Runner => self.runner,
            Who::Global => Row::GLOBAL,
            Who::Partner => self.partner,
        }
    }

    #[inline(never)]
    fn compute_rare(&mut self, expr: &'p Expr) -> Result<Val> {
        Ok(match expr {
            Expr::Read(place @ Place::Dynamic(..)) => {
                let (row, slot) = self.locate(place)?;
                self.world.get(row, slot)
            }
            Expr::Agent(who) => Val::agent(self.row_of(*who)),
            Expr::Pop => self.stack.pop().unwrap_or(Val::UNSET),
            Expr::Peek(depth) => self.stack.iter().rev().nth(*depth).copied().unwrap_or(Val::UNSET),
            Expr::Prop(place) => {
                let (row, slot) = self.locate(place)?;
                Val::prop(row, slot)
            }
            Expr::RunnerAs(blueprint)
                if self.world.roster.records[self.runner].blueprint != *blueprint =>
            {
                let name = quoted(self.world.program.blueprint_name(*blueprint));
                return Err(RunError::new(format!("{name} stands for no agent here")));
            }
            Expr::RunnerAs(_) => Val::agent(self.runner),
            Expr::List(items) => {
                let items = self.values(items)?;
                self.world.heap.new_list(&items)?
            }
            Expr::Index(parts) => {
                let parts = self.values(&parts[..])?;
                self.index(parts[0], parts[1])?
            }
            Expr::Member(member, parts) => {
                let parts = self.values(&parts[..])?;
                self.member(*member, parts[0], parts[1])?
            }
            Expr::Random(parts) => {
                let parts = self.values(&parts[..])?;
                let heap = &self.world.heap;
                let drawn = self.world.random.between(heap.number(parts[0]), heap.number(parts[1]));
                if heap.is_true(parts[2]) { drawn.floor() } else { drawn }.into()
            }
            Expr::PropCall(call) => self.call_prop(call)?,
            _ => self.value(expr)?,
        })
    }

    fn call_prop(&mut self, call: &'p PropCall) -> Result<Val> {
        let (row, slot) = self.locate(&call.place)?;
        if let Place::Dynamic(..) = call.place {
            self.world.require_method(row, slot, call.method)?;
        }
        let arguments = self.values(&call.arguments)?;
        self.world.call_prop(row, slot, call.method, Arguments(&arguments))
    }

    #[inline(never)]
    fn look_up(&mut self, lookup: &'p Lookup) -> Result<(Row, Slot)> {
        match lookup {
            Lookup::Prop { agent, name } => {
                let (row, name) = (self.agent(agent)?, self.value(name)?);
                Ok((row, self.world.require_prop(row, name)?))
            }
            Lookup::FeatureProp { agent, feature, name } => {
                let (row, feature, name) =
                    (self.agent(agent)?, self.value(feature)?, self.value(name)?);
                let (feature, name) = (self.world.heap.shown(feature), self.world.heap.shown(name));
                let prop = self.world.find_feature_prop(row, &feature, &name);
                Ok((
                    row,
                    prop.ok_or_else(|| self.world.no_prop(row, &format!("{feature}.{name}")))?
                        .into(),
                ))
            }
            Lookup::Known { agent, prop } => {
                let row = self.agent(agent)?;
                prop.facts()
                    .feature
                    .map(|feature| self.world.require_feature(row, feature))
                    .transpose()?;
                Ok((row, (*prop).into()))
            }
            Lookup::Computed(expr) => {
                let value = self.value(expr)?;
                self.as_prop(value)
            }
        }
    }

    fn as_prop(&self, value: Val) -> Result<(Row, Slot)> {
        match value.kind() {
            Kind::Prop(row, slot) => Ok((self.world.require_agent(Val::agent(row))?, slot)),
            _ => Err(RunError::new(format!(
                "this needs a prop, and got {}",
                quoted(&self.world.heap.shown(value))
            ))),
        }
    }

    fn index(&mut self, object: Val, index: Val) -> Result<Val> {
        let heap = &mut self.world.heap;
        // As in JavaScript, the position is looked up as text.
        let key = heap.to_text(index)?;
        let position = key.parse::<usize>().ok().filter(|position| position.to_string() == key);
        match (object.kind(), position) {
            (Kind::Unset | Kind::Null, _) => Err(nothing_has("items", &heap.shown(object))),
            (Kind::List(list), Some(position)) => {
                Ok(heap.items(list).get(position).copied().unwrap_or(Val::UNSET))
            }
            (_, Some(position)) => {
                match heap.text(object).and_then(|text| text.encode_utf16().nth(position)) {
                    Some(unit) => heap.new_text(&String::from_utf16_lossy(&[unit])),
                    None => Ok(Val::UNSET),
                }
            }
            _ => Ok(Val::UNSET),
        }
    }

    fn member(&mut self, member: Member, object: Val, argument: Val) -> Result<Val> {
        let finite = |limit: f64| if limit.is_finite() { limit.into() } else { Val::UNSET };
        let heap = &self.world.heap;
        Ok(match (member, object.kind()) {
            (_, Kind::Unset | Kind::Null) => {
                return Err(nothing_has(&quoted(member.name()), &heap.shown(object)));
            }
            (Member::Name, Kind::Agent(_)) => {
                self.world.roster.identities[self.world.require_agent(object)?].name
            }
            (Member::Id, Kind::Agent(_)) => {
                let id = self.world.roster.identities[self.world.require_agent(object)?].id;
                self.world.heap.stringify(id)?
            }
            (Member::IsGlowing, Kind::Agent(_)) => {
                let picture = self.world.pictures.get(self.world.require_agent(object)?);
                picture.is_glowing.map_or(Val::UNSET, Val::from)
            }
            (Member::HasFeature, _) => {
                let (row, feature) = (
                    self.world.require_agent(object)?,
                    heap.text(argument).and_then(Feature::find),
                );
                feature.is_some_and(|feature| self.world.has(row, feature)).into()
            }
            (Member::Value, Kind::Answer(answer)) => answer.into(),
            (Member::Value | Member::Min | Member::Max, Kind::Prop(..)) => {
                let (row, slot) = self.as_prop(object)?;
                match member {
                    Member::Min => finite(self.world.table[slot].limits.get(row).min),
                    Member::Max => finite(self.world.table[slot].limits.get(row).max),
                    _ => self.world.get(row, slot),
                }
            }
            (Member::Length, Kind::List(list)) => (heap.items(list).len() as f64).into(),
            (Member::Length, _) => heap
                .text(object)
                .map_or(Val::UNSET, |text| (text.encode_utf16().count() as f64).into()),
            (Member::ToString, Kind::Number(number)) if argument != Val::UNSET => {
                let base = heap.number(argument) as u32;
                self.world.heap.in_base(number, base)?
            }
            (Member::ToString, _) => self.world.heap.stringify(object)?,
            (Member::ToFixed, Kind::Number(number)) => {
                let decimals = heap.number(argument).clamp(0.0, MAX_DECIMALS) as u8;
                self.world.heap.fixed(number, decimals)?
            }
            _ => Val::UNSET,
        })
    }
}

#[cold]
fn nothing_has(what: &str, nothing: &str) -> RunError {
    RunError::new(format!("this value is {nothing}, so it has no {what}"))
}
