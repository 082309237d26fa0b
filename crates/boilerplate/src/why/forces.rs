//! The forces on a shuttle, and what stands in its way.

use super::bodies::Bodies;
use super::{Face, Forces, Obstacle};
use crate::collections::sorted;
use crate::native::Simulation;
use crate::world::{Dir, Offset, Pos, ShuttleId, World};

impl Forces {
    /// `world` and `bodies` are those of `simulation` as it stands.
    pub(super) fn on(
        id: ShuttleId,
        simulation: &Simulation,
        world: &World,
        bodies: &Bodies,
    ) -> Self {
        let solid = world.shuttle(id).cells.iter().filter(|cell| cell.solid);
        let faces: Vec<_> = (sorted(solid.map(|cell| cell.pos)).into_iter())
            .flat_map(|pos| Dir::ALL.map(|side| (pos, side)))
            .filter_map(|(pos, side)| {
                Some(Face { pos, side, pressure: bodies.against(pos, side)? })
            })
            .collect();
        let force = |along: fn(Offset) -> i32| {
            let push = |face: &Face| -along(face.side.offset()) * face.pressure;
            faces.iter().map(|face| i64::from(push(face))).sum()
        };

        let mut next = simulation.clone();
        next.step();
        let [state, next_state] = [simulation, &next].map(|it| it.states()[id.index()]);
        let place = |state| Pos::default() + simulation.program().offset(id, state);
        Self {
            id,
            state,
            force_x: force(|offset| offset.dx),
            force_y: force(|offset| offset.dy),
            faces,
            obstacles: Dir::ALL.into_iter().flat_map(|dir| obstacles(id, dir, world)).collect(),
            next_move: place(next_state) - place(state),
        }
    }
}

fn obstacles(id: ShuttleId, direction: Dir, world: &World) -> Vec<Obstacle> {
    let ahead = sorted(world.shuttle(id).cells.iter().map(|cell| cell.pos.step(direction)));
    let is_floor = |pos| world.cell_at(pos).is_some_and(|cell| cell.admits_shuttle(world.rules()));
    if let Some(&pos) = ahead.iter().find(|&&pos| !is_floor(pos)) {
        return vec![Obstacle { direction, pos, shuttle: None }];
    }
    let met = ahead.into_iter().filter_map(|pos| Some((world.occupant_at(pos)?.shuttle, pos)));
    let met = sorted(met.filter(|&(other, _)| other != id));
    let firsts = met.chunk_by(|a, b| a.0 == b.0).map(|cells| cells[0]);
    firsts.map(|(other, pos)| Obstacle { direction, pos, shuttle: Some(other) }).collect()
}
