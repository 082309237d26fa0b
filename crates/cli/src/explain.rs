//! `dslc explain`: what a code means, or the list of all codes. Both are Markdown.

use std::io::{self, Write};

use dslc_diagnostics::{Code, Example, printable_lines};

use crate::failure::Result;
use crate::languages;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc explain file::not_text")]
pub struct Args {
    /// The code, as a diagnostic shows it. Without one, all codes are listed
    #[arg(value_parser = languages::parse_code)]
    code: Option<&'static Code>,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    shell.write(|out| match args.code {
        Some(code) => Ok(explain(out, code)?),
        None => Ok(list(out)?),
    })
}

fn explain(out: &mut impl Write, code: &Code) -> io::Result<()> {
    writeln!(out, "# {} ({})\n", code.name, code.severity.name())?;
    for line in code.reason.lines() {
        writeln!(out, "{}", line.strip_prefix(' ').unwrap_or(line))?;
    }
    example(out, "Wrong", &code.wrong)?;
    example(out, "Right", &code.right)
}

fn example(out: &mut impl Write, title: &str, example: &Example) -> io::Result<()> {
    writeln!(out, "\n## {title}: `dslc {}`", example.command())?;
    for (name, text) in example.files() {
        writeln!(out, "\n{name}:\n\n```\n{}```", printable_lines(text))?;
        if text.contains("»×") {
            let numbered =
                if text.contains('№') { ", and № for the number of the copy" } else { "" };
            writeln!(out, "\n«text»×N stands for N copies of the text{numbered}.")?;
        }
    }
    Ok(())
}

fn list(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "| Code | Severity | Reason |\n|---|---|---|")?;
    for code in dslc_languages::codes() {
        let reason =
            code.reason.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
        let first_sentence = reason.split_inclusive(". ").next().unwrap_or_default().trim_end();
        writeln!(out, "| `{}` | {} | {first_sentence} |", code.name, code.severity.name())?;
    }
    Ok(())
}
