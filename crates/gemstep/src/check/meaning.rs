//! What a name can stand for, and what an editor is told of it.

use dslc_diagnostics::Span;
use dslc_diagnostics::editor::{Completion, Role};
use serde::Serialize;

use super::table::SymbolTable;
use crate::program::BlueprintId;
use crate::vocabulary::{
    Contact, Entry, Event, Feature, Keyword, Member, Method, MovementType, Prop, PropMethod,
    PropType, Term, Test, usage,
};

/// A name that the checker resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mention {
    /// The name, without any quotes.
    pub span: Span,
    /// What kind of thing it names.
    pub role: Role,
    /// What it is and how it is used, in Markdown.
    pub help: String,
    /// The name in its declaration, if the file has one.
    pub definition: Option<Span>,
}

/// A test of `when` that the library's user supplies.
#[derive(Clone, Debug)]
pub struct TestSignature {
    pub name: String,
    pub is_paired: bool,
}

/// Declares the meanings that are words of the vocabulary, each with its role.
macro_rules! meanings {
    ($($kind:ident: $role:ident),+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Meaning {
            $($kind($kind),)+
            Blueprint(BlueprintId),
            /// A blueprint, and a position in its props.
            OwnProp(BlueprintId, usize),
            /// A position among the tests of the library's user.
            Registered(usize),
            /// Any other word, with its role and help.
            Fixed(&'static str, Role, &'static str),
        }

        $(impl From<$kind> for Meaning {
            fn from(term: $kind) -> Self {
                Self::$kind(term)
            }
        })+

        impl Meaning {
            pub fn role(self) -> Role {
                match self {
                    $(Self::$kind(_) => Role::$role,)+
                    Self::Blueprint(_) => Role::Type,
                    Self::OwnProp(..) => Role::Property,
                    Self::Registered(_) => Role::Function,
                    Self::Fixed(_, role, _) => role,
                }
            }

            fn entry(self) -> Option<(&'static Entry, &'static str)> {
                match self {
                    $(Self::$kind(term) => Some((term.entry(), term.help())),)+
                    _ => None,
                }
            }
        }
    };
}

meanings! {
    Keyword: Keyword, Feature: Module, Prop: Property, Method: Function, PropMethod: Function, Member: Function,
    Test: Function, Event: Event, PropType: Type, Contact: Constant, MovementType: Constant
}

impl Meaning {
    pub const AGENT: Self =
        Self::Fixed("agent", Role::Variable, "The agent that is running the script.");
    pub const CHARACTER: Self =
        Self::Fixed("character", Role::Variable, "Another word for `agent`.");

    /// The meanings of some words of the vocabulary.
    pub fn of<T: Into<Self>>(terms: impl IntoIterator<Item = T>) -> Vec<Self> {
        terms.into_iter().map(Into::into).collect()
    }

    /// The meanings of every word of one kind.
    pub fn all<T: Term + Into<Self>>() -> Vec<Self> {
        Self::of(T::ALL.iter().copied())
    }

    pub fn name<'a>(self, table: &'a SymbolTable) -> &'a str {
        match self {
            Self::Blueprint(id) => table.program.blueprint_name(id),
            Self::OwnProp(id, index) => {
                table.program.symbols.text(table.program.blueprints[id].props[index].name)
            }
            Self::Registered(index) => &table.tests[index].name,
            Self::Fixed(name, ..) => name,
            _ => self.entry().map_or("", |(entry, _)| entry.name),
        }
    }

    pub fn is_retired(self) -> bool {
        self.entry().is_some_and(|(entry, _)| entry.retired.is_some())
    }

    /// Whether the app no longer knows the word, or this spelling of it.
    pub fn is_older(self, spelling: &str) -> bool {
        self.is_retired() || self.entry().is_some_and(|(entry, _)| entry.older.contains(&spelling))
    }

    /// What the app has in place of a word that it has dropped altogether.
    pub fn successor(self) -> Option<&'static str> {
        self.entry()?.0.retired
    }

    pub fn completion(self, table: &SymbolTable) -> Completion {
        Completion {
            label: self.name(table).to_owned(),
            role: self.role(),
            detail: self.help(table),
        }
    }

    /// How the word is written, and its help.
    pub fn hover(self, table: &SymbolTable) -> String {
        let name = self.name(table);
        let form = match self {
            Self::Keyword(keyword) => format!("{name} {}", keyword.facts()),
            Self::Method(method) => usage(name, method.facts().parameters),
            Self::PropMethod(method) => usage(name, method.facts().parameters),
            Self::Member(member) => (*member.facts()).to_owned(),
            Self::Prop(prop) => format!("{name}: {}", prop.facts().kind.name()),
            _ => name.to_owned(),
        };
        format!("`{}`\n\n{}", form.trim_end(), self.help(table))
    }

    fn help(self, table: &SymbolTable) -> String {
        match self {
            Self::Blueprint(BlueprintId::GLOBAL) => {
                "The one agent that every script can reach.".to_owned()
            }
            Self::Blueprint(_) => "A blueprint.".to_owned(),
            Self::OwnProp(id, index) => {
                format!(
                    "A {} prop of `{}`.",
                    table.program.blueprints[id].props[index].kind.name(),
                    table.program.blueprint_name(id)
                )
            }
            Self::Registered(_) => "A test of the program that runs this script.".to_owned(),
            Self::Fixed(.., help) => help.to_owned(),
            _ => self.entry().map_or("", |(_, help)| help).to_owned(),
        }
    }
}
