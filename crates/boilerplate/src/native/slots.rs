//! The states, and all that must be kept in step with them.
//!
//! Invariant: the registers agree with the states, and every diagram that reads a variable has been
//! woken since it last changed.

use index_vec::IndexVec;

use crate::circuit::Var;
use crate::plan::{BLOCK, RegisterId, Table};

/// A variable, and what is added to its state.
pub(super) type Move = (Var, i32);

pub(super) const WORD: usize = u64::BITS as usize;

/// Digits are adjusted so many at a time, which makes the loop easier to predict.
const DIGITS_AT_ONCE: usize = 4;

/// A bit for each diagram of a block.
type Bits = [u64; BLOCK / WORD];

/// What a change of one variable touches.
#[derive(Clone, Debug)]
struct Effects {
    /// Registers and worths, padded with some that adjust spare registers by nothing.
    digits: Box<[[(u32, u32); DIGITS_AT_ONCE]]>,
    /// Most variables are read in one block only, so the first is kept at hand.
    readers: (usize, Bits),
    more_readers: Box<[(usize, Bits)]>,
}

#[derive(Clone, Debug)]
pub(super) struct Slots {
    pub states: IndexVec<Var, u32>,
    pub registers: Vec<u32>,
    /// By block. There is always at least one.
    pub awake: Vec<Bits>,
    effects: IndexVec<Var, Effects>,
}

impl Slots {
    /// Starts with every diagram awake.
    pub fn new(table: &Table, states: &IndexVec<Var, u32>) -> Self {
        let mut registers = table.initial.raw.clone();
        let spare = registers.len() as u32;
        registers.extend([0; DIGITS_AT_ONCE]);
        let padded = |digits: &[(RegisterId, u32)]| {
            std::array::from_fn(|index| match digits.get(index) {
                Some(&(register, worth)) => (register.raw(), worth),
                None => (spare + index as u32, 0),
            })
        };
        let effects = states.indices().map(|var| {
            let mut readers = table.readers[var].iter().map(|&(block, bits)| (block, words(bits)));
            Effects {
                digits: table.digits[var].chunks(DIGITS_AT_ONCE).map(padded).collect(),
                readers: readers.next().unwrap_or_default(),
                more_readers: readers.collect(),
            }
        });
        let awake = table.all_awake.iter().chain(&[0]).map(|&bits| words(bits)).collect();
        Self { states: states.clone(), registers, awake, effects: effects.collect() }
    }

    #[inline(always)]
    pub fn change(&mut self, (var, by): Move) {
        let (effects, registers) = (&self.effects[var], &mut self.registers[..]);
        self.states[var] = self.states[var].wrapping_add_signed(by);
        for digits in &effects.digits {
            for &(register, worth) in digits {
                let value = &mut registers[register as usize];
                *value = value.wrapping_add(worth.wrapping_mul(by.cast_unsigned()));
            }
        }
        let mut wake = |&(block, bits): &(usize, Bits)| {
            self.awake[block].iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits);
        };
        wake(&effects.readers);
        effects.more_readers.iter().for_each(wake);
    }
}

fn words(bits: u128) -> Bits {
    [bits as u64, (bits >> WORD) as u64]
}
