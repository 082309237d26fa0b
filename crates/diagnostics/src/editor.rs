//! What a language can tell an editor, in byte offsets and with no protocol in sight.

use serde::Serialize;

use crate::Span;

/// The part that a piece of text plays. It picks a highlight colour or an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A word of the language that starts or shapes a statement.
    Keyword,
    /// A line or word that divides a file into parts.
    Directive,
    /// A kind of thing, such as a blueprint.
    Type,
    /// A named group of props and methods, such as a feature.
    Module,
    /// A value that a thing holds.
    Property,
    /// A method or test.
    Function,
    /// A name that stands for a thing.
    Variable,
    /// One of a fixed set of words, such as a colour.
    Constant,
    /// Something that happens.
    Event,
    /// A number.
    Number,
    /// Quoted text.
    String,
    /// An operator or bracket.
    Operator,
    /// A comment.
    Comment,
}

/// A stretch of text to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Highlight {
    /// The stretch. It overlaps no other.
    pub span: Span,
    /// What it is.
    pub role: Role,
}

/// A word that could stand at the cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    /// The word.
    pub label: String,
    /// What it is.
    pub role: Role,
    /// A line of help.
    pub detail: String,
}

/// Help on the text under the cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hover {
    /// The text that is explained.
    pub span: Span,
    /// The help, in Markdown.
    pub markdown: String,
}

/// An entry in a file's outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Symbol {
    /// What the entry is called.
    pub name: String,
    /// What it is.
    pub role: Role,
    /// All of its text.
    pub span: Span,
    /// The part of `span` that names it.
    pub name_span: Span,
    /// The entries inside it.
    pub children: Vec<Symbol>,
}
