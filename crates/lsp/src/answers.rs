//! What a language says of a document, put in the protocol's terms.

use std::collections::HashMap;

use dslc_diagnostics::editor::Symbol;
use dslc_diagnostics::{Diagnostic, Severity, Span};
use gen_lsp_types as lsp;

use crate::document::Document;
use crate::roles;

pub fn diagnostics(document: &Document) -> Vec<lsp::Diagnostic> {
    document.diagnostics.iter().map(|fault| diagnostic(document, fault)).collect()
}

fn diagnostic(document: &Document, fault: &Diagnostic) -> lsp::Diagnostic {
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
        related_information: Some(related.collect()),
        data: None,
    }
}

pub fn quick_fixes(document: &Document, range: lsp::Range) -> Vec<lsp::CodeActionResponse> {
    let asked = document.span(range);
    let action = |fault: &Diagnostic| {
        let fix = fault.fix.as_ref()?;
        fault.span().filter(|span| span.start <= asked.end && asked.start <= span.end)?;
        let edit =
            lsp::TextEdit { range: document.range(fix.span), new_text: fix.replacement.clone() };
        let title = match fix.replacement.as_str() {
            "" => "Remove it".to_owned(),
            text if fix.span.range().is_empty() => format!("Insert `{}`", text.trim()),
            text => format!("Change to `{text}`"),
        };
        Some(lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
            title,
            kind: Some(lsp::CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(document, fault)]),
            is_preferred: Some(true),
            edit: Some(lsp::WorkspaceEdit {
                changes: Some(HashMap::from([(document.uri.clone(), vec![edit])])),
                ..Default::default()
            }),
            ..Default::default()
        }))
    };
    document.diagnostics.iter().filter_map(action).collect()
}

/// One edit of the whole text, none if it is tidy, and no answer if it cannot be formatted.
pub fn formatting(document: &Document) -> Option<Vec<lsp::TextEdit>> {
    let new_text = document.language.format(&document.source)?.ok()?;
    let old_text = &document.source.text;
    if new_text == *old_text {
        return Some(Vec::new());
    }
    Some(vec![lsp::TextEdit { range: document.range(Span::new(0, old_text.len())), new_text }])
}

pub fn completion(document: &Document, at: lsp::Position) -> lsp::CompletionResponse {
    let words = document.language.complete(&document.source, document.offset(at));
    let items = words.into_iter().map(|word| lsp::CompletionItem {
        label: word.label,
        kind: Some(roles::completion_kind(word.role)),
        detail: Some(word.detail),
        ..Default::default()
    });
    lsp::CompletionResponse::CompletionItemList(items.collect())
}

pub fn hover(document: &Document, at: lsp::Position) -> Option<lsp::Hover> {
    let hover = document.language.hover(&document.source, document.offset(at))?;
    let content = lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: hover.markdown };
    Some(lsp::Hover {
        contents: lsp::Contents::MarkupContent(content),
        range: Some(document.range(hover.span)),
    })
}

pub fn definition(document: &Document, at: lsp::Position) -> Option<lsp::DefinitionResponse> {
    let span = document.language.definition(&document.source, document.offset(at))?;
    Some(lsp::DefinitionResponse::Definition(lsp::Definition::Location(location(document, span))))
}

pub fn outline(document: &Document) -> lsp::DocumentSymbolResponse {
    lsp::DocumentSymbolResponse::DocumentSymbolList(symbols(
        document,
        document.language.outline(&document.source),
    ))
}

fn symbols(document: &Document, entries: Vec<Symbol>) -> Vec<lsp::DocumentSymbol> {
    // Editors refuse a whole outline for one entry with no name, or with its name outside it.
    let named = entries.into_iter().filter(|entry| !entry.name.trim().is_empty());
    let symbol = |entry: Symbol| lsp::DocumentSymbol {
        name: entry.name,
        detail: None,
        kind: roles::symbol_kind(entry.role),
        tags: None,
        #[expect(deprecated, reason = "the field must be given a value all the same")]
        deprecated: None,
        range: document.range(entry.span.to(entry.name_span)),
        selection_range: document.range(entry.name_span),
        children: Some(symbols(document, entry.children)),
    };
    named.map(symbol).collect()
}

fn location(document: &Document, span: Span) -> lsp::Location {
    lsp::Location { uri: document.uri.clone(), range: document.range(span) }
}
