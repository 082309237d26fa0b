//! A command's way to the outside: its input files, its result, and what it says on stderr.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use dslc_diagnostics::{
    Code, Diagnostic, Diagnostics, MAX_FILE_BYTES, Outcome, Severity, Source, printable, report,
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Result};
use crate::{atomic, languages};

/// The options that every command takes.
#[derive(clap::Args)]
pub struct Options {
    /// Write the result to FILE, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE", display_order = 100)]
    output: Option<PathBuf>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 101)]
    color: clap::ColorChoice,
    /// Silence the warnings with these codes
    #[arg(long, global = true, value_name = "CODE", value_delimiter = ',', display_order = 102)]
    #[arg(value_parser = parse_warning)]
    allow: Vec<&'static Code>,
}

fn parse_warning(word: &str) -> std::result::Result<&'static Code, String> {
    let code = languages::parse_code(word)?;
    match code.severity {
        Severity::Warning => Ok(code),
        Severity::Error => Err("that is an error, and only warnings can be silenced".to_owned()),
    }
}

/// Where a command writes its result. It is buffered, so small writes are cheap.
pub type Out<'a> = BufWriter<&'a mut dyn Write>;

#[derive(Default)]
pub struct Shell {
    output: Option<PathBuf>,
    allowed: Vec<&'static Code>,
}

impl Shell {
    pub fn new(options: Options) -> Self {
        match options.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        }
        Self { output: options.output.filter(|path| !is_stdio(path)), allowed: options.allow }
    }

    /// Reads a file, or stdin for `-`, and reports it if it is not text.
    pub fn read(&self, path: &Path) -> Result<Source> {
        match self.load(path)? {
            (source, None) => Ok(source),
            (source, Some(fault)) => Err(self.reject(&source, fault)),
        }
    }

    /// Reads a file, and leaves any fault in its encoding for the caller to report.
    pub fn load(&self, path: &Path) -> Result<(Source, Option<Diagnostic>)> {
        let name = if is_stdio(path) { "<stdin>".into() } else { path.to_string_lossy() };
        if self.output.as_ref().is_some_and(|output| output.is_file() && is_same_file(path, output))
        {
            let message = format!("the output would overwrite the input, {name}");
            return Err(Failure::usage(message, "give `-o` another file"));
        }
        let bytes = read_bytes(path).map_err(|error| Failure::cannot_read(&name, &error))?;
        Ok(dslc_diagnostics::decode(name, bytes))
    }

    /// Reports the faults of an outcome, and gives its value if it has one.
    pub fn accept<T>(&self, source: &Source, outcome: Outcome<T>) -> Result<T> {
        let checked = outcome.map_err(|faults| self.reject(source, faults))?;
        self.report(source, checked.warnings);
        Ok(checked.value)
    }

    /// Reports faults that end the command.
    pub fn reject(&self, source: &Source, faults: impl Into<Diagnostics>) -> Failure {
        self.report(source, faults.into());
        Failure::Faults
    }

    fn report(&self, source: &Source, diagnostics: Diagnostics) {
        self.say(&report::full(source, &self.unsilenced(diagnostics), self.stderr_color()));
    }

    /// The diagnostics that `--allow` leaves.
    pub fn unsilenced(&self, mut diagnostics: Diagnostics) -> Diagnostics {
        diagnostics.retain(|code| !self.allowed.contains(&code));
        diagnostics
    }

    /// Tells the user something that is neither the result nor a fault.
    pub fn note(&self, message: &str) {
        self.tagged(AnsiColor::Cyan, "note", message);
    }

    /// Writes text that is already safe for a terminal to stderr. If that fails, nobody is left to tell.
    pub fn say(&self, text: &str) {
        let _ = anstream::stderr().write_all(text.as_bytes());
    }

    /// The file named by `-o`.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Writes the command's result to stdout, or to the `-o` file if `fill` succeeds.
    pub fn write(&self, fill: impl FnOnce(&mut Out) -> Result) -> Result {
        let buffered = |sink: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, sink as _);
            fill(&mut out)?;
            Ok(out.flush()?)
        };
        match &self.output {
            Some(path) => atomic::write(path, |file| buffered(file)),
            None => buffered(&mut io::stdout().lock()),
        }
    }

    /// Writes a result that is already whole.
    pub fn print(&self, result: impl AsRef<[u8]>) -> Result {
        self.write(|out| Ok(out.write_all(result.as_ref())?))
    }

    /// Whether the result may hold colour codes.
    pub fn color(&self) -> bool {
        match self.output {
            Some(_) => ColorChoice::global() == ColorChoice::Always,
            None => AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    pub fn stderr_color(&self) -> bool {
        AutoStream::choice(&io::stderr()) != ColorChoice::Never
    }

    /// A bar on stderr for `total` steps or ticks. It is drawn only on a terminal, and only once the
    /// run has lasted a while. Advance it in batches.
    pub fn progress(&self, total: u64, unit: &'static str) -> Progress {
        let bar = ProgressBar::hidden()
            .with_message(unit)
            .with_finish(indicatif::ProgressFinish::AndClear);
        bar.set_length(total);
        Progress { bar, wanted: io::stderr().is_terminal() }
    }

    /// Says why a command failed, if that is still unsaid, and gives the exit code.
    pub fn exit(&self, result: Result) -> ExitCode {
        match result {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
            Err(Failure::Faults) => ExitCode::from(1),
            Err(failure) => {
                self.complain(&failure);
                ExitCode::from(2)
            }
        }
    }

    /// Says why something could not be done.
    pub fn complain(&self, failure: &Failure) {
        match failure {
            Failure::Faults | Failure::Incomplete => {}
            Failure::CannotRun { message, help } => {
                self.tagged(AnsiColor::Red, "error", message);
                help.iter().for_each(|help| self.tagged(AnsiColor::Cyan, "help", help));
            }
            Failure::Output(error) => {
                let name = self.output().map_or("the result".into(), Path::to_string_lossy);
                self.tagged(AnsiColor::Red, "error", &format!("cannot write {name}: {error}"));
            }
        }
    }

    fn tagged(&self, color: AnsiColor, tag: &str, message: &str) {
        let style = Style::new().bold().fg_color(Some(color.into()));
        self.say(&format!("{style}{tag}:{style:#} {}\n", printable(message)));
    }
}

/// A progress bar that stays out of sight on short runs, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    wanted: bool,
}

