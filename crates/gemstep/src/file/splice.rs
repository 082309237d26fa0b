//! Changes to a project's JSON that leave the rest of its text as it is.

use dslc_diagnostics::Span;

use super::embedding::line_end;
use super::{Json, Value};

/// Text to put in place of a span. Its lines end in line feeds.
#[derive(Clone)]
pub(crate) struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    /// `text` after `splices`, which do not overlap.
    pub fn apply_all(text: &str, mut splices: Vec<Self>) -> String {
        splices.sort_by_key(|splice| splice.span);
        let (mut edited, mut done, line_end) = (String::new(), 0, line_end(text));
        for splice in splices {
            edited += &text[done..splice.span.range().start];
            edited += &splice.text.replace('\n', line_end);
            done = splice.span.range().end;
        }
        edited + &text[done..]
    }

    /// Gives `key` of `object` the value that `write` spells, given the indentation of its line.
    pub fn set(text: &str, object: &Json, key: &str, write: impl FnOnce(&str) -> String) -> Self {
        match object.get(key) {
            Some(old) => Self { span: old.span, text: write(indent_at(text, old.span)) },
            None => Self::push(text, object, |indent| format!("\"{key}\": {}", write(indent))),
        }
    }

    /// Adds a last entry to an array or object. `write` spells it, given the indentation of its line.
    fn push(text: &str, container: &Json, write: impl FnOnce(&str) -> String) -> Self {
        let Some(&last) = entries(container).last() else {
            let outer = indent_at(text, container.span);
            let entry = write(&format!("{outer}  "));
            return Self { span: container.inside(), text: format!("\n{outer}  {entry}\n{outer}") };
        };
        let (indent, before) = (indent_at(text, last), &text[..last.range().start]);
        let starts_line = before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        let gap = if starts_line { format!("\n{indent}") } else { " ".to_owned() };
        Self { span: Span::point(last.range().end), text: format!(",{gap}{}", write(indent)) }
    }

    /// Adds an object with these keys and written values to the list under `key` of `parent`.
    pub fn push_object(text: &str, parent: &Json, key: &str, members: &[(&str, String)]) -> Self {
        let object = |indent: &str| {
            let lines =
                members.iter().map(|(key, value)| format!("\n{indent}  \"{key}\": {value}"));
            format!("{{{}\n{indent}}}", Vec::from_iter(lines).join(","))
        };
        match parent.get(key).filter(|list| matches!(list.value, Value::Array(_))) {
            Some(list) => Self::push(text, list, object),
            None => Self::set(text, parent, key, |indent| {
                format!("[\n{indent}  {}\n{indent}]", object(&format!("{indent}  ")))
            }),
        }
    }

    /// Takes out of an array or object each entry whose index is `unwanted`, with its comma.
    pub fn remove(container: &Json, unwanted: impl Fn(usize) -> bool) -> Vec<Self> {
        let entries = entries(container);
        let deletion = |start, end| Self { span: Span { start, end }, text: String::new() };
        let Some(first_kept) = (0..entries.len()).find(|&index| !unwanted(index)) else {
            let inside = container.inside();
            return entries
                .first()
                .map(|_| deletion(inside.start, inside.end))
                .into_iter()
                .collect();
        };
        let leading =
            (first_kept > 0).then(|| deletion(entries[0].start, entries[first_kept].start));
        let later = (first_kept + 1..entries.len()).filter(|&index| unwanted(index));
        let later = later.map(|index| deletion(entries[index - 1].end, entries[index].end));
        leading.into_iter().chain(later).collect()
    }
}

/// The place of each item, or of each key with its value.
fn entries(container: &Json) -> Vec<Span> {
    match &container.value {
        Value::Array(items) => items.iter().map(|item| item.span).collect(),
        Value::Object(members) => members.iter().map(|it| it.key_span.to(it.json.span)).collect(),
        _ => Vec::new(),
    }
}

/// The white space at the start of the line on which `span` starts.
fn indent_at(text: &str, span: Span) -> &str {
    let before = &text[..span.range().start];
    let line = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
