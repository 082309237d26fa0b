//! The analysis view.

use std::collections::BTreeSet;

use dslc_boilerplate::ast::{Ast, RegionId, ShuttleType};
use dslc_boilerplate::{Dir, Pos};
use proptest::prelude::*;

use crate::plain::Plain;
use crate::random::{self, config};
use crate::support::world;

#[test]
fn a_valve_has_every_field() {
    let drawing = "##-\n+SsS.\n##x";
    let ast = serde_json::to_value(Ast::of(&world(drawing)).unwrap()).unwrap();
    let fields = ast.as_object().unwrap().iter().map(|(name, value)| format!("{name}: {value}"));
    insta::assert_snapshot!(format!("{drawing}\n-----\n{}", fields.collect::<Vec<_>>().join("\n")));
}

#[test]
fn there_are_four_types_of_shuttle() {
    use ShuttleType::{Immobile, StateMachine, Switch, Track};
    let ast = Ast::of(&world("S#S.#S..#S.\n#########..")).unwrap();
    let kinds: Vec<_> = ast.shuttles.iter().map(|shuttle| shuttle.kind).collect();
    assert_eq!(kinds, [Immobile, Switch, Track, StateMachine]);
    assert_eq!(ast.shuttles[3].states[0].successors, Some([0, 2, 0, 1]));
}

#[test]
fn a_region_behind_a_button_is_not_neutral() {
    let ast = Ast::of(&world(
        r#"{"0,0":"positive","1,0":"buttonup","2,0":"thinsolid","3,0":"shuttle","4,0":"nothing"}"#,
    ))
    .unwrap();
    assert_eq!(ast.buttons[0].regions.len(), 2);
    assert_eq!(ast.shuttles[0].pushed_by.len(), 1);
}

#[test]
fn a_shuttle_loose_in_a_hall_is_refused_at_once() {
    let hall = format!("S{}", format!("{}\n", ".".repeat(100)).repeat(100));
    assert_eq!(Ast::of(&world(&hall)).unwrap_err().code.name, "boilerplate::ast_too_large");
}

/// The pressure of a region in the file's states, from the view alone.
fn pressure(ast: &Ast, start: RegionId) -> i32 {
    let (mut body, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(region) = pending.pop() {
        let open = ast.regions[region.index()].connections.iter();
        let open =
            open.filter(|link| link.in_states[ast.shuttles[link.sid.index()].initial as usize]);
        pending.extend(open.map(|link| link.rid).filter(|&rid| body.insert(rid)));
    }
    let engines: BTreeSet<_> =
        body.iter().flat_map(|&region| &ast.regions[region.index()].engines).collect();
    engines.into_iter().map(|&engine| ast.engines[engine].pressure).sum()
}

/// Whether no two shuttles could meet or touch, so that the view tells the whole story.
fn shuttles_keep_apart(ast: &Ast) -> bool {
    ast.shuttles.iter().enumerate().all(|(id, shuttle)| {
        let cells = shuttle.states.iter().flat_map(|state| {
            shuttle.points.iter().map(|point| Pos::new(point.x + state.dx, point.y + state.dy))
        });
        cells
            .flat_map(|pos| Dir::ALL.map(|dir| pos.step(dir)).into_iter().chain([pos]))
            .all(|pos| ast.shuttle_grid.get(&pos).is_none_or(|&other| other == id))
    })
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn the_view_gives_the_forces_of_the_plain_simulator(world in random::any_world()) {
        let ast = Ast::of(&world).unwrap();
        let plain = Plain::new(&world);
        let is_exact = shuttles_keep_apart(&ast) && ast.buttons.is_empty();
        for (id, shuttle) in ast.shuttles.iter().enumerate().filter(|_| is_exact) {
            let pushes = shuttle.pushed_by.iter().chain(&shuttle.states[shuttle.initial as usize].pushed_by);
            let force = pushes.fold([0, 0], |[x, y], push| {
                let pressure = pressure(&ast, push.rid);
                [x + push.mx * pressure, y + push.my * pressure]
            });
            let [x, y] = plain.force(id, &plain.pressures());
            prop_assert_eq!(force, [x * i32::from(shuttle.moves.x), y * i32::from(shuttle.moves.y)]);
        }
        for (id, region) in ast.regions.iter().enumerate() {
            for link in &region.connections {
                let back = ast.regions[link.rid.index()].connections.iter();
                prop_assert!(back.filter(|back| (back.rid.index(), back.sid) == (id, link.sid)).map(|back| &back.in_states).eq([&link.in_states]));
            }
        }
    }
}
