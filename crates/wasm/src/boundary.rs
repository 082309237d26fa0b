//! How values and errors cross to JavaScript.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::file::Fault;

pub type Result<T = ()> = std::result::Result<T, Thrown>;

/// An error. It is thrown as JSON, from which `js/core.js` makes an `Error`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Thrown {
    /// The input has faults.
    Faults { message: String, diagnostics: Vec<Fault> },
    /// The call itself is wrong.
    Usage { message: String },
}

impl Thrown {
    pub fn usage(message: impl ToString) -> Self {
        Self::Usage { message: message.to_string() }
    }
}

impl From<io::Error> for Thrown {
    fn from(error: io::Error) -> Self {
        Self::usage(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        serde_json::to_string(&thrown).unwrap_or_default().into()
    }
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Thrown::usage)
}

/// A long text and the facts that go with it, for `withText` in `js/core.js`. Inside the JSON, the
/// text would take longer to cross than it took to make.
pub fn with_text(text: String, facts: &impl Serialize) -> Result<Vec<String>> {
    Ok(vec![text, to_json(facts)?])
}

/// Reads an argument. The caller never saw it as text, so a fault names its key and no place.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(Thrown::usage)?;
    serde_path_to_error::deserialize(value).map_err(Thrown::usage)
}

/// The text that `write` writes.
pub fn written<E>(write: impl FnOnce(&mut Vec<u8>) -> std::result::Result<(), E>) -> Result<String>
where
    Thrown: From<E>,
{
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(Thrown::usage)
}
