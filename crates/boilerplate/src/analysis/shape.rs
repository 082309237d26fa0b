//! A shuttle's outline, apart from where it stands.
//!
//! Invariant: the first part is the anchor, the leftmost cell of the top row. Every other part
//! comes after the one that it hangs from, so one pass lays the shape out from its anchor.

use index_vec::IndexVec;

use super::grid::{Grid, Site};
use crate::world::{Dir, Glue, Offset, World};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub parts: Vec<Part>,
}

/// One cell of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// The earlier part that this one lies beside, and on which of that part's sides.
    pub joint: (u32, Dir),
    pub from_anchor: Offset,
    pub solid: bool,
    pub glue: Glue,
    /// By direction: whether that side is on the shape's outline.
    pub outer: [bool; 4],
}

impl Shape {
    /// The shape of the shuttle whose anchor is on `anchor`. It marks the sites that it has `taken`.
    pub(super) fn at(
        anchor: Site,
        grid: &Grid,
        world: &World,
        taken: &mut IndexVec<Site, bool>,
    ) -> Self {
        let standing = |site: Site| world.occupant(grid.ids[site]);
        let mut parts = Vec::new();
        let mut found = vec![(anchor, (0, Dir::Up))];
        taken[anchor] = true;
        while let Some(&(site, joint)) = found.get(parts.len()) {
            let cell = standing(site).expect("only a shuttle's own cells are found");
            let outer = Dir::ALL.map(|dir| {
                let next = grid.neighbour(site, dir);
                let own = next
                    .filter(|&next| standing(next).is_some_and(|it| it.shuttle == cell.shuttle));
                if let Some(next) = own.filter(|&next| !taken[next]) {
                    taken[next] = true;
                    found.push((next, (parts.len() as u32, dir)));
                }
                own.is_none()
            });
            let from_anchor = grid.positions[site] - grid.positions[anchor];
            parts.push(Part { joint, from_anchor, solid: cell.solid, glue: cell.glue, outer });
        }
        Self { parts }
    }

    pub fn is_thin(&self) -> bool {
        self.parts.iter().all(|part| !part.solid)
    }

    /// The cells that lead the way in a direction, from the anchor.
    pub(super) fn front(&self, dir: Dir) -> Vec<Offset> {
        let leading = self.parts.iter().filter(|part| part.outer[dir as usize]);
        leading.map(|part| part.from_anchor).collect()
    }
}
