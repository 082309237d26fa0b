//! Graphing: the label and the meter that an agent shows.

use crate::program::{Row, Val};
use crate::runtime::state::World;
use crate::vocabulary::{Feature, Prop};

/// What a prop holds once Graphing has copied the label and meter to the status props.
#[inline(always)]
pub fn shown(world: &World, row: Row, prop: Prop) -> Val {
    let own = world.get(row, prop);
    if prop.is_status() && world.has(row, Feature::Graphing) {
        status(world, row, prop, own)
    } else {
        own
    }
}

fn status(world: &World, row: Row, prop: Prop, own: Val) -> Val {
    let bound = |prop| world.find_prop(row, world.get(row, prop)).map(|(slot, _)| slot);
    let if_set = |prop| Some(world.get(row, prop)).filter(|&value| value != Val::UNSET);
    match prop {
        Prop::StatusText => world.get(row, bound(Prop::TextProp).unwrap_or(Prop::Text.into())),
        Prop::StatusValue => match bound(Prop::MeterProp) {
            Some(slot) => {
                let limits = world.table[slot].limits.get(row);
                let min = if limits.min.is_finite() { limits.min } else { 0.0 };
                let max = if limits.max.is_finite() { limits.max } else { 1.0 };
                ((world.heap.number(world.get(row, slot)) - min) / (max - min))
                    .clamp(0.0, 1.0)
                    .into()
            }
            None => if_set(Prop::Meter).unwrap_or(own),
        },
        Prop::StatusValueColor => if_set(Prop::MeterColor).unwrap_or(own),
        Prop::StatusValueIsLarge if world.is_true(row, Prop::IsLargeGraphic) => Val::TRUE,
        _ => own,
    }
}

/// Copies every label and meter to the status props, if a script might look at those.
#[inline]
pub fn update(world: &mut World) {
    if !world.program.reads_status {
        return;
    }
    for prop in Prop::of(None).filter(|prop| prop.is_status()) {
        for row in world.roster.records.indices() {
            if world.has(row, Feature::Graphing) {
                world.put(row, prop, shown(world, row, prop));
            }
        }
    }
}
