//! A command's way to the outside: its input files, its result, and what it says on stderr.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use dslc_diagnostics::{
    Code, Diagnostic, Diagnostics, Outcome, Severity, Source, decode, printable, printable_lines,
    report,
};

use crate::failure::{Failure, Result};
use crate::input::Reader;
use crate::place::input_name;
pub use crate::place::is_stdio;
pub use crate::progress::Progress;
use crate::progress::StatusLine;
use crate::{languages, output};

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
    reader: Reader,
    status: StatusLine,
}

impl Shell {
    pub fn new(options: Options) -> Self {
        match options.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        }
        let output = options.output.filter(|path| !is_stdio(path));
        let reader = Reader::new(output.as_deref());
        Self { output, allowed: options.allow, reader, status: StatusLine::default() }
    }

    /// The way to read a file that is not text, or to read one later in a run.
    pub fn reader(&self) -> &Reader {
        &self.reader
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
        Ok(decode(input_name(path), self.reader.read(path)?))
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

    /// Reports faults, and leaves it to the caller whether the command goes on.
    pub fn report(&self, source: &Source, diagnostics: Diagnostics) {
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
        if !text.is_empty() {
            let _ = self.status.suspend(|| anstream::stderr().write_all(text.as_bytes()));
        }
    }

    /// The file named by `-o`.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Writes the command's result to stdout, or to the `-o` file if `fill` succeeds.
    pub fn write(&self, fill: impl FnOnce(&mut Out) -> Result) -> Result {
        self.reader.allow_output()?;
        let buffered = |sink: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, sink as _);
            fill(&mut out)?;
            // A run reads its sprites as it goes.
            self.reader.allow_output()?;
            Ok(out.flush()?)
        };
        match &self.output {
            Some(path) => output::write(path, buffered),
            None if io::stdout().is_terminal() => buffered(&mut Terminal(&self.status)),
            None => buffered(&mut io::stdout().lock()),
        }
    }

    /// Writes a result that is already whole.
    pub fn print(&self, result: impl AsRef<[u8]>) -> Result {
        self.write(|out| Ok(out.write_all(result.as_ref())?))
    }

    /// Writes a user's text, which may hold control codes. A file or pipe keeps them, and a terminal
    /// gets them as escapes.
    pub fn print_text(&self, text: impl AsRef<[u8]>) -> Result {
        if self.output.is_none() && io::stdout().is_terminal() {
            self.print(printable_lines(&decode("", text.as_ref().to_vec()).0.text))
        } else {
            self.print(text)
        }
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
    /// run has lasted a while.
    pub fn progress(&self, total: u64, unit: &'static str) -> Progress {
        self.status.start(total, unit)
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

/// Stdout on a terminal. The result takes the place of the progress bar once it starts to come.
struct Terminal<'a>(&'a StatusLine);

impl Write for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.clear();
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
