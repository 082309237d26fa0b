//! `dslc boilerplate run`: steps a world natively, and shows the result.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use dslc_boilerplate::{Fate, Glyph, Pace, Simulation, Sketch};

use super::load::{InputsFile, WorldArgs};
use crate::failure::Result;
use crate::shell::{Out, Shell};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dslc boilerplate run shunter.json --steps 8 --inputs shunter.txt"
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How many steps to take
    #[arg(long, value_name = "N")]
    steps: u64,
    /// Events, one a line: `8 set 60 1`, `12 press 4,7` or `20 release 4,7`
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Print the last state as a world file, on one line
    #[arg(long)]
    json: bool,
    /// Print every state that way, from step 0
    #[arg(long)]
    trace: bool,
    /// Take every step, even in a cycle
    #[arg(long)]
    no_skip: bool,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let program = args.world.compile(shell)?;
    let inputs = InputsFile::load(args.inputs.as_deref(), &program, shell)?;
    let mut simulation = Simulation::new(&program);
    inputs.note_unused(args.steps, shell);

    let mut progress = shell.progress(args.steps, "steps").by_total();
    if args.trace {
        return shell.write(|out| {
            (0..=args.steps).try_for_each(|step| {
                inputs.play(&mut simulation, step, Pace::EveryStep, |_| {}, shell)?;
                if shell.output().is_some() {
                    progress(step);
                }
                Ok(simulation.world().write_json(&mut *out)?)
            })
        });
    }

    let pace = if args.no_skip { Pace::EveryStep } else { Pace::Skip };
    let fate = inputs.play(&mut simulation, args.steps, pace, progress, shell)?;
    let summary = summary(args.steps, fate);
    shell.write(|out| {
        if args.json {
            return Ok(simulation.world().write_json(out)?);
        }
        draw(&mut simulation, out, shell)?;
        Ok(writeln!(out, "{summary}")?)
    })
}

fn summary(steps: u64, fate: Fate) -> String {
    let count = |steps: u64| format!("{steps} step{}", if steps == 1 { "" } else { "s" });
    let news = match fate {
        Fate::Moving => String::new(),
        Fate::Settled { since } => format!(" The world settled at step {since}."),
        Fate::Repeats { since, period } => {
            let period = period.map_or_else(|| format!("over {}", count(u64::MAX)), count);
            format!(" From step {since} the world repeats, with a period of {period}.")
        }
    };
    format!("After {}.{news}", count(steps))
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
