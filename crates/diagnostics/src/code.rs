//! Diagnostic codes. Each is declared once, with the explanation that users read.

use serde::{Deserialize, Serialize};

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The input is wrong, and gives no result.
    Error,
    /// The input works, but probably not as its author meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// One kind of fault. Declare codes with [`codes!`](crate::codes).
#[derive(Debug)]
pub struct Code {
    /// The stable name, such as `gcgame::too_many_colors`.
    pub name: &'static str,
    /// The severity of every diagnostic with this code.
    pub severity: Severity,
    /// Why this is a fault, in Markdown.
    pub reason: &'static str,
    /// An input that has the fault.
    pub wrong: Example,
    /// The same input, mended.
    pub right: Example,
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Code {}

impl Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// Files and a `dslc` command that show a fault or its mend. The test suite runs every one.
///
/// In a file's text, `«ab»×300` stands for 300 copies of `ab`, and a `№` in the copied text for
/// the number of the copy. That keeps the examples of limits short.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    command: Option<&'static str>,
    file: Option<(&'static str, &'static str)>,
    more_files: &'static [(&'static str, &'static str)],
}

impl Example {
    /// One file, given to `dslc check`. Its extension picks the language.
    pub const fn check(name: &'static str, text: &'static str) -> Self {
        Self { command: None, file: Some((name, text)), more_files: &[] }
    }

    /// Any other command, without the leading `dslc`, and the names and texts of its files.
    pub const fn run(
        command: &'static str,
        files: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { command: Some(command), file: None, more_files: files }
    }

    /// The arguments of `dslc`, separated by spaces.
    pub fn command(&self) -> String {
        match (self.command, self.file) {
            (Some(command), _) => command.to_owned(),
            (None, file) => format!("check {}", file.unwrap_or_default().0),
        }
    }

    /// The name and text of each file.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.file.into_iter().chain(self.more_files.iter().copied())
    }
}

/// Declares [`Code`]s as statics, and `CODES`, the list of them all.
///
/// A code's doc comment is its [`reason`](Code::reason). The crate's front page has an example.
#[macro_export]
macro_rules! codes {
    ($(
        $(#[doc = $reason:literal])+
        $vis:vis $ident:ident: $severity:ident $name:literal { wrong: $wrong:expr, right: $right:expr $(,)? }
    )+) => {
        $(
            $(#[doc = $reason])+
            $vis static $ident: $crate::Code = $crate::Code {
                name: $name,
                severity: $crate::Severity::$severity,
                reason: concat!($($reason, "\n"),+),
                wrong: $wrong,
                right: $right,
            };
        )+

        /// Every code that this module declares.
        pub static CODES: &[&$crate::Code] = &[$(&$ident),+];
    };
}
