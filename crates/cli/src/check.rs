//! `dslc check`: every fault in files and folders.

use dslc_diagnostics::{Diagnostics, Severity, counted, report};

use crate::failure::{Failure, Result};
use crate::json;
use crate::shell::Shell;
use crate::walk::{Paths, Target};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc check . --format concise --deny-warnings")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// How to show the faults
    #[arg(long, default_value = "full")]
    format: Format,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With source lines and hints, on stderr
    Full,
    /// One line a fault, on stderr
    Concise,
    /// An array of objects, on stdout
    Json,
}

/// What is kept of a file once its text is gone.
#[derive(Default)]
struct Findings {
    text: String,
    records: Vec<report::Record>,
    errors: usize,
    warnings: usize,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let color = if shell.output().is_some() { shell.color() } else { shell.stderr_color() };
    let (mut files, mut unread) = (Vec::new(), Vec::new());
    for result in args.paths.map(|target| check(target, args.format, color, shell)) {
        match result {
            Ok(findings) => files.push(findings),
            Err(failure) => unread.push(failure),
        }
    }

    let text = || files.iter().map(|file| file.text.as_str()).collect::<String>();
    let written = if args.format == Format::Json {
        shell.write(|out| {
            let records: Vec<_> = files.iter().flat_map(|file| &file.records).collect();
            json::write_indented(out, &records)
        })
    } else if shell.output().is_some() {
        shell.print(text())
    } else {
        shell.say(&text());
        Ok(())
    };
    unread.iter().for_each(|failure| shell.complain(failure));

    let errors = files.iter().map(|file| file.errors).sum();
    let warnings = files.iter().map(|file| file.warnings).sum();
    shell.say(&summary(files.len(), errors, warnings, unread.len()));
    // A reader that has gone must not turn a failed check into a success.
    written.or_else(|failure| if failure.is_closed_pipe() { Ok(()) } else { Err(failure) })?;
    if !unread.is_empty() {
        Err(Failure::Incomplete)
    } else if errors > 0 || (args.deny_warnings && warnings > 0) {
        Err(Failure::Faults)
    } else {
        Ok(())
    }
}

fn check(target: &Target, format: Format, color: bool, shell: &Shell) -> Result<Findings> {
    let (source, undecodable) = shell.load(&target.path)?;
    let found = undecodable.map_or_else(|| target.language.check(&source), Diagnostics::from);
    let found = shell.unsilenced(found);
    let mut findings = Findings {
        errors: found.count(Severity::Error),
        warnings: found.count(Severity::Warning),
        ..Findings::default()
    };
    match format {
        Format::Full => findings.text = report::full(&source, &found, color),
        Format::Concise => findings.text = report::concise(&source, &found),
        Format::Json => findings.records = report::records(&source, &found),
    }
    Ok(findings)
}

fn summary(files: usize, errors: usize, warnings: usize, unread: usize) -> String {
    let found = match (errors, warnings) {
        (0, 0) => "no faults".to_owned(),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    let left = if unread > 0 { format!("; {unread} could not be checked") } else { String::new() };
    format!("Checked {}: {found}{left}.\n", counted(files, "file"))
}
