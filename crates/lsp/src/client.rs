//! What the editor said that it understands.

use gen_lsp_types::{CompletionItemKind, SymbolKind};
use serde_json::Value;

/// The capabilities that shape the answers. One that is missing or malformed counts as absent.
pub struct Client {
    pub markdown: bool,
    pub nested_symbols: bool,
    /// Whether a code action may carry its edit. Otherwise it must be a command.
    pub action_literals: bool,
    pub preferred_actions: bool,
    /// Whether the server may ask the editor to make an edit, as a command must.
    pub applies_edits: bool,
    pub related_information: bool,
    /// Whether it knows, or can do without, the icons that came after the protocol's first version.
    newer_symbol_kinds: bool,
    newer_completion_kinds: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let document = &capabilities["textDocument"];
        let (symbols, actions) = (&document["documentSymbol"], &document["codeAction"]);
        let formats = document["hover"]["contentFormat"].as_array();
        Self {
            markdown: formats.is_some_and(|formats| formats.iter().any(|it| it == "markdown")),
            nested_symbols: symbols["hierarchicalDocumentSymbolSupport"] == true,
            action_literals: actions["codeActionLiteralSupport"].is_object(),
            preferred_actions: actions["isPreferredSupport"] == true,
            applies_edits: capabilities["workspace"]["applyEdit"] == true,
            related_information: document["publishDiagnostics"]["relatedInformation"] == true,
            newer_symbol_kinds: symbols["symbolKind"]["valueSet"].is_array(),
            newer_completion_kinds: document["completion"]["completionItemKind"]["valueSet"]
                .is_array(),
        }
    }

    /// `kind`, or an older one in its place.
    pub fn symbol_kind(&self, kind: SymbolKind) -> SymbolKind {
        use SymbolKind::{Constant, EnumMember, Event, Function, Key, Operator};
        match kind {
            Key | EnumMember if !self.newer_symbol_kinds => Constant,
            Event | Operator if !self.newer_symbol_kinds => Function,
            _ => kind,
        }
    }

    /// `kind`, or an older one in its place.
    pub fn completion_kind(&self, kind: CompletionItemKind) -> CompletionItemKind {
        use CompletionItemKind::{EnumMember, Event, Operator, Value};
        match kind {
            EnumMember | Event | Operator if !self.newer_completion_kinds => Value,
            _ => kind,
        }
    }
}
