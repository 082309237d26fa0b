//! Everything that is known of every agent, and the rules for reading and writing it.

use dslc_diagnostics::quoted;
use rustc_hash::FxHashMap;

use super::heap::Heap;
use super::operators::IndexedResult;
use super::per_row::{PerRow, Renumbering};
use super::random::Random;
use super::roster::{Record, Roster, Status};
use super::table::{Rows, Table, Trigger, new_table, trigger};
use crate::program::{BlueprintId, Extras, Kind, Program, Row, Slot, Symbol, Val};
use crate::runtime::agent::AgentId;
use crate::runtime::error::{Result, RunError};
use crate::runtime::features::graphs::Graphs;
use crate::runtime::sprites::Size;
use crate::syntax::BinaryOp;
use crate::vocabulary::{Feature, Prop, PropType, Term};

pub struct World<'p> {
    pub program: &'p Program,
    pub heap: Heap<'p>,
    pub roster: Roster<'p>,
    pub table: Table,
    pub options: FxHashMap<(Row, Slot, Symbol), Val>,
    pub motions: PerRow<Motion>,
    /// NaN if a body has no size, as when its sprite is missing.
    pub bodies: PerRow<Size>,
    pub pictures: PerRow<Picture>,
    /// The agents whose size and colour must be worked out again.
    pub dirty: Vec<Row>,
    pub random: Random,
    pub graphs: Graphs,
    /// The writes to watched columns that have not been ascribed to a statement.
    pub writes: Vec<Write>,
}

#[derive(Clone, Copy)]
pub struct Write {
    pub row: Row,
    pub slot: Slot,
    pub old: Val,
    pub new: Val,
}

/// What Movement keeps for an agent, out of the reach of scripts.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The `x` and `y` for the end of the tick. NaN on an axis where none is pending.
    pub pending: [f64; 2],
    /// In radians, clockwise from the right.
    pub heading: f64,
    /// The way of the last move that turned the heading.
    pub bearing: f64,
    /// The last frame in which Movement moved the agent. As in the app, a new round does not reset it.
    pub last_move: u64,
    /// The direction of the last stride, and the offsets of a stride of length 1 that way.
    pub stride: (f64, [f64; 2]),
    /// The offsets of the last move whose way was worked out.
    pub last_offsets: [f64; 2],
    pub jitters_rotation: bool,
    /// Whether a person steers it, so that it does not move by itself.
    pub is_steered: bool,
    /// Whether it has taken its first position.
    pub has_position: bool,
}

impl Motion {
    pub const AT_REST: Self = Self {
        pending: [f64::NAN; 2],
        heading: 0.0,
        bearing: 0.0,
        last_move: 0,
        stride: (0.0, [1.0, 0.0]),
        last_offsets: [f64::NAN; 2],
        jitters_rotation: false,
        is_steered: false,
        has_position: false,
    };
}

/// What Costume has worked out for an agent.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// The size at which it is drawn.
    pub drawn: Size,
    /// The box that Vision sees. NaN if the sprite has no size.
    pub seen: Size,
    /// The size of its sprite when `costumeName` last changed. NaN if that was not found.
    pub sprite: Size,
    /// The size that its costume gives its body.
    pub fitted: Size,
    /// The same, with the older sizes of Physics applied.
    pub resized: Size,
    /// Whether it has named a costume, and the run has no way to learn sizes.
    pub is_unmeasured: bool,
    /// `None` until Costume has looked at it.
    pub is_glowing: Option<bool>,
    pub is_dirty: bool,
}

impl<'p> World<'p> {
    pub fn new(program: &'p Program, seed: u64) -> Self {
        let mut heap = Heap::new(&program.symbols);
        Self {
            program,
            table: new_table(program.own_slots, &mut heap),
            heap,
            roster: Roster::new(program.blueprints.len()),
            options: FxHashMap::default(),
            motions: PerRow::new(Motion::AT_REST),
            bodies: PerRow::new(Size::DOT),
            pictures: PerRow::new(Picture {
                drawn: Size::DEFAULT,
                seen: Size::DEFAULT,
                sprite: Size::NONE,
                fitted: Size::DOT,
                resized: Size::DOT,
                is_unmeasured: false,
                is_glowing: None,
                is_dirty: false,
            }),
            dirty: Vec::new(),
            random: Random::new(seed),
            graphs: Graphs::default(),
            writes: Vec::new(),
        }
    }

