//! A file's tokens, in the JSON of the GEM-STEP app's own tokenizer.

use dslc_diagnostics::{Outcome, Source};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::file::{File, Json, Value};
use crate::syntax::{self, Arena, Literal, Statement, TokenKind};

/// The tokens of a file, to be serialised.
///
/// A script gives a list of lines, each a list of tokens with one key. A project gives its own JSON,
/// with such a list in place of each script.
pub struct Tokens<'a>(File<'a>);

/// Reads a file's tokens. No word is looked up, and an expression need not parse.
///
/// ```
/// let source = dslc_gemstep::Source::new("bee.gemscript", "prop Bee.x add -1.0");
/// let arena = dslc_gemstep::Arena::new();
/// let tokens = dslc_gemstep::tokens(&source, &arena).unwrap().value;
/// assert_eq!(
///     serde_json::to_string(&tokens).unwrap(),
///     r#"[[{"identifier":"prop"},{"objref":["Bee","x"]},{"identifier":"add"},{"value":-1}]]"#
/// );
/// ```
///
/// # Errors
///
/// Gives the faults of syntax that leave a token in doubt.
pub fn tokens<'a>(source: &'a Source, arena: &'a Arena) -> Outcome<Tokens<'a>> {
    let (file, faults) = File::parse(source, arena);
    syntax::token_faults(faults).finish(Tokens(file))
}

impl Serialize for Tokens<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            File::Script(statements) => Lines(statements).serialize(serializer),
            File::Project(json) => Project(json).serialize(serializer),
            File::Unreadable => serializer.serialize_unit(),
        }
    }
}

struct Project<'a>(&'a Json<'a>);

impl Serialize for Project<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.value {
            Value::Null => serializer.serialize_unit(),
            Value::Boolean(value) => value.serialize(serializer),
            Value::Number(number) => Literal::Number(*number).serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::Script(statements) => Lines(statements).serialize(serializer),
            Value::Array(items) => serializer.collect_seq(items.iter().map(Project)),
            Value::Object(members) => serializer
                .collect_map(members.iter().map(|member| (&member.key, Project(&member.json)))),
        }
    }
}

struct Lines<'a>(&'a [Statement<'a>]);

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Line))
    }
}

struct Line<'a>(&'a Statement<'a>);

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = serializer.serialize_seq(None)?;
        for token in self.0.tokens {
            match &token.kind {
                TokenKind::Word(word) => line.serialize_element(&Keyed("identifier", word)),
                TokenKind::Literal(Literal::String(text)) => {
                    line.serialize_element(&Keyed("string", text))
                }
                TokenKind::Literal(value) => line.serialize_element(&Keyed("value", value)),
                TokenKind::ObjRef(parts) => line.serialize_element(&objref(parts)),
                TokenKind::Expression(expression) => {
                    line.serialize_element(&Keyed("expr", &expression.text))
                }
                TokenKind::Program(name) => line.serialize_element(&Keyed("program", name)),
                TokenKind::Block(statements) => {
                    line.serialize_element(&Keyed("block", Lines(statements)))
                }
                TokenKind::Directive => line.serialize_element(&Keyed("directive", "#")),
                TokenKind::Invalid => Ok(()),
            }?;
        }
        if let Some(comment) = &self.0.comment {
            line.serialize_element(&Keyed("comment", comment.text.trim_start()))?;
        } else if self.0.is_blank() {
            line.serialize_element(&Keyed("line", ""))?;
        }
        line.end()
    }
}

/// An object with one key.
pub(crate) struct Keyed<T>(pub &'static str, pub T);

impl<T: Serialize> Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(1))?;
        object.serialize_entry(self.0, &self.1)?;
        object.end()
    }
}

pub(crate) fn objref<'a>(parts: &[syntax::Name<'a>]) -> Keyed<Vec<&'a str>> {
    Keyed("objref", parts.iter().map(|part| part.text).collect())
}
