//! Every fault that this crate reports.

use dslc_diagnostics::{Example, codes};

const FLAT: &str = r#"{"0,0": "shuttle", "1,0": "nothing", "2,0": "negative"}"#;
const LAYERED: &str = r#"{"base": {"0,0": "nothing", "1,0": "nothing"},
 "shuttles": {"0,0": 66, "1,0": 72}}"#;
const DRAWING: &str = "+S..#";
const CLOCK: &str = "##+##-##\nxSsSsSS.\nx#x##x##\nxxxxxx##";

const fn json(text: &'static str) -> Example {
    Example::check("world.json", text)
}

const fn drawing(text: &'static str) -> Example {
    Example::check("world.bp", text)
}

/// A run of a small world with the given `events.txt`.
macro_rules! inputs {
    ($events:literal) => {
        Example::run(
            "boilerplate run world.json --steps 20 --inputs events.txt",
            &[
                ("world.json", r#"{"0,0": "shuttle", "1,0": "nothing", "4,7": "buttonup"}"#),
                ("events.txt", $events),
            ],
        )
    };
}

codes! {
    /// A world file is not valid JSON. It must hold one world, or one world a line.
    pub INVALID_JSON: Error "boilerplate::invalid_json" {
        wrong: json(r#"{"0,0": "shuttle" "1,0": "nothing"}"#),
        right: json(FLAT),
    }

    /// The file is empty, or a part of it has not the shape that its form needs.
    pub NOT_A_WORLD: Error "boilerplate::not_a_world" {
        wrong: json(r#"{"base": ["nothing"]}"#),
        right: json(LAYERED),
    }

    /// Version control left both sides of a merge in the file. Keep one side and delete the markers.
    pub MERGE_CONFLICT: Error "boilerplate::merge_conflict" {
        wrong: drawing("<<<<<<< ours\n+S..#\n=======\n-S..#\n>>>>>>> theirs"),
        right: drawing(DRAWING),
    }

    /// A key is neither a place nor a field of the file's form. A place is two whole numbers with a comma
    /// between them. To pass over a misspelt key would be to lose what it holds.
    pub BAD_KEY: Error "boilerplate::bad_key" {
        wrong: json(r#"{"0;0": "shuttle"}"#),
        right: json(FLAT),
    }

    /// A name or character is no kind of cell.
    ///
    /// The cells are `nothing`, `thinsolid`, `positive`, `negative`, `bridge`, `shuttle`, `thinshuttle`,
    /// `buttonup`, `buttondown`, `ribbon`, `ribbonbridge`, `ins1` to `ins16`, and `solid` for rock. A
    /// drawing has `.` `x` `+` `-` `b` `S` `s` and `#`.
    pub UNKNOWN_CELL: Error "boilerplate::unknown_cell" {
        wrong: json(r#"{"0,0": "shutle", "1,0": "nothing", "2,0": "negative"}"#),
        right: json(FLAT),
    }

    /// Two entries name one place, and nothing says which of them is meant.
    pub DUPLICATE_CELL: Error "boilerplate::duplicate_cell" {
        wrong: json(r#"{"0,0": "shuttle", "1,0": "nothing", "1,0": "negative"}"#),
        right: json(FLAT),
    }

    /// A value under `shuttles` is no shuttle cell. A cell is 64 if solid or 128 if thin, plus 1, 2, 4 and 8 for glue
    /// above, right, below and left.
    pub BAD_SHUTTLE: Error "boilerplate::bad_shuttle" {
        wrong: json(r#"{"base": {"0,0": "nothing"}, "shuttles": {"0,0": 1}}"#),
        right: json(LAYERED),
    }

    /// One shuttle cell is glued to its neighbour, which has no glue on that side. They are taken as
    /// one shuttle. steam.dance goes by whichever of the two it loads last.
    pub ONE_SIDED_GLUE: Warning "boilerplate::one_sided_glue" {
        wrong: json(r#"{"base": {"0,0": "nothing", "1,0": "nothing"},
 "shuttles": {"0,0": 66, "1,0": 64}}"#),
        right: json(LAYERED),
    }

    /// A shuttle stands on a cell that it may not enter. It may stand on `nothing`, and under the steam
    /// rules also on a bridge or a ribbon.
    pub SHUTTLE_IN_WALL: Error "boilerplate::shuttle_in_wall" {
        wrong: json(r#"{"base": {"0,0": "nothing"},
 "shuttles": {"0,0": 66, "1,0": 72}}"#),
        right: json(LAYERED),
    }

    /// A button is both up and down. Touching button cells are one button, so they must agree.
    pub BUTTON_DISAGREES: Error "boilerplate::button_disagrees" {
        wrong: json(r#"{"0,0": "buttonup", "1,0": "buttondown"}"#),
        right: json(r#"{"0,0": "buttonup", "1,0": "buttonup"}"#),
    }

    /// An image save cannot be read. It is cut short, of another version or too large, or has a colour
    /// that stands for no cell.
    pub BAD_IMAGE: Error "boilerplate::bad_image" {
        wrong: json(r#"{"v": 2, "offx": 0, "offy": 0, "img": "data:image/png;base64,iVBORw0KGgo="}"#),
        right: json(r#"{"v": 2, "offx": 0, "offy": 0, "img": "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAMAAAABCAIAAACUgoPjAAAAEklEQVR42mNgdGBgZGBgYWAAAAIlAEfQu+jCAAAAAElFTkSuQmCC"}"#),
    }

    /// A row of a drawing has a tab. A tab has no fixed width, so the cells after it could be in any column.
    pub TAB_IN_DRAWING: Error "boilerplate::tab_in_drawing" {
        wrong: drawing("+S\t.#"),
        right: drawing(DRAWING),
    }

    /// A cell lies more than two billion cells from the origin along an axis.
    pub TOO_FAR: Error "boilerplate::too_far" {
        wrong: json(r#"{"3000000000,0": "nothing"}"#),
        right: json(r#"{"1000000000,0": "nothing"}"#),
    }

    /// A world has over two million cells, its shuttles have over twenty million states, or a drawing
    /// has over half a million rows or columns.
    pub TOO_MANY_CELLS: Error "boilerplate::too_many_cells" {
        wrong: drawing("«.»×600000"),
        right: drawing("«.»×600"),
    }

    /// The form that was asked for cannot hold all of the world. The flat form has no glue and nothing
    /// but `nothing` under a shuttle. A drawing also lacks buttons, wires and ribbons. The layered form
    /// holds everything.
    pub LOSSY_CONVERSION: Error "boilerplate::lossy_conversion" {
        wrong: Example::run(
            "boilerplate convert world.json --to drawing",
            &[("world.json", r#"{"0,0": "buttonup"}"#)],
        ),
        right: Example::run(
            "boilerplate convert world.json --to layered",
            &[("world.json", r#"{"0,0": "buttonup"}"#)],
        ),
    }

    /// The analysis would be too large to print. It lists every state of every cell that a shuttle can
    /// cover, which for a shuttle loose in a hall is the square of the hall's area. Compiling and
    /// running have no such limit.
    pub AST_TOO_LARGE: Error "boilerplate::ast_too_large" {
        wrong: Example::run("boilerplate ast world.bp", &[("world.bp", "+S«.»×9000")]),
        right: Example::run("boilerplate ast world.bp", &[("world.bp", "+S«.»×90")]),
    }

    /// A line of an inputs file is malformed. It must be `STEP set SIGNAL VALUE`,
    /// `STEP expect SIGNAL VALUE`, `STEP press BUTTON`, `STEP release BUTTON`, `name NAME X,Y…`,
    /// `table SIGNAL… -> SIGNAL…` or a row of a table. A signal is a name, a place or a shuttle's number.
    pub BAD_EVENT: Error "boilerplate::bad_event" {
        wrong: inputs!("12 pres 4,7"),
        right: inputs!("12 press 4,7"),
    }

    /// An inputs file has so many faults that the rest of it was not read. Reading stops after 100,000.
    pub TOO_MANY_BAD_LINES: Error "boilerplate::too_many_bad_lines" {
        wrong: inputs!("«12 pres 4,7\n»×100001"),
        right: inputs!("«12 press 4,7\n»×100001"),
    }

    /// A name is given twice, or is `step`, which heads the first column of a waveform. Letter case makes
    /// no difference to a name.
    pub BAD_NAME: Error "boilerplate::bad_name" {
        wrong: inputs!("name a 0,0\nname a 4,7"),
        right: inputs!("name a 0,0\nname b 4,7"),
    }

    /// A line uses a name that no `name` line gives.
    pub NO_SUCH_NAME: Error "boilerplate::no_such_name" {
        wrong: inputs!("name bell 4,7\n12 press bel"),
        right: inputs!("name bell 4,7\n12 press bell"),
    }

    /// A signal cannot be used as it is. Each of its cells must hold a shuttle, a button or air at the
    /// start, and it has at most 127 of them. One that is set has no air, and no shuttle or button twice.
    pub BAD_SIGNAL: Error "boilerplate::bad_signal" {
        wrong: inputs!("8 set 1,0 1"),
        right: inputs!("8 set 0,0 1"),
    }

    /// A value does not fit its signal. A button is 0 or 1, and several cells are the bits of a number
    /// that is not negative. A binary value starts with `0b`.
    pub BAD_VALUE: Error "boilerplate::bad_value" {
        wrong: inputs!("name pair 0,0 4,7\n8 set pair 4"),
        right: inputs!("name pair 0,0 4,7\n8 set pair 3"),
    }

    /// A row of a truth table has more or fewer values on one side of `->` than the table has columns.
    pub BAD_ROW: Error "boilerplate::bad_row" {
        wrong: inputs!("table 4,7 -> 0,0\n1 1 -> 0"),
        right: inputs!("table 4,7 -> 0,0\n1 -> 0"),
    }

    /// A signal has another value than an `expect` line or a row of a truth table gives.
    /// `dslc boilerplate why` shows what acts on a cell at any step.
    pub FAILED_EXPECTATION: Error "boilerplate::failed_expectation" {
        wrong: inputs!("8 set 0,0 1\n9 expect 0,0 0"),
        right: inputs!("8 set 0,0 1\n9 expect 0,0 1"),
    }

    /// A row of a truth table is checked once nothing moves, and this world keeps moving. Check a world
    /// that has a clock with `expect` lines.
    pub NEVER_SETTLES: Error "boilerplate::never_settles" {
        wrong: Example::run(
            "boilerplate run clock.bp --inputs events.txt",
            &[("clock.bp", CLOCK), ("events.txt", "table 0 -> 0\n0 -> 1")],
        ),
        right: Example::run(
            "boilerplate run clock.bp --inputs events.txt",
            &[("clock.bp", CLOCK), ("events.txt", "1 expect 0 1")],
        ),
    }

    /// An event names a shuttle that the world lacks. Shuttles are numbered from 0, in the order
    /// in which the world's file first names a cell of each.
    pub NO_SUCH_SHUTTLE: Error "boilerplate::no_such_shuttle" {
        wrong: inputs!("8 set 1 1"),
        right: inputs!("8 set 0 1"),
    }

    /// An event names a state that its shuttle lacks. A shuttle's states are the places that it can
    /// reach, numbered from 0 by y and then by x.
    pub NO_SUCH_STATE: Error "boilerplate::no_such_state" {
        wrong: inputs!("8 set 0 2"),
        right: inputs!("8 set 0 1"),
    }

    /// An event names a place that has no button. `press` and `release` take any one cell of a button,
    /// or a name that stands only for buttons.
    pub NO_SUCH_BUTTON: Error "boilerplate::no_such_button" {
        wrong: inputs!("12 press 4,8"),
        right: inputs!("12 press 4,7"),
    }

    /// An event would put a shuttle on a cell where another one stands by then. The events of one
    /// step take effect together, so another of them may move that shuttle away.
    pub SHUTTLES_OVERLAP: Error "boilerplate::shuttles_overlap" {
        wrong: Example::run(
            "boilerplate run world.bp --steps 1 --inputs events.txt",
            &[("world.bp", "S.S"), ("events.txt", "0 set 0 2")],
        ),
        right: Example::run(
            "boilerplate run world.bp --steps 1 --inputs events.txt",
            &[("world.bp", "S.S"), ("events.txt", "0 set 0 2\n0 set 1 0")],
        ),
    }

    /// A picture may have 100,000,000 pixels, and 32,000 along a side. An SVG picture may show 500,000
    /// cells, and an animation have 10,000 frames and 2,000,000,000 pixels in all. `--crop` shows a
    /// part of a world, and `--scale` sets the pixels a cell.
    pub PICTURE_TOO_LARGE: Error "boilerplate::picture_too_large" {
        wrong: Example::run(
            "boilerplate render world.json -o world.png",
            &[("world.json", r#"{"0,0": "positive", "90000,0": "negative"}"#)],
        ),
        right: Example::run(
            "boilerplate render world.json --crop 0,0,10,10 -o world.png",
            &[("world.json", r#"{"0,0": "positive", "90000,0": "negative"}"#)],
        ),
    }
}
