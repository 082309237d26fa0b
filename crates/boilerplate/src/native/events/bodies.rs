//! The bodies of air, and their pressures, kept up to date as links open and shut.
//!
//! When a link joins two bodies or parts one, only the nodes on its smaller side are searched and
//! change body. So putting a word on a bus costs the word and not the bus.
//!
//! Invariant: the links that are `Needed` are enough to hold each body together.

use std::ops::RangeInclusive;

use index_vec::{IndexVec, index_vec};

use super::watches::Watches;
use crate::circuit::SourceId;
use crate::plan::{LinkId, Netlist, NodeId};

index_vec::define_index_type! {
    /// Names a set of nodes that open links join.
    pub(super) struct BodyId = u32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Shut,
    /// Open, with another way round, so it can shut without a search.
    Spare,
    Needed,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    flow: Flow,
    /// How many valves or contacts hold it shut.
    blockers: u32,
    /// Twice the size of what it last cut off, plus the end at which that was.
    last_cut: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    body: BodyId,
    load: i32,
    /// Its number of links, open or shut.
    degree: u32,
    has_shared: bool,
    /// The last search to find it, plus the side, and the link by which it came unless it started here.
    mark: u64,
    via: Option<LinkId>,
}

#[derive(Clone, Copy, Debug)]
struct Body {
    pressure: i32,
    /// The sum of its nodes' degrees, which is the work of searching it.
    size: u32,
}

/// One side of a breadth-first search.
#[derive(Clone, Debug, Default)]
struct Side {
    found: Vec<NodeId>,
    next: usize,
    size: u32,
}

enum Search {
    GoesOn,
    RanOut,
    /// It came to the other side by this link.
    Met(LinkId),
}

#[derive(Clone, Debug)]
pub(super) struct Bodies {
    nodes: IndexVec<NodeId, Node>,
    links: IndexVec<LinkId, Link>,
    bodies: IndexVec<BodyId, Body>,
    unused: Vec<BodyId>,
    watches: Watches,
    /// Goes up by two for each search.
    clock: u64,
    counted_at: IndexVec<SourceId, u64>,
    sides: [Side; 2],
}

impl Bodies {
    pub fn new(net: &Netlist) -> Self {
        let alone = |(node, &load): (NodeId, &i32)| {
            let shared: i32 = net.shared[node].iter().map(|&it| net.source_pressure[it]).sum();
            let (body, degree) = (BodyId::new(node.index()), net.links[node].len() as u32);
            (
                Node {
                    body,
                    load,
                    degree,
                    has_shared: !net.shared[node].is_empty(),
                    mark: 0,
                    via: None,
                },
                Body { pressure: load + shared, size: degree },
            )
        };
        let (nodes, bodies) = net.loads.iter_enumerated().map(alone).unzip();
        let mut bodies = Self {
            nodes,
            bodies,
            links: net
                .blockers
                .iter()
                .map(|&blockers| Link { flow: Flow::Shut, blockers, last_cut: 0 })
                .collect(),
            unused: Vec::new(),
            watches: Watches::new(net.loads.len()),
            clock: 0,
            counted_at: index_vec![0; net.source_pressure.len()],
            sides: Default::default(),
        };
        net.ends.indices().for_each(|link| bodies.open_if_free(net, link, &mut Vec::new()));
        bodies
    }

    #[inline]
    pub fn pressure(&self, node: NodeId) -> i32 {
        self.bodies[self.nodes[node].body].pressure
    }

    /// Has a node listed as `fired` before its pressure can be seen to leave a range.
    #[inline]
    pub fn watch(&mut self, node: NodeId, range: RangeInclusive<i32>) {
        self.watches.add(node, self.nodes[node].body, range);
    }

    /// Adds to the pressure of a node's own engines.
    #[inline]
    pub fn feed(&mut self, node: NodeId, change: i32, fired: &mut Vec<NodeId>) {
        self.nodes[node].load += change;
        self.add_pressure(self.nodes[node].body, change, fired);
    }

    /// Adds a blocker to each link. One that is needed stays open until it is [`cut`](Self::cut).
    #[inline]
    pub fn block(&mut self, links: &[LinkId]) {
        for &link in links {
            let Link { flow, blockers, .. } = &mut self.links[link];
            *blockers += 1;
            *flow = if *flow == Flow::Spare { Flow::Shut } else { *flow };
        }
    }

    /// Shuts those of some blocked links that are still open.
    #[inline]
    pub fn cut(&mut self, net: &Netlist, links: &[LinkId], fired: &mut Vec<NodeId>) {
        for &link in links {
            if self.links[link].flow == Flow::Needed {
                self.links[link].flow = Flow::Shut;
                self.split(net, link, fired);
            }
        }
    }

    /// Takes a blocker from each link.
    #[inline]
    pub fn open(&mut self, net: &Netlist, links: &[LinkId], fired: &mut Vec<NodeId>) {
        for &link in links {
            self.links[link].blockers -= 1;
            self.open_if_free(net, link, fired);
        }
    }

    #[inline(always)]
    fn open_if_free(&mut self, net: &Netlist, link: LinkId, fired: &mut Vec<NodeId>) {
        if self.links[link].blockers > 0 {
            return;
        }
        let [near, far] = net.ends[link];
        self.links[link].flow = if self.nodes[near].body == self.nodes[far].body {
            Flow::Spare
        } else {
            self.join(net, link, fired);
            Flow::Needed
        };
    }

