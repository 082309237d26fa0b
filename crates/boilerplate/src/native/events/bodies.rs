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
    ends: [NodeId; 2],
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
    /// Whether it fires when it next changes body.
    is_watched: bool,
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
    /// Room for every node. The first `count` have been found, and the first `next` followed.
    found: Vec<NodeId>,
    count: usize,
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
    /// The links that are blocked, and still open since they are needed.
    to_cut: Vec<LinkId>,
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
                    is_watched: false,
                    mark: 0,
                    via: None,
                },
                Body { pressure: load + shared, size: degree },
            )
        };
        let (nodes, bodies) = net.loads.iter_enumerated().map(alone).unzip();
        let shut = |(&ends, &blockers)| Link { ends, flow: Flow::Shut, blockers, last_cut: 0 };
        let side = Side { found: net.loads.indices().collect(), ..Side::default() };
        let mut bodies = Self {
            nodes,
            bodies,
            links: net.ends.iter().zip(&net.blockers).map(shut).collect(),
            to_cut: Vec::new(),
            unused: Vec::new(),
            watches: Watches::new(net.loads.len()),
            clock: 0,
            counted_at: index_vec![0; net.source_pressure.len()],
            sides: [side.clone(), side],
        };
        for (link, _) in net.blockers.iter_enumerated().filter(|&(_, &blockers)| blockers == 0) {
            bodies.open_link(net, link, &mut Vec::new());
        }
        bodies
    }

    #[inline]
    pub fn pressure(&self, node: NodeId) -> i32 {
        self.bodies[self.nodes[node].body].pressure
    }

    /// Has a node listed as `fired` before its pressure can be seen to leave a range.
    #[inline]
    pub fn watch(&mut self, node: NodeId, range: RangeInclusive<i32>) {
        self.nodes[node].is_watched = true;
        self.watches.add(node, self.nodes[node].body, range);
    }

    /// The force from some pairs of nodes that lie behind and ahead of a shuttle.
    #[inline(always)]
    pub fn force(&self, faces: impl Iterator<Item = [Option<NodeId>; 2]>) -> i64 {
        let pressure = |node: Option<NodeId>| node.map_or(0, |node| i64::from(self.pressure(node)));
        let mut force = 0;
        for [behind, ahead] in faces {
            force += pressure(behind) - pressure(ahead);
        }
        force
    }

    /// Has one of two nodes listed as `fired` before the difference of their pressures can change. While
    /// they are in one body it stays 0, so a loose shuttle in a room ignores the room's pressure.
    pub fn watch_difference(&mut self, nodes: [Option<NodeId>; 2]) {
        let [one, other] = nodes.map(|node| node.map(|node| self.nodes[node].body));
        for node in nodes.into_iter().flatten() {
            match one == other {
                true => self.nodes[node].is_watched = true,
                false => self.watch(node, self.pressure(node)..=self.pressure(node)),
            }
        }
    }

    /// Adds to the pressure of a node's own engines.
    #[inline]
    pub fn feed(&mut self, node: NodeId, change: i32, fired: &mut Vec<NodeId>) {
        self.nodes[node].load += change;
        self.add_pressure(self.nodes[node].body, change, fired);
    }

    /// Adds a blocker to each link. One that is needed stays open until it is [`cut`](Self::cut).
    #[inline(always)]
    pub fn block(&mut self, links: &[LinkId]) {
        for &link in links {
            let Link { flow, blockers, .. } = &mut self.links[link];
            *blockers += 1;
            match flow {
                Flow::Needed if *blockers == 1 => self.to_cut.push(link),
                Flow::Needed => {}
                _ => *flow = Flow::Shut,
            }
        }
    }

    /// Shuts the blocked links that are still open.
    #[inline(always)]
    pub fn cut(&mut self, net: &Netlist, fired: &mut Vec<NodeId>) {
        while let Some(link) = self.to_cut.pop() {
            self.split(net, link, fired);
        }
    }

    /// Takes a blocker from each link.
    #[inline(always)]
    pub fn open(&mut self, net: &Netlist, links: &[LinkId], fired: &mut Vec<NodeId>) {
        for &link in links {
            self.links[link].blockers -= 1;
            if self.links[link].blockers == 0 {
                self.open_link(net, link, fired);
            }
        }
    }

    #[inline(always)]
    fn open_link(&mut self, net: &Netlist, link: LinkId, fired: &mut Vec<NodeId>) {
        let Link { ends, flow, .. } = &mut self.links[link];
        let ends @ [near, far] = *ends;
        *flow = Flow::Spare;
        if self.nodes[near].body != self.nodes[far].body {
            *flow = Flow::Shut;
            self.join(net, ends, fired);
            self.links[link].flow = Flow::Needed;
        }
    }

    #[inline(never)]
    fn split(&mut self, net: &Netlist, link: LinkId, fired: &mut Vec<NodeId>) {
        self.links[link].flow = Flow::Shut;
        let Some(side) = self.smaller_side(net, link) else { return };
        let rest = self.nodes[self.links[link].ends[0]].body;
        let body = self.unused.pop().expect("there is an id for each node");
        let (pressure, in_common) = self.transfer(net, side, rest, body, fired);
        self.bodies[body] = Body { pressure, size: self.sides[side].size };
        self.bodies[rest].size -= self.sides[side].size;
        self.add_pressure(rest, in_common - pressure, fired);
    }

    #[inline(never)]
    fn join(&mut self, net: &Netlist, [mut near, mut far]: [NodeId; 2], fired: &mut Vec<NodeId>) {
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
        let Link { ends, last_cut, .. } = self.links[link];
        self.start_side(0, ends[0]);
        self.start_side(1, ends[1]);
        let (mut side, mut limit) = (last_cut as usize % 2, last_cut / 2);
        loop {
            match self.widen(net, side, limit) {
                Search::GoesOn => (side, limit) = (1 - side, limit + limit / 2 + 2),
                Search::RanOut => break,
                Search::Met(meeting) => {
                    self.keep_way_round(net, meeting);
                    self.links[link].last_cut = 0;
                    return None;
                }
            }
        }
        self.links[link].last_cut = 2 * self.sides[side].size + side as u32;
        Some(side)
    }

    #[inline(always)]
    fn start_side(&mut self, side: usize, start: NodeId) {
        let Side { found, count, next, size } = &mut self.sides[side];
        let node = &mut self.nodes[start];
        (node.mark, node.via) = (self.clock + side as u64, None);
        (found[0], *count, *next, *size) = (start, 1, 0, node.degree);
    }

    /// Follows the open links on one side of the search, until its size is over a limit.
    #[inline(always)]
    fn widen(&mut self, net: &Netlist, side: usize, limit: u32) -> Search {
        let (mark, side) = (self.clock + side as u64, &mut self.sides[side]);
        let (nodes, links, found) = (&mut self.nodes[..], &self.links[..], &mut side.found[..]);
        let (mut count, mut next, mut size) = (side.count, side.next, side.size);
        while size <= limit && next < count {
            for &(link, id) in &net.links[found[next]] {
                let other = &mut nodes[id];
                if links[link].flow == Flow::Shut || other.mark == mark {
                    continue;
                }
                if other.mark == mark ^ 1 {
                    return Search::Met(link);
                }
                (other.mark, other.via, found[count]) = (mark, Some(link), id);
                (count, size) = (count + 1, size + other.degree);
            }
            next += 1;
        }
        (side.count, side.next, side.size) = (count, next, size);
        if next == count { Search::RanOut } else { Search::GoesOn }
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
        let (mut pressure, mut any_shared) = (0, false);
        for &node in &self.sides[side].found[..self.sides[side].count] {
            let Node { body, load, has_shared, is_watched, .. } = &mut self.nodes[node];
            (*body, pressure, any_shared) = (to, pressure + *load, any_shared | *has_shared);
            if *is_watched {
                *is_watched = false;
                self.watches.fire(node, fired);
            }
        }
        let (shared, in_common) = if any_shared { self.shared(net, side, rest) } else { (0, 0) };
        (pressure + shared, in_common)
    }

    /// The same two pressures, from just the sources that touch several nodes.
    #[inline(never)]
    fn shared(&mut self, net: &Netlist, side: usize, rest: BodyId) -> (i32, i32) {
        let (mark, mut pressure, mut in_common) = (self.clock + side as u64, 0, 0);
        for &node in &self.sides[side].found[..self.sides[side].count] {
            if !self.nodes[node].has_shared {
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
