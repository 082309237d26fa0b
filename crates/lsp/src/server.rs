//! The open documents, and which handler each message goes to.

use std::collections::HashMap;

use dslc_diagnostics::Language;
use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::document::Document;
use crate::transport::{Outgoing, raw};
use crate::{answers, roles, tokens};

type Answer = Result<Box<RawValue>, (ErrorCode, String)>;

pub struct Server<'a> {
    languages: &'a [&'static dyn Language],
    documents: HashMap<Uri, Document>,
    shut_down: bool,
}

impl<'a> Server<'a> {
    pub fn new(languages: &'a [&'static dyn Language]) -> Self {
        Self { languages, documents: HashMap::new(), shut_down: false }
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    /// Acts on a message, and gives the message that it calls for, if any.
    pub fn receive(&mut self, message: Message) -> Option<Outgoing> {
        match message {
            Message::Request(Request { id, method, params }) => {
                Some(match self.answer(&method, params) {
                    Ok(result) => Outgoing::Answer { id, result },
                    Err((code, message)) => {
                        let error = ResponseError { code: code as i32, message, data: None };
                        Outgoing::Failure { id: Some(id), error }
                    }
                })
            }
            Message::Notification(note) => {
                let params = raw(&self.synchronize(note)?);
                Some(Outgoing::Notification { method: "textDocument/publishDiagnostics", params })
            }
            Message::Response(_) => None,
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        type At = lsp::TextDocumentPositionParams;
        match method {
            _ if self.shut_down => {
                Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned()))
            }
            "initialize" => Ok(raw(&introduction())),
            "shutdown" => {
                self.shut_down = true;
                Ok(raw(&()))
            }
            "textDocument/codeAction" => self
                .about(params, |open, asked: lsp::CodeActionParams| {
                    answers::quick_fixes(open, asked.range)
                }),
            "textDocument/completion" => {
                self.about(params, |open, at: At| answers::completion(open, at.position))
            }
            "textDocument/definition" => {
                self.about(params, |open, at: At| answers::definition(open, at.position))
            }
            "textDocument/hover" => {
                self.about(params, |open, at: At| answers::hover(open, at.position))
            }
            "textDocument/documentSymbol" => {
                self.about(params, |open, _: Value| answers::outline(open))
            }
            "textDocument/formatting" => {
                self.about(params, |open, _: Value| answers::formatting(open))
            }
            "textDocument/semanticTokens/full" => {
                self.about(params, |open, _: Value| tokens::semantic_tokens(open))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    /// Answers a request about one document, with `null` if that is not open.
    fn about<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        answer: fn(&Document, P) -> R,
    ) -> Answer {
        let invalid = |error: serde_json::Error| (ErrorCode::InvalidParams, error.to_string());
        let named: lsp::TextDocumentIdentifier =
            serde_json::from_value(params["textDocument"].clone()).map_err(invalid)?;
        let params = serde_json::from_value(params).map_err(invalid)?;
        Ok(raw(&self.documents.get(&named.uri).map(|document| answer(document, params))))
    }

    /// Follows the editor's opening, changing or closing of a document, and gives its faults.
    fn synchronize(&mut self, note: Notification) -> Option<lsp::PublishDiagnosticsParams> {
        let (uri, version) = match note.method.as_str() {
            "textDocument/didOpen" => {
                let opened: lsp::DidOpenTextDocumentParams =
                    serde_json::from_value(note.params).ok()?;
                let lsp::TextDocumentItem { uri, language_id, version, text } =
                    opened.text_document;
                let language = self.language_of(&uri, language_id.as_str())?;
                self.documents.insert(uri.clone(), Document::new(uri.clone(), language, text));
                (uri, Some(version))
            }
            "textDocument/didChange" => {
                let changed: lsp::DidChangeTextDocumentParams =
                    serde_json::from_value(note.params).ok()?;
                let uri = changed.text_document.text_document_identifier.uri;
                self.documents.get_mut(&uri)?.edit(changed.content_changes);
                (uri, Some(changed.text_document.version))
            }
            "textDocument/didClose" => {
                let closed: lsp::DidCloseTextDocumentParams =
                    serde_json::from_value(note.params).ok()?;
                (self.documents.remove(&closed.text_document.uri)?.uri, None)
            }
            _ => return None,
        };
        let diagnostics = self.documents.get(&uri).map(answers::diagnostics).unwrap_or_default();
        Some(lsp::PublishDiagnosticsParams { uri, version, diagnostics })
    }

    /// The language that the editor names, or else the one that the extension does.
    fn language_of(&self, uri: &Uri, language_id: &str) -> Option<&'static dyn Language> {
        let mut all = self.languages.iter().copied();
        all.clone()
            .find(|language| language.name() == language_id)
            .or_else(|| all.find(|language| language.accepts(uri.as_ref())))
    }
}

fn introduction() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "serverInfo": { "name": "dslc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "documentSymbolProvider": true,
            "hoverProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": roles::legend(), "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}
