//! The replay page.

use base64::prelude::{BASE64_STANDARD, Engine};
use dslc_diagnostics::{Diagnostic, counted, grouped};
use dslc_page::{Page, Text, cards};
use maud::{Markup, html};
use serde::Serialize;

use super::cast::Role;
use super::floor::Floor;
use super::recording::Recording;
use super::wardrobe::{Image, Pose, Sprite, Wardrobe};
use crate::runtime::{Model, Simulation};

/// With base 64 and the page's own code, a recording of this size makes a file under 5 MB.
const MOST_PACKED_BYTES: usize = 3_500_000;
const CHART_LIBRARY: &str = concat!(
    "/*! uPlot\n",
    include_str!("vendor/uplot/LICENSE"),
    "*/\n",
    include_str!("vendor/uplot/uPlot.iife.min.js"),
);

#[derive(Serialize)]
struct Data<'a> {
    floor: &'a Floor,
    blueprints: &'a [Role<'a>],
    images: Vec<String>,
    poses: Vec<&'a Pose>,
    recording: String,
}

/// Records a run, and makes a self-contained HTML page that plays it back.
///
/// The page stays under 5 MB, sprites aside, by keeping only every second tick, or every fourth and
/// so on. It then says so. Only a crowd of many thousands makes it larger.
pub struct Replay<'a> {
    floor: Floor,
    wardrobe: Wardrobe<'a>,
    recording: Recording,
}

/// A finished [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayPage {
    /// The HTML file.
    pub html: String,
    /// The ticks from one frame to the next. It is 1 unless the replay is thinned.
    pub stride: u64,
}

impl<'a> Replay<'a> {
    /// An empty replay of a run of `model`. `sprites` finds a costume's frame.
    pub fn new(model: &Model, sprites: impl FnMut(&str, usize) -> Option<Sprite> + 'a) -> Self {
        let (floor, wardrobe) = (Floor::of(model.stage()), Wardrobe::new(sprites));
        Self { floor, wardrobe, recording: Recording::default() }
    }

    /// Looks at the simulation. Call this after setup, and after every tick.
    ///
    /// # Errors
    ///
    /// Fails if even a thinned recording would pass
    /// [`MAX_REPLAY_VALUES`](crate::limits::MAX_REPLAY_VALUES).
    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Diagnostic> {
        self.recording.note(simulation, &mut self.floor, &mut self.wardrobe, false)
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
        self.recording.note(simulation, &mut self.floor, &mut self.wardrobe, true)?;
        let mut packed = self.recording.pack();
        while packed.len() > MOST_PACKED_BYTES && self.recording.thin() {
            packed = self.recording.pack();
        }
        let roles: Vec<_> = self.recording.cast.roles().collect();
        let page = Page {
            language: "GEMSTEP",
            title,
            summary: &format!("{} · {caption}", counted(self.recording.length(), "tick")),
            main: content(&self.floor, &roles, self.recording.stride()),
            data: &Data {
                floor: &self.floor,
                blueprints: &roles,
                images: self.wardrobe.images().map(Image::data_url).collect(),
                poses: self.wardrobe.poses().collect(),
                recording: BASE64_STANDARD.encode(packed),
            },
            styles: &[include_str!("vendor/uplot/uPlot.min.css"), include_str!("web/replay.css")],
            libraries: &[CHART_LIBRARY],
            modules: &[
                include_str!("web/recording.js"),
                include_str!("web/sprites.js"),
                include_str!("web/stage.js"),
                include_str!("web/charts.js"),
                include_str!("web/main.js"),
            ],
        };
        Ok(ReplayPage { html: page.into_html(), stride: self.recording.stride() })
    }
}

fn content(floor: &Floor, roles: &[Role], stride: u64) -> Markup {
    html! {
        section.card.stage {
            div.screen.replay style=(format!("--ratio:{:.4}", floor.view.width / floor.view.height)) {
                div.view { canvas #stage role="img" aria-label="The stage" {} }
            }
            div #toolbar.toolbar { input #scrubber type="range" value="0" aria-label="Tick"; }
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
            (cards::card("Population", population(roles)))
            (cards::card("Global", html! { dl #global.facts {} }))
            (cards::keys(&[
                ("Space", "Play or pause"),
                (", . R", "Back, on, reset"),
                ("P N", "Choose an agent"),
            ]))
        }
        section.wide aria-label="Charts" {
            div #charts {}
            select #more-charts aria-label="Add a chart" { option { "Add a chart…" } }
            template #line-sample {
                svg width="26" height="4" aria-hidden="true" { path d="M0 2h26" stroke-width="3" {} }
            }
        }
    }
}

fn population(roles: &[Role]) -> Markup {
    html! {
        ul.legend.cast {
            @for (number, role) in roles.iter().enumerate() {
                li {
                    button id={ "blueprint-" (number) } title="Choose the next agent of this blueprint" {
                        svg id={ "badge-" (number) } width="22" height="22" viewBox="-.7 -.7 1.4 1.4" aria-hidden="true" { (role.badge()) }
                        (Text(role.name))
                        b id={ "count-" (number) } {}
                    }
                }
            }
        }
    }
}
