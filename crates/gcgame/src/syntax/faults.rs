//! The wording of every syntax error. `recovery` decides when there is one.

use dslc_diagnostics::{Diagnostic, Diagnostics, Lookalike, Span, quoted};

use super::slot::{Keyword, Slot};
use crate::codes::{
    BAD_NOTE, BAD_NUMBER, NUMBER_TOO_LARGE, STRAY_TEXT, SYNTAX, TOO_MANY_COLORS, TOO_MANY_FAULTS,
    TOO_MANY_SENSORS, UNCLOSED_BRACKET, UNKNOWN_WORD,
};
use crate::limits::MAX_SENSORS;

const WHOLE_NUMBERS: &str = "lengths are whole centimetres, and durations whole seconds";

/// The text at `span` is not what `part` needs there.
pub fn expected(text: &str, span: Span, wanted: &str, part: Keyword) -> Diagnostic {
    let message = match &text[span.range()] {
        "" => format!("expected {wanted}, but the file ends here"),
        found => format!("expected {wanted}, but found {}", quoted(found)),
    };
    let fault = SYNTAX.at(span, message);
    if may_follow_decimal_comma(text, span) {
        fault.help(format!("a decimal comma makes two numbers of one; {WHOLE_NUMBERS}"))
    } else {
        fault.help(shape(part))
    }
}

/// Whether `span` is a number, and it or one shortly before it looks like the 5 of `1,5`.
fn may_follow_decimal_comma(text: &str, span: Span) -> bool {
    const LOOK_BACK: usize = 40;
    let end = span.range().end;
    let recent = &text.as_bytes()[end.saturating_sub(LOOK_BACK)..end];
    let fields = recent.rsplit(|&byte| byte == b'(').next().unwrap_or_default();
    text[span.range()].starts_with(|first: char| first.is_ascii_digit())
        && fields.windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

fn shape(part: Keyword) -> String {
    format!("write `{}`", part.shape())
}

/// A list that ends at `span` without one element.
pub fn empty_list(span: Span, part: Keyword) -> Diagnostic {
    let message = match part {
        Keyword::Board => "a board needs at least one sensor",
        Keyword::Game => "a game needs at least one state",
        Keyword::State => "a state needs at least one colour",
    };
    SYNTAX.at(span, message).help(shape(part))
}

pub fn no_board(span: Span) -> Diagnostic {
    SYNTAX.at(span, "a file must open with its board").help(shape(Keyword::Board))
}

pub fn second_board(span: Span) -> Diagnostic {
    SYNTAX
        .at(span, "a file has only one board, which comes first")
        .help("move this one to a file of its own")
}

pub fn state_outside_game(span: Span) -> Diagnostic {
    SYNTAX.at(span, "this state is not inside a game").help("look for one `)` too many before it")
}

pub fn missing_comma(text: &str, after: usize, next: Span) -> Diagnostic {
    SYNTAX
        .at(next, format!("a comma is missing before {}", quoted(&text[next.range()])))
        .fix(Span::point(after), ",")
}

pub fn extra_comma(span: Span) -> Diagnostic {
    SYNTAX.at(span, "this comma is one too many").help("delete it").fix(span, "")
}

/// The `noun` that opens at `opening` should have been closed at `after`, before `next`.
pub fn unclosed(text: &str, noun: &str, opening: Span, after: usize, next: Span) -> Diagnostic {
    let message = match &text[next.range()] {
        "" => format!("the {noun} is not closed before the file ends"),
        found => format!("the {noun} is not closed before {}", quoted(found)),
    };
    UNCLOSED_BRACKET
        .at(next, message)
        .also(opening, "it opens here")
        .help(format!("add `)` at the end of the {noun}"))
        .fix(Span::point(after), ")")
}

pub fn unknown_word(text: &str, span: Span, slot: Slot) -> Diagnostic {
    let word = &text[span.range()];
    let names = |slot: Slot| slot.words().into_iter().map(|(name, _)| name);
    let choices: Vec<_> = names(slot).map(quoted).collect();
    let help =
        format!("write {}{}", if choices.len() > 1 { "one of " } else { "" }, choices.join(", "));
    let fits = |other: &Slot| names(*other).any(|name| name.eq_ignore_ascii_case(word));
    let (shown, noun) = (quoted(word), slot.noun());
    if let Slot::Keyword(keyword) = slot {
        let message = format!("{shown} is not a keyword");
        UNKNOWN_WORD
            .at(span, message)
            .help(format!("did you mean {noun}?"))
            .fix(span, keyword.name())
    } else if let Some(other) = Slot::OF_WORDS.into_iter().find(fits) {
        let help = format!("{help}; the order is `{}`", slot.part().shape());
        UNKNOWN_WORD.at(span, format!("{shown} is {}, not {noun}", other.noun())).help(help)
    } else {
        UNKNOWN_WORD
            .at(span, format!("{shown} is not {noun}"))
            .help(help)
            .suggest(word, names(slot))
    }
}

pub fn bad_number(text: &str, span: Span) -> Diagnostic {
    let number = &text[span.range()];
    let shown = quoted(number);
    let digits = number.trim_end_matches(char::is_alphabetic);
    if !number.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        let sign = number.chars().next().and_then(Lookalike::of).map_or("a sign", |dash| dash.name);
        BAD_NUMBER
            .at(span, format!("{shown} starts with {sign}, but numbers are plain digits"))
            .help("nothing is negative: positions count from the board's top left corner")
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let fault =
            BAD_NUMBER.at(span, format!("{shown} has a unit, but numbers are plain digits"));
        let fault = fault.help(WHOLE_NUMBERS);
        if matches!(&number[digits.len()..], "cm" | "s") { fault.fix(span, digits) } else { fault }
    } else {
        BAD_NUMBER.at(span, format!("{shown} is not a whole number")).help(WHOLE_NUMBERS)
    }
}

