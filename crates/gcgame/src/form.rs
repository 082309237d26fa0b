//! The two forms in which a program is stored, and how each is written.

use std::io::{self, Write};
use std::path::Path;

use dslc_diagnostics::print_json;
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use crate::model::Program;

/// A way to write a program down. Every function that reads a program takes either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// The language itself.
    Gcg,
    /// JSON, with a line for each sensor, game and state.
    Json,
}

impl Form {
    /// Both forms.
    pub const ALL: [Self; 2] = [Self::Gcg, Self::Json];

    /// Its name, which is also its files' extension.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gcg => "gcg",
            Self::Json => "json",
        }
    }

    /// Finds a form by its name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(name))
    }

    /// The form that a file's extension promises, if any.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::from_name(path.extension()?.to_str()?)
    }

    /// The form that `text` is in. A comment or Markdown fence at its top is a fault in either.
    pub fn of(text: &str) -> Self {
        let mut rest = text.trim_start_matches('\u{feff}').trim_start();
        while ["//", "#", "```"].iter().any(|mark| rest.starts_with(mark)) {
            rest = rest.split_once(['\n', '\r']).unwrap_or_default().1.trim_start();
        }
        if rest.starts_with('{') { Self::Json } else { Self::Gcg }
    }

    /// The other form.
    pub const fn other(self) -> Self {
        match self {
            Self::Gcg => Self::Json,
            Self::Json => Self::Gcg,
        }
    }
}

impl Program {
    /// Writes the program in either form.
    ///
    /// # Errors
    ///
    /// Fails only if `out` does.
    pub fn write(&self, form: Form, mut out: impl Write) -> io::Result<()> {
        match form {
            Form::Gcg => write!(out, "{self}"),
            Form::Json => write_json(self, out),
        }
    }

    /// The program as text, in either form.
    ///
    /// ```
    /// use dslc_gcgame::{Form, parse};
    ///
    /// let program = parse("board(9, 9, (1, 5, 5))")?.value;
    /// let json = program.to_text(Form::Json);
    /// assert!(json.contains(r#"{"id":1,"x":5,"y":5}"#));
    /// assert_eq!(parse(&json)?.value, program);
    /// # Ok::<(), dslc_gcgame::Diagnostics>(())
    /// ```
    pub fn to_text(&self, form: Form) -> String {
        let mut text = Vec::new();
        self.write(form, &mut text).expect("a vector takes every write");
        String::from_utf8(text).expect("both forms are written as UTF-8")
    }
}

/// Writes `value` with a line for each object in a list.
pub fn write_json(value: &impl Serialize, out: impl Write) -> io::Result<()> {
    print_json::with_layout(out, value, Rows { depth: 0 })
}

struct Rows {
    /// How many lists are open.
    depth: usize,
}

impl Formatter for Rows {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.depth > 0 {
            out.write_all(b"\n")?;
            (0..self.depth).try_for_each(|_| out.write_all(b"  "))?;
        }
        out.write_all(b"{")
    }
}
