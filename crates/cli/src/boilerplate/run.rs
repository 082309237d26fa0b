//! `dslc boilerplate run`: steps a world natively, and shows the result.

use std::io::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use clap::ArgGroup;
use dslc_boilerplate::{
    Glyph, OutputError, Pace, Recording, RunOptions, Simulation, Sketch, Testbench,
};
use dslc_diagnostics::report;

use super::load::{InputsArgs, WorldArgs, progress};
use crate::failure::{Failure, Result};
use crate::shell::{Out, Shell};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dslc boilerplate run counter.bp --steps 100
  dslc boilerplate run adder.bp --inputs adder.bpinputs --vcd -o adder.vcd")]
#[command(group(ArgGroup::new("length").args(["steps", "inputs"]).required(true).multiple(true)))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How many steps to take [default: up to the last event or row of the inputs]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    #[command(flatten)]
    inputs: InputsArgs,
    /// Print the last state as a world file, on one line
    #[arg(long)]
    json: bool,
    /// Print every state that way, from step 0
    #[arg(long)]
    trace: bool,
    /// Print the value of each name in the inputs at every step, as CSV [default for an -o file
    /// ending in .csv]
    #[arg(long, requires = "inputs", conflicts_with_all = ["json", "trace", "vcd"])]
    csv: bool,
    /// Print the same as a Value Change Dump, for a waveform viewer [default for .vcd]
    #[arg(long, requires = "inputs", conflicts_with_all = ["json", "trace"])]
    vcd: bool,
    /// Take every step, even in a cycle
    #[arg(long)]
    no_skip: bool,
}

impl Args {
    /// The recording that an option asks for, or else the extension of the `-o` file.
    fn recording(&self, shell: &Shell) -> Option<Recording> {
        let extension = shell
            .output()
            .and_then(Path::extension)
            .filter(|_| self.inputs.inputs.is_some() && !self.json);
        let has_extension = |name| extension.is_some_and(|it| it.eq_ignore_ascii_case(name));
        let asked = [
            (self.trace, Recording::Trace),
            (self.csv, Recording::Csv),
            (self.vcd, Recording::Vcd),
            (has_extension("csv"), Recording::Csv),
            (has_extension("vcd"), Recording::Vcd),
        ];
        asked.into_iter().find_map(|(is_asked, recording)| is_asked.then_some(recording))
    }
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let program = args.world.compile(shell)?;
    let (source, inputs) = args.inputs.load(&program, shell)?;
    let recording = args.recording(shell);
    if matches!(recording, Some(Recording::Csv | Recording::Vcd)) && inputs.names().len() == 0 {
        let message = format!("a waveform shows names, and {} gives none", source.name);
        return Err(Failure::usage(message, "add a line such as `name carry 4,7`"));
    }
    let pace = if args.no_skip { Pace::EveryStep } else { Pace::Skip };
    let mut testbench = Testbench::new(&program, &inputs, RunOptions { steps: args.steps, pace });

    let progress = progress(&testbench, shell);
    let written = if let Some(recording) = recording {
        shell.write(|out| match testbench.record(recording, out, progress) {
            Ok(()) => Ok(()),
            Err(OutputError::Faults(faults)) => Err(shell.reject(&source, faults)),
            Err(OutputError::Write(error)) => Err(error.into()),
        })
    } else {
        testbench.run(progress).map_err(|faults| shell.reject(&source, faults))?;
        shell.write(|out| match args.json {
            true => Ok(testbench.simulation().world().write_json(out)?),
            false => draw(testbench.simulation(), out, shell),
        })
    };

    // A reader that has gone must not turn a failed expectation into a success.
    let report = testbench.report();
    if report.failures.is_empty() || !written.as_ref().is_err_and(Failure::is_closed_pipe) {
        written?;
    }
    shell.say(&report::every(&source, &report.failures, shell.stderr_color()));
    report.notes().iter().for_each(|note| shell.note(note));
    let summary = (recording.is_none() && !args.json).then(|| report.summary());
    summary.into_iter().chain(report.verdict()).for_each(|line| shell.say(&(line + "\n")));
    if report.failures.is_empty() { Ok(()) } else { Err(Failure::Faults) }
}

fn draw(simulation: &mut Simulation, out: &mut Out, shell: &Shell) -> Result {
    let world = simulation.world();
    let sketch = Sketch::of(&world);
    if sketch.is_cropped() {
        shell.note("only the top left of the world is drawn; `--json` prints all of it");
    }
    if !shell.color() {
        return Ok(write!(out, "{sketch}")?);
    }
    for row in sketch.rows() {
        let styled: Vec<_> = row.map(|glyph| (style(glyph, simulation), glyph.symbol)).collect();
        for run in styled.chunk_by(|a, b| a.0 == b.0) {
            let (style, text) =
                (run[0].0, run.iter().map(|&(_, symbol)| symbol).collect::<String>());
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The terminal's nearest colours to steam.dance's. Plain air takes the colour of its pressure.
fn style(glyph: Glyph, simulation: &mut Simulation) -> Style {
    match glyph.symbol {
        '#' | ':' => AnsiColor::BrightBlack.on_default(),
        '+' => AnsiColor::Green.on_default().bold(),
        '-' => AnsiColor::Red.on_default().bold(),
        'S' => AnsiColor::Magenta.on_default().bold().invert(),
        's' => AnsiColor::Magenta.on_default().bold(),
        'b' => AnsiColor::Blue.on_default(),
        '=' | '%' => AnsiColor::BrightMagenta.on_default(),
        'i' => AnsiColor::Cyan.on_default(),
        'o' | 'O' => AnsiColor::Yellow.on_default().bold(),
        _ => match glyph.pos.map_or(0, |pos| simulation.pressure(pos)) {
            0 => Style::new(),
            1.. => AnsiColor::Green.on_default(),
            _ => AnsiColor::Red.on_default(),
        },
    }
}
