//! A language server for anything that implements [`Language`].
//!
//! This crate knows the protocol and no language. It answers each message in turn, on the caller's
//! thread, from the text that the editor sent; it reads no files.
//!
//! ```
//! let request = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}"#;
//! let input = format!("Content-Length: {}\r\n\r\n{request}", request.len());
//! let mut output = Vec::new();
//! dslc_lsp::serve(&[], input.as_bytes(), &mut output)?;
//! assert!(String::from_utf8_lossy(&output).contains("hoverProvider"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod actions;
mod answers;
mod client;
mod document;
mod positions;
mod roles;
mod server;
mod session;
mod surrogates;
mod tokens;
mod transport;

use std::io::{self, BufRead, Write};

use dslc_diagnostics::Language;
use lsp_server::Message;

use server::Server;
use transport::{Incoming, Outgoing};

/// How a conversation with an editor ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked the server to shut down first, as the protocol wants.
    Orderly,
    /// It did not.
    Abrupt,
}

/// Serves `languages` until the editor says `exit` or closes `input`.
///
/// # Errors
///
/// Fails only if reading or writing does. A malformed message gets an error response.
pub fn serve(
    languages: &[&'static dyn Language],
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<Ending> {
    let mut server = Server::Waiting(languages);
    loop {
        let replies = match transport::read(&mut input)? {
            Incoming::Closed => break,
            Incoming::Malformed(error) => vec![Outgoing::Failure { id: None, error }],
            Incoming::Message(Message::Notification(note)) if note.method == "exit" => break,
            Incoming::Message(message) => server.receive(message),
        };
        for reply in replies {
            transport::write(&mut output, &reply)?;
        }
    }
    Ok(if matches!(server, Server::ShutDown) { Ending::Orderly } else { Ending::Abrupt })
}
