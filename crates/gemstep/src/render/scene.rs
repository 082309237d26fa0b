//! A run as plain data for the stage in `web/stage.js`: a scene, and a frame for each tick.

use std::sync::Arc;

use dslc_page::shorten;
use serde::Serialize;

use super::atlas::{Atlas, Batch};
use super::figure::Figure;
use super::markers::Markers;
use super::series::{self, Series};
use super::viewport::{Area, Viewport};
use crate::runtime::{Agent, Model, Simulation, SpriteFolder};

/// Of the messages of one tick, so many are shown, each with so many characters.
const MOST_MESSAGES: usize = 8;
const LONGEST_MESSAGE: usize = 600;

/// The stage on which a run is drawn, and the sprites that its frames have used. Serialise it for
/// `StageView`.
#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    pub(super) viewport: Viewport,
    #[serde(rename = "blueprints")]
    pub(super) markers: Markers,
    #[serde(skip)]
    pub(super) atlas: Atlas,
}

/// One tick of a run. Serialise it for the `StageView` of its [`Scene`].
///
/// A sprite travels only with the first frame that uses it, so a view must be shown every frame
/// that its scene has made.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame<'a> {
    tick: u64,
    view: Area,
    figures: Vec<Figure<'a>>,
    messages: Option<Messages>,
    new_sprites: Option<Batch>,
    /// Of each of the scene's [`series`](Scene::series).
    values: Vec<Option<f64>>,
}

/// What the project last had to say to the class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Messages {
    pub tick: u64,
    pub texts: Vec<String>,
}

impl Messages {
    pub fn of(simulation: &Simulation) -> Option<Self> {
        let lines = simulation.messages();
        let mut texts: Vec<String> = Vec::new();
        // Each agent of a blueprint may say the same.
        for line in lines {
            let text = shorten(line.value.to_string().trim(), LONGEST_MESSAGE).into_owned();
            if texts.len() == MOST_MESSAGES {
                texts.push("…".to_owned());
                break;
            }
            if !text.is_empty() && !texts.contains(&text) {
                texts.push(text);
            }
        }
        (!texts.is_empty()).then(|| Self { tick: lines[0].tick, texts })
    }
}

impl Scene {
    /// The scene for runs of a model, with costumes from a folder.
    pub fn new(model: &Model, sprites: Option<Arc<SpriteFolder>>) -> Self {
        Self {
            viewport: Viewport::of(model.stage()),
            // The first is the global agent's.
            markers: Markers::new(model.blueprints().skip(1)),
            atlas: Atlas::new(sprites),
        }
    }

    /// The present tick of a run of the scene's model.
    pub fn frame<'a>(&mut self, simulation: &'a Simulation) -> Frame<'a> {
        let figures = self.figures(simulation).map(|(_, figure)| figure).collect();
        Frame {
            tick: simulation.tick(),
            view: self.viewport.view,
            figures,
            messages: Messages::of(simulation),
            new_sprites: self.atlas.take_batch(),
            values: series::values(simulation, &self.markers),
        }
    }

    /// What can be charted of a run. Each frame has a value for each.
    pub fn series(&self, simulation: &Simulation) -> Vec<Series> {
        series::list(simulation, &self.markers)
    }

    /// Each agent with its figure. This widens the view and adds sprites as they need.
    pub(super) fn figures<'a>(
        &mut self,
        simulation: &'a Simulation,
    ) -> impl Iterator<Item = (Agent<'a>, Figure<'a>)> {
        simulation.agents().filter_map(|agent| {
            let blueprint = self.markers.number(agent.blueprint())?;
            Some((
                agent,
                Figure::of(simulation, &agent, blueprint, &mut self.viewport, &mut self.atlas),
            ))
        })
    }
}
