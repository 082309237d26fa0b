//! Builds inputs from the grammar's pairs, a line at a time.

use dslc_diagnostics::{Diagnostic, Span, quoted};
use dslc_grammars::gemstep::inputs::{Grammar, Rule};
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::{Action, Input};
use crate::limits::MAX_LINE_BYTES;
use crate::runtime::Value;
use crate::runtime::codes::BAD_INPUT;
use crate::vocabulary::{Event, Term};

pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// A line, and where in its file it starts.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// The lines of a file that are not empty.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let body = text.trim_start_matches('\u{feff}');
    let lines = body.split(['\n', '\r']).scan(text.len() - body.len(), |next, text| {
        let start = std::mem::replace(next, *next + text.len() + 1);
        Some(Line { text, start })
    });
    lines.filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    /// What the line says, unless it is blank or a comment. If it ends in a comment that could as
    /// well be part of a name, that reading comes second.
    pub fn readings(self) -> Result<Option<(Input, Option<Input>)>> {
        let (before, comment) = self.split(Rule::input);
        if before.text.is_empty() {
            return Ok(None);
        }
        Ok(Some((before.input()?, comment.and_then(|_| self.input().ok()))))
    }

    pub fn lone_action(self) -> Result<Action> {
        let (line, _) = self.split(Rule::lone_action);
        let action = line.parts(Rule::lone_action).and_then(|mut parts| parts.next());
        line.action(action.ok_or_else(|| line.mistake(false))?)
    }

    /// The text before the line's comment, and the place of that. A line that fits `rule` only as a
    /// whole has no comment.
    pub fn split(self, rule: Rule) -> (Self, Option<Span>) {
        let Some(parts) = self.parts(Rule::line) else { return (self, None) };
        let (mut before, mut comment) = (Self { text: "", ..self }, None);
        for part in parts {
            match part.as_rule() {
                Rule::before_comment => {
                    before = Self { text: part.as_str(), start: self.span(&part).range().start };
                }
                _ => comment = Some(self.span(&part)),
            }
        }
        let fits = |line: Self| line.parts(rule).is_some();
        if comment.is_some() && fits(self) && !fits(before) {
            (self, None)
        } else {
            (before, comment)
        }
    }

    /// The pairs inside a rule, if the line fits it.
    pub fn parts(self, rule: Rule) -> Option<Pairs<'a, Rule>> {
        let text = Some(self.text).filter(|text| text.len() <= MAX_LINE_BYTES)?;
        Some(Grammar::parse(rule, text).ok()?.next()?.into_inner())
    }

    pub fn whole(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    pub fn span(self, pair: &Pair<Rule>) -> Span {
        Span::new(self.start + pair.as_span().start(), self.start + pair.as_span().end())
    }

    fn input(self) -> Result<Input> {
        let parts = self.parts(Rule::input).and_then(|mut parts| parts.next().zip(parts.next()));
        let (tick, action) = parts.ok_or_else(|| self.mistake(true))?;
        let too_large = |_| BAD_INPUT.at(self.span(&tick), "this number of ticks is too large");
        let tick = tick.as_str().parse().map_err(too_large)?;
        let span = self.span(action.clone().into_inner().next().as_ref().unwrap_or(&action));
        Ok(Input { tick, action: self.action(action)?, span })
    }

    fn action(self, action: Pair<Rule>) -> Result<Action> {
        let rule = action.as_rule();
        let parts: Vec<_> = action.into_inner().collect();
        let name = |index: usize| unquoted(parts[index].as_str()).to_owned();
        let number = |index: usize| self.number(&parts[index]);
        Ok(match rule {
            Rule::put => Action::Move(name(0), number(1)?, number(2)?),
            Rule::steer => Action::Steer(name(0), number(1)?, number(2)?),
            Rule::walk => Action::Walk(name(0), number(1)?, number(2)?, self.speed(&parts[3])?),
            Rule::follow => {
                Action::Follow(name(0), parts[1].as_str().into(), self.speed(&parts[2])?)
            }
            Rule::release => Action::Release(name(0)),
            Rule::spawn if parts.len() == 3 => Action::Spawn(name(0), number(1)?, number(2)?),
            Rule::spawn => Action::SpawnAs(name(0), number(1)?, number(2)?, name(3)),
            Rule::remove => Action::Remove(name(0)),
            Rule::set => Action::Set(self.prop(&parts[0])?, self.value(&parts[1])?),
            Rule::click => Action::Click(name(0)),
            Rule::event => Action::Event(self.event(&parts[0])?),
            _ => Action::NextRound,
        })
    }

    fn number(self, pair: &Pair<Rule>) -> Result<f64> {
        let number = pair.as_str().parse().ok().filter(|number: &f64| number.is_finite());
        Ok(number.ok_or_else(|| BAD_INPUT.at(self.span(pair), "this number is too large"))?)
    }

    fn speed(self, pair: &Pair<Rule>) -> Result<f64> {
        let speed = Some(self.number(pair)?).filter(|&speed| speed > 0.0);
        Ok(speed.ok_or_else(|| BAD_INPUT.at(self.span(pair), "a speed must be above 0"))?)
    }

    fn prop(self, pair: &Pair<Rule>) -> Result<String> {
        if !pair.as_str().contains('.') {
            let fault = BAD_INPUT.at(self.span(pair), "this needs an agent, a dot and a prop");
            return Err(fault.help("write it as in `90 set Fish1.energy 5`").into());
        }
        Ok(unquoted(pair.as_str()).to_owned())
    }

    fn value(self, pair: &Pair<Rule>) -> Result<Value> {
        Ok(match pair.as_rule() {
            Rule::number => self.number(pair)?.into(),
            Rule::boolean => pair.as_str().eq_ignore_ascii_case("true").into(),
            _ => pair.as_str().into(),
        })
    }

    fn event(self, pair: &Pair<Rule>) -> Result<Event> {
        let (name, names) = (pair.as_str(), || Event::ALL.iter().map(|event| event.name()));
        Ok(Event::find(name).ok_or_else(|| {
            let help = format!("the events are {}", names().collect::<Vec<_>>().join(", "));
            let fault = BAD_INPUT.at(self.span(pair), format!("{} is not an event", quoted(name)));
            fault.help(help).suggest(name, names())
        })?)
    }
}

/// A text without the quotes that stand round the whole of it, if any do.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].into_iter().find_map(inside).unwrap_or(text)
}
