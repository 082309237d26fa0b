//! Inputs files, which stand in for the people who steer characters in the app.
//!
//! Invariant: inputs are in order of tick, and those of one tick are in the order of their lines.

use std::ops::Deref;
use std::sync::Arc;

use dslc_diagnostics::{Diagnostic, Diagnostics, Outcome, Source, Span, quoted};
use serde::{Deserialize, Serialize};

use super::codes::BAD_INPUT;
use crate::vocabulary::{Event, Term};

const FORMS: &str = "a line is `TICK move NAME X Y`, `TICK spawn BLUEPRINT X Y`, `TICK event NAME` or `TICK click NAME`";

/// Something that a person does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Puts the agent of that name at `x` and `y`.
    Move(String, f64, f64),
    /// Steers the agent of that name to `x` and `y`, as one report from a tracker does.
    Steer(String, f64, f64),
    /// Makes an agent of that blueprint at `x` and `y`.
    Spawn(String, f64, f64),
    /// Queues an event.
    Event(Event),
    /// Clicks the agent of that name.
    Click(String),
}

/// An action and its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// How many ticks have run when it happens. It takes effect at the start of the next.
    pub tick: u64,
    /// What happens.
    pub action: Action,
    /// The name in its line.
    pub span: Span,
}

/// The inputs of a file, in order of tick. A clone is cheap.
///
/// ```
/// use dslc_gemstep::Source;
/// use dslc_gemstep::runtime::{Action, Inputs};
///
/// let inputs = Inputs::parse(&Source::new("class.geminputs", "30 move Algae 1 10 -40"))?.value;
/// assert_eq!(inputs[0].action, Action::Move("Algae 1".into(), 10.0, -40.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    list: Arc<[Input]>,
    source: Arc<Source>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { list: Arc::default(), source: Arc::new(Source::new("<inputs>", "")) }
    }
}

impl Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.list
    }
}

impl Inputs {
    pub(super) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Reads an inputs file. Blank lines, and lines that start with `#` or `//`, are passed over.
    ///
    /// # Errors
    ///
    /// Gives a fault for each line that cannot be read.
    pub fn parse(source: &Source) -> Outcome<Self> {
        let text = &source.text;
        let (mut inputs, mut diagnostics) = (Vec::new(), Diagnostics::new());
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        for line in lines
            .filter(|line| !(line.is_empty() || line.starts_with('#') || line.starts_with("//")))
        {
            match (Line { text, rest: line }).read() {
                Ok(input) => inputs.push(input),
                Err(fault) => diagnostics.push(fault),
            }
        }
        inputs.sort_by_key(|input| input.tick);
        diagnostics.finish(Self { list: inputs.into(), source: Arc::new(source.clone()) })
    }
}

/// What is left of a line. Words are taken from both ends, so the name between may hold spaces.
struct Line<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Line<'a> {
    fn read(mut self) -> Result<Input, Diagnostic> {
        let whole = self.rest;
        let tick = self.first_word();
        let tick = tick.parse().map_err(|_| {
            self.fault(tick, format!("{} is not the number of a tick", quoted(tick)))
        })?;
        let verb = self.first_word();
        let has_place = match verb.to_lowercase().as_str() {
            "move" | "steer" | "spawn" => true,
            "event" | "click" => false,
            "" => return Err(self.fault(whole, "this line does not say what happens".into())),
            _ => {
                let fault = self.fault(verb, format!("{} is not an input", quoted(verb)));
                return Err(fault.suggest(verb, ["move", "spawn", "event", "click"]));
            }
        };
        let place = has_place.then(|| [self.last_word(), self.last_word()]);
        let quotes = ['"', '\''].into_iter();
        let name = quotes
            .filter_map(|quote| self.rest.strip_prefix(quote)?.strip_suffix(quote))
            .next()
            .unwrap_or(self.rest);
        if name.is_empty() {
            let lacks = if has_place { "a name and two numbers" } else { "a name" };
            return Err(self.fault(whole, format!("{} needs {lacks}", quoted(verb))));
        }
        let action = match place {
            Some([y, x]) if verb.eq_ignore_ascii_case("move") => {
                Action::Move(name.into(), self.number(x)?, self.number(y)?)
            }
            Some([y, x]) if verb.eq_ignore_ascii_case("steer") => {
                Action::Steer(name.into(), self.number(x)?, self.number(y)?)
            }
            Some([y, x]) => Action::Spawn(name.into(), self.number(x)?, self.number(y)?),
            None if verb.eq_ignore_ascii_case("click") => Action::Click(name.into()),
            None => Action::Event(Event::find(name).ok_or_else(|| {
                let names = || Event::ALL.iter().map(|event| event.name());
                let help = format!("the events are {}", names().collect::<Vec<_>>().join(", "));
                self.fault(name, format!("{} is not an event", quoted(name)))
                    .help(help)
                    .suggest(name, names())
            })?),
        };
        Ok(Input { tick, action, span: self.span(name) })
    }

    fn first_word(&mut self) -> &'a str {
        let (word, rest) =
            self.rest.split_at(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        word
    }

    fn last_word(&mut self) -> &'a str {
        let rest = self.rest.trim_end_matches(|c: char| !c.is_whitespace());
        let word = &self.rest[rest.len()..];
        self.rest = rest.trim_end();
        word
    }

    fn number(&self, word: &str) -> Result<f64, Diagnostic> {
        word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
            let fault = self.fault(word, format!("{} is not a number", quoted(word)));
            match word.chars().find(|&c| c == ',' || !c.is_ascii()) {
                Some(',') => {
                    fault.help("write a decimal point, and put only a space between numbers")
                }
                Some(other) => {
                    fault.help(format!("U+{:04X} is not a plain digit or `-`", u32::from(other)))
                }
                None => fault,
            }
        })
    }

    fn fault(&self, part: &str, message: String) -> Diagnostic {
        BAD_INPUT.at(self.span(part), message).help(FORMS)
    }

    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start, start + part.len())
    }
}