impl Progress {
    /// Counts `amount` more as done. Threads may share one bar.
    pub fn advance(&self, amount: u64) {
        if !self.wanted {
            return;
        }
        if self.bar.is_hidden() && self.bar.elapsed().as_millis() > 500 {
            let template = "{bar:32} {human_pos} of {human_len} {msg}, {eta} left";
            self.bar.set_style(
                ProgressStyle::with_template(template).expect("the template is well formed"),
            );
            self.bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount);
    }

    /// The bar as a function that is told how much has been done in all.
    pub fn by_total(self) -> impl FnMut(u64) + use<> {
        let mut shown = 0;
        move |done| self.advance(done - std::mem::replace(&mut shown, done))
    }
}

/// Whether `path` is `-`, which stands for stdin or stdout.
pub fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if is_stdio(input) {
        same_file::Handle::stdin()
    } else {
        same_file::Handle::from_path(input)
    };
    matches!((input, same_file::Handle::from_path(output)), (Ok(input), Ok(output)) if input == output)
}

/// Reads up to one byte past the limit, so that an endless input is refused and not swallowed.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let most = MAX_FILE_BYTES as u64 + 1;
    if !is_stdio(path) {
        return read_at_most(path, most);
    }
    let mut bytes = Vec::new();
    io::stdin().take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file, or its first `most` bytes.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
