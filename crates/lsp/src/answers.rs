//! What a language says of a document, put in the protocol's terms.

use dslc_diagnostics::editor::Symbol;
use dslc_diagnostics::{Diagnostic, Severity, Span};
use gen_lsp_types as lsp;

use crate::client::Client;
use crate::document::Document;
use crate::roles;

pub fn diagnostics(document: &Document, client: &Client) -> Vec<lsp::Diagnostic> {
    document.diagnostics.iter().map(|fault| diagnostic(document, fault, client)).collect()
}

pub fn diagnostic(document: &Document, fault: &Diagnostic, client: &Client) -> lsp::Diagnostic {
    let related = fault.labels.iter().skip(1).map(|label| lsp::DiagnosticRelatedInformation {
        location: location(document, label.span),
        message: label.text.clone().unwrap_or_default(),
    });
    let message = match &fault.help {
        Some(help) => format!("{}\nhelp: {help}", fault.message),
        None => fault.message.clone(),
    };
    lsp::Diagnostic {
        range: document.range(fault.span().unwrap_or_default()),
        severity: Some(match fault.severity() {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(fault.code.name.to_owned())),
        code_description: None,
        source: Some("dslc".to_owned()),
        message: lsp::Message::String(message),
        tags: None,
        related_information: client.related_information.then(|| related.collect()),
        data: None,
    }
}

/// No edits if the text is tidy, and no answer if it cannot be formatted.
pub fn formatting(document: &Document) -> Option<Vec<lsp::TextEdit>> {
    Some(document.edits_to(&document.language.format(&document.source)?.ok()?))
}

pub fn completion(
    document: &Document,
    at: lsp::Position,
    client: &Client,
) -> lsp::CompletionResponse {
    let words = document.language.complete(&document.source, document.offset(at));
    let items = words.into_iter().map(|word| lsp::CompletionItem {
        label: word.label,
        kind: Some(client.completion_kind(roles::completion_kind(word.role))),
        detail: Some(word.detail),
        ..Default::default()
    });
    lsp::CompletionResponse::CompletionItemList(items.collect())
}

pub fn hover(document: &Document, at: lsp::Position, client: &Client) -> Option<lsp::Hover> {
    let hover = document.language.hover(&document.source, document.offset(at))?;
    let content = if client.markdown {
        lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: hover.markdown }
    } else {
        let value = hover.markdown.replace("**", "").replace('`', "");
        lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value }
    };
    Some(lsp::Hover {
        contents: lsp::Contents::MarkupContent(content),
        range: Some(document.range(hover.span)),
    })
}

pub fn definition(document: &Document, at: lsp::Position) -> Option<lsp::DefinitionResponse> {
    let span = document.language.definition(&document.source, document.offset(at))?;
    Some(lsp::DefinitionResponse::Definition(lsp::Definition::Location(location(document, span))))
}

pub fn outline(document: &Document, client: &Client) -> lsp::DocumentSymbolResponse {
    let nested = symbols(document, document.language.outline(&document.source), client);
    if client.nested_symbols { nested.into() } else { flatten(document, nested, None).into() }
}

/// Each symbol followed by those inside it, which name it as their container.
fn flatten(
    document: &Document,
    symbols: Vec<lsp::DocumentSymbol>,
    container: Option<&str>,
) -> Vec<lsp::SymbolInformation> {
    let mut flat = Vec::new();
    for lsp::DocumentSymbol { name, kind, range, children, .. } in symbols {
        let inside = flatten(document, children.unwrap_or_default(), Some(&name));
        let container_name = container.map(str::to_owned);
        flat.push(lsp::SymbolInformation {
            #[expect(deprecated, reason = "the field must be given a value all the same")]
            deprecated: None,
            location: lsp::Location { uri: document.uri.clone(), range },
            base_symbol_information: lsp::BaseSymbolInformation::new(
                name,
                kind,
                None,
                container_name,
            ),
        });
        flat.extend(inside);
    }
    flat
}

fn symbols(document: &Document, entries: Vec<Symbol>, client: &Client) -> Vec<lsp::DocumentSymbol> {
    // Editors refuse a whole outline for one entry with no name, or with its name outside it.
    let named = entries.into_iter().filter(|entry| !entry.name.trim().is_empty());
    let symbol = |entry: Symbol| lsp::DocumentSymbol {
        name: entry.name,
        detail: None,
        kind: client.symbol_kind(roles::symbol_kind(entry.role)),
        tags: None,
        #[expect(deprecated, reason = "the field must be given a value all the same")]
        deprecated: None,
        range: document.range(entry.span.to(entry.name_span)),
        selection_range: document.range(entry.name_span),
        children: Some(symbols(document, entry.children, client)),
    };
    named.map(symbol).collect()
}

fn location(document: &Document, span: Span) -> lsp::Location {
    lsp::Location { uri: document.uri.clone(), range: document.range(span) }
}
