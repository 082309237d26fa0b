//! A generated game keeps every constraint, or the refusal says which to loosen.

use dslc_gcgame::KnownBoard::{GcClassic, MoveWell, MoveWellBig};
use dslc_gcgame::{
    Board, Generated, Request, Sensor, StateKind, TOLERANCE, append, check, generate, parse,
};
use proptest::prelude::*;

use crate::arbitrary::{board, config};

/// The light of each state, and whether it is a mine.
fn lights(made: &Generated) -> Vec<(Sensor, bool)> {
    let states = made.program.games.last().unwrap().states.iter();
    let lights = states.flat_map(|state| state.lit().map(|(sensor, _)| (sensor, state.kind)));
    let sensors = &made.program.board.sensors;
    lights.map(|(sensor, kind)| (sensors[sensor.index()], kind == StateKind::Mine)).collect()
}

fn allows(request: &Request, stops: &[Sensor]) -> bool {
    let legs = request.min_leg.unwrap_or(0.0)..=request.max_leg.unwrap_or(f64::MAX);
    stops.windows(2).all(|leg| leg[0] != leg[1] && legs.contains(&leg[0].distance_to(leg[1])))
        && stops.iter().all(|stop| !request.avoid.contains(&stop.id))
        && request.start.is_none_or(|id| stops[0].id == id)
}

fn assert_kept(request: &Request, made: &Generated) {
    let lights = lights(made);
    let stops: Vec<_> = lights.iter().filter(|(_, is_mine)| !is_mine).map(|it| it.0).collect();
    assert!(allows(request, &stops), "{request:?}");
    assert!(lights.iter().all(|(light, _)| !request.avoid.contains(&light.id)), "{request:?}");
    assert_eq!((lights.len(), stops.len()), (request.states, request.states - request.mines));
    assert_eq!(stops.windows(2).map(|leg| leg[0].distance_to(leg[1])).sum::<f64>(), made.route);
    assert!(check(&made.program.to_string()).is_empty());
}

/// The length of every route that keeps the request, found by trying them all.
fn every_length(board: &Board, request: &Request) -> Vec<f64> {
    let mut routes = vec![Vec::new()];
    for _ in 0..request.states {
        let longer = |route: &Vec<_>| -> Vec<_> {
            board.sensors.iter().map(|&next| [&route[..], &[next]].concat()).collect()
        };
        routes = routes.iter().flat_map(longer).filter(|route| allows(request, route)).collect();
    }
    routes.iter().map(|it| it.windows(2).map(|leg| leg[0].distance_to(leg[1])).sum()).collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_range_and_the_nearest_route_are_those_of_trying_them_all(
        board in board(6), states in 2..7_usize, min_leg in 0.0..40.0, width in 10.0..90.0,
        has_start: bool, avoids: bool, share in 0.0..1.0,
    ) {
        let request = Request {
            start: has_start.then_some(board.sensors[0].id),
            avoid: avoids.then_some(board.sensors[1].id).into_iter().collect(),
            min_leg: Some(min_leg),
            max_leg: Some(min_leg + width),
            ..Request::new(states, 0.0)
        };
        let lengths = every_length(&board, &request);
        let made = |distance| generate(&board, &Request { distance, ..request.clone() });
        if lengths.is_empty() {
            prop_assert_eq!(made(9.0).unwrap_err().code.name, "gcgame::conflicting_constraints");
            return Ok(());
        }
        let least = lengths.iter().copied().fold(f64::MAX, f64::min);
        let most = lengths.iter().copied().fold(0.0, f64::max);
        prop_assert!(made(least - 0.1).is_err() && made(most + 0.1).is_err());
        for end in [least, most] {
            prop_assert!((made(end).unwrap().route - end).abs() < 1e-6);
        }
        let target = least + share * (most - least);
        if let Ok(made) = made(target) {
            assert_kept(&request, &made);
            let nearest = lengths.iter().map(|it| (it - target).abs()).fold(f64::MAX, f64::min);
            prop_assert!(!made.is_nearest || (made.route - target).abs() < nearest + 1e-8);
        }
    }
}

#[test]
fn constraints_hold_together_and_the_target_is_still_met() {
    for (board, seed) in [(GcClassic, 0), (GcClassic, 1), (MoveWell, 2), (MoveWell, 3)] {
        let request = Request {
            seed,
            avoid: vec![2, 9],
            favor: vec![3, 7],
            start: Some(5),
            min_leg: Some(30.0),
            max_leg: Some(80.0),
            seconds: 4,
            mines: 12,
            ..Request::new(160, 7700.3)
        };
        let made = generate(&board.board(), &request).unwrap();
        assert_kept(&request, &made);
        assert!((made.route - request.distance).abs() <= TOLERANCE, "{board:?}: {}", made.route);
        assert!(made.program.games[0].states.iter().all(|state| state.duration == 4));
    }
}

