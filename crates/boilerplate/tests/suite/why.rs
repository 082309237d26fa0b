//! Explanations of cells.

use dslc_boilerplate::{Budget, Cell, Offset, Pos, Program, Rules, Simulation, World};
use proptest::prelude::*;

use crate::random::{any_world, config};
use crate::support::world;

fn explained(text: &str, places: &[(i32, i32)]) -> String {
    let simulation = Simulation::new(&Program::new(&world(text)).unwrap());
    let answers =
        places.iter().map(|&(x, y)| format!("\n=====\n{}", simulation.why(Pos::new(x, y))));
    text.to_owned() + &answers.collect::<String>()
}

#[test]
fn air_has_its_engines_and_valves_and_a_shuttle_its_faces_and_obstacles() {
    let drawing = "##+#+\nSSsSS.\n##x#x\n#-bxx\n##x\n#+xS.S\n";
    insta::assert_snapshot!(explained(drawing, &[(2, 3), (3, 5), (5, 5), (4, 0), (0, 0)]));
}

#[test]
fn a_ribbon_has_the_lanes_that_are_tapped_and_a_button_the_air_on_its_sides() {
    let text = r#"{"0,0":"negative","1,0":"ins3","2,0":"ribbon","3,0":"ins3","4,0":"buttonup","5,0":"nothing"}"#;
    insta::assert_snapshot!(explained(text, &[(2, 0), (4, 0)]));
}

#[test]
fn an_engine_has_each_of_the_bodies_that_touch_it() {
    let world = World::parse_with(&"+.S.\n+###\n".repeat(3), Some(Rules::Steam)).unwrap().value;
    let bodies = Simulation::new(&Program::new(&world).unwrap()).why(Pos::new(0, 1)).bodies;
    let found =
        bodies.iter().map(|body| (body.pressure, &body.cells[..], &body.valves[0].cells[..]));
    let places = [0, 2, 4].map(|y| [Pos::new(1, y), Pos::new(2, y)]);
    assert!(found.eq(places.iter().map(|row| (6, &row[..1], &row[1..]))));
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn explanations_agree_with_the_simulation(world in any_world(), steps in 0..4_u64) {
        let mut simulation = Simulation::new(&Program::with_budget(&world, Budget::NONE).unwrap());
        simulation.step_by(steps);
        for (_, pos, cell) in world.cells().step_by(world.len() / 12 + 1) {
            let why = simulation.why(pos);
            for body in &why.bodies {
                prop_assert_eq!(body.pressure, body.engines.iter().map(|engine| engine.pressure).sum::<i32>());
                if let Some(passage) = body.passage {
                    prop_assert_eq!(body.pressure, simulation.passage_pressure(pos, passage));
                    prop_assert!(body.cells.contains(&pos));
                }
            }
            if cell == Cell::Nothing && why.shuttle.is_none() {
                prop_assert_eq!(why.bodies.len(), 1);
            }
            // With no other shuttle to meet, the forces and the walls decide a classic move.
            if let Some(forces) = why.shuttle.filter(|_| world.rules() == Rules::Classic && world.shuttles().len() == 1) {
                let wishes = [Offset::new(0, forces.force_y.signum() as i32), Offset::new(forces.force_x.signum() as i32, 0)];
                let is_free = |wish: &Offset| *wish != Offset::default() && forces.obstacles.iter().all(|it| it.direction.offset() != *wish);
                prop_assert_eq!(forces.next_move, wishes.into_iter().find(is_free).unwrap_or_default());
            }
        }
    }
}
