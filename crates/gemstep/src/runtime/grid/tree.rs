//! A k-d tree, for where a crowd is too dense for cells to part it.
//!
//! Invariant: a node is split only when a search must look inside it, so a crowd that every search
//! passes over costs one pass to bound.

use std::ops::Range;

use super::area::{Area, Bounds};
use super::nearest::Nearest;
use crate::program::Row;

/// A node with so few boxes is never split.
const LEAF: usize = 12;
/// Planting costs about as much as going through all the boxes so many times.
const PLANTING_COST: usize = 8;

index_vec::define_index_type! {
    struct NodeId = u32;
}

const ROOT: NodeId = NodeId::from_raw_unchecked(0);

#[derive(Default)]
pub struct Tree {
    /// Each box with its place in the order given. Those of a node lie together.
    items: Vec<(Area, u32)>,
    nodes: index_vec::IndexVec<NodeId, Node>,
    /// What the last search found, as places and as boxes.
    places: Vec<u32>,
    found: Vec<(Area, i32)>,
    /// How many boxes searches have gone through while there was no tree.
    unaided: usize,
}

struct Node {
    bounds: Bounds,
    items: Range<usize>,
    halves: Option<[NodeId; 2]>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.items.clear();
        self.nodes.clear();
        self.unaided = 0;
    }

    /// The tree of these boxes, for a search that would otherwise go through `cost` of them. It is
    /// planted only once such searches have cost as much as that would, since a few are cheaper.
    pub fn of(&mut self, boxes: &[(Area, i32)], cost: usize) -> Option<&mut Self> {
        if self.nodes.is_empty() {
            self.unaided += cost;
            if self.unaided <= PLANTING_COST * boxes.len() {
                return None;
            }
            self.items.extend(boxes.iter().map(|&(area, _)| area).zip(0..));
            self.add_node(0..self.items.len());
        }
        Some(self)
    }

    /// Those of a run of the tree's `boxes` that may pass a test, in order. `None` if over `most` of
    /// them all may.
    pub fn filter(
        &mut self,
        boxes: &[(Area, i32)],
        run: Range<usize>,
        may_pass: &dyn Fn(&Bounds) -> bool,
        most: usize,
    ) -> Option<&[(Area, i32)]> {
        self.places.clear();
        self.gather(ROOT, may_pass, most)?;
        self.places.retain(|&place| run.contains(&(place as usize)));
        self.places.sort_unstable();
        self.found.clear();
        self.found.extend(self.places.iter().map(|&place| boxes[place as usize]));
        Some(&self.found)
    }

    fn gather(
        &mut self,
        id: NodeId,
        may_pass: &dyn Fn(&Bounds) -> bool,
        most: usize,
    ) -> Option<()> {
        if !may_pass(&self.nodes[id].bounds) {
            return Some(());
        }
        if let Some(halves) = self.halves(id) {
            return halves.into_iter().try_for_each(|half| self.gather(half, may_pass, most));
        }
        let items = &self.items[self.nodes[id].items.clone()];
        self.places.extend(items.iter().map(|&(_, place)| place));
        (self.places.len() <= most).then_some(())
    }

    /// Offers every box that might be nearer than the best so far.
    pub fn offer(&mut self, nearest: &mut Nearest<impl Fn(Row) -> bool>) {
        self.offer_from(ROOT, nearest);
    }

    fn offer_from(&mut self, id: NodeId, nearest: &mut Nearest<impl Fn(Row) -> bool>) {
        let Some(halves) = self.halves(id) else {
            let items = &self.items[self.nodes[id].items.clone()];
            return items.iter().for_each(|(area, _)| nearest.offer(area));
        };
        let [one, other] = halves.map(|half| (nearest.rank_of(&self.nodes[half].bounds), half));
        for (rank, half) in if other.0 < one.0 { [other, one] } else { [one, other] } {
            if nearest.is_beaten_by(rank) {
                self.offer_from(half, nearest);
            }
        }
    }

    /// `None` for a leaf.
    #[inline]
    fn halves(&mut self, id: NodeId) -> Option<[NodeId; 2]> {
        let Node { halves, ref items, .. } = self.nodes[id];
        let is_leaf = items.len() <= LEAF;
        halves.or_else(|| (!is_leaf).then(|| self.split(id)))
    }

    /// Parts a node at the median of its longer side.
    fn split(&mut self, id: NodeId) -> [NodeId; 2] {
        let (Range { start, end }, [width, height]) =
            (self.nodes[id].items.clone(), self.nodes[id].bounds.extent());
        let (axis, half) = (usize::from(height > width), (end - start) / 2);
        self.items[start..end].select_nth_unstable_by(half, |(a, _), (b, _)| {
            a.center[axis].total_cmp(&b.center[axis])
        });
        let halves = [start..start + half, start + half..end].map(|items| self.add_node(items));
        self.nodes[id].halves = Some(halves);
        halves
    }

    fn add_node(&mut self, items: Range<usize>) -> NodeId {
        let bounds = Bounds::of(self.items[items.clone()].iter().map(|(area, _)| area));
        self.nodes.push(Node { bounds, items, halves: None })
    }
}