#[cold]
pub fn number_too_large(faults: &mut Diagnostics, span: Span) {
    faults.push_with(&NUMBER_TOO_LARGE, || {
        NUMBER_TOO_LARGE
            .at(span, "this number is too large")
            .help(format!("the largest is {}", u32::MAX))
    });
}

pub fn bad_note(text: &str, span: Span) -> Diagnostic {
    let note = &text[span.range()];
    let is_quote = |character| {
        matches!(character, '"' | '\'')
            || Lookalike::of(character).is_some_and(|odd| matches!(odd.plain, "\"" | "'"))
    };
    // A note that is not closed has swallowed the comma or bracket after it.
    let kept = note.trim_end_matches([',', ')', ' ', '\t']);
    let mended = format!("\"{}\"", kept.trim_matches(is_quote));
    let ends = kept.chars().next().into_iter().chain(kept.chars().next_back());
    let fault = match ends.filter(|&end| is_quote(end)).find_map(Lookalike::of) {
        Some(odd) => BAD_NOTE
            .at(span, format!("this note has {} in place of a plain one", odd.name))
            .help("type a plain `\"` at each end; word processors change it as you type"),
        None if note.starts_with('"') => BAD_NOTE
            .at(span, "this note is not closed on its line")
            .help("add `\"` at its end; a note cannot span lines"),
        None => BAD_NOTE.at(span, "this note is in single quotes").help("type `\"` at each end"),
    };
    let quoted_part = Span::new(span.range().start, span.range().start + kept.len());
    // Where a note that is not closed should end is a guess.
    if kept.chars().count() > 1 && kept.ends_with(is_quote) {
        fault.safe_fix(quoted_part, mended)
    } else {
        fault.fix(quoted_part, mended)
    }
}

pub fn misplaced_note(span: Span) -> Diagnostic {
    SYNTAX
        .at(span, "a note cannot stand here")
        .help("a state may have one, straight after its `)`: `game_state(...) \"note\"`")
}

pub fn comment(span: Span) -> Diagnostic {
    STRAY_TEXT
        .at(span, "GCGameDSL has no comments")
        .help("a state may have a note: `game_state(...) \"note\"`")
}

pub fn conflict_marker(span: Span) -> Diagnostic {
    STRAY_TEXT
        .at(span, "this is a merge-conflict marker")
        .help("finish the merge: keep one side, and delete the markers")
}

/// Names the first of the characters in `run`.
pub fn stray(text: &str, run: Span) -> Diagnostic {
    let character = text[run.range()].chars().next().unwrap_or_default();
    let span = Span::new(run.range().start, run.range().start + character.len_utf8());
    let fault = |name: &str| STRAY_TEXT.at(span, format!("{name} is not part of the language"));
    let shown = quoted(&character.to_string());
    let meant = match (character, Lookalike::of(character)) {
        (_, Some(odd)) if odd.plain.trim().is_empty() => {
            return fault(odd.name).help(odd.help()).safe_fix(span, odd.plain);
        }
        (_, Some(odd)) => return fault(odd.name).help("delete it"),
        (';', _) => ",",
        ('[' | '{', _) => "(",
        (']' | '}', _) => ")",
        _ => return fault(&shown).help("delete it").fix(span, ""),
    };
    fault(&shown).help(format!("did you mean `{meant}`?")).fix(span, meant)
}

pub fn too_many_faults(span: Span) -> Diagnostic {
    TOO_MANY_FAULTS
        .at(span, "there are too many faults to read on from here")
        .help("check that this is the file you meant")
}

pub fn too_many_sensors(span: Span) -> Diagnostic {
    TOO_MANY_SENSORS
        .at(span, format!("this board has more than the limit of {MAX_SENSORS} sensors"))
}

pub fn too_many_colors(span: Span) -> Diagnostic {
    let message = format!("this state has more colours than the limit of {MAX_SENSORS} sensors");
    TOO_MANY_COLORS.at(span, message)
}
