//! Where each shuttle can go if the others keep out of its way, and which shuttles can meet.
//!
//! Invariant: a state is an index into a sorted list of anchors, so states are ordered by y and
//! then x. Shuttles of one shape in one chamber share that list.

use dslc_diagnostics::Diagnostic;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::grid::{Grid, Site};
use super::shape::{Part, Shape};
use crate::codes::TOO_MANY_CELLS;
use crate::collections::{Lists, Partition};
use crate::limits::{MAX_STATE_SEARCH, MAX_STATES};
use crate::world::{Dir, Offset, Pos, Rules, ShuttleId, World};

index_vec::define_index_type! {
    /// Names a cell that some shuttle covers in some state, in reading order.
    pub(crate) struct FloorId = u32;
}

impl AsMut<Self> for FloorId {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

index_vec::define_index_type! {
    /// Names a [`Range`].
    pub(crate) struct RangeId = u32;
}

index_vec::define_index_type! {
    /// Names a set of shuttles that can meet. Most shuttles are alone in theirs.
    pub(crate) struct GroupId = u32;
}

/// A shape, and all the places that it can reach.
#[derive(Debug)]
pub(crate) struct Range {
    pub shape: Shape,
    /// The cell under the anchor, in each state.
    pub anchors: Vec<FloorId>,
    /// By axis: whether the states differ along it.
    pub moves: [bool; 2],
}

/// A cell that some shuttle can cover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub site: Site,
    pub group: GroupId,
    /// By direction. A cell is its own neighbour on a side where no shuttle can go.
    pub neighbours: [FloorId; 4],
    /// A bit for each of those sides.
    pub walls: u8,
}

#[derive(Debug)]
pub(crate) struct Shuttles {
    pub ranges: IndexVec<RangeId, Range>,
    pub range_of: IndexVec<ShuttleId, RangeId>,
    /// Each shuttle's state in the file.
    pub initial: IndexVec<ShuttleId, u32>,
    pub groups: Lists<GroupId, ShuttleId>,
    pub group_of: IndexVec<ShuttleId, GroupId>,
    pub floor: IndexVec<FloorId, Floor>,
    /// How many floor cells each group has.
    pub floor_sizes: IndexVec<GroupId, usize>,
    pub floor_at: IndexVec<Site, Option<FloorId>>,
}

impl Shuttles {
    pub(super) fn of(world: &World, grid: &Grid) -> Result<Self, Diagnostic> {
        let mut search = Search::new(world.rules(), grid);
        let mut starts = index_vec![(RangeId::new(0), Site::new(0)); world.shuttles().len()];
        for (shape, shuttles) in by_shape(world, grid) {
            let first_of_shape = search.found.next_idx();
            for (shuttle, anchor) in shuttles {
                let range = match search.anchored[anchor] {
                    Some(range) if range >= first_of_shape => range,
                    _ => search.explore(&shape, anchor)?,
                };
                starts[shuttle] = (range, anchor);
            }
        }
        Ok(search.finish(&starts))
    }

    pub fn len(&self) -> usize {
        self.range_of.len()
    }

    pub fn range(&self, shuttle: ShuttleId) -> &Range {
        &self.ranges[self.range_of[shuttle]]
    }

    pub fn state_count(&self, shuttle: ShuttleId) -> u32 {
        self.range(shuttle).anchors.len() as u32
    }

    /// How far a state lies from the shuttle's place in the file.
    pub fn offset(&self, grid: &Grid, shuttle: ShuttleId, state: u32) -> Offset {
        let anchors = &self.range(shuttle).anchors;
        let pos = |state: u32| grid.positions[self.floor[anchors[state as usize]].site];
        pos(state) - pos(self.initial[shuttle])
    }

    /// Writes the cell under each part of a shuttle in a state.
    pub fn lay_out(&self, shuttle: ShuttleId, state: u32, cells: &mut [impl AsMut<FloorId>]) {
        let range = self.range(shuttle);
        *cells[0].as_mut() = range.anchors[state as usize];
        for (index, part) in range.shape.parts.iter().enumerate().skip(1) {
            let (parent, side) = part.joint;
            let parent = *cells[parent as usize].as_mut();
            *cells[index].as_mut() = self.floor[parent].neighbours[side as usize];
        }
    }
}

/// Each shape, in the order of its first shuttle, with its shuttles and their anchors.
fn by_shape(world: &World, grid: &Grid) -> Vec<(Shape, Vec<(ShuttleId, Site)>)> {
    let mut taken = index_vec![false; grid.len()];
    let mut shapes: FxHashMap<Shape, Vec<_>> = FxHashMap::default();
    for (id, shuttle) in world.shuttle_ids().zip(world.shuttles()) {
        let anchor = grid.site_at(shuttle.anchor()).expect("a shuttle stands on cells");
        let shape = Shape::at(anchor, grid, world, &mut taken);
        shapes.entry(shape).or_default().push((id, anchor));
    }
    let mut shapes: Vec<_> = shapes.into_iter().collect();
    shapes.sort_unstable_by_key(|(_, shuttles)| shuttles[0]);
    shapes
}

/// The search for every range. A move looks only at the cells that it newly covers.
struct Search<'a> {
    rules: Rules,
    grid: &'a Grid,
    found: IndexVec<RangeId, (Shape, Vec<Site>)>,
    /// The latest range to have its anchor on each site.
    anchored: IndexVec<Site, Option<RangeId>>,
    /// The latest range to cover each site.
    covered: IndexVec<Site, Option<RangeId>>,
    overlaps: Vec<(RangeId, RangeId)>,
    states: usize,
    cells_tried: usize,
}

