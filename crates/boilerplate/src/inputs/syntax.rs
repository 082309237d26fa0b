//! A line of an inputs file as tokens, or what is wrong with it.

use dslc_diagnostics::{Diagnostic, Lookalike, Span, quoted};
use dslc_grammars::boilerplate::inputs::{InputsParser, Rule};
use pest::Parser as _;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pair;

use crate::codes::BAD_EVENT;
use crate::forms::text::offset_in;
use crate::limits::MAX_INPUTS_LINE;

const SHAPES: &str = "a line is `STEP set|expect SIGNAL VALUE`, `STEP press|release BUTTON`, \
                      `name NAME X,Y…`, `table SIGNAL… -> SIGNAL…` or a row of a table";

const ACTIONS: [&str; 4] = ["set", "press", "release", "expect"];

/// What a rule of the grammar matched.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub rule: Rule,
    pub text: &'a str,
    pub span: Span,
}

/// A line without a fault.
#[derive(Default)]
pub(super) struct Line<'a> {
    /// The words before any comment.
    pub words: Vec<Token<'a>>,
    /// The rule that the words make together, if there are any.
    pub rule: Option<Rule>,
    pub comment: Option<Span>,
}

/// A line with a fault.
pub(super) struct Malformed<'a> {
    line: &'a str,
    start: usize,
    in_table: bool,
    /// `None` if the line is too long to be parsed.
    error: Option<Box<Error<Rule>>>,
}

/// Parses `line`, which is a slice of `file`.
pub(super) fn parse<'a>(
    file: &str,
    line: &'a str,
    in_table: bool,
) -> Result<Line<'a>, Malformed<'a>> {
    let start = offset_in(file, line);
    let malformed = |error| Malformed { line, start, in_table, error };
    if line.len() > MAX_INPUTS_LINE {
        return Err(malformed(None));
    }
    let token = |pair: Pair<'a, Rule>| {
        let span = pair.as_span();
        let span = Span::new(start + span.start(), start + span.end());
        Token { rule: pair.as_rule(), text: pair.as_str(), span }
    };
    let rule = if in_table { Rule::line_in_table } else { Rule::line };
    let mut parsed = Line::default();
    for pair in InputsParser::parse(rule, line).map_err(|error| malformed(Some(error.into())))? {
        match pair.as_rule() {
            Rule::EOI => {}
            Rule::comment => parsed.comment = Some(token(pair).span),
            rule => {
                (parsed.rule, parsed.words) = (Some(rule), pair.into_inner().map(token).collect())
            }
        }
    }
    Ok(parsed)
}

impl Token<'_> {
    /// The number that a value stands for, unless it is too large to hold.
    pub fn value(self) -> Option<i128> {
        match self.rule {
            Rule::binary => i128::from_str_radix(&self.text[2..], 2).ok(),
            Rule::hexadecimal => i128::from_str_radix(&self.text[2..], 16).ok(),
            _ => self.text.parse().ok(),
        }
    }
}

impl Malformed<'_> {
    /// Whether the line is meant as the heading of a table.
    pub fn is_heading(&self) -> bool {
        InputsParser::parse(Rule::table, self.line.trim_ascii_start()).is_ok()
    }

    /// Says what was expected at the word where the grammar stopped.
    pub fn explain(&self) -> Diagnostic {
        let Some(Error { location: InputLocation::Pos(at), variant, .. }) = self.error.as_deref()
        else {
            let message = format!("this line is longer than {MAX_INPUTS_LINE} bytes");
            return BAD_EVENT.at(Span::point(self.start), message);
        };
        let wanted = match variant {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let code = without_comment(self.line);
        let (before, rest) = code.split_at(*at);
        let word = rest.split([' ', '\t']).next().unwrap_or_default();
        let span = Span::new(self.start + at, self.start + at + word.len());
        let has_arrow = code.contains("->");
        let is_row = self.in_table && has_arrow && !self.is_heading();

        let fault = |what| expected(what, word, span);
        let wants = |rule| wanted.contains(&rule);
        let is_first_word = before.trim_ascii().is_empty() && !is_row;
        if is_first_word && ACTIONS.iter().any(|action| action.eq_ignore_ascii_case(word)) {
            fault("a step").help(format!("say before which step it happens, as in `0 {word} …`"))
        } else if is_first_word {
            fault("a step").suggest(word, ["name", "table"])
        } else if wants(Rule::set) && has_arrow && !self.in_table {
            fault("an action").help("a row needs a heading above it, such as `table a b -> sum`")
        } else if wants(Rule::set) && !is_row {
            fault("an action").suggest(word, ACTIONS)
        } else if wants(Rule::arrow) && !has_arrow {
            fault("`->`")
        } else if wants(Rule::shuttle) {
            fault("a name, a place or a shuttle's number")
        } else if wants(Rule::place) && wants(Rule::identifier) {
            fault("a name or a place such as `4,7`")
        } else if wants(Rule::place) {
            fault("a place such as `4,7`")
        } else if wants(Rule::identifier) {
            fault("a name")
        } else if wants(Rule::decimal) || is_row {
            fault("a value")
        } else {
            fault("the end of the line")
        }
    }
}

/// What comes before any comment, in a line that the grammar need not match.
pub(super) fn without_comment(line: &str) -> &str {
    let marks = ["#", "//"].into_iter().filter_map(|mark| line.find(mark));
    &line[..marks.min().unwrap_or(line.len())]
}

pub(super) fn expected(what: &str, found: &str, span: Span) -> Diagnostic {
    let fault = match found {
        "" => BAD_EVENT.at(span, format!("this line ends before it gives {what}")),
        _ => BAD_EVENT.at(span, format!("expected {what}, not {}", quoted(found))),
    };
    match found.chars().find_map(Lookalike::of) {
        Some(lookalike) => {
            fault.label(format!("this has {}", lookalike.name)).help(lookalike.help())
        }
        None => fault.help(SHAPES),
    }
}
