//! Arithmetic on functions of the states, paid for from a budget.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::order::{Order, Rank};
use super::store::{Func, ONE, Question, Store, ZERO};
use crate::budget::{Meter, OverBudget};
use crate::circuit::Var;
use crate::collections::portable_hash;

/// The most nodes in one store, which bounds its memory.
const MAX_NODES: usize = 1 << 22;

/// The longest path that is followed, which bounds the stack.
const MAX_DEPTH: u32 = 400;

/// There is a place in the cache for every so many nodes, and at least this many places.
const NODES_PER_PLACE: usize = 8;
const MIN_CACHE: usize = 64;

/// A store starts with room for so many nodes for each pipe, and at most this many in all.
const NODES_PER_PIPE: usize = 4;
const MAX_RESERVED: usize = 1 << 16;

trait List: AsRef<[Func]> + AsMut<[Func]> + Clone + Eq + Hash {}

impl<L: AsRef<[Func]> + AsMut<[Func]> + Clone + Eq + Hash> List for L {}

type Answer = Result<Func, OverBudget>;

/// Variables that are held still, by rank, each with its state.
pub(super) struct Fixed(SmallVec<[(Rank, u32); 4]>);

/// One call of [`Functions::zip`], over lists of functions of the type `L`.
struct Zip<'f, L, F> {
    fixed: &'f Fixed,
    combine: F,
    done: FxHashMap<L, Func>,
}

type Task = (Op, [Func; 3]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Op {
    Choose,
    AddScaled,
}

pub(super) struct Functions<'a> {
    pub meter: &'a mut Meter,
    pub store: Store,
    order: &'a Order,
    /// Recent results, each at the place that its task hashes to. The length is a power of two.
    cache: Vec<Option<(Task, Func)>>,
    /// How many results the last zip had, which the next one makes room for.
    last_zip: usize,
}

impl<'a> Functions<'a> {
    pub fn new(meter: &'a mut Meter, order: &'a Order, pipes: usize) -> Self {
        let store = Store::with_capacity(MAX_RESERVED.min(NODES_PER_PIPE * pipes));
        Self { meter, store, order, cache: vec![None; MIN_CACHE], last_zip: 0 }
    }

    /// The function that is `cases[state]`. No case may ask about `var`.
    pub fn select(&mut self, var: Var, cases: &[Func]) -> Func {
        let mut cases = cases.iter().enumerate().rev();
        let last = cases.next().map_or(ZERO, |(_, &case)| case);
        cases.fold(last, |rest, (state, &below)| self.ask(var, state as u32 + 1, below, rest))
    }

    /// The function that is 0 while `var` is within `states`, and else 1.
    pub fn outside(&mut self, var: Var, states: Range<u32>, state_count: u32) -> Func {
        let mut func = ZERO;
        if states.end < state_count {
            func = self.ask(var, states.end, func, ONE);
        }
        if states.start > 0 {
            func = self.ask(var, states.start, ONE, func);
        }
        func
    }

    /// The function that is `then` where `condition` is 1, and `otherwise` where it is 0.
    pub fn choose(&mut self, condition: Func, then: Func, otherwise: Func) -> Answer {
        self.operate(Op::Choose, [condition, then, otherwise])
    }

    /// Adds `factor` times `term` to `sum`.
    pub fn add_scaled(&mut self, sum: Func, factor: i64, term: Func) -> Answer {
        let factor = self.store.constant(factor);
        self.operate(Op::AddScaled, [sum, factor, term])
    }

    pub fn fixed(&self, states: impl Iterator<Item = (Var, u32)>) -> Fixed {
        let mut fixed: SmallVec<_> =
            states.map(|(var, state)| (self.order.rank(var), state)).collect();
        fixed.sort_unstable();
        Fixed(fixed)
    }

    /// The function whose value is `combine` of the values of `funcs`, with some variables held
    /// still. `combine` also says how much work it took.
    pub fn zip(
        &mut self,
        funcs: &[Func],
        fixed: &Fixed,
        combine: impl FnMut(&[i64]) -> (i64, usize),
    ) -> Answer {
        // Most lists are short, and arrays are far quicker to copy and to hash.
        match *funcs {
            [a] => self.zip_list([a], fixed, combine),
            [a, b] => self.zip_list([a, b], fixed, combine),
            _ => self.zip_list(SmallVec::<[Func; 8]>::from_slice(funcs), fixed, combine),
        }
    }

    fn zip_list<L: List>(
        &mut self,
        funcs: L,
        fixed: &Fixed,
        combine: impl FnMut(&[i64]) -> (i64, usize),
    ) -> Answer {
        let done = FxHashMap::with_capacity_and_hasher(self.last_zip, FxBuildHasher);
        let mut zip = Zip { fixed, combine, done };
        let answer = self.zip_at(0, funcs, &mut zip);
        self.last_zip = zip.done.len();
        answer
    }

