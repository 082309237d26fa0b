//! Every kind of fault in a GCGameDSL file or request, with the text that `dslc explain` shows.

use dslc_diagnostics::{Example, codes};

/// A file to check, given as its lines.
macro_rules! file {
    ($($line:expr),+ $(,)?) => { Example::check("game.gcg", concat!($($line, "\n"),+)) };
}

/// A file with a sound game on the given board of two sensors.
macro_rules! with_board {
    ($board:expr) => {
        file!($board, "game(1, stopwatch, sequence, 0,", "  game_state(start, 0, red, off))")
    };
}

/// A file with the given games on a sound board.
macro_rules! with_games {
    ($($line:expr),+ $(,)?) => { file!("board(60, 40, (1, 10, 10), (2, 50, 30))", $($line),+) };
}

/// A file with the given states in a sound game.
macro_rules! with_states {
    ($($line:expr),+ $(,)?) => { with_games!("game(1, stopwatch, sequence, 0,", $(concat!("  ", $line)),+) };
}

/// A command that reads a board with the given sensor from JSON.
macro_rules! with_sensor_in_json {
    ($sensor:expr) => {
        Example::run(
            "gcgame convert board.json --to gcg",
            &[(
                "board.json",
                concat!(
                    r#"{"board": {"width": 60, "height": 40, "sensors": ["#,
                    $sensor,
                    "]}, \"games\": []}\n"
                ),
            )],
        )
    };
}