#[test]
fn a_target_is_met_where_few_lengths_of_leg_are_left() {
    let requests = [
        (GcClassic, r#""states": 150, "distance": 6010, "max_leg": 50"#),
        (GcClassic, r#""states": 100, "distance": 5850, "min_leg": 50, "max_leg": 80, "start": 5"#),
        (GcClassic, r#""states": 30, "distance": 1270, "max_leg": 80, "start": 7, "favor": [6]"#),
        (MoveWellBig, r#""states": 60, "distance": 2140, "max_leg": 45, "avoid": [10, 11]"#),
    ];
    for (board, fields) in requests {
        let request = serde_json::from_str(&format!("{{{fields}}}")).unwrap();
        let made = generate(&board.board(), &request).unwrap();
        assert_kept(&request, &made);
        assert!((made.route - request.distance).abs() <= TOLERANCE, "{fields}: {}", made.route);
    }
}

#[test]
fn a_target_that_no_counts_of_legs_add_up_to_gets_the_nearest_that_do() {
    // The legs are 30 and 40 cm long, so a route is a multiple of 10 cm.
    let board = Board::new(40, 30, [(0, 0), (40, 0), (40, 30), (0, 30)]);
    let request = Request { max_leg: Some(45.0), favor: vec![1], ..Request::new(50, 1723.0) };
    let made = generate(&board, &request).unwrap();
    assert_eq!((made.route, made.is_nearest), (1720.0, true));
}

#[test]
fn a_smaller_part_of_the_board_is_used_if_only_it_meets_the_target() {
    let board = Board::new(300, 9, [(0, 0), (10, 0), (30, 0), (200, 0), (215, 0)]);
    let request = Request { max_leg: Some(20.0), ..Request::new(20, 19.0 * 15.0) };
    assert_eq!(generate(&board, &request).unwrap().route, 285.0);
}

#[test]
fn a_favored_sensor_is_lit_twice_as_often() {
    let request = Request { favor: vec![1, 8], ..Request::new(120, 7000.5) };
    let made = generate(&GcClassic.board(), &request).unwrap();
    let uses = |id| lights(&made).iter().filter(|(light, _)| light.id == id).count();
    assert_eq!((1..=10).map(uses).collect::<Vec<_>>(), [20, 10, 10, 10, 10, 10, 10, 20, 10, 10]);
    assert!((made.route - 7000.5).abs() <= TOLERANCE);
}

#[test]
fn a_mine_ends_by_itself_and_is_not_where_the_player_stands_or_goes() {
    let request = Request { mines: 25, ..Request::new(45, 1100.0) };
    let made = generate(&GcClassic.board(), &request).unwrap();
    assert_kept(&request, &made);
    assert!(lights(&made).windows(2).all(|pair| pair[0].0 != pair[1].0));
    assert!(made.notes[0].starts_with("route reached: 1"), "{:?}", made.notes);
}

#[test]
fn an_appended_game_gets_the_next_free_id() {
    for (id, next) in [(50, 51), (u32::MAX, 1)] {
        let game = format!("game({id}, stopwatch, sequence, 0, game_state(start, 0, red))");
        let program = parse(&format!("{} {game}", GcClassic.board())).unwrap().value;
        let made = append(program.clone(), &Request::new(3, 80.0)).unwrap().program;
        assert_eq!((&made.games[0], made.games[1].id), (&program.games[0], next));
    }
}

#[test]
fn a_refusal_says_what_to_loosen_and_what_is_left() {
    let refusals = [
        r#""distance": 9000, "max_leg": 50"#,
        r#""distance": 3000, "min_leg": 50, "avoid": [3]"#,
        r#""distance": 11000, "avoid": [1, 2], "max_leg": 100"#,
        r#""distance": 11000, "mines": 20"#,
        r#""distance": 11500, "favor": [3]"#,
        r#""distance": 11580, "start": 3"#,
        r#""distance": 20000, "start": 3"#,
        r#""distance": 5000, "max_leg": 20"#,
        r#""distance": 5000, "min_leg": 31, "max_leg": 39"#,
        r#""distance": 5000, "min_leg": 60, "max_leg": 40"#,
        r#""distance": 5000, "min_leg": 100, "start": 3"#,
        r#""distance": 5000, "avoid": [3], "start": 3"#,
        r#""distance": 5000, "avoid": [1, 2, 3, 4, 5, 6, 7, 8, 9]"#,
        r#""distance": 5000, "avoid": [1, 2, 3, 4, 5, 6, 7, 8], "favor": [9]"#,
        r#""distance": 5000, "avoid": [1, 2, 3, 4, 5, 6, 7, 8]"#,
        r#""distance": 5000, "favor": [11]"#,
        r#""distance": 5000, "mines": 99"#,
    ]
    .map(|fields| {
        let request = serde_json::from_str(&format!(r#"{{"states": 100, {fields}}}"#)).unwrap();
        let fault = generate(&GcClassic.board(), &request).unwrap_err();
        format!("{fields}\n  {fault}\n  {}\n", fault.help.as_ref().unwrap())
    });
    insta::assert_snapshot!(refusals.concat());
}
