//! `dslc explain`: what a code means, or the list of all codes. Both are Markdown.

use dslc_diagnostics::{Code, code_table};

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
    shell.print(match args.code {
        Some(code) => code.explanation(),
        None => code_table(&dslc_languages::codes()),
    })
}
