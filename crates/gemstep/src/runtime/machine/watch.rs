//! Follows writes to props, and finds the statement that made each.
//!
//! Invariant: watching changes nothing in a run. A column that nobody watches costs nothing.

use dslc_diagnostics::Span;
use rustc_hash::FxHashMap;

use super::Machine;
use crate::program::{LogKind, Row, Slot, Val};
use crate::runtime::log::{LogLine, shortened};
use crate::runtime::state::{World, Write};
use crate::runtime::target::{Effect, PropTarget};
use crate::runtime::value::Value;
use crate::vocabulary::{PropType, Term};

/// An agent's serial number, and one of its columns.
type Cell = (u64, Slot);

#[derive(Default)]
pub struct Watch {
    pub props: Vec<PropTarget>,
    /// What each watched prop was last seen to hold.
    seen: FxHashMap<Cell, String>,
    /// If they are sought: the props that hold no finite number, each with the write that began
    /// that, and its place in the order of writes.
    non_finite: Option<FxHashMap<Cell, (u64, LogLine)>>,
    writes: u64,
}

impl Machine<'_> {
    /// Logs each write to a prop from now on.
    pub fn watch(&mut self, target: PropTarget) {
        self.world.watch(target.slot);
        self.watch.props.push(target);
    }

    /// Notes from now on each write that makes a number NaN or infinite.
    pub fn watch_numbers(&mut self) {
        let slots = self.world.table.indices();
        let counts = |slot: &Slot| slot.prop().is_none_or(|prop| !prop.facts().is_display);
        slots.filter(counts).for_each(|slot| self.world.watch(slot));
        self.watch.non_finite = Some(FxHashMap::default());
    }

    /// Whether any writes are being followed.
    pub fn is_watching(&self) -> bool {
        !self.watch.props.is_empty() || self.watch.non_finite.is_some()
    }

    /// Of the props that hold no finite number now, the write to the one that lost it first.
    pub fn first_non_finite(&self) -> Option<&LogLine> {
        let writes = self.watch.non_finite.as_ref()?.values();
        writes.min_by_key(|(order, _)| order).map(|(_, line)| line)
    }

    /// Ascribes the writes since the last call to a statement of the runner, or to none.
    #[inline(always)]
    pub fn note_writes(&mut self, statement: Option<Span>) {
        if !self.world.writes.is_empty() {
            self.note_each(statement);
        }
    }

    /// Logs what features have changed without a write, such as a position that Movement planned.
    pub fn note_changes(&mut self) {
        self.note_writes(None);
        let (world, before) = (&self.world, std::mem::take(&mut self.watch.seen));
        for target in &mut self.watch.props {
            let mut effect = target.effect;
            let members = world.roster.members(target.blueprint);
            for row in members.filter(|&row| target.covers(target.blueprint, world.name(row))) {
                effect = effect.max(Effect::NoWrite);
                let cell = cell(world, row, target.slot);
                let now = shown(world, world.get(row, target.slot));
                if self.watch.seen.insert(cell, now.clone()).is_none()
                    && let Some(old) = before.get(&cell).filter(|&old| *old != now)
                {
                    let text = || change(world, row, target, [old, &now]);
                    self.log.write(LogKind::Watch, world.name(row), None, text);
                    effect = Effect::Written;
                }
            }
            target.effect = effect;
        }
    }

    #[cold]
    fn note_each(&mut self, statement: Option<Span>) {
        for write in std::mem::take(&mut self.world.writes) {
            let writer = if statement.is_some() { self.runner } else { write.row };
            self.log_write(write, writer, statement);
            self.note_number(write, writer, statement);
        }
    }

    fn log_write(
        &mut self,
        Write { row, slot, old, new }: Write,
        writer: Row,
        statement: Option<Span>,
    ) {
        let (world, blueprint) = (&self.world, self.world.roster.records[row].blueprint);
        let is_meant =
            |it: &&mut PropTarget| it.slot == slot && it.covers(blueprint, world.name(row));
        let meant = self.watch.props.iter_mut().filter(is_meant).map(|target| {
            target.effect = Effect::Written;
            &*target
        });
        let Some(target) = meant.last() else { return };
        let [old, new] = [old, new].map(|value| shown(world, value));
        let seen = self.watch.seen.insert(cell(world, row, slot), new.clone());
        if let Some(seen) = seen.filter(|seen| *seen != old) {
            let text = || change(world, row, target, [&seen, &old]);
            self.log.write(LogKind::Watch, world.name(row), None, text);
        }
        let text = || change(world, row, target, [&old, &new]);
        self.log.write(LogKind::Watch, world.name(writer), statement, text);
    }

    fn note_number(
        &mut self,
        Write { row, slot, new, .. }: Write,
        writer: Row,
        statement: Option<Span>,
    ) {
        let (world, Some(non_finite)) = (&self.world, &mut self.watch.non_finite) else { return };
        self.watch.writes += 1;
        let is_number = || new.is_number() || world.prop_type(row, slot) == Some(PropType::Number);
        if !(world.reading(new).is_some_and(|number| !number.is_finite()) && is_number()) {
            non_finite.remove(&cell(world, row, slot));
            return;
        }
        non_finite.entry(cell(world, row, slot)).or_insert_with(|| {
            let (name, prop) = (world.name(row), prop_name(world, row, slot));
            let text = Value::Text(format!("`{name}.{prop}` became {}", shown(world, new)));
            (self.watch.writes, self.log.line(LogKind::Watch, world.name(writer), statement, text))
        });
    }
}

fn cell(world: &World, row: Row, slot: Slot) -> Cell {
    (world.roster.identities[row].serial, slot)
}

fn prop_name<'w>(world: &'w World, row: Row, slot: Slot) -> &'w str {
    let own = &world.program.blueprints[world.roster.records[row].blueprint].props;
    let declared = own.iter().find(|prop| prop.slot == slot);
    let declared = declared.map(|prop| world.program.symbols.text(prop.name));
    slot.prop().map(|prop| prop.name()).or(declared).unwrap_or_default()
}

/// A value as a script would write it.
fn shown(world: &World, value: Val) -> String {
    let text = shortened(&world.heap.shown(value));
    if value.is_text() { format!("'{text}'") } else { text }
}

fn change(world: &World, row: Row, target: &PropTarget, [old, new]: [&str; 2]) -> Value {
    Value::Text(format!("{}.{} {old} -> {new}", world.name(row), target.name))
}
