//! Codes explained, in Markdown.

use crate::{Code, Example, printable_lines};

impl Code {
    /// The reason for the code, with its wrong and its right example.
    ///
    /// ```
    /// let page = dslc_diagnostics::CODES[0].explanation();
    /// assert!(page.starts_with("# file::not_text (error)") && page.contains("## Right"));
    /// ```
    pub fn explanation(&self) -> String {
        let mut page = format!("# {} ({})\n\n", self.name, self.severity.name());
        for line in self.reason.lines() {
            page.extend([line.strip_prefix(' ').unwrap_or(line), "\n"]);
        }
        page + &section("Wrong", &self.wrong) + &section("Right", &self.right)
    }
}

fn section(title: &str, example: &Example) -> String {
    let mut section = format!("\n## {title}: `dslc {}`\n", example.command());
    for (name, text) in example.files() {
        section += &format!("\n{name}:\n\n```\n{}```\n", printable_lines(text));
        if text.contains("»×") {
            let numbered =
                if text.contains('№') { ", and № for the number of the copy" } else { "" };
            section += &format!("\n«text»×N stands for N copies of the text{numbered}.\n");
        }
    }
    section
}

/// A table of codes, each with the first sentence of its reason.
pub fn code_table(codes: &[&Code]) -> String {
    let mut table = "| Code | Severity | Reason |\n|---|---|---|\n".to_owned();
    for code in codes {
        let reason =
            code.reason.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
        let first_sentence = reason.split_inclusive(". ").next().unwrap_or_default().trim_end();
        table += &format!("| `{}` | {} | {first_sentence} |\n", code.name, code.severity.name());
    }
    table
}
