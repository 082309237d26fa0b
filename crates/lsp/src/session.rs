//! The open documents, and which handler each message goes to.
//!
//! Invariant: a document's text is the editor's. One whose change cannot be read is given up, since
//! an edit worked out on a stale text would damage the real one.

use std::collections::HashMap;

use dslc_diagnostics::Language;
use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Notification};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::client::Client;
use crate::document::Document;
use crate::transport::{Outgoing, raw};
use crate::{actions, answers, tokens};

pub type Answer = Result<Box<RawValue>, (ErrorCode, String)>;

pub struct Session<'a> {
    languages: &'a [&'static dyn Language],
    client: Client,
    documents: HashMap<Uri, Document>,
    /// How many requests the server has sent, which numbers them.
    requests: i32,
}

impl<'a> Session<'a> {
    pub fn new(languages: &'a [&'static dyn Language], client: Client) -> Self {
        Self { languages, client, documents: HashMap::new(), requests: 0 }
    }

    pub fn answer(&mut self, method: &str, params: Value, replies: &mut Vec<Outgoing>) -> Answer {
        type At = lsp::TextDocumentPositionParams;
        let client = &self.client;
        match method {
            "textDocument/codeAction" => {
                self.about(params, |open, asked| actions::code_actions(open, asked, client))
            }
            "textDocument/completion" => {
                self.about(params, |open, at: At| answers::completion(open, at.position, client))
            }
            "textDocument/definition" => {
                self.about(params, |open, at: At| answers::definition(open, at.position))
            }
            "textDocument/hover" => {
                self.about(params, |open, at: At| answers::hover(open, at.position, client))
            }
            "textDocument/documentSymbol" => {
                self.about(params, |open, _: Value| answers::outline(open, client))
            }
            "textDocument/formatting" => {
                self.about(params, |open, _: Value| answers::formatting(open))
            }
            "textDocument/semanticTokens/full" => {
                self.about(params, |open, _: Value| tokens::semantic_tokens(open))
            }
            "workspace/executeCommand" if params["command"] == actions::APPLY_COMMAND => {
                replies.push(self.apply_fix(&params["arguments"])?);
                Ok(raw(&()))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    /// Answers a request about one document, with `null` if that is not open.
    fn about<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        answer: impl FnOnce(&Document, P) -> R,
    ) -> Answer {
        let named: lsp::TextDocumentIdentifier = parse(&params["textDocument"])?;
        let params = parse(&params)?;
        Ok(raw(&self.documents.get(&named.uri).map(|document| answer(document, params))))
    }

    /// The request that asks the editor to make the edit of a command.
    fn apply_fix(&mut self, arguments: &Value) -> Result<Outgoing, (ErrorCode, String)> {
        let (uri, version, edit): (Uri, i32, lsp::WorkspaceEdit) = parse(arguments)?;
        if self.documents.get(&uri).is_none_or(|document| document.version != version) {
            return Err((ErrorCode::ContentModified, "the document has changed".to_owned()));
        }
        self.requests += 1;
        let params = raw(&json!({ "edit": edit }));
        Ok(Outgoing::Request { id: self.requests.into(), method: "workspace/applyEdit", params })
    }

    /// Follows the editor's opening, changing or closing of a document, and publishes its faults.
    pub fn synchronize(&mut self, note: Notification, replies: &mut Vec<Outgoing>) {
        let Ok(uri) = Uri::deserialize(&note.params["textDocument"]["uri"]) else { return };
        let is_followed = match note.method.as_str() {
            "textDocument/didOpen" => self.open(note.params).is_some(),
            "textDocument/didChange" => self.change(&uri, &note.params, replies),
            "textDocument/didClose" => self.documents.remove(&uri).is_some(),
            _ => false,
        };
        if is_followed {
            let open = self.documents.get(&uri);
            let version = open.map(|document| document.version);
            let diagnostics = open.map_or(Vec::new(), |it| answers::diagnostics(it, &self.client));
            let params = raw(&lsp::PublishDiagnosticsParams { uri, version, diagnostics });
            let method = "textDocument/publishDiagnostics";
            replies.push(Outgoing::Notification { method, params });
        }
    }

    fn open(&mut self, params: Value) -> Option<()> {
        let opened: lsp::DidOpenTextDocumentParams = serde_json::from_value(params).ok()?;
        let language = self.language_of(&opened.text_document)?;
        let lsp::TextDocumentItem { uri, version, text, .. } = opened.text_document;
        self.documents.insert(uri.clone(), Document::new(uri, language, version, text));
        Some(())
    }

    /// Whether the document was open.
    fn change(&mut self, uri: &Uri, params: &Value, replies: &mut Vec<Outgoing>) -> bool {
        let Some(document) = self.documents.get_mut(uri) else { return false };
        let version = parse(&params["textDocument"]["version"]).unwrap_or(document.version);
        match parse(&params["contentChanges"]) {
            Ok(changes) => document.edit(version, changes),
            Err((_, error)) => {
                self.documents.remove(uri);
                let message = format!("dslc lost track of {uri} ({error}); close and reopen it");
                let params =
                    raw(&lsp::ShowMessageParams { kind: lsp::MessageType::Error, message });
                replies.push(Outgoing::Notification { method: "window/showMessage", params });
            }
        }
        true
    }

    /// The language that the editor names, or else the one that claims the file.
    fn language_of(&self, opened: &lsp::TextDocumentItem) -> Option<&'static dyn Language> {
        let mut all = self.languages.iter().copied();
        all.clone()
            .find(|language| language.name() == opened.language_id.as_str())
            .or_else(|| all.find(|language| language.claims(opened.uri.as_ref(), &opened.text)))
    }
}

fn parse<T: DeserializeOwned>(params: &Value) -> Result<T, (ErrorCode, String)> {
    T::deserialize(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}
