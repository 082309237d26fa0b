//! The messages for lines that are well formed, but do not fit the file or the world.

use dslc_diagnostics::{Diagnostic, Span, counted, quoted};

use super::syntax::Token;
use super::{Probe, Signal, Verb};
use crate::codes::{BAD_NAME, BAD_ROW, BAD_SIGNAL, BAD_VALUE, TOO_MANY_BAD_LINES};
use crate::codes::{NO_SUCH_BUTTON, NO_SUCH_NAME, NO_SUCH_SHUTTLE, NO_SUCH_STATE};
use crate::limits::MAX_SIGNAL_BITS;
use crate::world::{Offset, Pos, ShuttleId, World};

pub(super) fn named_twice(name: Token, first: Span) -> Diagnostic {
    BAD_NAME
        .at(name.span, format!("the name {} is given twice", quoted(name.text)))
        .also(first, "first given here")
        .help("choose another; letter case makes no difference")
}

pub(super) fn reserved_name(name: Token) -> Diagnostic {
    BAD_NAME.at(name.span, "`step` is the first column of a waveform").help("choose another name")
}

pub(super) fn no_name(word: Token, named: &[Signal]) -> Diagnostic {
    NO_SUCH_NAME
        .at(word.span, format!("nothing is called {}", quoted(word.text)))
        .help("give it a line such as `name carry 4,7`")
        .suggest(word.text, named.iter().map(|signal| signal.text.as_str()))
}

pub(super) fn too_wide(name: Token, extra: Token) -> Diagnostic {
    let message = format!("{} has more than {MAX_SIGNAL_BITS} bits", quoted(name.text));
    BAD_SIGNAL.at(extra.span, message).help("split it into two names")
}

pub(super) fn no_probe(word: Token, pos: Pos, world: &World) -> Diagnostic {
    let found = if world.cell_at(pos).is_some() { "an engine" } else { "rock" };
    BAD_SIGNAL
        .at(word.span, format!("there is {found} at {}, which has no value", word.text))
        .help("give a cell that holds a shuttle, a button or air at the start, as X,Y")
}

pub(super) fn air_is_set(word: Token, pos: Pos) -> Diagnostic {
    let message =
        format!("{} cannot be set: at the start there is only air at {pos}", quoted(word.text));
    BAD_SIGNAL.at(word.span, message).help("only shuttles and buttons can be set")
}

pub(super) fn bit_is_repeated(word: Token) -> Diagnostic {
    let message = format!("{} cannot be set: two of its bits are one thing", quoted(word.text));
    BAD_SIGNAL.at(word.span, message).help("name one cell of each shuttle or button")
}

pub(super) fn no_shuttle(word: Token, count: usize) -> Diagnostic {
    NO_SUCH_SHUTTLE
        .at(word.span, format!("there is no shuttle {}", word.text))
        .help(format!("the world has {}", range("shuttle", count)))
}

pub(super) fn no_state(word: Token, shuttle: ShuttleId, state: i128, count: usize) -> Diagnostic {
    NO_SUCH_STATE
        .at(word.span, format!("shuttle {shuttle} has no state {state}"))
        .help(format!("it has {}", range("state", count)))
}

pub(super) fn not_buttons(word: Token, named: Span) -> Diagnostic {
    NO_SUCH_BUTTON
        .at(word.span, format!("{} is not a button", quoted(word.text)))
        .also(named, "named here")
        .help("`set` moves a shuttle")
}

pub(super) fn no_button(word: Token, pos: Pos, world: &World) -> Diagnostic {
    const REACH: i32 = 3;
    let fault = NO_SUCH_BUTTON.at(word.span, format!("there is no button at {}", word.text));
    let mut around: Vec<_> = (-REACH..=REACH)
        .flat_map(|dy| (-REACH..=REACH).map(move |dx| Offset::new(dx, dy)))
        .collect();
    around.sort_by_key(|offset| offset.dx.abs() + offset.dy.abs());
    let swapped = Pos::new(pos.y, pos.x);
    let mut near = around.into_iter().map(|offset| pos + offset).chain([swapped]);
    match (near.find(|&pos| world.button_at(pos).is_some()), world.buttons().first()) {
        (Some(meant), _) => {
            fault.help(format!("did you mean `{meant}`?")).fix(word.span, meant.to_string())
        }
        (None, Some(button)) => fault.help(format!("the first button is at {}", button.cells[0])),
        (None, None) => fault.help("the world has no buttons"),
    }
}

/// Whether a number such as `0110` was probably meant as bits, and would be another number so.
pub(super) fn looks_binary(word: Token) -> bool {
    let is_bits = word.text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    is_bits && word.text.starts_with('0') && word.value() > Some(1)
}

pub(super) fn bad_value(word: Token, signal: &Signal, is_bits: bool) -> Diagnostic {
    let (value, name) = (quoted(word.text), quoted(&signal.text));
    if looks_binary(word) {
        let binary = format!("0b{}", word.text);
        return BAD_VALUE
            .at(word.span, format!("{value} could be binary or decimal"))
            .help(format!("write {}, or leave out the leading zeros", quoted(&binary)))
            .fix(word.span, binary);
    }
    let fault = BAD_VALUE.at(word.span, format!("{name} cannot have the value {value}"));
    match signal.probes[..] {
        [Probe::Button(_)] => fault.help("a button is 1 when it is down, and 0 when it is up"),
        _ if is_bits => {
            let most = i128::MAX >> (MAX_SIGNAL_BITS - signal.width);
            fault.help(format!("its {} bits hold 0 to {most}", signal.width))
        }
        _ => fault,
    }
}

pub(super) fn row_misfit(
    row: Span,
    found: impl Iterator<Item = Verb> + Clone,
    heading: Span,
    wanted: impl Iterator<Item = Verb> + Clone,
) -> Diagnostic {
    BAD_ROW
        .at(row, format!("this row has {}", shape(found, "value")))
        .also(heading, format!("the table has {}", shape(wanted, "column")))
        .help("give each column a value, or `x` for none")
}

pub(super) fn too_many_faults(offset: usize) -> Diagnostic {
    TOO_MANY_BAD_LINES
        .at(Span::point(offset), "there are too many faults to read on from here")
        .help("check that this is the file you meant")
}

fn shape(columns: impl Iterator<Item = Verb> + Clone, noun: &str) -> String {
    let count = |side| columns.clone().filter(|&verb| verb == side).count();
    format!("{} before `->` and {} after it", counted(count(Verb::Set), noun), count(Verb::Expect))
}

/// Says which of `count` things, numbered from 0, there are.
fn range(noun: &str, count: usize) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("only {noun} 0"),
        _ => format!("{noun}s 0 to {}", count - 1),
    }
}
