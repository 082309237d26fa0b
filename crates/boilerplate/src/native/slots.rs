//! The states, and all that must be kept in step with them.
//!
//! Invariant: the registers and the hash agree with the states, and every bank that reads a variable
//! has been woken since it last changed.

use std::collections::BTreeMap;
use std::ops::Range;

use index_vec::{IndexSlice, IndexVec};

use crate::circuit::Var;
use crate::plan::{MachineId, Netlist, Role, Table};

/// A variable, and what is added to its state.
pub(super) type Move = (Var, i32);

pub(super) const WORD: usize = u64::BITS as usize;

/// Values are adjusted so many at a time, which makes the loop easier to predict.
const AT_ONCE: usize = 4;

/// All that some moves change.
#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    /// Places in `values` and what is added there, padded with some that add nothing to spare places.
    sums: Box<[[(u32, u32); AT_ONCE]]>,
    /// Words of `awake` and their bits. Most effects have only one, so the first is kept at hand.
    readers: (usize, u64),
    more_readers: Box<[(usize, u64)]>,
    hash: u64,
    /// The variables that the event-driven engine must hear of.
    reported: Box<[Var]>,
}

#[derive(Clone, Debug)]
pub(super) struct Slots {
    /// The registers, the spare places, and from `first_state` the states.
    values: Vec<u32>,
    first_state: usize,
    /// Changes with the states, such that equal states give equal hashes.
    pub hash: u64,
    /// A bit for each bank. Each machine starts a new word, and there is always at least one.
    pub awake: Vec<u64>,
    /// For each machine: its first bank, and its words of `awake`.
    pub spans: IndexVec<MachineId, (usize, Range<usize>)>,
    /// The place of each bank's bit.
    bits: Vec<usize>,
    is_reported: IndexVec<Var, bool>,
    /// The variables that have changed, and that the event-driven engine has yet to hear of.
    pub unreported: Vec<Var>,
}

impl Slots {
    /// Starts with every bank awake.
    pub fn new(table: &Table, states: &IndexVec<Var, u32>, netlist: Option<&Netlist>) -> Self {
        let (mut awake, mut spans, mut bits) = (vec![0], IndexVec::new(), Vec::new());
        for banks in &table.spans {
            let words = awake.len()..awake.len() + banks.len().div_ceil(WORD);
            awake.resize(words.end, 0);
            for bit in (words.start * WORD..).take(banks.len()) {
                awake[bit / WORD] |= 1 << (bit % WORD);
                bits.push(bit);
            }
            spans.push((banks.start, words));
        }
        let values = [&table.initial.raw[..], &[0; AT_ONCE], &states.raw].concat();
        let has_role = |var: Var| netlist.is_some_and(|net| net.roles[var] != Role::None);
        Self {
            first_state: values.len() - states.len(),
            values,
            hash: 0,
            awake,
            spans,
            bits,
            is_reported: states.indices().map(has_role).collect(),
            unreported: Vec::new(),
        }
    }

    pub fn states(&self) -> &IndexSlice<Var, [u32]> {
        IndexSlice::new(&self.values[self.first_state..])
    }

    #[inline(always)]
    pub fn register(&self, index: usize) -> u32 {
        self.values[index]
    }

    pub fn effect(&self, table: &Table, moves: &[Move]) -> Effect {
        let (mut sums, mut readers) = (BTreeMap::<u32, u32>::new(), BTreeMap::<usize, u64>::new());
        let mut hash = 0u64;
        for &(var, by) in moves {
            let digits = table.digits[var].iter().map(|&(register, worth)| (register.raw(), worth));
            for (place, worth) in digits.chain([(self.first_state as u32 + var.raw(), 1)]) {
                let sum = sums.entry(place).or_default();
                *sum = sum.wrapping_add(worth.wrapping_mul(by.cast_unsigned()));
            }
            for bit in table.readers[var].iter().map(|bank| self.bits[bank.index()]) {
                *readers.entry(bit / WORD).or_default() |= 1 << (bit % WORD);
            }
            hash = hash.wrapping_add(weight(var).wrapping_mul(by as u64));
        }
        let spare = |index| ((self.first_state - AT_ONCE + index) as u32, 0);
        let (mut sums, mut readers) = (sums.into_iter(), readers.into_iter());
        Effect {
            sums: (0..sums.len().div_ceil(AT_ONCE))
                .map(|_| std::array::from_fn(|index| sums.next().unwrap_or(spare(index))))
                .collect(),
            readers: readers.next().unwrap_or_default(),
            more_readers: readers.collect(),
            hash,
            reported: moves
                .iter()
                .map(|&(var, _)| var)
                .filter(|&var| self.is_reported[var])
                .collect(),
        }
    }

    /// Has an effect so many times over.
    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect, times: i32) {
        let values = &mut self.values[..];
        for sums in &effect.sums {
            for &(place, sum) in sums {
                let value = &mut values[place as usize];
                *value = value.wrapping_add(sum.wrapping_mul(times.cast_unsigned()));
            }
        }
        let mut wake = |&(word, bits): &(usize, u64)| self.awake[word] |= bits;
        wake(&effect.readers);
        effect.more_readers.iter().for_each(wake);
        self.hash = self.hash.wrapping_add(effect.hash.wrapping_mul(times as u64));
        effect.reported.iter().for_each(|&var| self.unreported.push(var));
    }
}

/// What one unit of a variable's state adds to the hash. It must not be linear in the variable.
fn weight(var: Var) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = (u64::from(var.raw()) + 1).wrapping_mul(GOLDEN);
    let mixed = (spread ^ (spread >> 29)).wrapping_mul(GOLDEN);
    mixed ^ (mixed >> 32)
}
