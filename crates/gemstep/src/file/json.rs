//! A project's JSON as a tree that keeps its order, its places and its spellings.

use dslc_diagnostics::{Diagnostic, Span};
use dslc_grammars::gemstep::project::{Grammar, Rule};
use pest::Parser as _;
use pest::iterators::Pair;

use super::{escapes, mistakes};
use crate::limits::{MAX_JSON_DEPTH, MAX_JSON_VALUES};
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
    pub fn for_each_script(&self, visit: &mut impl FnMut(&'a [Statement<'a>])) {
        match &self.value {
            Value::Script(statements) => visit(statements),
            Value::Array(items) => items.iter().for_each(|item| item.for_each_script(visit)),
            Value::Object(members) => {
                members.iter().for_each(|member| member.json.for_each_script(visit));
            }
            _ => {}
        }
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

/// Reads a project, and its scripts with `parser`, which also takes the faults.
pub(super) fn parse<'a>(text: &'a str, parser: &mut Parser<'a>) -> Option<Json<'a>> {
    read(text, parser).map_err(|fault| parser.refuse(*fault)).ok()
}

fn read<'a>(text: &'a str, parser: &mut Parser<'a>) -> Result<Json<'a>, Box<Diagnostic>> {
    // Every value follows one of these, so their count bounds the grammar's memory beforehand.
    let starts_value = |byte: &u8| matches!(byte, b',' | b'[' | b'{' | b'"');
    if text.len() > MAX_JSON_VALUES && text.bytes().filter(starts_value).count() > MAX_JSON_VALUES {
        return Err(mistakes::too_large().into());
    }
    let parsed =
        Grammar::parse(Rule::project, text).map_err(|error| mistakes::explain(text, error))?;
    let root = parsed.flat_map(Pair::into_inner).next().expect("the grammar gives a value");
    Builder { parser }.json(root, Role::Root, 0)
}

struct Builder<'a, 'p> {
    parser: &'p mut Parser<'a>,
}

impl<'a> Builder<'a, '_> {
    fn json(
        &mut self,
        pair: Pair<'a, Rule>,
        role: Role,
        depth: usize,
    ) -> Result<Json<'a>, Box<Diagnostic>> {
        let (raw, span) = (pair.as_str(), span_of(&pair));
        let value = match pair.as_rule() {
            Rule::object | Rule::array if depth == MAX_JSON_DEPTH => {
                return Err(mistakes::too_deep(span.start as usize).into());
            }
            Rule::object | Rule::array => self.container(pair, role, depth + 1)?,
            Rule::bare => self.bare(raw, span),
            _ => {
                let (text, origin) = self.text(raw, span);
                match role {
                    Role::Script => Value::Script(self.parser.script(text, &origin)),
                    _ if raw.contains("\r\n") => {
                        Value::Text(self.parser.arena().text(&text.replace("\r\n", "\n")))
                    }
                    _ => Value::Text(text),
                }
            }
        };
        Ok(Json { value, raw, span })
    }

    fn container(
        &mut self,
        pair: Pair<'a, Rule>,
        role: Role,
        depth: usize,
    ) -> Result<Value<'a>, Box<Diagnostic>> {
        let (is_object, text) = (pair.as_rule() == Rule::object, pair.get_input());
        let (mut members, mut items, mut key) = (Vec::new(), Vec::new(), None);
        for part in pair.into_inner() {
            let span = span_of(&part);
            match (part.as_rule(), key.take()) {
                (Rule::extra_comma, _) => {
                    self.parser.faults().push(mistakes::extra_comma(text, span))
                }
                (Rule::missing_comma, _) => {
                    self.parser.faults().push(mistakes::missing_comma(text, span))
                }
                (_, None) if is_object => {
                    key = Some((self.text(part.as_str(), span).0, span));
                }
                (_, None) => items.push(self.json(part, role.of_item(), depth)?),
                (_, Some((key, key_span))) => {
                    let json = self.json(part, role.of_member(key), depth)?;
                    members.push(Member { key, key_span, json });
                }
            }
        }
        members.shrink_to_fit();
        items.shrink_to_fit();
        Ok(if is_object { Value::Object(members) } else { Value::Array(items) })
    }

    fn text(&mut self, raw: &'a str, span: Span) -> (&'a str, Origin) {
        escapes::decode(raw, span, self.parser.arena(), self.parser.faults())
    }

    fn bare(&mut self, raw: &str, span: Span) -> Value<'static> {
        match raw {
            "null" => Value::Null,
            "true" | "false" => Value::Boolean(raw == "true"),
            _ => serde_json::from_str(raw).map_or_else(
                |_| {
                    self.parser.faults().push(mistakes::bare_word(raw, span));
                    Value::Null
                },
                Value::Number,
            ),
        }
    }
}

fn span_of(pair: &Pair<Rule>) -> Span {
    let span = pair.as_span();
    Span::new(span.start(), span.end())
}
