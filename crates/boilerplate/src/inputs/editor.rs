//! What an editor shows of an inputs file.

use dslc_diagnostics::Span;
use dslc_diagnostics::editor::{Completion, Highlight, Hover, Role, Symbol};
use dslc_grammars::boilerplate::inputs::Rule;

use super::syntax::{self, Line};
use crate::forms::text;

const KEYWORDS: [(&str, &str); 6] = [
    ("name", "Names the shuttles, buttons or air at some places: `name a 3,0 9,0`"),
    ("table", "Starts a truth table: `table a b -> sum`"),
    ("set", "Moves shuttles or buttons before a step: `8 set a 2`"),
    ("expect", "Checks a value before a step: `60 expect sum 11`"),
    ("press", "Presses a button before a step: `12 press 4,7`"),
    ("release", "Releases a button before a step: `20 release 4,7`"),
];

pub(crate) fn highlight(file: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    for Line { words, comment, .. } in lines(file) {
        let words = words.iter().map(|word| Highlight { span: word.span, role: role(word.rule) });
        highlights.extend(words.chain(comment.map(|span| Highlight { span, role: Role::Comment })));
    }
    highlights
}

/// Keywords for the first two words of a line, and names after a keyword.
pub(crate) fn complete(file: &str, offset: usize) -> Vec<Completion> {
    let line = file[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
    let whole_words = line.trim_end_matches(|character: char| !character.is_whitespace());
    let keywords = |range: std::ops::Range<usize>| {
        let offer = |&(label, detail): &(&str, &str)| Completion {
            label: label.into(),
            role: Role::Keyword,
            detail: detail.into(),
        };
        KEYWORDS[range].iter().map(offer).collect()
    };
    match whole_words.split_whitespace().collect::<Vec<_>>()[..] {
        _ if syntax::without_comment(line) != line => Vec::new(),
        [] => keywords(0..2),
        [first, ..] if first.eq_ignore_ascii_case("name") => Vec::new(),
        [first] if !first.eq_ignore_ascii_case("table") => keywords(2..KEYWORDS.len()),
        _ => (outline(file).into_iter())
            .map(|Symbol { name, role, span, .. }| Completion {
                label: name,
                role,
                detail: file[span.range()].into(),
            })
            .collect(),
    }
}

pub(crate) fn hover(file: &str, offset: usize) -> Option<Hover> {
    let word = word_at(file, offset)?;
    let markdown = match role(word.rule) {
        Role::Keyword => {
            KEYWORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.text))?.1.into()
        }
        _ => format!("`{}`", &file[naming(file, offset)?.span.range()]),
    };
    Some(Hover { span: word.span, markdown })
}

pub(crate) fn definition(file: &str, offset: usize) -> Option<Span> {
    Some(naming(file, offset)?.name_span)
}

/// The names.
pub(crate) fn outline(file: &str) -> Vec<Symbol> {
    let symbol = |Line { words, .. }: Line| Symbol {
        name: words[1].text.into(),
        role: Role::Variable,
        span: words[0].span.to(words[words.len() - 1].span),
        name_span: words[1].span,
        children: Vec::new(),
    };
    lines(file).filter(|line| line.rule == Some(Rule::naming)).map(symbol).collect()
}

/// The line that gives the name at `offset`.
fn naming(file: &str, offset: usize) -> Option<Symbol> {
    let word = word_at(file, offset).filter(|word| word.rule == Rule::identifier)?;
    outline(file).into_iter().find(|symbol| symbol.name.to_lowercase() == word.text.to_lowercase())
}

fn word_at(file: &str, offset: usize) -> Option<syntax::Token<'_>> {
    let line = text::lines(file).find(|line| text::offset_in(file, line) + line.len() >= offset)?;
    syntax::parse(file, line, true).ok()?.words.into_iter().find(|word| word.span.touches(offset))
}

/// The lines that have no fault of syntax.
fn lines(file: &str) -> impl Iterator<Item = Line<'_>> {
    text::lines(file).filter_map(|line| syntax::parse(file, line, true).ok())
}

fn role(rule: Rule) -> Role {
    match rule {
        Rule::name | Rule::table | Rule::set | Rule::expect | Rule::press | Rule::release => {
            Role::Keyword
        }
        Rule::identifier => Role::Variable,
        Rule::place | Rule::shuttle | Rule::any => Role::Constant,
        Rule::step => Role::Event,
        Rule::arrow => Role::Operator,
        _ => Role::Number,
    }
}