    /// Makes an agent with the first values of its props. It is in no list yet.
    pub fn add_agent(
        &mut self,
        id: BlueprintId,
        name: Val,
        agent_id: Val,
        extras: Option<&'p Extras>,
    ) -> Row {
        let blueprint = &self.program.blueprints[id];
        let features = blueprint.features.and(extras.map(|it| it.features).unwrap_or_default());
        let record = Record {
            blueprint: id,
            features,
            status: Status::Unlisted,
            is_inert: false,
            is_leaving: false,
        };
        let row = self.roster.add(record, name, agent_id, extras);
        let own = blueprint.props.iter().map(|prop| (prop.slot, prop.first));
        for (slot, first) in own.chain(
            extras.into_iter().flat_map(|it| it.props.iter().map(|(&slot, &first)| (slot, first))),
        ) {
            self.put(row, slot, first);
        }
        self.put(row, Prop::TrackerId, name);
        if features.has(Feature::Graphing) {
            self.put(row, Prop::Text, name);
        }
        self.mark_dirty(row);
        row
    }

    #[inline(always)]
    pub fn get(&self, row: Row, slot: impl Into<Slot>) -> Val {
        self.table[slot.into()].values.get(row)
    }

    #[inline(always)]
    pub fn number(&self, row: Row, prop: Prop) -> f64 {
        self.heap.number(self.get(row, prop))
    }

    /// A number for which 0 counts as unset.
    #[inline]
    pub fn amount(&self, row: Row, prop: Prop) -> Option<f64> {
        Some(self.number(row, prop)).filter(|number| number.abs() > 0.0)
    }

    #[inline(always)]
    pub fn is_true(&self, row: Row, prop: Prop) -> bool {
        self.heap.is_true(self.get(row, prop))
    }

    #[inline(always)]
    pub fn position(&self, row: Row) -> [f64; 2] {
        [self.number(row, Prop::X), self.number(row, Prop::Y)]
    }

    #[inline(always)]
    pub fn positions(&self, rows: &[Row]) -> impl Iterator<Item = (Row, [f64; 2])> {
        let [x, y] = [Prop::X, Prop::Y].map(|it| self.table[Slot::from(it)].values.reader());
        rows.iter().map(move |&row| (row, [self.heap.number(*x(row)), self.heap.number(*y(row))]))
    }

    #[inline]
    pub fn has(&self, row: Row, feature: Feature) -> bool {
        self.roster.records[row].features.has(feature)
    }

    /// The number that a value counts as in a total. `None` if it is unset or cleared.
    #[inline(always)]
    pub fn reading(&self, value: Val) -> Option<f64> {
        let is_missing = || matches!(value.kind(), Kind::Unset | Kind::Null);
        (value.is_number() || !is_missing()).then(|| self.heap.number(value))
    }

    /// The row of the agent that has an id, unless it has been removed.
    pub fn row_of(&self, agent: AgentId) -> Option<Row> {
        let row = self.roster.identities.binary_search_by_key(&agent.0, |it| it.serial).ok()?;
        self.roster.records[row].is_listed().then_some(row)
    }

    pub fn name(&self, row: Row) -> &str {
        self.heap.text(self.roster.identities[row].name).unwrap_or_default()
    }

    /// Stores a value with no limits and no trigger. It is for the runtime's own results.
    #[inline(always)]
    pub fn put(&mut self, row: Row, slot: impl Into<Slot>, value: impl Into<Val>) {
        *self.table[slot.into()].values.at(row) = value.into();
    }

    /// Stores a value as `setTo` does.
    #[inline(always)]
    pub fn set(&mut self, row: Row, slot: impl Into<Slot>, value: impl Into<Val>) {
        self.set_each(Rows { each: &[row], is_ascending: true }, slot.into(), &mut [value.into()]);
    }

