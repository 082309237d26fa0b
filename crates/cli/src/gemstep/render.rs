//! `dslc gemstep render`: a replay of a run, a picture of its last tick, or the charts of an experiment.

use std::io;

use dslc_gemstep::experiment::{Design, Output, Summary};
use dslc_gemstep::limits::MAX_SPRITE_BYTES;
use dslc_gemstep::render::{self, ExperimentChart, Replay, Scene};

use super::run::session::Session;
use super::run::setup::SetupArgs;
use crate::failure::Result;
use crate::picture::{self, TextFormat};
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(
    after_help = "The extension of the -o file picks the format: .svg or .html. With --seeds, --measure or
several values, it draws charts of the runs.

Examples:
  dslc gemstep render meadow.gemprj --ticks 1800 -o meadow.html
  dslc gemstep render pond.gemprj --seeds 1..20 --spawn Weed=0..40:10 -o weeds.svg"
)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let format = picture::format(shell)?;
    let design = Design { output: Output::Picture, ..args.setup.design() };
    let session = args.setup.load(&design, shell)?;
    let (experiment, file_title) = (&session.experiment, picture::title(&args.setup.file));
    let label = experiment.model().label().filter(|label| !label.trim().is_empty());
    let (title, mut summary) = (label.unwrap_or(&file_title), experiment.summary());
    let text = if experiment.is_comparison() {
        session.run_all(&mut summary, &mut io::sink())?;
        let chart = ExperimentChart::new(&summary, title);
        match format {
            TextFormat::Svg => chart.svg(),
            TextFormat::Html => chart.page(),
        }
    } else {
        draw_run(&session, &mut summary, format, title, shell)?
    };
    shell.print(text)?;
    session.report(&summary)
}

fn draw_run(
    session: &Session,
    summary: &mut Summary,
    format: TextFormat,
    title: &str,
    shell: &Shell,
) -> Result<String> {
    let (model, caption) = (session.experiment.model(), session.experiment.describe(0));
    let (mut scene, out) = (Scene::new(model, session.sprites.clone()), &mut io::sink());
    let refuse = |fault| shell.reject(model.source(), fault);
    let (text, omitted_images) = match format {
        TextFormat::Svg => {
            let simulation = session.run_first(summary, out, |_| Ok(()))?;
            let svg = render::svg(&mut scene, &simulation, title, &caption).map_err(refuse)?;
            (svg, scene.omitted_images().to_vec())
        }
        TextFormat::Html => {
            let mut replay = Replay::new(scene);
            let simulation =
                session.run_first(summary, out, |now| replay.record(now).map_err(refuse))?;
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
    Ok(text)
}
