//! Generated games are valid, even, repeatable and near their target.

use std::collections::HashSet;

use dslc_gcgame::KnownBoard::{GcClassic, MoveWell, MoveWellBig};
use dslc_gcgame::{
    Board, GameStats, Generated, KnownBoard, Request, Selection, Sensor, StateKind, TOLERANCE,
    generate, parse,
};
use proptest::prelude::*;

use crate::arbitrary::{board, config};

fn made(board: KnownBoard, states: usize, distance: f64, seed: u64) -> Generated {
    generate(&board.board(), &Request { seed, ..Request::new(states, distance) }).unwrap()
}

fn lights(made: &Generated) -> Vec<usize> {
    let states = &made.program.games[0].states;
    states.iter().flat_map(|state| state.lit().map(|(sensor, _)| sensor.index())).collect()
}

/// The fewest and the most uses of any sensor.
fn uses(made: &Generated) -> (u32, u32) {
    let sensors = GameStats::of(&made.program.games[0], &made.program.board).sensors;
    let uses = sensors.iter().map(|sensor| sensor.uses);
    (uses.clone().min().unwrap(), uses.max().unwrap())
}

/// The length of every game of `states` lights, found by trying them all.
fn every_length(board: &Board, states: usize) -> Vec<f64> {
    let mut games: Vec<(Sensor, f64)> = board.sensors.iter().map(|&first| (first, 0.0)).collect();
    for _ in 1..states {
        let onward = |&(last, length): &(Sensor, f64)| {
            let others = board.sensors.iter().filter(move |&&next| next != last);
            others.map(move |&next| (next, length + last.distance_to(next)))
        };
        games = games.iter().flat_map(onward).collect();
    }
    games.into_iter().map(|(_, length)| length).collect()
}

/// The target that lies `share` of the way through the range of `states` states.
fn within_range(board: &Board, states: usize, share: f64) -> f64 {
    let legs = every_length(board, 2).into_iter();
    let (least, most) = (legs.clone().fold(f64::MAX, f64::min), legs.fold(0.0, f64::max));
    (least + (most - least) * share) * (states - 1) as f64
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn a_game_reads_back_without_warnings_and_has_the_distance_reported(
        board in board(12), states in 20..80_usize, share in 0.1..0.9, seed in any::<u64>(),
    ) {
        let distance = within_range(&board, states, share);
        let made = generate(&board, &Request { seed, ..Request::new(states, distance) }).unwrap();
        let read = parse(&made.program.to_string()).unwrap();
        let game = &read.value.games[0];
        prop_assert!(read.warnings.is_empty());
        prop_assert_eq!(&read.value.board, &board);
        prop_assert_eq!(game.distance(&board), made.route);
        prop_assert_eq!((game.selection, game.states[0].kind), (Selection::Sequence, StateKind::Start));
        prop_assert!(game.states.iter().all(|state| state.lit().count() == 1));
        prop_assert_eq!(game.states.len(), states);
        prop_assert!(lights(&made).windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn a_short_game_is_the_nearest_of_all(board in board(7), states in 2..7_usize, share in 0.0..=1.0) {
        let distance = within_range(&board, states, share);
        let made = generate(&board, &Request::new(states, distance)).unwrap();
        let errors = every_length(&board, states).into_iter().map(|length| (length - distance).abs());
        prop_assert!(made.is_nearest);
        prop_assert!((made.route - distance).abs() < errors.fold(f64::MAX, f64::min) + 1e-8);
    }
}

#[test]
fn mid_range_targets_are_hit_with_every_sensor_used_evenly() {
    let ranges = [
        (GcClassic, 6000.0, 10_000.0),
        (MoveWell, 5000.0, 8500.0),
        (MoveWellBig, 6000.0, 10_500.0),
    ];
    for (board, from, to) in ranges {
        for seed in 0..8 {
            let target = from + (to - from) * seed as f64 / 7.0;
            let made = made(board, 150, target, seed);
            let (fewest, most) = uses(&made);
            assert!((made.route - target).abs() <= TOLERANCE, "{board:?} {target}: {}", made.route);
            assert!(most - fewest <= 1, "{board:?} {target}: {fewest} to {most} uses");
        }
    }
}

#[test]
fn a_target_too_far_for_an_even_game_still_uses_every_sensor() {
    for target in [4500.0, 15_000.0, 17_000.0] {
        let made = made(GcClassic, 150, target, 1);
        assert!((made.route - target).abs() < 1.0, "{target}: {}", made.route);
        assert!(uses(&made).0 > 0, "{target}");
    }
}

#[test]
fn the_ends_of_the_range_are_reached() {
    for (states, target) in [(150, 4214.36), (150, 17_440.0), (4, 351.140_997_321_588_77)] {
        assert!((made(GcClassic, states, target, 0).route - target).abs() <= TOLERANCE, "{target}");
    }
}

#[test]
fn the_shortest_game_uses_every_leg_that_is_as_short() {
    let lights: HashSet<_> = lights(&made(GcClassic, 150, 4214.36, 0)).into_iter().collect();
    assert_eq!(lights.len(), 5);
}

#[test]
fn near_an_end_the_nearest_is_found_however_long_the_game() {
    // The second longest leg is 7.047 cm short of the longest, so nothing lies between.
    let longest = 149.0 * 13_700.0_f64.sqrt();
    let made = made(GcClassic, 150, longest - 5.0, 0);
    assert!(made.is_nearest);
    assert!((made.route - (longest - 13_700.0_f64.sqrt() + 110.0)).abs() < 1e-8);
}

#[test]
fn a_long_game_is_as_accurate_and_even() {
    let made = made(GcClassic, 10_000, 600_000.5, 0);
    assert!((made.route - 600_000.5).abs() <= TOLERANCE);
    assert_eq!(uses(&made), (1000, 1000));
}

#[test]
fn a_seed_picks_one_game() {
    let games: HashSet<_> =
        [1, 2, 3, 1].map(|seed| lights(&made(GcClassic, 60, 3600.0, seed))).into();
    assert_eq!(games.len(), 3);
}

#[test]
fn sensors_that_all_lie_at_one_point_reach_only_zero() {
    let board = Board::new(9, 9, [(5, 5); 3]);
    assert_eq!(generate(&board, &Request::new(50, 0.0)).unwrap().route, 0.0);
    assert!(generate(&board, &Request::new(50, 1.0)).is_err());
}

#[test]
fn a_bad_request_says_what_is_possible() {
    let lone = Board::new(9, 9, [(5, 5)]);
    let classic = GcClassic.board();
    let requests = [
        (&classic, 150, 20_000.0),
        (&classic, 150, 3000.0),
        (&classic, 150, -1.0),
        (&classic, 150, 1e300),
        (&classic, 150, f64::NAN),
        (&classic, 1, 0.0),
        (&classic, usize::MAX, 9.0),
        (&lone, 5, 0.0),
    ];
    let refusals = requests.map(|(board, states, distance)| {
        let fault = generate(board, &Request::new(states, distance)).unwrap_err();
        let sensors = board.sensors.len();
        format!(
            "{sensors} sensors, {states} states, {distance:?} cm\n  {fault}\n  {}\n",
            fault.help.as_ref().unwrap()
        )
    });
    insta::assert_snapshot!(refusals.concat());
}