impl<'a> Search<'a> {
    fn new(rules: Rules, grid: &'a Grid) -> Self {
        Self {
            rules,
            grid,
            found: IndexVec::new(),
            anchored: index_vec![None; grid.len()],
            covered: index_vec![None; grid.len()],
            overlaps: Vec::new(),
            states: 0,
            cells_tried: 0,
        }
    }

    fn explore(&mut self, shape: &Shape, start: Site) -> Result<RangeId, Diagnostic> {
        let range = self.found.next_idx();
        let mut entered = vec![start];
        for &Part { joint: (parent, side), .. } in &shape.parts[1..] {
            entered.extend(self.grid.neighbour(entered[parent as usize], side));
        }
        self.claim(range, start, &entered);

        let is_fixed = self.rules == Rules::Classic && shape.is_thin();
        let moves = if is_fixed { &[][..] } else { &Dir::ALL };
        let fronts = Dir::ALL.map(|dir| shape.front(dir));
        let mut anchors = vec![start];
        let mut next = 0;
        while let Some(&from) = anchors.get(next) {
            next += 1;
            for &dir in moves {
                let Some(to) = self.grid.neighbour(from, dir) else { continue };
                if self.anchored[to] != Some(range)
                    && self.fits(to, &fronts[dir as usize], &mut entered)
                {
                    self.claim(range, to, &entered);
                    anchors.push(to);
                }
            }
            if self.states > MAX_STATES || self.cells_tried > MAX_STATE_SEARCH {
                return Err(too_many_states(self.grid.positions[start]));
            }
        }
        anchors.sort_unstable();
        Ok(self.found.push((shape.clone(), anchors)))
    }

    /// Whether a shuttle may stand on all of these cells around `anchor`. Leaves them in `sites`.
    fn fits(&mut self, anchor: Site, cells: &[Offset], sites: &mut Vec<Site>) -> bool {
        let grid = self.grid;
        let open = |&offset: &Offset| {
            let site = grid.site_at(grid.positions[anchor] + offset)?;
            grid.cells[site].admits_shuttle(self.rules).then_some(site)
        };
        sites.clear();
        sites.extend(cells.iter().map_while(open));
        self.cells_tried += sites.len();
        sites.len() == cells.len()
    }

    fn claim(&mut self, range: RangeId, anchor: Site, entered: &[Site]) {
        self.states += 1;
        self.anchored[anchor] = Some(range);
        for &site in entered {
            let other = self.covered[site].replace(range).unwrap_or(range);
            if other != range && self.overlaps.last() != Some(&(other, range)) {
                self.overlaps.push((other, range));
            }
        }
    }

    /// Numbers the floor and the groups, given each shuttle's range and first anchor.
    fn finish(self, starts: &IndexVec<ShuttleId, (RangeId, Site)>) -> Shuttles {
        let mut meeting = Partition::new(self.found.len());
        self.overlaps.iter().for_each(|&(a, b)| meeting.join(a, b));
        let (range_groups, group_count) = meeting.numbered::<GroupId>();
        let group_of: IndexVec<ShuttleId, _> =
            starts.iter().map(|&(range, _)| range_groups[range]).collect();
        let members = group_of.iter_enumerated().map(|(shuttle, &group)| (group, shuttle));

        let mut floor = IndexVec::new();
        let floor_at: IndexVec<Site, _> = (self.covered.iter_enumerated())
            .map(|(site, &range)| {
                let neighbours = [floor.next_idx(); 4];
                Some(floor.push(Floor {
                    site,
                    group: range_groups[range?],
                    neighbours,
                    walls: 0b1111,
                }))
            })
            .collect();
        let mut floor_sizes: IndexVec<GroupId, _> = index_vec![0; group_count];
        for cell in &mut floor {
            floor_sizes[cell.group] += 1;
            for dir in Dir::ALL {
                if let Some(next) = self.grid.neighbour(cell.site, dir).and_then(|at| floor_at[at])
                {
                    cell.neighbours[dir as usize] = next;
                    cell.walls ^= 1 << dir as u8;
                }
            }
        }

        let state = |&(range, anchor): &(RangeId, Site)| {
            self.found[range].1.partition_point(|&other| other < anchor) as u32
        };
        Shuttles {
            range_of: starts.iter().map(|&(range, _)| range).collect(),
            initial: starts.iter().map(state).collect(),
            groups: Lists::grouped(group_count, members.collect()),
            group_of,
            ranges: (self.found.into_iter())
                .map(|(shape, anchors)| Range {
                    shape,
                    moves: Axis::ALL.map(|axis| {
                        let along = |&site: &Site| axis.of(self.grid.positions[site]);
                        anchors.iter().any(|site| along(site) != along(&anchors[0]))
                    }),
                    anchors: anchors.iter().filter_map(|&site| floor_at[site]).collect(),
                })
                .collect(),
            floor,
            floor_sizes,
            floor_at,
        }
    }
}

fn too_many_states(pos: Pos) -> Diagnostic {
    TOO_MANY_CELLS
        .unplaced(format!("the shuttles have too many places to go, counting the one at {pos}"))
        .help("wall in the shuttles that need not roam, or give those that share a room one shape")
}
