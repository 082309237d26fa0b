//! `dslc boilerplate render`: a picture, an animation or a live page.

use std::collections::HashSet;
use std::path::PathBuf;

use dslc_boilerplate::render::{self, Animation, View};
use dslc_boilerplate::{Bounds, Pace, Pos, Program, Simulation};

use super::load::{InputsFile, WorldArgs};
use crate::failure::Result;
use crate::picture;
use crate::shell::Shell;

/// An animation of no stated length ends here, if the world has not yet come round.
const MOST_UNASKED_STEPS: u64 = 200;

#[derive(clap::Args)]
#[command(after_help = "The extension of the -o file picks the format: .svg, .png, .gif or .html.

Example:
  dslc boilerplate render counter.bp -o counter.html")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The step to show, or the last of an animation [default: 0, or until the animation comes round]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Events, one a line: `8 set 60 1`, `12 press 4,7` or `20 release 4,7`
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Show only these cells. A page opens on them
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = rectangle, allow_hyphen_values = true)]
    crop: Option<Bounds>,
    /// Pixels a cell [default: 24, or fewer for a large world]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// Steps a second in an animation
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: u8,
}

#[derive(Clone, PartialEq, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
    Gif,
    Html,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let format = picture::format(shell)?;
    let (source, world) = args.world.load(shell)?;
    let refuse = |fault| shell.reject(&source, fault);
    let view = View { crop: args.crop, scale: args.scale };
    if format != Format::Html {
        // A run may be long, so a picture that cannot be made is refused before it.
        view.size(&world).map_err(refuse)?;
    }
    let program = Program::new(&world).map_err(refuse)?;
    let inputs = InputsFile::load(args.inputs.as_deref(), &program, shell)?;
    let steps = match args.steps {
        None if format == Format::Gif => steps_to_come_round(&program, &inputs, shell)?,
        steps => steps.unwrap_or(0),
    };
    inputs.note_unused(steps, shell);

    let mut progress = shell.progress(steps, "steps").by_total();
    let mut simulation = Simulation::new(&program);
    if format != Format::Gif {
        inputs.play(&mut simulation, steps, Pace::Skip, &mut progress, shell)?;
    }
    let title = picture::title(&args.world.file);
    let bytes = match format {
        Format::Svg => render::svg(&mut simulation, view, &title).map_err(refuse)?.into(),
        Format::Png => render::png(&mut simulation, view).map_err(refuse)?,
        Format::Html => render::page(&simulation, args.crop, &title).map_err(refuse)?.into(),
        Format::Gif => {
            let frames = steps.saturating_add(1);
            let mut animation =
                Animation::new(&simulation, view, frames, args.fps.into()).map_err(refuse)?;
            for step in 0..frames {
                inputs.play(&mut simulation, step, Pace::EveryStep, |_| {}, shell)?;
                animation.add(&mut simulation);
                progress(step);
            }
            animation.finish()
        }
    };
    drop(progress);
    shell.print(bytes)
}

/// The last step before the world, with its inputs all done, is as it has been before.
fn steps_to_come_round(program: &Program, inputs: &InputsFile, shell: &Shell) -> Result<u64> {
    let mut simulation = Simulation::new(program);
    let mut seen = HashSet::new();
    for step in 0..=MOST_UNASKED_STEPS {
        inputs.play(&mut simulation, step, Pace::EveryStep, |_| {}, shell)?;
        if inputs.unused(step) == 0 && !seen.insert(simulation.states().to_vec()) {
            return Ok(step - 1);
        }
    }
    shell.note(&format!(
        "the animation stops at step {MOST_UNASKED_STEPS}; `--steps` sets its length"
    ));
    Ok(MOST_UNASKED_STEPS)
}

fn rectangle(text: &str) -> std::result::Result<Bounds, &'static str> {
    let numbers: Option<Vec<i32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        return Err("give the top left cell and a size, such as -5,0,40,20");
    };
    let max = Pos::new(x.saturating_add(width - 1), y.saturating_add(height - 1));
    Ok(Bounds { min: Pos::new(x, y), max })
}
