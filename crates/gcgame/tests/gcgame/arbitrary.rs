//! Random programs, random ways to write them, and random damage.

use dslc_gcgame::{Board, Color, Game, Note, Program, Selection, Sensor, State, StateKind, Timing};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A board with no two sensors at one point.
pub fn board(most_sensors: usize) -> impl Strategy<Value = Board> {
    let points = proptest::collection::btree_set((0..=100_u32, 0..=60_u32), 2..=most_sensors);
    (points, 0..u32::MAX - 100).prop_map(|(points, first_id)| {
        let sensors = (first_id..).zip(points).map(|(id, (x, y))| Sensor { id, x, y });
        Board { width: 100, height: 60, sensors: sensors.collect() }
    })
}

/// A program with no errors, though it may have warnings.
pub fn program() -> impl Strategy<Value = Program> {
    board(7).prop_flat_map(|board| {
        let states = vec(state(board.sensors.len()), 1..4);
        let game = (select(Timing::ALL), select(Selection::ALL), any::<u32>(), states);
        vec(game, 1..4).prop_map(move |games| {
            let games = (0..).zip(games).map(|(id, (timing, selection, duration, states))| Game {
                id,
                timing,
                selection,
                duration,
                states,
            });
            Program { board: board.clone(), games: games.collect() }
        })
    })
}

fn state(sensors: usize) -> impl Strategy<Value = State> {
    let note = proptest::option::weighted(0.3, "[a-z ,()'#\\\\\tž🎈“]{0,8}");
    (select(StateKind::ALL), 0..3_u32, vec(select(Color::ALL), 1..=sensors), note).prop_map(
        |(kind, duration, colors, note)| State {
            kind,
            duration,
            colors,
            annotation: note.map(|note| Note::new(note).unwrap()),
        },
    )
}

/// A program, and its text in any published form, with any blanks, letter case and leading zeros.
pub fn written() -> impl Strategy<Value = (Program, String)> {
    (program(), 0..3, any::<bool>(), vec(any::<u8>(), 64)).prop_map(
        |(program, form, bracketed, noise)| {
            let mut noise = noise.into_iter().cycle().map(usize::from);
            let mut pick =
                |choices: &[&'static str]| choices[noise.next().unwrap() % choices.len()];
            let board = program.board.to_string();
            let layout = &board["board(".len()..board.len() - 1];
            let mut plain = match form {
                0 => board.clone(),
                1 => format!("board {layout}"),
                _ => format!("board {layout})"),
            };
            plain += if bracketed { "(" } else { "" };
            for (index, game) in program.games.iter().enumerate() {
                plain += &format!("{}{game}", if index > 0 { pick(&["", ","]) } else { "" });
            }
            plain += if bracketed { ")" } else { "" };

            let mut text = pick(&["", "\u{feff}"]).to_owned();
            for token in tokens(&plain) {
                text += pick(&["", "", "", " ", " ", "\t", "\r\n", "\n\n  "]);
                match token.as_bytes()[0] {
                    b'0'..=b'9' => text += &format!("{}{token}", pick(&["", "", "00"])),
                    b'a'..=b'z' if pick(&["", "", "upper"]) == "upper" => {
                        text += &token.to_uppercase()
                    }
                    _ => text += token,
                }
            }
            (program, text + pick(&["", "\n"]))
        },
    )
}

/// The tokens of a text that has no syntax errors.
pub fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => rest[1..].find('"').unwrap() + 2,
            '(' | ')' | ',' => 1,
            '0'..='9' => rest.find(|next: char| !next.is_ascii_digit()).unwrap(),
            _ => rest.find(|next: char| !next.is_ascii_alphabetic() && next != '_').unwrap(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

const SCRAPS: &[&str] = &[
    "",
    "",
    "",
    "(",
    ")",
    ",",
    "\"",
    " ",
    "\n",
    "\r",
    "7",
    "-1",
    "2.5",
    "99999999999",
    "off",
    "red",
    "gren",
    "start",
    "sequence",
    "board",
    "game",
    "game_state",
    "game_state(",
    "game(",
    "(1,2,3)",
    "\"x\"",
    "“",
    "'",
    "//",
    "/*",
    ";",
    "\u{a0}",
    "\u{feff}",
    "\u{1b}",
    "🎈",
    "é",
    "=======",
];

/// A written program with a few stretches replaced, or a heap of scraps.
pub fn damaged() -> impl Strategy<Value = String> {
    let edits = vec((any::<Index>(), 0..6_usize, select(SCRAPS)), 1..4);
    let edited = (written(), edits).prop_map(|((_, mut text), edits)| {
        for (at, length, scrap) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), scrap);
        }
        text
    });
    let heap = vec(select(SCRAPS), 0..30).prop_map(|scraps| scraps.concat());
    prop_oneof![8 => edited, 3 => heap, 1 => any::<String>()]
}
