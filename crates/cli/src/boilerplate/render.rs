//! `dslc boilerplate render`: a picture, an animation or a live page.

use dslc_boilerplate::render::{self, PictureError, PictureOptions, View};
use dslc_boilerplate::{Bounds, Pos, Program};

use super::load::{InputsArgs, WorldArgs};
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

#[derive(Clone, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
    Gif,
    Html,
}

pub fn run(args: &Args, shell: &Shell) -> Result {
    let format = match picture::format(shell)? {
        Format::Svg => render::Format::Svg,
        Format::Png => render::Format::Png,
        Format::Gif => render::Format::Gif,
        Format::Html => render::Format::Html,
    };
    let (source, world) = args.world.load(shell)?;
    let program = Program::new(&world).map_err(|fault| shell.reject(&source, fault))?;
    let (inputs_source, inputs) = args.inputs.load(&program, shell)?;
    let options = PictureOptions {
        steps: args.steps,
        view: View { crop: args.crop, scale: args.scale },
        fps: args.fps,
        title: picture::title(&args.world.file),
    };
    let progress = |steps| shell.progress(steps, "steps").by_total();
    let picture = render::picture(&program, &inputs, format, &options, progress).map_err(
        |error| match error {
            PictureError::TooLarge(fault) => shell.reject(&source, fault),
            PictureError::Inputs(faults) => shell.reject(&inputs_source, faults),
        },
    )?;
    picture.notes.iter().for_each(|note| shell.note(note));
    shell.print(picture.bytes)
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
