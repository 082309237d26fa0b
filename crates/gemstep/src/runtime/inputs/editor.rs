//! What an editor can show of an inputs file.

use dslc_diagnostics::Span;
use dslc_diagnostics::editor::{Completion, Highlight, Hover, Role};
use dslc_grammars::gemstep::inputs::Rule;
use pest::iterators::Pair;

use super::action::{FORMS, Form};
use super::parser::{Line, lines};
use crate::vocabulary::{Event, Term};

/// The colours of the lines that can be read.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let of_line = |line: Line| {
        let (line, comment) = line.split(Rule::input);
        let pairs = line.parts(Rule::input).into_iter().flat_map(|parts| parts.flatten());
        let comment = comment.map(|span| Highlight { span, role: Role::Comment });
        pairs.map(|pair| highlight_of(line, &pair)).chain(comment).collect::<Vec<_>>()
    };
    lines(text).flat_map(of_line).filter(|it| it.span.start < it.span.end).collect()
}

/// The verbs after a tick, and the events after `event`.
pub fn complete(text: &str, offset: usize) -> Vec<Completion> {
    let entry = |label: &str, role, detail| Completion { label: label.to_owned(), role, detail };
    let words = words_at(text, offset);
    let before: Vec<_> = words.iter().filter(|(span, _)| span.range().end < offset).collect();
    match before[..] {
        [_] => FORMS.iter().map(|form| entry(form.verb, Role::Keyword, form.usage())).collect(),
        [_, (_, verb)] if verb.eq_ignore_ascii_case("event") => Event::ALL
            .iter()
            .map(|it| entry(it.name(), Role::Event, it.help().to_owned()))
            .collect(),
        _ => Vec::new(),
    }
}

/// What the verb at `offset` does.
pub fn hover(text: &str, offset: usize) -> Option<Hover> {
    let &(span, verb) = words_at(text, offset).get(1).filter(|(span, _)| span.touches(offset))?;
    let form = Form::of(verb)?;
    Some(Hover { span, markdown: format!("`{}`\n\n{}", form.usage(), form.help) })
}

/// The words of the line at `offset`, without its comment.
fn words_at(text: &str, offset: usize) -> Vec<(Span, &str)> {
    let Some(line) = lines(text).find(|line| line.whole().touches(offset)) else {
        return Vec::new();
    };
    let (line, _) = line.split(Rule::input);
    let words = line.parts(Rule::words);
    words.into_iter().flatten().map(|word| (line.span(&word), word.as_str())).collect()
}

fn highlight_of(line: Line, pair: &Pair<Rule>) -> Highlight {
    let span = line.span(pair);
    let role = match pair.as_rule() {
        Rule::tick | Rule::number => Role::Number,
        Rule::boolean | Rule::word => Role::Constant,
        Rule::single_quoted | Rule::double_quoted => Role::String,
        Rule::name
        | Rule::name_before_place
        | Rule::name_before_route
        | Rule::name_before_chase
        | Rule::name_before_value => Role::Variable,
        _ => {
            let verb = pair.as_str().split(char::is_whitespace).next().unwrap_or_default();
            let end = span.start + verb.len() as u32;
            return Highlight { span: Span { end, ..span }, role: Role::Keyword };
        }
    };
    Highlight { span, role }
}
