//! The measures of a game.

use dslc_gcgame::{Board, StateKind, Stats, parse};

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
