//! The stages of a conversation: `initialize`, then a session, then `shutdown`.

use dslc_diagnostics::Language;
use lsp_server::{ErrorCode, Message, Request, ResponseError};
use serde_json::{Value, json};

use crate::client::Client;
use crate::session::{Answer, Session};
use crate::transport::{Outgoing, raw};
use crate::{actions, roles};

pub enum Server<'a> {
    Waiting(&'a [&'static dyn Language]),
    Serving(Session<'a>),
    ShutDown,
}

impl Server<'_> {
    /// Acts on a message, and gives the messages that it calls for.
    pub fn receive(&mut self, message: Message) -> Vec<Outgoing> {
        let mut replies = Vec::new();
        match (message, &mut *self) {
            (Message::Request(Request { id, method, params }), _) => {
                let reply = match self.answer(&method, params, &mut replies) {
                    Ok(result) => Outgoing::Answer { id, result },
                    Err((code, message)) => {
                        let error = ResponseError { code: code as i32, message, data: None };
                        Outgoing::Failure { id: Some(id), error }
                    }
                };
                replies.push(reply);
            }
            (Message::Notification(note), Self::Serving(session)) => {
                session.synchronize(note, &mut replies);
            }
            (Message::Notification(_) | Message::Response(_), _) => {}
        }
        replies
    }

    fn answer(&mut self, method: &str, params: Value, replies: &mut Vec<Outgoing>) -> Answer {
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        match (&mut *self, method) {
            (Self::Waiting(languages), "initialize") => {
                let client = Client::new(&params["capabilities"]);
                let result = raw(&initialize_result(&client));
                *self = Self::Serving(Session::new(languages, client));
                Ok(result)
            }
            (Self::Waiting(_), _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first")
            }
            (Self::Serving(_), "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server is initialized already")
            }
            (Self::Serving(_), "shutdown") => {
                *self = Self::ShutDown;
                Ok(raw(&()))
            }
            (Self::Serving(session), _) => session.answer(method, params, replies),
            (Self::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
        }
    }
}

fn initialize_result(client: &Client) -> Value {
    const INCREMENTAL: u8 = 2;
    let mut capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
        "completionProvider": { "triggerCharacters": ["."] },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": roles::legend(), "tokenModifiers": [] },
            "full": true,
        },
    });
    if !client.action_literals {
        capabilities["codeActionProvider"] = true.into();
        capabilities["executeCommandProvider"] = json!({ "commands": [actions::APPLY_COMMAND] });
    }
    json!({
        "serverInfo": { "name": "dslc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": capabilities,
    })
}
