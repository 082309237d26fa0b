//! `dslc fmt`: files in their standard layout.

use std::io::Write;
use std::path::PathBuf;

use dslc_diagnostics::{Diagnostics, counted, printable, report};

use crate::failure::{Failure, Result};
use crate::output;
use crate::place::{input_name, is_stdio};
use crate::shell::Shell;
use crate::walk::{Paths, Target};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc fmt --check bees.gemscript reflex.gcg")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

/// What became of one file.
enum Verdict {
    /// Its language has no formatter.
    PassedOver,
    /// Its syntax errors, ready to show. The file is untouched.
    Broken(String),
    /// Its new text went to stdout or the `-o` file.
    Printed,
    Tidy,
    /// Its path and its new text.
    Untidy(PathBuf, String),
}

pub fn run(args: Args, shell: &Shell) -> Result {
    if shell.output().is_some() && !args.check && !args.paths.is_one_file() {
        return Err(Failure::usage(
            "`-o` takes the result of one file",
            "leave it out to format in place",
        ));
    }
    let verdicts = args.paths.map(shell, |target| format(target, args.check, shell))?;
    if verdicts.iter().all(|verdict| matches!(verdict, Ok(Verdict::PassedOver))) {
        let message = format!("found {}, but none to format", counted(verdicts.len(), "file"));
        return Err(Failure::usage(message, "worlds and inputs files have no standard layout"));
    }
    let (mut untidy, mut tidy, mut broken, mut failed) = (Vec::new(), 0, 0, 0);
    // Files are saved only once all have been read, since two paths may lead to one file.
    for verdict in verdicts {
        let verdict = verdict.and_then(|verdict| match &verdict {
            Verdict::Untidy(path, text) if !args.check => {
                output::save(path, text.as_bytes()).map(|()| verdict)
            }
            _ => Ok(verdict),
        });
        match verdict {
            Ok(Verdict::PassedOver) => {}
            Ok(Verdict::Printed) if args.paths.is_one_file() => return Ok(()),
            Ok(Verdict::Printed | Verdict::Tidy) => tidy += 1,
            Ok(Verdict::Untidy(path, _)) => untidy.push(input_name(&path)),
            Ok(Verdict::Broken(faults)) => {
                shell.say(&faults);
                broken += 1;
            }
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                shell.complain(&failure);
                failed += 1;
            }
        }
    }

    let mut listed = Ok(());
    if args.check && (failed == 0 || shell.output().is_none()) {
        listed = shell.write(|out| {
            Ok(untidy.iter().try_for_each(|name| writeln!(out, "{}", printable(name)))?)
        });
    }
    let verb = if args.check { "would be reformatted" } else { "reformatted" };
    let left = if broken + failed > 0 {
        format!(", {} not formatted", broken + failed)
    } else {
        String::new()
    };
    shell.say(&format!("{} {verb}, {tidy} already tidy{left}.\n", counted(untidy.len(), "file")));
    if failed > 0 {
        Err(Failure::Incomplete)
    } else if broken > 0 || (args.check && !untidy.is_empty()) {
        Err(Failure::Faults)
    } else {
        listed
    }
}

fn format(target: &Target, check_only: bool, shell: &Shell) -> Result<Verdict> {
    let (source, undecodable) = shell.load(&target.path)?;
    let formatted = match undecodable {
        Some(fault) => Some(Err(Diagnostics::from(fault))),
        None => target.language.format(&source),
    };
    let text = match formatted {
        Some(Ok(text)) => text,
        Some(Err(faults)) => {
            return Ok(Verdict::Broken(report::full(&source, &faults, shell.stderr_color())));
        }
        None if !target.named => return Ok(Verdict::PassedOver),
        None => {
            let message = format!(
                "cannot format {}: {} has no formatter",
                source.name,
                target.language.name()
            );
            return Err(Failure::cannot_run(message));
        }
    };
    if !check_only && (is_stdio(&target.path) || shell.output().is_some()) {
        shell.print_text(text)?;
        return Ok(Verdict::Printed);
    }
    if text == source.text {
        return Ok(Verdict::Tidy);
    }
    Ok(Verdict::Untidy(target.path.clone(), text))
}
