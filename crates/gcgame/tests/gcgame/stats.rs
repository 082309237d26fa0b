//! The measures of a game.

use dslc_gcgame::{Board, Game, GameStats, Program, Selection, State, StateKind, Stats, parse};
use proptest::prelude::*;

use crate::arbitrary::{config, program};

fn stats(games: &str) -> Stats {
    let text = format!("board(40, 30, (7, 0, 0), (8, 40, 0), (9, 40, 30)) {games}");
    Stats::of(&parse(&text).unwrap().value).unwrap()
}

#[test]
fn the_distance_sums_every_pair_of_lights_in_neighbouring_states() {
    let stats = stats(
        "game(1, stopwatch, sequence, 0, game_state(start, 0, red),
           game_state(clean, 0, off, red, blue), game_state(mine, 1, red, off, red))",
    );
    let game = &stats.games[0];
    assert_eq!(game.distance, (40.0 + 50.0) + (40.0 + 30.0 + 50.0 + 0.0));
    assert_eq!(
        game.sensors.iter().map(|sensor| (sensor.id, sensor.uses)).collect::<Vec<_>>(),
        [(7, 2), (8, 1), (9, 2)]
    );
    assert_eq!(
        (game.states, game.kinds[&StateKind::Mine], game.kinds[&StateKind::Normal]),
        (3, 1, 0)
    );
    assert_eq!(game.note, None);
}

#[test]
fn a_dark_state_breaks_the_chain() {
    let stats = stats(
        "game(1, stopwatch, sequence, 0,
           game_state(start, 0, red), game_state(normal, 1, off), game_state(normal, 0, off, red))",
    );
    assert_eq!(stats.games[0].distance.to_bits(), 0.0_f64.to_bits());
}

#[test]
fn a_game_in_random_order_says_which_order_was_measured() {
    let stats = stats("game(1, sequence, random, 9, game_state(start, 0, red))");
    assert!(stats.games[0].note.as_ref().unwrap().contains("written order"));
}

#[test]
fn too_many_pairs_are_refused() {
    let board = Board::new(1000, 1, (0..1000).map(|x| (x, 0)));
    let text = format!(
        "{board} game(1, stopwatch, sequence, 0, game_state(start, 0{}))",
        ",red".repeat(1000)
    );
    let mut program = parse(&text).unwrap().value;
    program.games[0].states = vec![program.games[0].states[0].clone(); 1002];
    assert_eq!(Stats::of(&program).unwrap_err().code.name, "gcgame::too_large_to_measure");
}

#[test]
fn the_route_goes_to_the_nearest_light_that_counts() {
    for (states, route, longest_leg) in [
        ("game_state(normal, 1, off), game_state(normal, 0, off, red)", 40.0, 40.0),
        ("game_state(mine, 1, off, off, red), game_state(normal, 0, off, red)", 40.0, 40.0),
        ("game_state(normal, 0, off, red, red)", 40.0, 40.0),
        ("game_state(clean, 0, off, red, red), game_state(start, 0, red)", 120.0, 50.0),
        ("game_state(normal, 0, red, red)", 0.0, 0.0),
    ] {
        let stats =
            stats(&format!("game(1, stopwatch, sequence, 0, game_state(start, 0, red), {states})"));
        assert_eq!(
            (stats.games[0].route, stats.games[0].longest_leg),
            (route, longest_leg),
            "{states}"
        );
    }
}

/// The route and longest leg of `game` in each order of its states from `first` on.
fn every_order(game: &mut Game, first: usize, board: &Board) -> Vec<(f64, f64)> {
    if first >= game.states.len() {
        let stats = GameStats::of(game, board);
        return vec![(stats.route, stats.longest_leg)];
    }
    let mut routes = Vec::new();
    for next in first..game.states.len() {
        game.states.swap(first, next);
        routes.extend(every_order(game, first + 1, board));
        game.states.swap(first, next);
    }
    routes
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn in_random_order_the_route_is_the_mean_of_every_order(program in program(), has_single_lights: bool) {
        let Program { board, games } = program;
        let mut states: Vec<_> = games.iter().flat_map(|game| game.states.clone()).take(6).collect();
        for state in states.iter_mut().filter(|_| has_single_lights) {
            *state = State::new(state.kind, &board, state.lit().last());
        }
        let first = usize::from(states[0].kind == StateKind::Start);
        let mut game = Game { selection: Selection::Random, states, ..games[0].clone() };
        let stats = GameStats::of(&game, &board);
        game.selection = Selection::Sequence;
        let routes = every_order(&mut game, first, &board);
        let mean = routes.iter().map(|route| route.0).sum::<f64>() / routes.len() as f64;
        prop_assert!((stats.route - mean).abs() < 1e-9 && !stats.route_is_estimate);
        prop_assert_eq!(stats.longest_leg, routes.iter().map(|route| route.1).fold(0.0, f64::max));
    }
}

#[test]
fn a_long_game_in_random_order_is_exact_unless_a_state_has_several_lights() {
    let pairs = ", game_state(normal, 0, red), game_state(normal, 0, off, red)".repeat(500);
    let game =
        |last| format!("game(1, stopwatch, random, 0, game_state(start, 0, red){pairs}{last})");
    // There are 1,000 legs, and on average 500 of those after the first change sides.
    let exact = &stats(&game("")).games[0];
    assert!((exact.route - (20.0 + 500.0 * 40.0)).abs() < 1e-6 && !exact.route_is_estimate);
    // A state that lights both sensors adds nothing.
    let estimate = &stats(&game(", game_state(normal, 0, red, red)")).games[0];
    assert!((estimate.route / exact.route - 1.0).abs() < 1e-3 && estimate.route_is_estimate);
}

#[test]
fn the_sides_share_the_lights_but_not_the_mines() {
    let text = "board(40, 30, (1, 0, 0), (2, 20, 30)) game(1, stopwatch, sequence, 0,
                  game_state(start, 0, red, red), game_state(mine, 1, red, off))";
    let sides = Stats::of(&parse(text).unwrap().value).unwrap().games[0].sides;
    assert_eq!([sides.left, sides.right, sides.top, sides.bottom], [0.75, 0.25, 0.5, 0.5]);
}
