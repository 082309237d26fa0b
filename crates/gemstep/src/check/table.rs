//! The symbol table: every blueprint and prop that is declared, and the program that they go into.
//!
//! It only stores and looks up. It reports nothing, and knows no syntax beyond a literal.

use dslc_diagnostics::{Span, quoted};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::hints::where_else;
use super::meaning::{Meaning, TestSignature};
use crate::program::{
    Blueprint, BlueprintId, Features, OwnProp, Program, Script, Slot, Symbol, Val,
};
use crate::syntax::Literal;
use crate::vocabulary::{Prop, PropType};

/// How many names are searched for the one that was meant.
pub const MAX_CANDIDATES: usize = 1000;

pub struct SymbolTable<'d> {
    pub program: Program,
    pub declared: IndexVec<BlueprintId, Declared>,
    pub tests: &'d [TestSignature],
    /// A blueprint that declares each name of a prop, and where in its props.
    prop_owners: FxHashMap<Symbol, (BlueprintId, usize)>,
    /// The columns below this one are closed to blueprints, since any agent may use some of them.
    slot_floor: usize,
}

/// What the checker knows of a blueprint, beyond what the program holds.
#[derive(Default)]
pub struct Declared {
    /// The name on its `# BLUEPRINT` line.
    pub span: Option<Span>,
    /// Whether a lone script names it without defining it. It then has whatever is used on it.
    pub is_trusted: bool,
    /// Where each prop is declared. `None` if it is taken on trust, so that its type is unknown.
    pub prop_spans: Vec<Option<Span>>,
    /// The features that only some instances add.
    pub instance_features: Features,
    /// How many columns it uses.
    pub slots: usize,
}

impl<'d> SymbolTable<'d> {
    pub fn new(program: Program, tests: &'d [TestSignature]) -> Self {
        let (declared, prop_owners) = Default::default();
        Self { program, declared, tests, prop_owners, slot_floor: 0 }
    }

    pub fn add_blueprint(&mut self, name: &str, declared: Declared) -> BlueprintId {
        let name = self.program.symbols.intern(name);
        let (features, props, prop_indices) = Default::default();
        let id = self.program.blueprints.push(Blueprint {
            name,
            features,
            props,
            prop_indices,
            script: Script::default(),
            is_missing: false,
            is_built_in: false,
        });
        self.program.blueprint_ids.entry(name).or_insert(id);
        self.declared.push(declared)
    }

    /// Gives a blueprint a prop, and says where in its props that is.
    pub fn add_prop(
        &mut self,
        id: BlueprintId,
        name: &str,
        kind: PropType,
        first: Val,
        span: Option<Span>,
    ) -> usize {
        let (name, slot) = (self.program.symbols.intern(name), self.new_slot(Some(id)));
        let blueprint = &mut self.program.blueprints[id];
        let index = blueprint.props.len();
        blueprint.props.push(OwnProp { name, kind, slot, first, is_hidden: false });
        blueprint.prop_indices.insert(name, index);
        self.declared[id].prop_spans.push(span);
        self.prop_owners.entry(name).or_insert((id, index));
        index
    }

    /// A column that is free in a blueprint or, for `None`, in all of them.
    pub fn new_slot(&mut self, blueprint: Option<BlueprintId>) -> Slot {
        let index = match blueprint {
            Some(id) => self.declared[id].slots.max(self.slot_floor),
            None => self.program.own_slots,
        };
        *blueprint.map_or(&mut self.slot_floor, |id| &mut self.declared[id].slots) = index + 1;
        self.program.own_slots = self.program.own_slots.max(index + 1);
        Slot::FIRST_OWN + index
    }

    pub fn blueprint_names(&self) -> Vec<Meaning> {
        self.program.real_blueprints().take(MAX_CANDIDATES).map(Meaning::Blueprint).collect()
    }

    /// A blueprint's own prop of that name or, for `None`, any blueprint's.
    pub fn find_own_prop(
        &self,
        blueprint: Option<BlueprintId>,
        name: &str,
    ) -> Option<(BlueprintId, usize)> {
        let name = self.program.symbols.find(name)?;
        match blueprint {
            Some(id) => Some((id, *self.program.blueprints[id].prop_indices.get(&name)?)),
            None => self.prop_owners.get(&name).copied(),
        }
    }

    /// The props of a blueprint or, for `None`, of them all.
    pub fn prop_names(&self, blueprint: Option<BlueprintId>) -> Vec<Meaning> {
        let ids = self.program.blueprints.indices().skip(blueprint.map_or(0, BlueprintId::index));
        let own = ids.take(if blueprint.is_some() { 1 } else { MAX_CANDIDATES }).flat_map(|id| {
            (0..self.program.blueprints[id].props.len())
                .map(move |index| Meaning::OwnProp(id, index))
        });
        own.take(MAX_CANDIDATES).chain(Prop::of(None).map(Meaning::from)).collect()
    }

    /// The message and hint for a prop that is not there.
    pub fn no_prop(&self, blueprint: Option<BlueprintId>, name: &str) -> (String, String) {
        let message = match blueprint {
            Some(id) => format!("{} has no prop {}", self.quoted(id), quoted(name)),
            None => format!("no blueprint has a prop {}", quoted(name)),
        };
        let help = match self.find_own_prop(None, name) {
            Some((BlueprintId::GLOBAL, _)) => {
                format!("the global agent has one: {}", quoted(&format!("global.{name}")))
            }
            Some((other, _)) => format!(
                "{} has one. To give this blueprint its own, use `addProp`",
                self.quoted(other)
            ),
            None => where_else(name).unwrap_or_else(|| {
                format!("declare it first, as in {}", quoted(&format!("addProp {name} Number 0")))
            }),
        };
        (message, help)
    }

    pub fn text(&mut self, text: &str) -> Val {
        Val::symbol(self.program.symbols.intern(text))
    }

    pub fn literal(&mut self, literal: &Literal) -> Val {
        match literal {
            Literal::Null => Val::NULL,
            Literal::Boolean(boolean) => (*boolean).into(),
            Literal::Number(number) => (*number).into(),
            Literal::String(text) => self.text(text),
        }
    }

    /// A blueprint's name, for a message.
    pub fn quoted(&self, blueprint: BlueprintId) -> String {
        match blueprint {
            BlueprintId::REFEREE => "a round script".to_owned(),
            _ => quoted(self.program.blueprint_name(blueprint)),
        }
    }
}
