//! `dslc gemstep render`: a replay of a run, a picture of its last tick, or the charts of an experiment.

use std::io;

use dslc_gemstep::experiment::{Design, Output};
use dslc_gemstep::render::{Format, Picture};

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
    let format = match picture::format(shell)? {
        TextFormat::Svg => Format::Svg,
        TextFormat::Html => Format::Html,
    };
    let design = Design { output: Output::Picture, ..args.setup.design() };
    let session = args.setup.load(&design, shell)?;
    let experiment = &session.experiment;
    let refuse = |fault| shell.reject(experiment.model().source(), fault);
    let mut summary = experiment.summary();
    let mut picture = Picture::new(experiment, session.sprites.clone(), format);
    let ended =
        session.run(&mut summary, &mut io::sink(), |now| picture.record(now).map_err(refuse))?;
    let title = picture::title(&args.setup.file);
    let file = picture.finish(&summary, ended.as_ref(), &title).map_err(refuse)?;
    file.notes.iter().for_each(|note| shell.note(note));
    shell.print(file.text)?;
    session.report(&summary)
}
