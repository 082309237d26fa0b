//! The sizes past which work is refused. Real boards have up to 22 sensors, and real games about
//! 150 states.

/// The most sensors on a board.
pub const MAX_SENSORS: usize = 1_000_000;

/// How many syntax errors are counted before the reader gives up.
pub const MAX_SYNTAX_ERRORS: usize = 250_000;

/// The most pairs of lit sensors whose distances [`Stats`](crate::Stats) adds up for one program,
/// and the most that it compares to find the routes.
pub const MAX_MEASURED_PAIRS: u64 = 1_000_000_000;

/// The most counts of a sensor's use, one for each sensor in each game, that
/// [`Stats`](crate::Stats) holds.
pub const MAX_SENSOR_COUNTS: u64 = 20_000_000;

/// The most sensors on a board for which a game is generated.
pub const MAX_GENERATOR_SENSORS: usize = 10_000;

/// The most states in a generated game.
pub const MAX_GENERATED_STATES: usize = 1_000_000;

/// The most colours, one for each sensor in each state, in a generated game. It keeps the game
/// small enough to be read again.
pub const MAX_GENERATED_COLORS: usize = 20_000_000;

/// The most sensors on a board that is drawn or played.
pub const MAX_DRAWN_SENSORS: usize = 2_000;

/// The most states in one storyboard.
pub const MAX_DRAWN_STATES: usize = 20_000;

/// The most lit sensors, over all its states, in one storyboard.
pub const MAX_DRAWN_LIGHTS: usize = 500_000;