    fn split(&mut self, net: &Netlist, link: LinkId, fired: &mut Vec<NodeId>) {
        let Some(side) = self.smaller_side(net, link) else { return };
        let rest = self.nodes[net.ends[link][0]].body;
        let body = self.unused.pop().expect("there is an id for each node");
        let (pressure, in_common) = self.transfer(net, side, rest, body, fired);
        self.bodies[body] = Body { pressure, size: self.sides[side].size };
        self.bodies[rest].size -= self.sides[side].size;
        self.add_pressure(rest, in_common - pressure, fired);
    }

    fn join(&mut self, net: &Netlist, link: LinkId, fired: &mut Vec<NodeId>) {
        let [mut near, mut far] = net.ends[link];
        if self.bodies[self.nodes[near].body].size > self.bodies[self.nodes[far].body].size {
            std::mem::swap(&mut near, &mut far);
        }
        self.clock += 2;
        self.start_side(0, near);
        self.widen(net, 0, self.bodies[self.nodes[near].body].size - 1);
        let rest = self.nodes[far].body;
        self.unused.push(self.nodes[near].body);
        let (pressure, in_common) = self.transfer(net, 0, rest, rest, fired);
        self.bodies[rest].size += self.sides[0].size;
        self.add_pressure(rest, pressure - in_common, fired);
    }

    /// Searches from each end of a shut link in turn, ever further, and gives the side that runs
    /// out first, unless the two meet. A link mostly cuts off what it did the last time, so that
    /// comes first.
    #[inline(always)]
    fn smaller_side(&mut self, net: &Netlist, link: LinkId) -> Option<usize> {
        self.clock += 2;
        self.start_side(0, net.ends[link][0]);
        self.start_side(1, net.ends[link][1]);
        let last_cut = std::mem::take(&mut self.links[link].last_cut);
        let (mut side, mut limit) = (last_cut as usize % 2, last_cut / 2);
        loop {
            match self.widen(net, side, limit) {
                Search::GoesOn => (side, limit) = (1 - side, limit + limit / 2 + 2),
                Search::RanOut => break,
                Search::Met(meeting) => {
                    self.keep_way_round(net, meeting);
                    return None;
                }
            }
        }
        self.links[link].last_cut = 2 * self.sides[side].size + side as u32;
        Some(side)
    }

    #[inline(always)]
    fn start_side(&mut self, side: usize, start: NodeId) {
        let Side { found, next, size } = &mut self.sides[side];
        let node = &mut self.nodes[start];
        (node.mark, node.via) = (self.clock + side as u64, None);
        (*next, *size) = (0, node.degree);
        found.clear();
        found.push(start);
    }

    /// Follows the open links on one side of the search, until its size is over a limit.
    #[inline(always)]
    fn widen(&mut self, net: &Netlist, side: usize, limit: u32) -> Search {
        let mark = self.clock + side as u64;
        let Side { found, next, size } = &mut self.sides[side];
        while *size <= limit {
            let Some(&node) = found.get(*next) else { return Search::RanOut };
            *next += 1;
            for &(link, id) in &net.links[node] {
                let other = &mut self.nodes[id];
                if other.mark == mark || self.links[link].flow == Flow::Shut {
                    continue;
                }
                if other.mark == mark ^ 1 {
                    return Search::Met(link);
                }
                (other.mark, other.via) = (mark, Some(link));
                *size += other.degree;
                found.push(id);
            }
        }
        Search::GoesOn
    }

    /// Marks as needed the link at which the two sides met, and the ways back from it.
    fn keep_way_round(&mut self, net: &Netlist, meeting: LinkId) {
        self.links[meeting].flow = Flow::Needed;
        for mut node in net.ends[meeting] {
            while let Some(link) = self.nodes[node].via {
                self.links[link].flow = Flow::Needed;
                node = net.ends[link][usize::from(net.ends[link][0] == node)];
            }
        }
    }

    /// Puts one side of the search in the body `to`. Gives that side's pressure, and the part of it
    /// that comes from sources which also touch the `rest`.
    #[inline(always)]
    fn transfer(
        &mut self,
        net: &Netlist,
        side: usize,
        rest: BodyId,
        to: BodyId,
        fired: &mut Vec<NodeId>,
    ) -> (i32, i32) {
        let (mark, mut pressure, mut in_common) = (self.clock + side as u64, 0, 0);
        for &node in &self.sides[side].found {
            self.watches.fire(node, fired);
            let Node { body, load, has_shared, .. } = &mut self.nodes[node];
            *body = to;
            pressure += *load;
            if !*has_shared {
                continue;
            }
            for &source in &net.shared[node] {
                if std::mem::replace(&mut self.counted_at[source], mark) == mark {
                    continue;
                }
                pressure += net.source_pressure[source];
                let mut faces = net.source_nodes[source].iter().map(|&face| &self.nodes[face]);
                if faces.any(|face| face.body == rest && face.mark != mark) {
                    in_common += net.source_pressure[source];
                }
            }
        }
        (pressure, in_common)
    }

    #[inline(always)]
    fn add_pressure(&mut self, body: BodyId, change: i32, fired: &mut Vec<NodeId>) {
        self.bodies[body].pressure += change;
        self.watches.check(body, self.bodies[body].pressure, fired);
    }
}
