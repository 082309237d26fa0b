//! Says why a line of an inputs file cannot be read.

use dslc_diagnostics::{Diagnostic, grouped, quoted};
use dslc_grammars::gemstep::inputs::Rule;
use pest::iterators::Pair;

use super::action::{FORMS, Form};
use super::parser::Line;
use crate::limits::MAX_LINE_BYTES;
use crate::runtime::codes::BAD_INPUT;

impl Line<'_> {
    /// The fault of a line that the grammar refuses.
    pub fn mistake(self, has_tick: bool) -> Diagnostic {
        let whole = self.whole();
        let Some(mut words) = self.parts(Rule::words) else {
            let most = grouped(MAX_LINE_BYTES);
            return BAD_INPUT.at(whole, format!("this line has more than {most} bytes"));
        };
        if has_tick
            && let Some(tick) = words.next()
            && tick.as_str().parse::<u64>().is_err()
        {
            let message = format!("{} is not the number of a tick", quoted(tick.as_str()));
            let help = "a line starts with a whole number, as in `30 steer Fish1 10 -40`";
            return BAD_INPUT.at(self.span(&tick), message).help(help);
        }
        let verbs = || FORMS.iter().map(|form| form.verb);
        let all_verbs = || format!("the inputs are {}", verbs().collect::<Vec<_>>().join(", "));
        let Some(verb) = words.next() else {
            return BAD_INPUT.at(whole, "this line does not say what happens").help(all_verbs());
        };
        let Some(form) = Form::of(verb.as_str()) else {
            let message = format!("{} is not an input", quoted(verb.as_str()));
            let fault = BAD_INPUT.at(self.span(&verb), message).help(all_verbs());
            return fault.suggest(verb.as_str(), verbs());
        };
        let rest: Vec<_> = words.collect();
        let (verb, usage) = (quoted(verb.as_str()), format!("write `{}`", form.usage()));
        if rest.len() < form.rest.split_whitespace().count() {
            return BAD_INPUT.at(whole, format!("{verb} needs more after it")).help(usage);
        }
        match rest[rest.len() - form.numbers..].iter().find(|it| it.as_rule() != Rule::number) {
            Some(word) => self.no_number(word, usage),
            None => BAD_INPUT.at(whole, format!("this is not what {verb} takes")).help(usage),
        }
    }

    fn no_number(self, word: &Pair<Rule>, usage: String) -> Diagnostic {
        let message = format!("{} is not a number", quoted(word.as_str()));
        let help = match word.as_str().chars().find(|&c| c == ',' || !c.is_ascii()) {
            Some(',') => "write a decimal point, and put only a space between numbers".to_owned(),
            Some(other) => format!("U+{:04X} is not a plain digit or `-`", u32::from(other)),
            None => usage,
        };
        BAD_INPUT.at(self.span(word), message).help(help)
    }
}
