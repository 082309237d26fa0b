//! `dslc gcgame stats`.

use std::io::Write;
use std::path::PathBuf;

use dslc_gcgame::Stats;

use crate::failure::{Failure, Result};
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    dslc gcgame stats reflex.gcg\n  \
    dslc gcgame stats monday.gcg friday.gcg --json")]
pub struct Args {
    /// The programs to set side by side, or `-` for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let measure = |path: &PathBuf| {
        let (source, program) = super::load(shell, path)?;
        let stats = Stats::of(&program).map_err(|fault| shell.reject(&source, fault))?;
        Ok((source.name, stats))
    };
    // Every file is read before any fault ends the command, so that one run reports them all.
    let (mut files, mut worst) = (Vec::new(), None);
    for path in &args.files {
        match measure(path) {
            Ok(file) => files.push(file),
            Err(Failure::Faults) => worst = worst.or(Some(Failure::Faults)),
            Err(failure) => {
                shell.complain(&failure);
                worst = Some(Failure::Incomplete);
            }
        }
    }
    worst.map_or(Ok(()), Err)?;
    let stats = Stats::side_by_side(files);
    shell.write(|out| Ok(if args.json { stats.write_json(out) } else { write!(out, "{stats}") }?))
}
