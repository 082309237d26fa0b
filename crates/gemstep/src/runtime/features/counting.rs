//! The part of Population that counts and picks agents.

use crate::program::{BlueprintId, Row, Slot, Val};
use crate::runtime::error::Result;
use crate::runtime::state::{Arguments, World};
use crate::syntax::BinaryOp;
use crate::vocabulary::{Method, Prop};

/// The blueprint that a method of Population is about.
pub fn subject(world: &World, row: Row, arguments: Arguments) -> Result<BlueprintId> {
    world.require_blueprint(
        arguments.given(0).unwrap_or_else(|| world.get(row, Prop::MonitoredCharacter)),
    )
}

/// Sets `count`, `sum` and `avg`, or `min`, or `max`, from a prop of a blueprint's agents.
pub fn aggregate(
    world: &mut World,
    row: Row,
    method: Method,
    blueprint: BlueprintId,
    arguments: Arguments,
) -> Result {
    let name = arguments.given(1).unwrap_or(world.get(row, Prop::MonitoredCharacterProp));
    let Some(first) = world.roster.members(blueprint).next() else {
        if method == Method::CountCharacterProp {
            clear(world, row);
        }
        return Ok(());
    };
    let slot = world.require_prop(first, name)?;
    if world.roster.groups[blueprint].has_extras {
        world
            .roster
            .members(blueprint)
            .try_for_each(|member| world.require_prop(member, name).map(drop))?;
    }
    match method {
        Method::MinCharacterProp => {
            world.set(row, Prop::Min, extreme(world, blueprint, slot, f64::min))
        }
        Method::MaxCharacterProp => {
            world.set(row, Prop::Max, extreme(world, blueprint, slot, f64::max))
        }
        _ => {
            let count = world.roster.groups[blueprint].population as f64;
            let sum = sum(world, blueprint, slot)?;
            let mean = world.heap.fixed(world.heap.number(sum) / count, 2)?;
            world.set(row, Prop::Count, count);
            world.set(row, Prop::Sum, sum);
            world.set(row, Prop::Avg, mean);
        }
    }
    Ok(())
}

/// Sets every result of a count to 0.
pub fn clear(world: &mut World, row: Row) {
    for prop in [Prop::Count, Prop::Sum, Prop::Avg, Prop::Min, Prop::Max] {
        world.set(row, prop, 0.0);
    }
}

/// Picks as `Math.min` and `Math.max` do, so that one NaN makes the result NaN.
fn extreme(world: &World, blueprint: BlueprintId, slot: Slot, pick: fn(f64, f64) -> f64) -> f64 {
    let numbers =
        world.roster.members(blueprint).map(|member| world.heap.number(world.get(member, slot)));
    numbers
        .reduce(|a, b| if a.is_nan() || b.is_nan() { f64::NAN } else { pick(a, b) })
        .unwrap_or(f64::NAN)
}

/// Adds as `+` does, so that text is joined.
fn sum(world: &mut World, blueprint: BlueprintId, slot: Slot) -> Result<Val> {
    let mut values =
        world.roster.members(blueprint).map(|member| world.table[slot].values.get(member));
    let first = values.next().unwrap_or(Val::ZERO);
    values.try_fold(first, |sum, value| world.heap.binary(BinaryOp::Add, sum, value))
}

/// An active agent of the blueprint, each as likely as the next.
pub fn random_active(world: &mut World, blueprint: BlueprintId) -> Option<Row> {
    let group = &world.roster.groups[blueprint];
    if group.active == 0 {
        return None;
    }
    let draws = std::iter::repeat_with(|| group.members[world.random.below(group.members.len())]);
    draws.into_iter().find(|&row| world.roster.records[row].is_active())
}
