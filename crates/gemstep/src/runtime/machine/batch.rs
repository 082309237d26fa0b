//! Batches: the agents that run a statement together.
//!
//! The executor is written once, over a batch. It is compiled for a batch of [`One`], where its
//! loops vanish, and for a batch of [`Many`], where each operation is a tight loop over a column.
//!
//! Invariant: a batch is never empty, and is in the order in which its agents would take turns.

use crate::program::{Row, Val, Who};
use crate::runtime::pairs::Pair;
use crate::runtime::state::Rows;

/// How many agents a batch can have, and what holds a value for each.
pub trait Width {
    const MAX: usize;
    type Each<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    /// There must be at least one item, and at most [`MAX`](Self::MAX).
    fn collect<T: Copy>(items: impl Iterator<Item = T>) -> Self::Each<T>;
}

pub struct One;

impl Width for One {
    const MAX: usize = 1;
    type Each<T: Copy> = [T; 1];

    #[inline(always)]
    fn collect<T: Copy>(mut items: impl Iterator<Item = T>) -> [T; 1] {
        [items.next().expect("a batch is never empty")]
    }
}

pub struct Many;

impl Width for Many {
    /// The values that an expression has in hand then fit the processor's nearest cache.
    const MAX: usize = 512;
    type Each<T: Copy> = Vec<T>;

    #[inline(always)]
    fn collect<T: Copy>(items: impl Iterator<Item = T>) -> Vec<T> {
        items.collect()
    }
}

/// A value for each agent of a batch.
pub type Values<W> = <W as Width>::Each<Val>;

pub struct Batch<W: Width> {
    runners: W::Each<Row>,
    /// Inside a `when`, the other agent of each pair. A runner then comes once for each partner.
    partners: Option<W::Each<Row>>,
}

impl<W: Width> Batch<W> {
    #[inline(always)]
    pub fn of(runners: impl Iterator<Item = Row>) -> Self {
        Self { runners: W::collect(runners), partners: None }
    }

    /// The first of each pair is the runner.
    #[inline(always)]
    pub fn of_pairs(pairs: &[Pair]) -> Self {
        Self {
            runners: W::collect(pairs.iter().map(|pair| pair.a)),
            partners: Some(W::collect(pairs.iter().map(|pair| pair.b))),
        }
    }

    #[inline(always)]
    pub fn runners(&self) -> &[Row] {
        self.runners.as_ref()
    }

    #[inline(always)]
    pub fn partners(&self) -> &[Row] {
        self.partners.as_ref().unwrap_or(&self.runners).as_ref()
    }

    /// The agents that a name stands for. `None` if that is the global agent for them all.
    #[inline(always)]
    pub fn rows(&self, who: Who) -> Option<Rows<'_>> {
        match who {
            Who::Runner => Some(self.own_rows()),
            Who::Global => None,
            Who::Partner => Some(Rows { each: self.partners(), is_ascending: W::MAX == 1 }),
        }
    }

    #[inline(always)]
    pub fn own_rows(&self) -> Rows<'_> {
        Rows { each: self.runners(), is_ascending: W::MAX == 1 || self.partners.is_none() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.runners().len()
    }

    #[inline(always)]
    pub fn fill(&self, value: Val) -> Values<W> {
        W::collect(self.runners().iter().map(|_| value))
    }

    /// The agents that take one side of a branch. There must be some.
    pub fn select(&self, side: Side) -> Self {
        let select = |rows: &W::Each<Row>| {
            let mut selected = W::collect((0..side.count).map(|_| Row::GLOBAL));
            let (places, mut next) = (selected.as_mut(), 0);
            // Each row is stored, and kept only if it counts, so that no jump depends on a test.
            for (&row, &test) in rows.as_ref().iter().zip(side.tests) {
                let Some(place) = places.get_mut(next) else { break };
                *place = row;
                next += usize::from(test == side.answer);
            }
            selected
        };
        Self { runners: select(&self.runners), partners: self.partners.as_ref().map(select) }
    }
}

/// The agents of a batch whose test gave one answer.
#[derive(Clone, Copy)]
pub struct Side<'t> {
    tests: &'t [bool],
    answer: bool,
    pub count: usize,
}

impl<'t> Side<'t> {
    /// Those whose test passed, and those whose test failed.
    #[inline(always)]
    pub fn both(tests: &'t [bool]) -> [Self; 2] {
        let passed = usize::from(tests.iter().map(|&test| u16::from(test)).sum::<u16>());
        [(true, passed), (false, tests.len() - passed)].map(|(answer, count)| Self {
            tests,
            answer,
            count,
        })
    }

    #[inline(always)]
    pub fn is_whole_batch(self) -> bool {
        self.count == self.tests.len()
    }

    /// Puts one value at each place of this side.
    pub fn fill(self, value: Val, all: &mut [Val]) {
        for (place, &test) in all.iter_mut().zip(self.tests) {
            *place = std::hint::select_unpredictable(test == self.answer, value, *place);
        }
    }

    /// Puts the values of this side at their places among those of the whole batch.
    pub fn spread(self, own: &[Val], all: &mut [Val]) {
        let mut next = 0;
        for (place, &test) in all.iter_mut().zip(self.tests) {
            let Some(&value) = own.get(next) else { break };
            *place = std::hint::select_unpredictable(test == self.answer, value, *place);
            next += usize::from(test == self.answer);
        }
    }
}
