//! The limits on GEMSTEP files and runs. Each lies well above real use.

/// The most bytes on one line of a script or an inputs file.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The most words, values and lines in all the scripts of one file, counting those in expressions.
pub const MAX_TOKENS: usize = 5_000_000;

/// How many blocks may lie inside one another. Real scripts reach 9.
pub const MAX_BLOCK_DEPTH: usize = 64;

/// How many brackets and `?:` choices may lie inside one another in an expression.
pub const MAX_BRACKET_DEPTH: usize = 64;

/// The height of an expression's tree, which is also the longest chain of operators.
pub const MAX_EXPRESSION_DEPTH: usize = 128;

/// How many lists and objects may lie inside one another in a project.
pub const MAX_JSON_DEPTH: usize = 64;

/// The most commas, opening brackets and double quotes in a project: about 200,000 instances.
pub const MAX_JSON_VALUES: usize = 4_000_000;

/// The most agents that a run may have at once, counting those that have been asked for.
pub const MAX_AGENTS: usize = 500_000;

/// The most agents times the props and `every` statements of the blueprint that has most.
pub const MAX_OWN_VALUES: usize = 16_000_000;

/// How many blocks may be running inside one another, counting through calls.
pub const MAX_CALL_DEPTH: usize = 300;

/// The most statements in one tick, or in setup.
pub const MAX_STATEMENTS_PER_TICK: usize = 200_000_000;

/// The most pairs that may pass the tests of one tick. Contacts and sightings each have as many.
pub const MAX_PAIRS: usize = 16_000_000;

/// The most comparisons of two agents that contact, distance, sight or seeking may need in a tick.
pub const MAX_COMPARISONS: usize = 400_000_000;

/// The most bytes in a text that a script makes.
pub const MAX_TEXT_BYTES: usize = 1_000_000;

/// The most bytes in all the texts and lists that agents hold, with those made in the present tick.
pub const MAX_HEAP_BYTES: usize = 200 << 20;

/// How many lists may lie inside one another in a value.
pub const MAX_LIST_DEPTH: usize = 64;

/// The most options that all agents may add between them.
pub const MAX_OPTIONS: usize = 3_000_000;

/// The most functions that all agents may set up between them.
pub const MAX_FUNCTIONS: usize = 3_000_000;

/// How many lines of `dbgOut`, `dbgStack` and `dbgContext` a run keeps. Later ones are counted.
pub const MAX_DEBUG_LINES: usize = 1000;

/// The most lines of a run's log that may wait to be taken. Any more are counted.
pub const MAX_LOG_LINES: usize = 100_000;

/// How many of the messages of one tick are shown together.
pub const MAX_MESSAGES: usize = 20;

/// How many of its last points a line graph shows, as in the app.
pub const MAX_GRAPH_POINTS: usize = 100;

/// The most values that a tally tells apart.
pub const MAX_BARS: usize = 1000;

/// The most combinations of values in an experiment.
pub const MAX_COMBINATIONS: usize = 100_000;

/// The most measures, expectations, settings or watched props in an experiment, of each.
pub const MAX_EXPERIMENT_PARTS: usize = 100;

/// The most combinations times measures in a summary.
pub const MAX_SUMMARY_ROWS: usize = 500_000;

/// The most combinations times measures in the charts of an experiment.
pub const MAX_CHART_LINES: usize = 2000;

/// The most agents in an SVG picture.
pub const MAX_DRAWN_AGENTS: usize = 200_000;

/// The most frames of costumes that a picture looks for. Any more are drawn as shapes.
pub const MAX_DRAWN_SPRITES: usize = 10_000;

/// The most bytes of images in one picture. Any more are drawn as shapes.
pub const MAX_SPRITE_BYTES: u64 = 128 << 20;

/// The most frames in a replay: five minutes of ticks. A longer run is thinned.
pub const MAX_REPLAY_FRAMES: u64 = 9_001;

/// The most values that a replay holds once it is thinned as far as it goes. An agent counts for
/// about 50, and one more for each change, so that is some 100,000 agents on the move.
pub const MAX_REPLAY_VALUES: usize = 16_000_000;
