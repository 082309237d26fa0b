//! Bytes to text. Every file that dslc reads passes through here.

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

/// Reads a file's bytes as text, dropping any byte-order mark.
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
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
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
    (Source::new(name, text), fault)
}
