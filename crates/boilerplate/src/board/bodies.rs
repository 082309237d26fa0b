//! The bodies of air that are known, and the pipes whose pressure someone relies on.
//!
//! Invariant: a watched pipe is listed as disturbed before its pressure can be seen to differ.

use index_vec::{IndexVec, index_vec};

use crate::circuit::PipeId;

index_vec::define_index_type! {
    /// Names a [`Body`].
    pub(super) struct BodyId = u32;
}

/// The body of every shut pipe, and one that was never known.
pub(super) const SHUT: BodyId = BodyId::from_raw_unchecked(0);
pub(super) const UNKNOWN: BodyId = BodyId::from_raw_unchecked(1);

/// Ids and watches are never reused. All is forgotten once they outnumber the pipes by this much.
const SLACK: usize = 1024;

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    /// Unless it is forgotten.
    pressure: Option<i32>,
    /// The work that may still go into mending it.
    credit: u32,
    /// Its latest watch, counted from 1.
    watch: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Bodies {
    /// The body of each pipe. Use [`put`](Self::put) for a pipe that may be watched.
    pub of: IndexVec<PipeId, BodyId>,
    list: IndexVec<BodyId, Body>,
    /// Each as its pipe, and the one before it in the same body.
    watches: Vec<(PipeId, u32)>,
    is_watched: IndexVec<PipeId, bool>,
    /// The credit that has been spent since it was last renewed.
    spent: Vec<(BodyId, u32)>,
    pub disturbed: Vec<PipeId>,
}

impl Bodies {
    pub fn new(pipes: usize) -> Self {
        Self {
            of: index_vec![UNKNOWN; pipes],
            list: index_vec![Body { pressure: Some(0), ..Body::default() }, Body::default()],
            watches: Vec::new(),
            is_watched: index_vec![false; pipes],
            spent: Vec::new(),
            disturbed: Vec::new(),
        }
    }

    #[inline]
    pub fn pressure(&self, pipe: PipeId) -> Option<i32> {
        self.list[self.of[pipe]].pressure
    }

    pub fn credit(&self, body: BodyId) -> u32 {
        self.list[body].credit
    }

    /// The id that the next body will have.
    pub fn next_id(&self) -> BodyId {
        self.list.next_idx()
    }

    pub fn add(&mut self, pressure: i32, credit: u32) {
        self.list.push(Body { pressure: Some(pressure), credit, watch: 0 });
    }

    /// Watches a pipe whose pressure is known.
    #[inline]
    pub fn watch(&mut self, pipe: PipeId) {
        if !std::mem::replace(&mut self.is_watched[pipe], true) {
            let latest = &mut self.list[self.of[pipe]].watch;
            self.watches.push((pipe, *latest));
            *latest = self.watches.len() as u32;
        }
    }

    /// Moves a pipe to another body.
    #[inline]
    pub fn put(&mut self, pipe: PipeId, body: BodyId) {
        self.of[pipe] = body;
        if std::mem::take(&mut self.is_watched[pipe]) {
            self.disturbed.push(pipe);
        }
    }

    /// Notes that a body has been mended, with so much work and such a change of pressure.
    pub fn mended(&mut self, body: BodyId, work: u32, change: i32) {
        let Body { pressure, credit, .. } = &mut self.list[body];
        (*pressure, *credit) = (pressure.map(|it| it + change), *credit - work);
        self.spent.push((body, work));
        if change != 0 {
            self.disturb(body);
        }
    }

    pub fn forget(&mut self, body: BodyId) {
        self.disturb(body);
        self.list[body] = Body::default();
    }

    /// Gives back the credit that known bodies have spent, and makes room for more of them.
    pub fn renew(&mut self) {
        for (body, work) in self.spent.drain(..) {
            let body = &mut self.list[body];
            body.credit += body.pressure.map_or(0, |_| work);
        }
        if self.list.len() + self.watches.len() > self.of.len() + SLACK {
            for pipe in self.of.indices() {
                self.put(pipe, self.of[pipe].min(UNKNOWN));
            }
            self.list.truncate(UNKNOWN.index() + 1);
            self.watches.clear();
        }
    }

    fn disturb(&mut self, body: BodyId) {
        let mut watch = std::mem::take(&mut self.list[body].watch);
        while watch > 0 {
            let pipe;
            (pipe, watch) = self.watches[watch as usize - 1];
            self.put(pipe, self.of[pipe]);
        }
    }
}
