//! The picture of an experiment: charts if it is a comparison, and otherwise its one run.

use std::sync::Arc;

use dslc_diagnostics::Diagnostic;

use super::{ExperimentChart, Replay, Scene};
use crate::experiment::{Experiment, Summary};
use crate::limits::MAX_SPRITE_BYTES;
use crate::runtime::{Simulation, SpriteFolder};

/// The kind of file that a [`Picture`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Charts, or the last tick of a run.
    Svg,
    /// Charts with their numbers, or a replay of a run.
    Html,
}

/// Draws an experiment whose output is [`Picture`](crate::experiment::Output::Picture).
///
/// ```
/// use dslc_gemstep::experiment::{Design, Experiment, Output};
/// use dslc_gemstep::render::{Format, Picture};
/// use dslc_gemstep::{Model, Setup, Source};
///
/// let model = Model::compile(&Source::new("ant.gemscript", "# BLUEPRINT Ant"))?.value;
/// let design = Design { ticks: 5, output: Output::Picture, ..Design::default() };
/// let experiment = Experiment::new(&model, &Setup::default(), &design)?.value;
/// let mut picture = Picture::new(&experiment, None, Format::Html);
/// let (mut summary, mut run, out) = (experiment.summary(), experiment.start(0), &mut std::io::sink());
/// while run.step(out)? {
///     picture.record(run.simulation())?;
/// }
/// summary.add(run.finish()?, out)?;
/// assert!(picture.finish(&summary, Some(run.simulation()), "Ants")?.text.contains("5 ticks"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Picture(Kind);

enum Kind {
    Charts(Format),
    Still(Box<Scene>),
    Replay(Box<Replay>),
}

/// A finished [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureFile {
    /// The SVG or HTML.
    pub text: String,
    /// What was left out to keep it small, a sentence each.
    pub notes: Vec<String>,
}

impl Picture {
    /// A picture of runs that are yet to be made, with costumes from a folder.
    pub fn new(
        experiment: &Experiment,
        sprites: Option<Arc<SpriteFolder>>,
        format: Format,
    ) -> Self {
        let scene = || Scene::new(experiment.model(), sprites);
        Self(match format {
            _ if experiment.is_comparison() => Kind::Charts(format),
            Format::Svg => Kind::Still(Box::new(scene())),
            Format::Html => Kind::Replay(Box::new(Replay::new(scene()))),
        })
    }

    /// Call this after each step of an experiment that has only one run.
    ///
    /// # Errors
    ///
    /// As for [`Replay::record`].
    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Diagnostic> {
        match &mut self.0 {
            Kind::Replay(replay) => replay.record(simulation),
            Kind::Charts(_) | Kind::Still(_) => Ok(()),
        }
    }

    /// Draws the runs. `ended` is the end of the run, which a comparison does not need. `title`
    /// stands in for a project's missing label.
    ///
    /// # Errors
    ///
    /// As for [`Replay::finish`] and [`svg`](super::svg).
    pub fn finish(
        self,
        summary: &Summary,
        ended: Option<&Simulation>,
        title: &str,
    ) -> Result<PictureFile, Diagnostic> {
        let experiment = summary.experiment();
        let title = experiment.model().label().filter(|it| !it.trim().is_empty()).unwrap_or(title);
        let (caption, chart) = (experiment.describe(0), || ExperimentChart::new(summary, title));
        let (text, stride, omitted_images) = match (self.0, ended) {
            (Kind::Still(mut scene), Some(ended)) => {
                (super::svg(&mut scene, ended, title, &caption)?, 1, scene.atlas.omitted)
            }
            (Kind::Replay(replay), Some(ended)) => {
                let page = replay.finish(ended, title, &caption)?;
                (page.html, page.stride, page.omitted_images)
            }
            (Kind::Charts(Format::Svg) | Kind::Still(_), _) => (chart().svg(), 1, Vec::new()),
            (Kind::Charts(Format::Html) | Kind::Replay(_), _) => (chart().page(), 1, Vec::new()),
        };
        let thinned =
            (stride > 1).then(|| format!("the replay is thinned to one tick in every {stride}"));
        let omitted = omitted_images.iter().map(|name| {
            let most = MAX_SPRITE_BYTES >> 20;
            format!("{name} is drawn as a shape: a picture holds {most} MiB of sprites")
        });
        Ok(PictureFile { text, notes: thinned.into_iter().chain(omitted).collect() })
    }
}
