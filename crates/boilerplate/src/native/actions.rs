//! The actions of a [`Table`]'s banks, worked out as they are needed.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::rows::Rows;
use super::slots::{Effect, Move, Slots};
use crate::plan::{DiagramId, Moves, OutcomeId, RegisterId, Table, outcome};

/// An action's id is its place in the list, above two bits that say which parts it has. So no id is 0,
/// which stands for an action that has not been worked out yet.
pub(super) const HAS_EFFECT: u32 = 1;
pub(super) const HAS_UNDECIDED: u32 = 2;
pub(super) const PLACE_UNIT: u32 = 4;
pub(super) const UNKNOWN: u32 = 0;

/// A diagram, and the row at which it goes on.
type Undecided = (DiagramId, i32);

#[derive(Clone, Debug, Default)]
pub(super) struct Action {
    /// That of the moves which are certain.
    pub effect: Effect,
    pub undecided: Box<[Undecided]>,
}

#[derive(Clone, Debug)]
pub(super) struct Actions {
    /// The id of an action for each value of a bank's register. Plain zeros take no memory until
    /// they are written.
    pub by_value: Vec<u32>,
    pub list: Vec<Action>,
    ids: FxHashMap<(Vec<Move>, Vec<Undecided>), u32>,
}

impl Actions {
    pub fn new(table: &Table) -> Self {
        Self {
            by_value: vec![UNKNOWN; table.bank_values()],
            list: vec![Action::default()],
            ids: FxHashMap::default(),
        }
    }

    /// Works out a bank's action for the present states, and notes it.
    #[cold]
    pub fn learn(
        &mut self,
        table: &Table,
        outcomes: &IndexVec<OutcomeId, Moves>,
        rows: &mut Rows,
        slots: &Slots,
        bank: RegisterId,
    ) -> u32 {
        let (mut moves, mut undecided) = (Vec::new(), Vec::new());
        for &diagram in &table.banks[bank] {
            let entry = rows.answer(table, slots, bank, table.roots[diagram]);
            match outcome(entry) {
                Some(outcome) => moves.extend(table.moves(diagram, &outcomes[outcome])),
                None => undecided.push((diagram, entry)),
            }
        }
        let id = *self.ids.entry((moves, undecided)).or_insert_with_key(|(moves, undecided)| {
            self.list.push(Action {
                effect: slots.effect(table, moves),
                undecided: undecided[..].into(),
            });
            (self.list.len() as u32 - 1) * PLACE_UNIT
                + u32::from(!moves.is_empty()) * HAS_EFFECT
                + u32::from(!undecided.is_empty()) * HAS_UNDECIDED
        });
        self.by_value[slots.register(bank.index()) as usize] = id;
        id
    }
}
