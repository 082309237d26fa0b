//! The sizes past which an input is refused. Each is far above real use.

/// The most cells that a world may have, rock aside.
pub const MAX_CELLS: usize = 2_000_000;

/// The furthest that a cell may lie from the origin along either axis.
pub const MAX_COORDINATE: i32 = 2_000_000_000;

/// The most pixels that an image save may have.
pub const MAX_IMAGE_PIXELS: u64 = 8192 * 8192;

/// The most rows that a drawing may have, and the most characters in one of them.
pub const MAX_DRAWING_SIDE: usize = 500_000;

/// The most characters that are written as a drawing.
pub const MAX_DRAWING_AREA: u64 = 32_000_000;

/// The most rows and columns that a [`Sketch`](crate::Sketch) shows. It crops a larger world.
pub const MAX_SKETCH_SIDE: usize = 2000;

/// The most states that a world's shuttles may have. Those of one shape in one room count once.
pub const MAX_STATES: usize = 20_000_000;

/// The most cells that are tried in finding those states, which only huge shuttles come near.
pub const MAX_STATE_SEARCH: usize = 150_000_000;

/// The most bytes in a line of an inputs file.
pub const MAX_INPUTS_LINE: usize = 1 << 20;

/// How many faults of an inputs file are counted before the reader gives up.
pub const MAX_INPUTS_FAULTS: usize = 100_000;

/// The most cells that one name stands for, which are all the bits of an `i128` but its sign.
pub const MAX_SIGNAL_BITS: usize = 127;

/// The most steps that a row of a truth table waits for the world to settle.
pub const MAX_SETTLE_STEPS: u64 = 1_000_000;

/// The most steps in an animation of no stated length.
pub const MAX_LOOP_STEPS: u64 = 200;

/// The most cells in all the worlds that an [`Editor`](crate::edit::Editor) keeps for undoing.
pub const MAX_UNDO_CELLS: usize = 10_000_000;

/// The most pixels along a side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 32_000;

/// The most pixels in a picture.
pub const MAX_PICTURE_PIXELS: u64 = 100_000_000;

/// The most cells, rock aside, in an SVG picture.
pub const MAX_SVG_CELLS: usize = 500_000;

/// The most cells, rock aside, in a live page.
pub const MAX_PAGE_CELLS: usize = 1_000_000;

/// The most states that the shuttles of a live page have together.
pub const MAX_PAGE_STATES: usize = 10_000_000;

/// The most frames in an animation.
pub const MAX_ANIMATION_FRAMES: u64 = 10_000;

/// The most pixels in all the frames of an animation.
pub const MAX_ANIMATION_PIXELS: u64 = 2_000_000_000;

/// The most entries in the per-state lists of an [`Ast`](crate::ast::Ast), with the passages that are
/// searched to fill them.
pub const MAX_AST_ENTRIES: usize = 50_000_000;
