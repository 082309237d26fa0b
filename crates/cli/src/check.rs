//! `dslc check`: every fault in files and folders, and the fixes that cannot change a run.

use std::path::PathBuf;

use dslc_diagnostics::{
    Diagnostics, Language, Severity, Source, counted, grouped, print_json, report,
};
use dslc_gemstep::Gemstep;

use crate::failure::{Failure, Result};
use crate::fix::{self, Rewrite};
use crate::place::is_stdio;
use crate::shell::Shell;
use crate::walk::{Paths, Target};
use crate::{gemstep, output};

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
    /// Where GEMSTEP costumes are looked for [default: `sprites` beside each project's folder]
    #[arg(long, value_name = "DIR")]
    sprites: Option<PathBuf>,
    /// Apply the fixes that cannot change a run, in place, and report what is left
    #[arg(long)]
    fix: bool,
    /// Print those fixes as a diff instead, and exit with 1 if there are any
    #[arg(long)]
    diff: bool,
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

/// What goes to stdout or the `-o` file.
#[derive(Clone, Copy, PartialEq)]
enum Product {
    /// Nothing: the report is on stderr.
    Nothing,
    Report,
    Records,
    Diff,
    /// The fixed text of stdin.
    Text,
}

/// What is kept of a file once it has been checked.
#[derive(Default)]
struct Findings {
    path: PathBuf,
    report: String,
    records: Vec<report::Record>,
    errors: usize,
    warnings: usize,
    /// How many of the faults have a safe fix.
    fixable: usize,
    rewrite: Option<Rewrite>,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let product = args.product(shell)?;
    let color = if product == Product::Report { shell.color() } else { shell.stderr_color() };
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    // Files are saved only once all have been read, since two paths may lead to one file.
    for checked in args.paths.map(shell, |target| args.check(target, color, shell))? {
        match checked.and_then(|file| args.save(file)) {
            Ok(file) => files.push(file),
            Err(failure) => failures.push(failure),
        }
    }

    let is_written = failures.is_empty() || (shell.output().is_none() && !files.is_empty());
    let written = if is_written { write(product, &files, shell) } else { Ok(()) };
    if product != Product::Report || !is_written {
        files.iter().for_each(|file| shell.say(&file.report));
    }
    failures.iter().for_each(|failure| shell.complain(failure));
    if let Some(output) = shell.output().filter(|_| !is_written) {
        shell.note(&format!("{} was not written", output.display()));
    }
    let totals = Totals::of(&files);
    shell.say(&totals.summary(failures.len(), args.diff));

    // A reader that has gone must not turn a failed check into a success.
    written.or_else(|failure| if failure.is_closed_pipe() { Ok(()) } else { Err(failure) })?;
    let is_denied = (args.deny_warnings && totals.warnings > 0) || (args.diff && totals.fixes > 0);
    if !failures.is_empty() {
        Err(Failure::Incomplete)
    } else if totals.errors > 0 || is_denied {
        Err(Failure::Faults)
    } else {
        Ok(())
    }
}

impl Args {
    fn product(&self, shell: &Shell) -> Result<Product> {
        let prints_text = self.fix && self.paths.has_stdin();
        Ok(match self.format {
            Format::Json if self.diff || prints_text => {
                let other = if self.diff { "the diff" } else { "the fixed text" };
                let message = format!("the JSON and {other} cannot both be printed");
                return Err(Failure::usage(message, "leave out `--format json`"));
            }
            Format::Json => Product::Records,
            _ if self.diff => Product::Diff,
            _ if prints_text => Product::Text,
            _ if shell.output().is_some() => Product::Report,
            _ => Product::Nothing,
        })
    }

    fn check(&self, target: &Target, color: bool, shell: &Shell) -> Result<Findings> {
        let (source, mut found, rewrite) = if self.fix || self.diff {
            fix::apply(target, shell)?
        } else {
            let (source, undecodable) = shell.load(&target.path)?;
            let found = undecodable.map_or_else(|| target.language.check(&source), Into::into);
            (source, shell.unsilenced(found), None)
        };
        if target.language.name() == Gemstep.name() {
            let sprites = self.sprites.as_deref();
            let missing = gemstep::missing_costumes(&source, &target.path, sprites, shell)?;
            found.append(shell.unsilenced(missing));
        }
        Ok(Findings { path: target.path.clone(), rewrite, ..self.findings(&source, &found, color) })
    }

    fn findings(&self, source: &Source, found: &Diagnostics, color: bool) -> Findings {
        let fixes = found.iter().filter_map(|fault| fault.fix.as_ref());
        let mut findings = Findings {
            errors: found.count(Severity::Error),
            warnings: found.count(Severity::Warning),
            fixable: fixes.filter(|fix| fix.is_safe).count(),
            ..Findings::default()
        };
        match self.format {
            Format::Full => findings.report = report::full(source, found, color),
            Format::Concise => findings.report = report::concise(source, found),
            Format::Json => findings.records = report::records(source, found),
        }
        findings
    }

    fn save(&self, file: Findings) -> Result<Findings> {
        if let Some(rewrite) = file.rewrite.as_ref().filter(|_| !self.diff && !is_stdio(&file.path))
        {
            output::save(&file.path, &rewrite.new)?;
        }
        Ok(file)
    }
}

fn write(product: Product, files: &[Findings], shell: &Shell) -> Result {
    let rewrites = || files.iter().filter_map(|file| Some((&file.path, file.rewrite.as_ref()?)));
    match product {
        Product::Nothing => Ok(()),
        Product::Report => shell.print(files.iter().map(|file| &*file.report).collect::<String>()),
        Product::Records => {
            let records: Vec<_> = files.iter().flat_map(|file| &file.records).collect();
            shell.write(|out| Ok(print_json::indented(out, &records)?))
        }
        Product::Diff => {
            shell.print_text(rewrites().map(|(path, it)| it.diff(path)).collect::<String>())
        }
        Product::Text => {
            let stdin = rewrites().find(|(path, _)| is_stdio(path));
            stdin.map_or(Ok(()), |(_, rewrite)| shell.print_text(&rewrite.new))
        }
    }
}

struct Totals {
    files: usize,
    errors: usize,
    warnings: usize,
    fixable: usize,
    fixes: usize,
    fixed_files: usize,
}

impl Totals {
    fn of(files: &[Findings]) -> Self {
        let sum = |count: fn(&Findings) -> usize| files.iter().map(count).sum();
        let fixes = files.iter().filter_map(|file| Some(file.rewrite.as_ref()?.fixes));
        Self {
            files: files.len(),
            errors: sum(|file| file.errors),
            warnings: sum(|file| file.warnings),
            fixable: sum(|file| file.fixable),
            fixes: fixes.clone().sum(),
            fixed_files: fixes.filter(|&fixes| fixes > 0).count(),
        }
    }

    fn summary(&self, failures: usize, is_diff: bool) -> String {
        let mut found = match (self.errors, self.warnings) {
            (0, 0) => "no faults".to_owned(),
            (errors, warnings) => {
                format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        };
        if self.fixes > 0 {
            let verb = if is_diff { "would be made" } else { "made" };
            let (edits, files) = (counted(self.fixes, "edit"), counted(self.fixed_files, "file"));
            found = format!("{edits} {verb} in {files}, leaving {found}");
        }
        if self.fixable > 0 {
            found += &format!("; `--fix` can mend {}", grouped(self.fixable));
        }
        if failures > 0 {
            found += &format!("; {} could not be checked", grouped(failures));
        }
        format!("Checked {}: {found}.\n", counted(self.files, "file"))
    }
}
