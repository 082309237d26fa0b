//! The replay page.

use base64::prelude::{BASE64_STANDARD, Engine};
use dslc_diagnostics::{Diagnostic, counted, grouped};
use dslc_page::{Page, cards};
use maud::{Markup, html};
use serde::Serialize;

use super::atlas::Batch;
use super::recording::Recording;
use super::scene::Scene;
use super::series::Series;
use super::viewport::Area;
use crate::runtime::Simulation;

/// With base 64 and the page's own code, a recording of this size makes a file under 5 MB.
const MOST_PACKED_BYTES: usize = 3_500_000;
const CHART_LIBRARY: &str = concat!(
    "/*! uPlot\n",
    include_str!("vendor/uplot/LICENSE"),
    "*/\n",
    include_str!("vendor/uplot/uPlot.js"),
);

/// As `web/main.js` reads it.
#[derive(Serialize)]
struct Data<'a> {
    scene: &'a Scene,
    view: Area,
    sprites: Option<Batch>,
    series: &'a [Series],
    recording: String,
}

/// Records a run, and makes a self-contained HTML page that plays it back.
///
/// The page stays under 5 MB, sprites aside, by keeping only every second tick, or every fourth and
/// so on. It then says so. Only a crowd of many thousands makes it larger.
pub struct Replay {
    scene: Scene,
    /// As they were at the first frame.
    first_series: Option<Vec<Series>>,
    recording: Recording,
}

/// A finished [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayPage {
    /// The HTML file.
    pub html: String,
    /// The ticks from one frame to the next. It is 1 unless the replay is thinned.
    pub stride: u64,
    /// The images that would have passed [`MAX_SPRITE_BYTES`](crate::limits::MAX_SPRITE_BYTES).
    /// Their agents are drawn as shapes.
    pub omitted_images: Vec<String>,
}

impl Replay {
    /// An empty replay, on a scene that has made no frame.
    pub fn new(scene: Scene) -> Self {
        Self { scene, first_series: None, recording: Recording::default() }
    }

    /// Looks at the simulation. Call this after setup, and after every tick.
    ///
    /// # Errors
    ///
    /// Fails if even a thinned recording would pass
    /// [`MAX_REPLAY_VALUES`](crate::limits::MAX_REPLAY_VALUES).
    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Diagnostic> {
        self.first_series.get_or_insert_with(|| self.scene.series(simulation));
        self.recording.note(simulation, &mut self.scene, false)
    }

    /// The page, which ends with the simulation as it stands. `caption` goes under the title.
    ///
    /// # Errors
    ///
    /// As for [`record`](Self::record).
    pub fn finish(
        mut self,
        simulation: &Simulation,
        title: &str,
        caption: &str,
    ) -> Result<ReplayPage, Diagnostic> {
        self.recording.note(simulation, &mut self.scene, true)?;
        let mut packed = self.recording.pack();
        while packed.len() > MOST_PACKED_BYTES && self.recording.thin() {
            packed = self.recording.pack();
        }
        let mut series = self.scene.series(simulation);
        for (last, first) in series.iter_mut().zip(self.first_series.iter().flatten()) {
            last.is_featured |= first.is_featured;
        }
        let (view, sprites) = (self.scene.viewport.view, self.scene.atlas.take_batch());
        let page = Page {
            language: "GEMSTEP",
            title,
            summary: &format!("{} · {caption}", counted(self.recording.length(), "tick")),
            main: content(view, self.recording.stride()),
            data: &Data {
                scene: &self.scene,
                view,
                sprites,
                series: &series,
                recording: BASE64_STANDARD.encode(packed),
            },
            styles: &[
                include_str!("vendor/uplot/uPlot.min.css"),
                include_str!("web/stage.css"),
                include_str!("web/replay.css"),
            ],
            libraries: &[],
            modules: &[
                CHART_LIBRARY,
                include_str!("web/recording.js"),
                include_str!("web/sprites.js"),
                include_str!("web/figures.js"),
                include_str!("web/stage.js"),
                include_str!("web/population.js"),
                include_str!("web/chart.js"),
                include_str!("web/charts.js"),
                include_str!("web/main.js"),
            ],
        };
        Ok(ReplayPage {
            html: page.into_html(),
            stride: self.recording.stride(),
            omitted_images: self.scene.atlas.omitted,
        })
    }
}

fn content(view: Area, stride: u64) -> Markup {
    html! {
        section.card.stage {
            div #screen.screen.replay style=(format!("--ratio:{:.4}", view.width / view.height)) {}
            div #toolbar.toolbar { input #scrubber type="range" value="0" aria-label="Tick" autocomplete="off"; }
            @if stride > 1 {
                p #thinned.notice {
                    "This replay is thinned to keep the file small: it shows one tick in every "
                    (grouped(stride)) ". The run itself took them all."
                }
            }
        }
        aside {
            (cards::card("Agent", html! {
                div #chooser.chooser {
                    div role="status" { p #agent-name {} p #agent-hint.hint {} }
                }
                dl #agent.facts {}
            }))
            (cards::card("Population", html! { div #population {} }))
            (cards::card("Global", html! { dl #global.facts {} }))
            (cards::keys(&[
                ("Space", "Play or pause"),
                (", . R", "Back, on, reset"),
                ("P N", "Choose an agent"),
            ]))
        }
        section #chart-panel.wide aria-label="Charts" {}
    }
}
