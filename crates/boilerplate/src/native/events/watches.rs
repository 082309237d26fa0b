//! The nodes whose pressure some shuttle relies on.
//!
//! A watch fires once, when its node goes to another body of air or its body's pressure leaves a range.
//! A body has one range, which is the narrowest that any of its watches has asked for.

use std::ops::RangeInclusive;

use index_vec::{IndexVec, index_vec};

use super::bodies::BodyId;
use crate::plan::NodeId;

const ANY: (i32, i32) = (i32::MIN, i32::MAX);

#[derive(Clone, Debug)]
pub(super) struct Watches {
    /// The watched nodes of a body form a ring through a head of its own. These are the places before
    /// and after each node, and then each head. Any other node is a ring by itself.
    rings: Vec<[u32; 2]>,
    ranges: IndexVec<BodyId, (i32, i32)>,
}

impl Watches {
    pub fn new(nodes: usize) -> Self {
        let rings = (0..2 * nodes as u32).map(|place| [place; 2]).collect();
        Self { rings, ranges: index_vec![ANY; nodes] }
    }

    #[inline]
    pub fn add(&mut self, node: NodeId, body: BodyId, range: RangeInclusive<i32>) {
        let (low, high) = &mut self.ranges[body];
        (*low, *high) = ((*low).max(*range.start()), (*high).min(*range.end()));
        if self.rings[node.index()][1] == node.raw() {
            let head = self.head(body);
            let next = std::mem::replace(&mut self.rings[head][1], node.raw());
            self.rings[next as usize][0] = node.raw();
            self.rings[node.index()] = [head as u32, next];
        }
    }

    /// Lists a node as fired, and takes it out of any ring.
    #[inline]
    pub fn fire(&mut self, node: NodeId, fired: &mut Vec<NodeId>) {
        let [before, after] = std::mem::replace(&mut self.rings[node.index()], [node.raw(); 2]);
        self.rings[before as usize][1] = after;
        self.rings[after as usize][0] = before;
        fired.push(node);
    }

    /// Fires all the watches of a body if its new pressure is out of range.
    #[inline(always)]
    pub fn check(&mut self, body: BodyId, pressure: i32, fired: &mut Vec<NodeId>) {
        let (low, high) = self.ranges[body];
        if pressure < low || pressure > high {
            self.fire_all(body, fired);
        }
    }

    #[inline(never)]
    fn fire_all(&mut self, body: BodyId, fired: &mut Vec<NodeId>) {
        self.ranges[body] = ANY;
        let head = self.head(body);
        while self.rings[head][1] as usize != head {
            self.fire(NodeId::from_raw_unchecked(self.rings[head][1]), fired);
        }
    }

    fn head(&self, body: BodyId) -> usize {
        self.ranges.len() + body.index()
    }
}
