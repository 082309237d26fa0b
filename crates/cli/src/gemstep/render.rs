//! `dslc gemstep render`: a replay of a run, or a picture of its last tick.

use dslc_gemstep::limits::MAX_SPRITE_BYTES;
use dslc_gemstep::render::{self, Replay, Scene};

use super::run::setup::SetupArgs;
use crate::failure::Result;
use crate::picture::{self, TextFormat};
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "The extension of the -o file picks the format: .svg or .html.

Example:
  dslc gemstep render meadow.gemprj --ticks 1800 -o meadow.html")]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let format = picture::format(shell)?;
    let file_title = picture::title(&args.setup.file);
    let loaded = args.setup.load(shell)?;
    let title =
        loaded.model.label().filter(|label| !label.trim().is_empty()).unwrap_or(&file_title);
    let caption = format!("seed {}", loaded.seed);
    let mut scene = Scene::new(&loaded.model, loaded.sprites.clone());
    let refuse = |fault| shell.reject(&loaded.source, fault);
    let (text, omitted_images) = match format {
        TextFormat::Svg => {
            let simulation = loaded.run(shell, |_| Ok(()))?;
            let svg = render::svg(&mut scene, &simulation, title, &caption).map_err(refuse)?;
            (svg, scene.omitted_images().to_vec())
        }
        TextFormat::Html => {
            let mut replay = Replay::new(scene);
            let simulation = loaded.run(shell, |now| replay.record(now).map_err(refuse))?;
            let page = replay.finish(&simulation, title, &caption).map_err(refuse)?;
            if page.stride > 1 {
                shell.note(&format!("the replay is thinned to one tick in every {}", page.stride));
            }
            (page.html, page.omitted_images)
        }
    };
    for name in omitted_images {
        let most = MAX_SPRITE_BYTES >> 20;
        shell.note(&format!("{name} is drawn as a shape: a picture holds {most} MiB of sprites"));
    }
    shell.print(text)
}