codes! {
    /// Something stands where it does not belong, or something is missing. A file is one
    /// `board(width, height, (id, x, y), ...)` and then any number of
    /// `game(id, timing, selection, duration, game_state(kind, duration, colour, ...), ...)`.
    pub SYNTAX: Error "gcgame::syntax" {
        wrong: with_states!("game_state(start, 0, red off))"),
        right: with_states!("game_state(start, 0, red, off))"),
    }

    /// A bracket is opened and never closed.
    pub UNCLOSED_BRACKET: Error "gcgame::unclosed_bracket" {
        wrong: with_board!("board(60, 40, (1, 10, 10), (2, 50, 30)"),
        right: with_board!("board(60, 40, (1, 10, 10), (2, 50, 30))"),
    }

    /// A word is not one of those that its place takes. The colours are `off`, `red`, `blue`,
    /// `violet`, `green`, `yellow`, `orange` and `white`. A state is `start`, `normal`, `clean` or
    /// `mine`. A game's timing is `sequence` or `stopwatch`, and its selection, which comes next, is
    /// `random` or `sequence`.
    pub UNKNOWN_WORD: Error "gcgame::unknown_word" {
        wrong: with_states!("game_state(start, 0, pink, off))"),
        right: with_states!("game_state(start, 0, violet, off))"),
    }

    /// A number has a sign, a fraction or a unit. Every number is plain digits: lengths are whole
    /// centimetres, and durations whole seconds.
    pub BAD_NUMBER: Error "gcgame::bad_number" {
        wrong: with_states!("game_state(start, 1.5, red, off))"),
        right: with_states!("game_state(start, 2, red, off))"),
    }

    /// A number is above 4294967295, the largest that fits in 32 bits.
    pub NUMBER_TOO_LARGE: Error "gcgame::number_too_large" {
        wrong: with_states!("game_state(start, 4294967296, red, off))"),
        right: with_states!("game_state(start, 0, red, off))"),
    }

    /// A note is not between two plain double quotes on one line. There are no escapes, so a note
    /// cannot hold a double quote itself.
    pub BAD_NOTE: Error "gcgame::bad_note" {
        wrong: with_states!("game_state(start, 0, red, off) “ready”)"),
        right: with_states!("game_state(start, 0, red, off) \"ready\")"),
    }

    /// A character, comment or merge-conflict marker is no part of the language. The only free
    /// text that a file can hold is a note after a state.
    pub STRAY_TEXT: Error "gcgame::stray_text" {
        wrong: with_states!("game_state(start, 0, red, off)) // ready"),
        right: with_states!("game_state(start, 0, red, off) \"ready\")"),
    }

    /// A program in JSON is not well formed, or a key is missing, unknown or has the wrong kind of
    /// value. `dslc gcgame FILE` prints the form to keep to.
    pub BAD_JSON: Error "gcgame::bad_json" {
        wrong: with_sensor_in_json!(r#"{"id": 1, "x": 10}"#),
        right: with_sensor_in_json!(r#"{"id": 1, "x": 10, "y": 10}"#),
    }

    /// A state lists more colours than the board has sensors. The first colour belongs to the
    /// first sensor that is declared, the second to the second, and so on, whatever their ids.
    pub TOO_MANY_COLORS: Error "gcgame::too_many_colors" {
        wrong: with_states!("game_state(start, 0, red, off, off))"),
        right: with_states!("game_state(start, 0, red, off))"),
    }

    /// Two sensors have the same id.
    pub DUPLICATE_SENSOR: Error "gcgame::duplicate_sensor" {
        wrong: with_board!("board(60, 40, (1, 10, 10), (1, 50, 30))"),
        right: with_board!("board(60, 40, (1, 10, 10), (2, 50, 30))"),
    }

    /// Two games have the same id.
    pub DUPLICATE_GAME: Error "gcgame::duplicate_game" {
        wrong: with_games!(
            "game(1, stopwatch, sequence, 0, game_state(start, 0, red, off))",
            "game(1, stopwatch, sequence, 0, game_state(start, 0, off, red))",
        ),
        right: with_games!(
            "game(1, stopwatch, sequence, 0, game_state(start, 0, red, off))",
            "game(2, stopwatch, sequence, 0, game_state(start, 0, off, red))",
        ),
    }

    /// A sensor lies outside the board. `x` runs from 0 to the width and `y` from 0 to the height,
    /// edges included.
    pub SENSOR_OFF_BOARD: Error "gcgame::sensor_off_board" {
        wrong: with_board!("board(60, 40, (1, 10, 10), (2, 30, 50))"),
        right: with_board!("board(60, 40, (1, 10, 10), (2, 50, 30))"),
    }

    /// The board's width or height is 0.
    pub FLAT_BOARD: Error "gcgame::flat_board" {
        wrong: with_board!("board(60, 0, (1, 10, 0), (2, 50, 0))"),
        right: with_board!("board(60, 20, (1, 10, 0), (2, 50, 0))"),
    }

    /// A state lists fewer colours than the board has sensors. The rest are off, but a colour left
    /// out in the middle moves every later one to the wrong sensor.
    pub TOO_FEW_COLORS: Warning "gcgame::too_few_colors" {
        wrong: with_states!("game_state(start, 0, red))"),
        right: with_states!("game_state(start, 0, red, off))"),
    }

    /// A game has no `start` state. Its clock runs before the player is ready.
    pub NO_START: Warning "gcgame::no_start" {
        wrong: with_states!("game_state(normal, 0, red, off))"),
        right: with_states!("game_state(start, 0, off, white),", "game_state(normal, 0, red, off))"),
    }

    /// A `start` state is not the first of its game. It is played as a `normal` one.
    pub LATE_START: Warning "gcgame::late_start" {
        wrong: with_states!("game_state(normal, 0, red, off),", "game_state(start, 0, off, white))"),
        right: with_states!("game_state(start, 0, off, white),", "game_state(normal, 0, red, off))"),
    }

    /// A state can never end. A `mine` state, or one with nothing lit, ends only when its time is up,
    /// and a duration of 0 means no limit.
    pub ENDLESS_STATE: Warning "gcgame::endless_state" {
        wrong: with_states!("game_state(start, 0, off, white),", "game_state(mine, 0, red, off))"),
        right: with_states!("game_state(start, 0, off, white),", "game_state(mine, 3, red, off))"),
    }

    /// A game can never end. With `sequence` timing, states keep coming until the game's time is up,
    /// and a duration of 0 means no limit.
    pub ENDLESS_GAME: Warning "gcgame::endless_game" {
        wrong: with_games!("game(1, sequence, random, 0, game_state(start, 0, red, off))"),
        right: with_games!("game(1, sequence, random, 60, game_state(start, 0, red, off))"),
    }

    /// A state lasts longer than its whole game, so the game is cut off before the state's time is up.
    pub OVERLONG_STATE: Warning "gcgame::overlong_state" {
        wrong: with_games!(
            "game(1, stopwatch, sequence, 20,",
            "  game_state(start, 0, off, white), game_state(mine, 30, red, off))",
        ),
        right: with_games!(
            "game(1, stopwatch, sequence, 20,",
            "  game_state(start, 0, off, white), game_state(mine, 3, red, off))",
        ),
    }

    /// Two sensors lie at the same point. A player could not tell them apart.
    pub STACKED_SENSORS: Warning "gcgame::stacked_sensors" {
        wrong: with_board!("board(60, 40, (1, 10, 10), (2, 10, 10))"),
        right: with_board!("board(60, 40, (1, 10, 10), (2, 50, 30))"),
    }

    /// A board has more than 1,000,000 sensors.
    pub TOO_MANY_SENSORS: Error "gcgame::too_many_sensors" {
        wrong: with_board!("board(2000000, 40«, (№, №, 10)»×1000001)"),
        right: with_board!("board(2000000, 40«, (№, №, 10)»×2)"),
    }

    /// A file has so many faults that the rest of it was not read. Reading stops after 250,000
    /// syntax errors. It is most likely not a GCGameDSL file at all.
    pub TOO_MANY_FAULTS: Error "gcgame::too_many_faults" {
        wrong: with_states!("game_state(start, 0, red«,»×300000 off))"),
        right: with_states!("game_state(start, 0, red«,»×1 off))"),
    }

    /// A program is too large to measure. A distance is a sum over pairs of lit sensors, of which
    /// there may be 1,000,000,000. Finding the routes may compare as many legs, and games
    /// times sensors may come to 20,000,000.
    pub TOO_LARGE_TO_MEASURE: Error "gcgame::too_large_to_measure" {
        wrong: Example::run("gcgame stats game.gcg", &[(
            "game.gcg",
            "board(40000, 40«, (№, №, 10)»×40000)\ngame(1, stopwatch, sequence, 0,\n  \
             game_state(start, 0«, red»×40000),\n  game_state(clean, 0«, blue»×40000))\n",
        )]),
        right: Example::run("gcgame stats game.gcg", &[(
            "game.gcg",
            "board(40000, 40«, (№, №, 10)»×40)\ngame(1, stopwatch, sequence, 0,\n  \
             game_state(start, 0«, red»×40),\n  game_state(clean, 0«, blue»×40))\n",
        )]),
    }

    /// No game of that many states covers the distance asked for. Each state after the first adds
    /// at least the distance between the two nearest sensors, and at most that between the two
    /// farthest apart. Constraints narrow that range, and the hint names those to loosen.
    pub OUT_OF_REACH: Error "gcgame::out_of_reach" {
        wrong: Example::run("gcgame generate --board gc-classic --states 10 --distance 6000", &[]),
        right: Example::run("gcgame generate --board gc-classic --states 100 --distance 6000", &[]),
    }

    /// No game can keep all the constraints that are asked for, whatever its distance.
    pub CONFLICTING_CONSTRAINTS: Error "gcgame::conflicting_constraints" {
        wrong: Example::run("gcgame generate --board gc-classic --states 10 --distance 300 --max-leg 20", &[]),
        right: Example::run("gcgame generate --board gc-classic --states 10 --distance 300 --max-leg 40", &[]),
    }

    /// A constraint names a sensor that the board does not have. Sensors are named by their ids.
    pub UNKNOWN_SENSOR: Error "gcgame::unknown_sensor" {
        wrong: Example::run("gcgame generate --board gc-classic --states 10 --distance 500 --avoid 11", &[]),
        right: Example::run("gcgame generate --board gc-classic --states 10 --distance 500 --avoid 10", &[]),
    }

    /// A game is asked for with fewer than two states, mines aside. A distance lies between one state
    /// and the next.
    pub TOO_FEW_STATES: Error "gcgame::too_few_states" {
        wrong: Example::run("gcgame generate --board gc-classic --states 1 --distance 40", &[]),
        right: Example::run("gcgame generate --board gc-classic --states 2 --distance 40", &[]),
    }

    /// A game is asked for on a board with fewer than two sensors. No light may come twice running.
    pub TOO_FEW_SENSORS: Error "gcgame::too_few_sensors" {
        wrong: Example::run(
            "gcgame generate board.gcg --states 3 --distance 80",
            &[("board.gcg", "board(60, 40, (1, 10, 10))\n")],
        ),
        right: Example::run(
            "gcgame generate board.gcg --states 3 --distance 80",
            &[("board.gcg", "board(60, 40, (1, 10, 10), (2, 50, 10))\n")],
        ),
    }

    /// A game is asked for that is too large to generate. It may have 1,000,000 states on a board of
    /// up to 10,000 sensors, and states times sensors may come to 20,000,000.
    pub TOO_LARGE_TO_GENERATE: Error "gcgame::too_large_to_generate" {
        wrong: Example::run("gcgame generate --board gc-classic --states 2000000 --distance 1e8", &[]),
        right: Example::run("gcgame generate --board gc-classic --states 200 --distance 1e4", &[]),
    }

    /// A storyboard may show 20,000 states and 500,000 lights, on a board of up to 2,000 sensors.
    /// `--game` and `--states` pick a part of a larger file.
    pub PICTURE_TOO_LARGE: Error "gcgame::picture_too_large" {
        wrong: Example::run("gcgame render long.gcg -o long.svg", LONG_GAME),
        right: Example::run("gcgame render long.gcg --states 1..40 -o long.svg", LONG_GAME),
    }
}

const LONG_GAME: &[(&str, &str)] = &[(
    "long.gcg",
    "board(9, 9, (1, 4, 4))\ngame(1, stopwatch, sequence, 0,\n  game_state(start, 0, red)«, game_state(normal, 0, red)»×20000)\n",
)];
