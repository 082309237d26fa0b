//! The protocol's three names for each [`Role`].

use dslc_diagnostics::editor::Role;
use gen_lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};

/// A role's semantic token type, completion icon and outline icon.
const ROLES: [(Role, &str, Item, Symbol); 13] = [
    (Role::Keyword, "keyword", Item::Keyword, Symbol::Key),
    (Role::Directive, "macro", Item::Keyword, Symbol::Namespace),
    (Role::Type, "type", Item::Class, Symbol::Class),
    (Role::Module, "namespace", Item::Module, Symbol::Module),
    (Role::Property, "property", Item::Property, Symbol::Property),
    (Role::Function, "function", Item::Method, Symbol::Function),
    (Role::Variable, "variable", Item::Variable, Symbol::Variable),
    (Role::Constant, "enumMember", Item::EnumMember, Symbol::EnumMember),
    (Role::Event, "event", Item::Event, Symbol::Event),
    (Role::Number, "number", Item::Value, Symbol::Number),
    (Role::String, "string", Item::Value, Symbol::String),
    (Role::Operator, "operator", Item::Operator, Symbol::Operator),
    (Role::Comment, "comment", Item::Text, Symbol::String),
];

/// The token types, in the order that [`token_type`] counts them.
pub fn legend() -> Vec<&'static str> {
    ROLES.iter().map(|&(_, name, ..)| name).collect()
}

pub fn token_type(role: Role) -> usize {
    ROLES.iter().position(|&(own, ..)| own == role).unwrap_or_default()
}

pub fn completion_kind(role: Role) -> Item {
    ROLES[token_type(role)].2
}

pub fn symbol_kind(role: Role) -> Symbol {
    ROLES[token_type(role)].3
}
