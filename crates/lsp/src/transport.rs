//! Cutting the input into messages, and writing the replies.
//!
//! `lsp_server` has a reader, but it trusts any stated length and gives up at the first bad
//! message. This one finds the next header and goes on. Its writer wants each reply as a tree of
//! values, which for a long answer costs more than finding the answer.

use std::io::{self, BufRead, Read, Write};

use dslc_diagnostics::MAX_FILE_BYTES;
use lsp_server::{ErrorCode, Message, RequestId, ResponseError};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::surrogates;

/// Room for the largest file and its escapes.
const MAX_MESSAGE_BYTES: u64 = 2 * MAX_FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 1 << 16;

pub enum Incoming {
    Message(Message),
    Malformed(ResponseError),
    Closed,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outgoing {
    Answer {
        id: RequestId,
        result: Box<RawValue>,
    },
    /// There is no id if the request could not be read.
    Failure {
        id: Option<RequestId>,
        error: ResponseError,
    },
    Request {
        id: RequestId,
        method: &'static str,
        params: Box<RawValue>,
    },
    Notification {
        method: &'static str,
        params: Box<RawValue>,
    },
}

/// A value as the text that goes into a reply.
pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("the protocol's types are all JSON")
}

pub fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let Some(length) = read_headers(input)? else {
        return Ok(Incoming::Closed);
    };
    if length > MAX_MESSAGE_BYTES {
        return Ok(malformed(ErrorCode::InvalidRequest, "the message is too large".to_owned()));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    surrogates::replace_lone(&mut body);
    Ok(match serde_json::from_slice(&body) {
        Ok(message) => Incoming::Message(message),
        Err(error) if error.is_data() => {
            malformed(ErrorCode::InvalidRequest, "this is no message".to_owned())
        }
        Err(error) => malformed(ErrorCode::ParseError, error.to_string()),
    })
}

pub fn write(output: &mut impl Write, reply: &Outgoing) -> io::Result<()> {
    #[derive(Serialize)]
    struct Envelope<'a> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        reply: &'a Outgoing,
    }
    let body = serde_json::to_string(&Envelope { jsonrpc: "2.0", reply })?;
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Reads up to the blank line after a `Content-Length`, which may follow leftovers on its line.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return Ok(length);
        }
    }
}

fn malformed(code: ErrorCode, message: String) -> Incoming {
    Incoming::Malformed(ResponseError { code: code as i32, message, data: None })
}
