//! A file's tokens, in the JSON of the GEM-STEP app's own tokenizer.

use dslc_diagnostics::{Outcome, Source};
use serde::{Serialize, Serializer};

use crate::file::{File, Json, Value};
use crate::scalar::Scalar;
use crate::syntax::{self, Arena, Literal, Statement, TokenKind};

/// The tokens of a file, to be serialised.
///
/// A script gives a list of lines, each a list of tokens with one key. A project gives its own JSON,
/// with such a list in place of each script.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tokens(Tree);

/// Reads a file's tokens. No word is looked up, and an expression need not parse.
///
/// ```
/// let source = dslc_gemstep::Source::new("bee.gemscript", "prop Bee.x add -1.0");
/// let tokens = dslc_gemstep::tokens(&source).unwrap().value;
/// assert_eq!(
///     serde_json::to_string(&tokens).unwrap(),
///     r#"[[{"identifier":"prop"},{"objref":["Bee","x"]},{"identifier":"add"},{"value":-1}]]"#
/// );
/// ```
///
/// # Errors
///
/// Gives the faults of syntax that leave a token in doubt.
pub fn tokens(source: &Source) -> Outcome<Tokens> {
    let arena = Arena::new();
    Ok(File::with_sound_tokens(source, &arena)?.map(|file| {
        Tokens(match file {
            File::Script(statements) => Tree::Script(lines(statements)),
            File::Project(json) | File::Bundle(json) => Tree::of(&json),
            File::Unreadable => Tree::Scalar(Literal::Null.into()),
        })
    }))
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Tree {
    Scalar(Scalar),
    Script(Lines),
    Array(Vec<Tree>),
    #[serde(serialize_with = "as_object")]
    Object(Vec<(Box<str>, Tree)>),
}

type Lines = Vec<Vec<Token>>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Token {
    Identifier(Box<str>),
    Value(Scalar),
    String(Box<str>),
    Objref(Vec<Box<str>>),
    Expr(Box<str>),
    Program(Box<str>),
    Block(Lines),
    Directive(char),
    Comment(Box<str>),
    Line(&'static str),
}

impl Tree {
    fn of(json: &Json) -> Self {
        match &json.value {
            Value::Null => Self::Scalar(Literal::Null.into()),
            Value::Boolean(value) => Self::Scalar(Literal::Boolean(*value).into()),
            Value::Number(number) => Self::Scalar(Literal::Number(*number).into()),
            Value::Text(text) => Self::Scalar(Literal::String(text).into()),
            Value::Script(statements) => Self::Script(lines(statements)),
            Value::Array(items) => Self::Array(items.iter().map(Self::of).collect()),
            Value::Object(members) => Self::Object(
                members.iter().map(|member| (member.key.into(), Self::of(&member.json))).collect(),
            ),
        }
    }
}

fn as_object<S: Serializer>(members: &[(Box<str>, Tree)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(members.iter().map(|(key, value)| (key, value)))
}

fn lines(statements: &[Statement]) -> Lines {
    let line = |statement: &Statement| {
        if statement.is_blank() {
            return vec![Token::Line("")];
        }
        let comment = statement.comment.map(|it| Token::Comment(it.text.trim_start().into()));
        statement.tokens.iter().map(token).chain(comment).collect()
    };
    statements.iter().map(line).collect()
}

fn token(token: &syntax::Token) -> Token {
    match token.kind {
        TokenKind::Word(word) => Token::Identifier(word.into()),
        TokenKind::Literal(Literal::String(text)) => Token::String(text.into()),
        TokenKind::Literal(value) => Token::Value(value.into()),
        TokenKind::ObjRef(parts) => Token::Objref(parts.iter().map(|it| it.text.into()).collect()),
        TokenKind::Expression(expression) => Token::Expr(expression.text.into()),
        TokenKind::Program(name) => Token::Program(name.into()),
        TokenKind::Block(statements) => Token::Block(lines(statements)),
        TokenKind::Directive => Token::Directive('#'),
        TokenKind::Invalid => Token::Value(Literal::Null.into()),
    }
}
