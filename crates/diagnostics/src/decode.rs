//! Bytes to text and back. Every file that dslc reads passes through here.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Diagnostic, Example, Source, codes};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 128 << 20;

codes! {
    /// Files are read as UTF-8, or as UTF-16 if they open with a byte-order mark. Anything else
    /// would have to be guessed at, and a wrong guess changes names and notes without a sign.
    NOT_TEXT: Error "file::not_text" {
        wrong: Example::check("room.bp", "S\0.\0-\0"),
        right: Example::check("room.bp", "S.-"),
    }

    /// A file may hold 128 MiB, hundreds of times more than the largest known program. A larger one
    /// is most likely not a program at all.
    TOO_LARGE: Error "file::too_large" {
        wrong: Example::check("room.bp", "S«.»×140000000"),
        right: Example::check("room.bp", "S«.»×14"),
    }
}

/// Reads a file's bytes as text, dropping any byte-order mark. If its lines all end in CR alone,
/// they end in LF in the text.
///
/// The diagnostic, if there is one, points into the source beside it, which is then good only for
/// showing that fault.
///
/// ```
/// let (source, fault) = dslc_diagnostics::decode("hi.txt", b"\xff\xfeh\0i\0".to_vec());
/// assert_eq!((source.text.as_str(), fault), ("hi", None));
/// ```
pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> (Source, Option<Diagnostic>) {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        let fault = TOO_LARGE.unplaced(message).help("check that it is the file you meant");
        return (Source::new(name, ""), Some(fault));
    }
    let (text, encoding, malformed) = UTF_8.decode(&bytes);
    let bad = if malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
    let fault = text.find(bad).map(|at| {
        NOT_TEXT
            .at(at..at + bad.len_utf8(), format!("these bytes are not {} text", encoding.name()))
            .help("if this is the file you meant, save it again with the encoding UTF-8")
    });
    // Most files are their own text already, and a large one should not be copied.
    let text = if text.as_bytes().as_ptr_range() == bytes.as_ptr_range() {
        String::from_utf8(bytes).unwrap_or_default()
    } else {
        text.into_owned()
    };
    let text = if line_end(&text) == Some("\r") { text.replace('\r', "\n") } else { text };
    (Source::new(name, text), fault)
}

/// The bytes of `text` in the encoding, byte-order mark and line ends of the file that it replaces.
///
/// ```
/// let bytes = dslc_diagnostics::encode_like(b"\xff\xfea\0\r\0\n\0", "b\n");
/// assert_eq!(bytes, b"\xff\xfeb\0\r\0\n\0");
/// ```
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let text = match line_end(&UTF_8.decode(original).0) {
        Some(end) => text.replace("\r\n", "\n").replace('\n', end),
        None => text.to_owned(),
    };
    let mut bytes = original[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}

/// The line end of a text that has only one kind.
fn line_end(text: &str) -> Option<&'static str> {
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    match (count(b'\r'), count(b'\n')) {
        (0, 0) => None,
        (0, _) => Some("\n"),
        (_, 0) => Some("\r"),
        (returns, feeds) => {
            let pairs = || memchr::memmem::find_iter(text.as_bytes(), "\r\n").count();
            (returns == feeds && returns == pairs()).then_some("\r\n")
        }
    }
}
