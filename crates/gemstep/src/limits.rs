//! The limits on GEMSTEP files and runs. Each lies well above real use.

/// The most bytes on one line of a script.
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