    /// One operation gets only a part of the job's budget. Where diagrams double at each, as on a bus,
    /// the job then fails a few doublings sooner.
    #[inline]
    fn operate(&mut self, op: Op, operands: [Func; 3]) -> Answer {
        let held = self.meter.hold_back();
        let answer = self.apply(0, op, operands);
        self.meter.give_back(held);
        answer
    }

    #[inline]
    fn apply(&mut self, depth: u32, op: Op, operands: [Func; 3]) -> Answer {
        match (op, operands) {
            (Op::Choose, [ONE, result, _] | [ZERO, _, result] | [result, ONE, ZERO])
            | (Op::AddScaled, [result, ZERO, _] | [result, _, ZERO] | [ZERO, ONE, result]) => {
                Ok(result)
            }
            (Op::Choose, [_, then, otherwise]) if then == otherwise => Ok(then),
            _ => self.cached((op, operands), |this| this.apply_in_full(depth, op, operands)),
        }
    }

    fn apply_in_full(&mut self, depth: u32, op: Op, [a, b, c]: [Func; 3]) -> Answer {
        let store = &mut self.store;
        let question = store.question(a).min(store.question(b)).min(store.question(c));
        if question == Question::NONE {
            // A constant condition is 0 or 1, so this is a sum.
            return Ok(store.constant(store.value(a) + store.value(b) * store.value(c)));
        }
        let (a, b, c) =
            (store.split(a, question), store.split(b, question), store.split(c, question));
        self.spend(depth, 1)?;
        let below = self.apply(depth + 1, op, [a[0], b[0], c[0]])?;
        let rest = self.apply(depth + 1, op, [a[1], b[1], c[1]])?;
        Ok(self.store.ask(question, below, rest))
    }

    fn zip_at<L: List>(
        &mut self,
        depth: u32,
        mut funcs: L,
        zip: &mut Zip<L, impl FnMut(&[i64]) -> (i64, usize)>,
    ) -> Answer {
        let mut question = Question::NONE;
        for func in funcs.as_mut() {
            *func = self.skip_fixed(*func, zip.fixed)?;
            question = question.min(self.store.question(*func));
        }
        if let Some(&known) = zip.done.get(&funcs) {
            return Ok(known);
        }
        self.spend(depth, 1 + funcs.as_ref().len())?;
        let result = if question == Question::NONE {
            let values: SmallVec<[_; 4]> =
                funcs.as_ref().iter().map(|&func| self.store.value(func)).collect();
            let (value, work) = (zip.combine)(&values);
            self.spend(depth, work)?;
            self.store.constant(value)
        } else {
            let (mut below, mut rest) = (funcs.clone(), funcs.clone());
            for (below, rest) in below.as_mut().iter_mut().zip(rest.as_mut()) {
                [*below, *rest] = self.store.split(*below, question);
            }
            let below = self.zip_at(depth + 1, below, zip)?;
            let rest = self.zip_at(depth + 1, rest, zip)?;
            self.store.ask(question, below, rest)
        };
        zip.done.insert(funcs, result);
        Ok(result)
    }

    /// Answers a function's first questions for as long as they are about fixed variables.
    #[inline]
    fn skip_fixed(&mut self, mut func: Func, Fixed(fixed): &Fixed) -> Answer {
        while let question = self.store.question(func)
            && let Ok(index) = fixed.binary_search_by_key(&question.rank(), |&(rank, _)| rank)
        {
            self.meter.spend(1)?;
            func =
                self.store.split(func, question)[usize::from(fixed[index].1 >= question.bound())];
        }
        Ok(func)
    }

    #[inline]
    fn cached(&mut self, task: Task, work: impl FnOnce(&mut Self) -> Answer) -> Answer {
        let hash = portable_hash(task);
        if let Some((known, result)) = self.cache[hash & (self.cache.len() - 1)]
            && known == task
        {
            return Ok(result);
        }
        let result = work(self)?;
        if self.store.len() > NODES_PER_PLACE * self.cache.len() {
            // Each result is then at both of the places that it might now hash to.
            self.cache.extend_from_within(..);
        }
        let place = hash & (self.cache.len() - 1);
        self.cache[place] = Some((task, result));
        Ok(result)
    }

    fn ask(&mut self, var: Var, bound: u32, below: Func, rest: Func) -> Func {
        self.store.ask(Question::new(self.order.rank(var), bound), below, rest)
    }

    #[inline]
    fn spend(&mut self, depth: u32, work: usize) -> Result<(), OverBudget> {
        if depth > MAX_DEPTH || self.store.len() > MAX_NODES {
            return Err(OverBudget);
        }
        self.meter.spend(work)
    }
}
