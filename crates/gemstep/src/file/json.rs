//! A project's JSON as a tree that keeps its order, its places and its spellings.

use dslc_diagnostics::{Diagnostic, Span, json};
use dslc_grammars::gemstep::project::{Grammar, Rule};
use pest::Parser as _;
use pest::iterators::Pair;

use super::codes::BAD_JSON;
use super::limits::{self, Kind};
use super::{File, escapes, mistakes};
use crate::syntax::{Origin, Parser, Statement};

/// A value and the text that it was read from.
pub(crate) struct Json<'a> {
    pub value: Value<'a>,
    pub raw: &'a str,
    pub span: Span,
}

pub(crate) enum Value<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    Text(&'a str),
    /// A text that stands where a project keeps a script.
    Script(&'a [Statement<'a>]),
    Array(Vec<Json<'a>>),
    Object(Vec<Member<'a>>),
}

pub(crate) struct Member<'a> {
    pub key: &'a str,
    /// The key with its quotes.
    pub key_span: Span,
    pub json: Json<'a>,
}

impl<'a> Json<'a> {
    /// The value of `key` in an object. Where a key is given twice, the last counts.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().rfind(|member| member.key == key).map(|member| &member.json)
    }

    /// The members of an object. Any other value has none.
    pub fn members(&self) -> &[Member<'a>] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    /// The items of an array. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Value::Array(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    /// The place of what lies between the value's quotes or brackets.
    pub fn inside(&self) -> Span {
        Span { start: self.span.start + 1, end: self.span.end - 1 }
    }

    /// Calls `visit` on this value and on every value inside it, in the order of the file.
    pub fn for_each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.items().iter().for_each(|item| item.for_each(visit));
        self.members().iter().for_each(|member| member.json.for_each(visit));
    }
}

/// What a value is to the project, as far as finding the scripts goes.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    /// A list whose entries have scripts under these keys.
    List(&'static [&'static str]),
    Entry(&'static [&'static str]),
    Script,
    Other,
}

impl Role {
    fn of_member(self, key: &str) -> Self {
        match (self, key) {
            (Self::Root, "blueprints") => Self::List(&["scriptText"]),
            (Self::Root, "instances") => Self::List(&["initScript"]),
            (Self::Root, "rounds") => Self::List(&["initScript", "endScript"]),
            (Self::Entry(keys), _) if keys.contains(&key) => Self::Script,
            _ => Self::Other,
        }
    }

    fn of_item(self) -> Self {
        if let Self::List(keys) = self { Self::Entry(keys) } else { Self::Other }
    }
}

/// Reads a project, and its scripts with `parser`, which also takes the faults. Unless it
/// `wants_scripts`, those stay text.
pub(super) fn parse<'a>(text: &'a str, parser: &mut Parser<'a>, wants_scripts: bool) -> File<'a> {
    read(text, parser, wants_scripts).unwrap_or_else(|fault| {
        parser.refuse(*fault);
        File::Unreadable
    })
}

fn read<'a>(
    text: &'a str,
    parser: &mut Parser<'a>,
    wants_scripts: bool,
) -> Result<File<'a>, Box<Diagnostic>> {
    let kind = limits::check(text)?;
    let mut pairs =
        Grammar::parse(Rule::project, text).map_err(|error| mistakes::explain(text, error))?;
    let (root, mut builder) =
        (pairs.next().expect("the grammar gives a value"), Builder { parser });
    Ok(match kind {
        Kind::Bundle => File::Bundle(builder.json(root, Role::Other)),
        Kind::Project if wants_scripts => File::Project(builder.json(root, Role::Root)),
        Kind::Project => File::Project(builder.json(root, Role::Other)),
    })
}

struct Builder<'a, 'p> {
    parser: &'p mut Parser<'a>,
}

impl<'a> Builder<'a, '_> {
    fn json(&mut self, pair: Pair<'a, Rule>, role: Role) -> Json<'a> {
        let (raw, span) = (pair.as_str(), span_of(&pair));
        let value = match pair.as_rule() {
            Rule::object => Value::Object(self.members(pair, role)),
            Rule::array => {
                let items = self.parts(pair).into_iter();
                Value::Array(items.map(|item| self.json(item, role.of_item())).collect())
            }
            Rule::string | Rule::backticks => self.text(raw, span, role),
            Rule::null => Value::Null,
            Rule::boolean => Value::Boolean(raw == "true"),
            Rule::number if let Ok(number) = serde_json::from_str(raw) => Value::Number(number),
            _ => {
                self.parser.faults.push(mistakes::bare_word(raw, span));
                Value::Null
            }
        };
        Json { value, raw, span }
    }

    fn members(&mut self, object: Pair<'a, Rule>, role: Role) -> Vec<Member<'a>> {
        let mut parts = self.parts(object).into_iter();
        let mut members = Vec::with_capacity(parts.len() / 2);
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            let key_span = span_of(&key);
            let (key, _) = self.decode(key.as_str(), key_span);
            members.push(Member { key, key_span, json: self.json(value, role.of_member(key)) });
        }
        members
    }

    /// The keys and values in an object or array. Reports its commas that are wrong.
    fn parts(&mut self, container: Pair<'a, Rule>) -> Vec<Pair<'a, Rule>> {
        let (text, mut parts) = (container.get_input(), Vec::new());
        for part in container.into_inner() {
            match part.as_rule() {
                Rule::colon => {}
                Rule::extra_comma => {
                    self.parser.faults.push(json::extra_comma(&BAD_JSON, span_of(&part)))
                }
                Rule::missing_comma => {
                    self.parser.faults.push(mistakes::missing_comma(text, span_of(&part)));
                }
                _ => parts.push(part),
            }
        }
        parts
    }

    fn text(&mut self, raw: &'a str, span: Span, role: Role) -> Value<'a> {
        let (text, origin) = self.decode(raw, span);
        match role {
            Role::Script => Value::Script(self.parser.script(text, &origin)),
            _ if raw.contains('\r') => {
                Value::Text(self.parser.arena.text(&escapes::with_line_feeds(text)))
            }
            _ => Value::Text(text),
        }
    }

    fn decode(&mut self, raw: &'a str, span: Span) -> (&'a str, Origin) {
        escapes::decode(raw, span, self.parser.arena, &mut self.parser.faults)
    }
}

fn span_of(pair: &Pair<Rule>) -> Span {
    let span = pair.as_span();
    Span::new(span.start(), span.end())
}
