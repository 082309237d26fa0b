//! Writes a script or a project back in the standard layout.
//!
//! Invariant: only the syntax is needed, and every token, comment and key is kept. In a project,
//! every value but a script keeps its spelling, and a script keeps its backticks or quotes.

use std::fmt::{self, Formatter};

use dslc_diagnostics::{Outcome, Source};

use crate::file::{File, Json, Quotes, Value};
use crate::syntax::{self, Arena};

/// The file in the standard layout, with a line break at its end.
///
/// ```
/// let source = dslc_gemstep::Source::new("bee.gemscript", "every 1[[\nprop x add .50]]");
/// let text = dslc_gemstep::format(&source).unwrap().value;
/// assert_eq!(text, "every 1 [[\n  prop x add 0.5\n]]\n");
/// ```
///
/// # Errors
///
/// Gives the faults of syntax that leave a token in doubt. An expression that does not parse is no
/// such fault, and stays as typed.
pub fn format(source: &Source) -> Outcome<String> {
    let arena = Arena::new();
    Ok(File::with_sound_tokens(source, &arena)?.map(|file| {
        let text = match file {
            File::Script(statements) => syntax::print(statements),
            File::Project(json) | File::Bundle(json) => {
                fmt::from_fn(|f| write_json(f, &json, &source.text, 0)).to_string()
            }
            File::Unreadable => String::new(),
        };
        if text.is_empty() { text } else { text + "\n" }
    }))
}

/// The layout is the one in which the GEM-STEP app saves: two spaces a level, an item a line.
fn write_json(f: &mut Formatter, json: &Json, text: &str, depth: usize) -> fmt::Result {
    let quotes = Quotes::of(json.raw);
    match &json.value {
        Value::Script(statements) => f.write_str(&quotes.around(&syntax::print(statements))),
        Value::Text(value) if quotes == Quotes::Backticks => f.write_str(&quotes.around(value)),
        Value::Array(items) => {
            write_items(f, ["[", "]"], items, depth, |f, item| write_json(f, item, text, depth + 1))
        }
        Value::Object(members) => write_items(f, ["{", "}"], members, depth, |f, member| {
            write!(f, "{}: ", &text[member.key_span.range()])?;
            write_json(f, &member.json, text, depth + 1)
        }),
        _ => f.write_str(json.raw),
    }
}

fn write_items<T>(
    f: &mut Formatter,
    [open, close]: [&str; 2],
    items: &[T],
    depth: usize,
    write_item: impl Fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    let new_line = |f: &mut Formatter, depth| {
        f.write_str("\n")?;
        (0..depth).try_for_each(|_| f.write_str("  "))
    };
    f.write_str(open)?;
    let mut comma = "";
    for item in items {
        f.write_str(std::mem::replace(&mut comma, ","))?;
        new_line(f, depth + 1)?;
        write_item(f, item)?;
    }
    if !items.is_empty() {
        new_line(f, depth)?;
    }
    f.write_str(close)
}
