//! Union-find.
//!
//! Invariant: a set's root is its least member, so the numbering of sets never depends on the order
//! of the joins.

use index_vec::{Idx, IndexVec};

/// The indices below some length, divided into sets.
pub(crate) struct Partition<I: Idx> {
    parents: IndexVec<I, I>,
}

impl<I: Idx> Partition<I> {
    /// Puts each index in a set of its own.
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len).map(I::from_usize).collect() }
    }

    pub fn root(&mut self, mut member: I) -> I {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: I, b: I) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    pub fn join_all(&mut self, members: &[I]) {
        members.iter().for_each(|&member| self.join(members[0], member));
    }

    /// Gives every member its set's label. `label` is asked once for each set, in order, with its
    /// least member.
    pub fn labels<L: Copy>(mut self, mut label: impl FnMut(I) -> L) -> IndexVec<I, L> {
        let mut labels = IndexVec::with_capacity(self.parents.len());
        for member in self.parents.indices() {
            let root = self.root(member);
            labels.push(if root == member { label(member) } else { labels[root] });
        }
        labels
    }

    /// Numbers the sets from 0: each member's number, and how many there are.
    pub fn numbered<S: Idx>(self) -> (IndexVec<I, S>, usize) {
        let mut count = 0;
        let numbers = self.labels(|_| {
            count += 1;
            S::from_usize(count - 1)
        });
        (numbers, count)
    }
}
