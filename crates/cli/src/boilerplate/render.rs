//! `dslc boilerplate render`: a picture, an animation or a live page.

use dslc_boilerplate::limits::MAX_LOOP_STEPS;
use dslc_boilerplate::render::{self, Animation, View};
use dslc_boilerplate::{Bounds, Pos, Program, RunOptions, Testbench};

use super::load::{InputsArgs, WorldArgs, note_shortfalls, progress};
use crate::failure::Result;
use crate::picture;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "The extension of the -o file picks the format: .svg, .png, .gif or .html.

Example:
  dslc boilerplate render counter.bp -o counter.html")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The step to show, or the last of an animation [default: 0, or until the animation repeats]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    #[command(flatten)]
    inputs: InputsArgs,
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
    let (inputs_source, inputs) = args.inputs.load(&program, shell)?;
    let stop = |faults| shell.reject(&inputs_source, faults);
    let steps = match args.steps {
        None if format == Format::Gif => {
            Testbench::loop_length(&program, &inputs).map_err(stop)?.unwrap_or_else(|| {
                shell.note(&format!(
                    "the animation stops at step {MAX_LOOP_STEPS}; `--steps` sets its length"
                ));
                MAX_LOOP_STEPS
            })
        }
        steps => steps.unwrap_or(0),
    };

    let options = RunOptions { steps: Some(steps), ..RunOptions::default() };
    let mut testbench = Testbench::new(&program, &inputs, options);
    let mut progress = progress(&testbench, shell);
    if format != Format::Gif {
        testbench.run(&mut progress).map_err(stop)?;
    }
    let (simulation, title) = (testbench.simulation(), picture::title(&args.world.file));
    let bytes = match format {
        Format::Svg => render::svg(simulation, view, &title).map_err(refuse)?.into(),
        Format::Png => render::png(simulation, view).map_err(refuse)?,
        Format::Html => render::page(simulation, args.crop, &title).map_err(refuse)?.into(),
        Format::Gif => {
            let frames = steps.saturating_add(1);
            let mut animation =
                Animation::new(simulation, view, frames, args.fps.into()).map_err(refuse)?;
            for frame in 0..frames {
                animation.add(testbench.simulation());
                testbench.advance(1, |_| {}).map_err(stop)?;
                progress(frame);
            }
            animation.finish()
        }
    };
    drop(progress);
    note_shortfalls(&testbench, shell);
    shell.print(bytes)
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