    /// Stores a value for each of some agents, in order, as `setTo` does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_each(&mut self, rows: Rows, slot: Slot, values: &mut [Val]) {
        let has_trigger = self.has_trigger(slot);
        let column = &mut self.table[slot];
        if column.has_limits {
            let limits = column.limits.reader();
            for (value, row) in values.iter_mut().zip(rows.each) {
                if let Some(corrected) = limits(*row).correct(self.heap.number(*value)) {
                    *value = Val::computed(corrected);
                }
            }
        }
        if has_trigger {
            rows.each.iter().zip(values).for_each(|(&row, value)| self.force(row, slot, *value));
        } else if let Some(run) = rows.as_run().and_then(|run| column.values.run(run)) {
            run.copy_from_slice(values);
        } else {
            column.values.set_each(rows.each, values);
        }
    }

    /// Applies an operator to a prop of each of some agents in turn. An agent may come many times.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn update_in_turn(
        &mut self,
        rows: impl Iterator<Item = Row>,
        slot: Slot,
        op: BinaryOp,
        operands: &[Val],
    ) -> IndexedResult {
        let mut updates = rows.zip(operands).enumerate();
        if self.table[slot].has_limits || self.has_trigger(slot) {
            return updates.try_for_each(|(index, (row, &operand))| {
                let value = self.heap.binary(op, self.get(row, slot), operand);
                value.map(|value| self.set(row, slot, value)).map_err(|error| (index, error))
            });
        }
        let column = &mut self.table[slot].values;
        for (index, (row, &operand)) in updates {
            let value = column.at(row);
            *value = self.heap.binary(op, *value, operand).map_err(|error| (index, error))?;
        }
        Ok(())
    }

    /// Whether a write to a column has any further effect.
    #[inline(always)]
    fn has_trigger(&mut self, slot: Slot) -> bool {
        match self.table[slot].trigger {
            Trigger::Nothing => false,
            Trigger::Position(_) => !self.motions.written().is_empty(),
            _ => true,
        }
    }

    /// Stores a value as `setTo` does, but whatever the limits.
    pub fn force(&mut self, row: Row, slot: Slot, value: Val) {
        let old = std::mem::replace(self.table[slot].values.at(row), value);
        self.fire(self.table[slot].trigger, Write { row, slot, old, new: value });
    }

    /// Notes the writes to a column from now on.
    pub fn watch(&mut self, slot: Slot) {
        self.table[slot].trigger = Trigger::Watched;
    }

    fn fire(&mut self, effect: Trigger, write: Write) {
        let Write { row, slot, old, new } = write;
        match effect {
            Trigger::Watched => {
                self.writes.push(write);
                self.fire(slot.prop().map_or(Trigger::Nothing, trigger), write);
            }
            Trigger::Position(axis) => {
                if let Some(motion) = self.motions.written().get_mut(row.index())
                    && motion.has_position
                {
                    motion.pending[axis] = f64::NAN;
                }
            }
            Trigger::Inertness => self.roster.set_inert(row, self.heap.is_true(new)),
            Trigger::Appearance if old != new => self.mark_dirty(row),
            Trigger::Appearance | Trigger::Nothing => {}
        }
    }

    pub fn mark_dirty(&mut self, row: Row) {
        if (self.has(row, Feature::Costume) || self.has(row, Feature::Physics))
            && !std::mem::replace(&mut self.pictures.at(row).is_dirty, true)
        {
            self.dirty.push(row);
        }
    }

    /// The column and type of the agent's prop of that name, if it has one. `Feature.name` is a
    /// feature's prop.
    #[inline]
    pub fn find_prop(&self, row: Row, name: Val) -> Option<(Slot, PropType)> {
        let blueprint = &self.program.blueprints[self.roster.records[row].blueprint];
        match self.heap.find_symbol(name).and_then(|name| blueprint.prop(name)) {
            Some(own) => (self.get(row, own.slot) != Val::ABSENT).then_some((own.slot, own.kind)),
            None => self.find_prop_named(row, self.heap.text(name)?),
        }
    }

    pub fn find_prop_named(&self, row: Row, name: &str) -> Option<(Slot, PropType)> {
        let blueprint = &self.program.blueprints[self.roster.records[row].blueprint];
        if let Some(own) = self.program.symbols.find(name).and_then(|name| blueprint.prop(name)) {
            return (self.get(row, own.slot) != Val::ABSENT).then_some((own.slot, own.kind));
        }
        let prop = match name.split_once('.') {
            Some((feature, name)) => self.find_feature_prop(row, feature, name),
            None => Prop::find_in(None, name),
        };
        prop.map(|prop| (prop.into(), prop.facts().kind))
    }

    pub fn find_feature_prop(&self, row: Row, feature: &str, name: &str) -> Option<Prop> {
        let feature = Feature::find(feature).filter(|&feature| self.has(row, feature))?;
        Prop::find_in(Some(feature), name)
    }

    /// The column of a prop that the agent must have.
    #[inline]
    pub fn require_prop(&self, row: Row, name: Val) -> Result<Slot> {
        self.find_prop(row, name)
            .map(|(slot, _)| slot)
            .ok_or_else(|| self.no_prop(row, &self.heap.shown(name)))
    }

    #[cold]
    pub fn no_prop(&self, row: Row, name: &str) -> RunError {
        let own = &self.program.blueprints[self.roster.records[row].blueprint].props;
        let names = own.iter().map(|prop| self.program.symbols.text(prop.name));
        RunError::new(format!("{} has no prop {}", quoted(self.name(row)), quoted(name)))
            .suggest(name, names.chain(Prop::of(None).map(|prop| prop.name())))
    }

    #[inline]
    pub fn require_feature(&self, row: Row, feature: Feature) -> Result {
        if self.has(row, feature) {
            return Ok(());
        }
        Err(RunError::new(format!(
            "{} does not have the feature `{}`",
            quoted(self.name(row)),
            feature.name()
        )))
    }

    /// The type of the prop in a column.
    pub fn prop_type(&self, row: Row, slot: Slot) -> Option<PropType> {
        let own = &self.program.blueprints[self.roster.records[row].blueprint].props;
        let declared =
            || own.binary_search_by_key(&slot, |prop| prop.slot).ok().map(|index| own[index].kind);
        slot.prop().map(|prop| prop.facts().kind).or_else(declared)
    }

    #[inline]
    pub fn find_blueprint(&self, name: Val) -> Option<BlueprintId> {
        self.program.blueprint_ids.get(&self.heap.find_symbol(name)?).copied()
    }

    /// The blueprint that a value must name.
    pub fn require_blueprint(&self, name: Val) -> Result<BlueprintId> {
        self.find_blueprint(name).ok_or_else(|| self.no_blueprint(&self.heap.shown(name)))
    }

    #[cold]
    pub fn no_blueprint(&self, name: &str) -> RunError {
        RunError::new(format!("there is no blueprint {}", quoted(name)))
            .suggest(name, self.program.blueprint_names())
    }

    /// The agent that a value must be.
    #[inline]
    pub fn require_agent(&self, value: Val) -> Result<Row> {
        match value.as_agent() {
            Some(row) if self.roster.is_reachable(row) => Ok(row),
            Some(_) => Err(RunError::new("this agent has been removed".to_owned())),
            None => Err(RunError::new(format!(
                "this needs an agent, and got {}",
                quoted(&self.heap.shown(value))
            ))),
        }
    }

    /// Frees the rows of forgotten agents, and the texts that no prop holds.
    pub fn compact(&mut self) -> Result<Renumbering> {
        let renumbering = self.roster.renumber();
        self.motions.renumber(&renumbering);
        self.bodies.renumber(&renumbering);
        self.pictures.renumber(&renumbering);
        self.graphs.renumber(&renumbering);
        self.dirty.retain_mut(|row| renumbering.apply(row));
        let renumbered = |mut row| {
            renumbering.apply(&mut row);
            row
        };
        let mut evacuator = self.heap.start_evacuation(&renumbered);
        for column in &mut self.table {
            column.values.renumber(&renumbering);
            column.limits.renumber(&renumbering);
            column.values.written().iter_mut().for_each(|value| evacuator.evacuate(value));
        }
        self.roster
            .identities
            .iter_mut()
            .for_each(|identity| evacuator.evacuate(&mut identity.name));
        let options = self
            .options
            .drain()
            .map(|((row, slot, label), value)| ((renumbered(row), slot, label), value));
        self.options = options.filter(|((row, ..), _)| *row != Row::GONE).collect();
        self.options.values_mut().for_each(|value| evacuator.evacuate(value));
        self.heap.check_size()?;
        Ok(renumbering)
    }
}
