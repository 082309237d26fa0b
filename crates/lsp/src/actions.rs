//! Code actions: a quick fix for each fault that has one, and all the safe fixes at once.

use std::collections::HashMap;

use dslc_diagnostics::{Diagnostic, Fix, quoted};
use gen_lsp_types::{self as lsp, CodeActionKind};
use serde_json::json;

use crate::answers;
use crate::client::Client;
use crate::document::Document;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.dslc";

/// The command that stands for an action in an editor that takes only commands. Its arguments are
/// the document, its version and the edit.
pub const APPLY_COMMAND: &str = "dslc.applyFix";

pub fn code_actions(
    document: &Document,
    asked: lsp::CodeActionParams,
    client: &Client,
) -> Vec<lsp::CodeActionResponse> {
    let only = asked.context.only.as_deref();
    let mut actions = Vec::new();
    if is_wanted(QUICK_FIX, only) {
        let place = document.span(asked.range);
        let is_there = |fault: &&Diagnostic| {
            let span = fault.span().unwrap_or_default();
            span.start <= place.end && place.start <= span.end
        };
        let faults = document.diagnostics.iter().filter(is_there);
        actions.extend(faults.filter_map(|fault| quick_fix(document, fault, client)));
    }
    // Editors ask at each move of the cursor, and this takes several checks of the whole file.
    let is_automatic = asked.context.trigger_kind == Some(lsp::CodeActionTriggerKind::Automatic);
    if is_wanted(FIX_ALL, only) && (only.is_some() || !is_automatic) {
        actions.extend(fix_all(document));
    }
    actions.into_iter().filter_map(|action| offer(action, document, client)).collect()
}

/// Whether `kind` is one of `only`, or lies below one as `source.fixAll` does below `source`.
fn is_wanted(kind: &str, only: Option<&[CodeActionKind]>) -> bool {
    let covers = |wanted: &CodeActionKind| {
        let rest = kind.strip_prefix(wanted.as_str());
        wanted.as_str().is_empty() || rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    only.is_none_or(|only| only.iter().any(covers))
}

fn quick_fix(document: &Document, fault: &Diagnostic, client: &Client) -> Option<lsp::CodeAction> {
    let fix = fault.fix.as_ref()?;
    let edit = lsp::TextEdit { range: document.range(fix.span), new_text: fix.replacement.clone() };
    Some(lsp::CodeAction {
        diagnostics: Some(vec![answers::diagnostic(document, fault, client)]),
        is_preferred: client.preferred_actions.then_some(true),
        ..action(title(fix), QUICK_FIX, document, vec![edit])
    })
}

fn title(fix: &Fix) -> String {
    let mut lines = fix.replacement.trim().lines();
    let first = lines.next().unwrap_or(&fix.replacement);
    let shown = if lines.next().is_some() { quoted(&format!("{first}…")) } else { quoted(first) };
    if fix.replacement.is_empty() {
        "Remove it".to_owned()
    } else if fix.span.range().is_empty() {
        format!("Insert {shown}")
    } else {
        format!("Change to {shown}")
    }
}

fn fix_all(document: &Document) -> Option<lsp::CodeAction> {
    let mut fixes = document.diagnostics.iter().filter_map(|fault| fault.fix.as_ref());
    fixes.find(|fix| fix.is_safe)?;
    let edits = document.edits_to(&document.language.fix(&document.source).source.text);
    Some(action("Apply every fix that cannot change a run".to_owned(), FIX_ALL, document, edits))
}

fn action(
    title: String,
    kind: &'static str,
    document: &Document,
    edits: Vec<lsp::TextEdit>,
) -> lsp::CodeAction {
    let changes = Some(HashMap::from([(document.uri.clone(), edits)]));
    lsp::CodeAction {
        title,
        kind: Some(CodeActionKind::from(kind)),
        edit: Some(lsp::WorkspaceEdit { changes, ..Default::default() }),
        ..Default::default()
    }
}

/// The action in a form that the editor can use, if there is one.
fn offer(
    action: lsp::CodeAction,
    document: &Document,
    client: &Client,
) -> Option<lsp::CodeActionResponse> {
    if client.action_literals {
        return Some(lsp::CodeActionResponse::CodeAction(action));
    }
    client.applies_edits.then(|| {
        lsp::CodeActionResponse::Command(lsp::Command {
            title: action.title,
            tooltip: None,
            command: APPLY_COMMAND.to_owned(),
            arguments: Some(vec![json!(document.uri), json!(document.version), json!(action.edit)]),
        })
    })
}
