//! Halves of surrogate pairs, which an editor's text can hold and a Rust string cannot.
//!
//! The server's copy has U+FFFD for each. That is one UTF-16 unit too, so positions still agree.

/// What stands for a lone surrogate.
pub const STAND_IN: &str = "\u{fffd}";

/// Replaces each lone surrogate in a JSON text, whether it is an escape or three raw bytes.
pub fn replace_lone(json: &mut [u8]) {
    let mut at = 0;
    while let Some(next) = json.get(at..).and_then(|rest| memchr::memchr2(b'\\', 0xed, rest)) {
        at += next;
        let rest = &mut json[at..];
        at += match (&*rest, escaped_unit(rest), rest.get(6..).and_then(escaped_unit)) {
            (_, Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 12,
            (_, Some(0xd800..0xe000), _) => overwrite(rest, br"\ufffd"),
            ([0xed, 0xa0..0xc0, 0x80..0xc0, ..], ..) => overwrite(rest, STAND_IN.as_bytes()),
            _ => 2,
        };
    }
}

fn escaped_unit(json: &[u8]) -> Option<u16> {
    let digits = json.strip_prefix(br"\u")?.get(..4)?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

fn overwrite(json: &mut [u8], bytes: &[u8]) -> usize {
    json[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

#[cfg(test)]
mod tests {
    #[test]
    fn pairs_and_escaped_backslashes_stay() {
        let mut json = [br#""\ud83d\ud83d\udc1d\udc1d\\ud83d"#, &b"\xed\xa0\xbd\""[..]].concat();
        super::replace_lone(&mut json);
        let text: String = serde_json::from_slice(&json).unwrap();
        assert_eq!(text, "\u{fffd}🐝\u{fffd}\\ud83d\u{fffd}");
    }
}
