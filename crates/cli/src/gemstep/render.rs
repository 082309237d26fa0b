//! `dslc gemstep render`: a replay of a run, or a picture of its last tick.

use std::collections::HashMap;

use dslc_gemstep::limits::MAX_SPRITE_BYTES;
use dslc_gemstep::render::{self, Replay, Sprite};
use dslc_gemstep::runtime::SpriteFolder;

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
    let sprites = sprites_in(loaded.sprites.as_deref(), shell);
    let refuse = |fault| shell.reject(&loaded.source, fault);
    let made = match format {
        TextFormat::Svg => {
            render::svg(&loaded.model, &loaded.run(shell, |_| Ok(()))?, sprites, title, &caption)
        }
        TextFormat::Html => {
            let mut replay = Replay::new(&loaded.model, sprites);
            let simulation = loaded.run(shell, |now| replay.record(now).map_err(refuse))?;
            replay.finish(&simulation, title, &caption).map(|page| {
                if page.stride > 1 {
                    shell.note(&format!(
                        "the replay is thinned to one tick in every {}",
                        page.stride
                    ));
                }
                page.html
            })
        }
    };
    let text = made.map_err(refuse)?;
    shell.print(text)
}

/// Finds the frames of costumes, and reads each image once.
fn sprites_in(
    folder: Option<&SpriteFolder>,
    shell: &Shell,
) -> impl FnMut(&str, usize) -> Option<Sprite> {
    let mut images = HashMap::new();
    let mut room = MAX_SPRITE_BYTES;
    move |costume, index| {
        let frame = folder?.frame(costume, index)?;
        let png = images.entry(frame.image).or_insert_with_key(|name| {
            let bytes = folder?.file(name)?;
            let Some(left) = room.checked_sub(bytes.len() as u64) else {
                let most = MAX_SPRITE_BYTES >> 20;
                shell.note(&format!(
                    "{name} is drawn as a shape: a picture holds {most} MiB of sprites"
                ));
                return None;
            };
            room = left;
            Some(bytes)
        });
        let [x, y, width, height] =
            [frame.corner[0], frame.corner[1], frame.size.width, frame.size.height]
                .map(|pixels| pixels as u32);
        Some(Sprite { png: png.clone()?, x, y, width, height })
    }
}
