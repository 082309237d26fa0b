//! How one agent is drawn at one moment. The page and the SVG picture both draw from this.

use std::borrow::Cow;

use serde::Serialize;

use super::atlas::Atlas;
use super::graph::Graph;
use super::label::{TextStyle, label};
use super::markers::Color;
use super::viewport::{Area, Viewport, rounded};
use crate::runtime::{Agent, AgentId, Appearance, MeterPosition, Simulation};

/// A shape is at least this share of the stage's longer side, so that it can be seen and clicked.
const LEAST_SHAPE: f64 = 1.0 / 50.0;
/// The share that an agent with no costume, and so no size, is given.
const PLAIN_SHAPE: f64 = 1.0 / 32.0;
/// Between a meter and the side of its agent.
const METER_GAP: f64 = 5.0;

/// Lengths are in the stage's units. `x` and `y` are the centre, and the parts are placed about
/// that. Every number is finite. It serialises as `web/figures.js` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Figure<'a> {
    pub id: AgentId,
    pub blueprint: usize,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Higher layers are drawn later.
    #[serde(skip_serializing_if = "is_default")]
    pub layer: f64,
    /// Degrees, clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f64,
    /// Of the body alone. It is 0 for an agent that is not visible.
    pub opacity: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    pub flip_x: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub flip_y: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub glows: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub inert: bool,
    /// The label's lines, joined by line feeds.
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<TextStyle>,
    /// How full the meter is, from 0 to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub level: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub meter: Option<Meter>,
    /// The way that the cone points, in degrees clockwise from the right.
    #[serde(skip_serializing_if = "is_default")]
    pub heading: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub cone: Option<Cone>,
    #[serde(skip_serializing_if = "is_default")]
    pub graph: Option<Graph>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Meter {
    pub area: Area,
    pub color: Color,
}

/// A vision cone, as it is when it points right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cone {
    pub reach: f64,
    /// The lower of its two side corners.
    pub corner: [f64; 2],
}

impl<'a> Figure<'a> {
    /// Also finds its sprite, and brings it into view.
    #[inline]
    pub fn of(
        simulation: &Simulation,
        agent: &Agent<'a>,
        blueprint: usize,
        viewport: &mut Viewport,
        atlas: &mut Atlas,
    ) -> Self {
        let look = agent.appearance();
        let costume = look.costume.as_deref().filter(|_| look.visible);
        let sprite = costume.and_then(|costume| atlas.sprite(costume, look.frame));
        let body = body(&look, sprite.is_some(), viewport.stage.longer_side());
        let mut figure = Self {
            id: agent.id(),
            blueprint,
            x: bounded(look.x),
            y: bounded(look.y),
            width: body.width,
            height: body.height,
            layer: bounded(look.z_index),
            rotation: bounded(look.orientation).to_degrees(),
            opacity: 0.0,
            sprite,
            tint: look.color.map(Color),
            flip_x: look.flip_x,
            flip_y: look.flip_y,
            glows: look.glowing,
            inert: look.inert,
            text: None,
            label: None,
            level: 0.0,
            meter: None,
            heading: 0.0,
            cone: None,
            graph: None,
        };
        if !look.visible {
            return figure;
        }
        let is_gauge = look.meter_is_large;
        figure.opacity = if body.longer_side() > 0.0 { look.alpha } else { 0.0 };
        figure.level = look.meter.unwrap_or(0.0);
        figure.meter = look.meter.map(|_| Meter::of(&look, body));
        figure.graph = Graph::of(agent, body, is_gauge);
        if let Some(corners) = simulation.cone(*agent) {
            (figure.heading, figure.cone) = (look.heading.to_degrees(), Some(Cone::of(corners)));
        }
        (figure.text, figure.label) = label(look, body).unzip();
        if is_gauge || !viewport.is_on_stage(figure.x, figure.y) {
            viewport.reveal(figure.x, figure.y, figure.areas());
        }
        figure
    }

    /// About the room that its body, meter, graph and texts take.
    fn areas(&self) -> impl Iterator<Item = Area> {
        let captions = self.graph.iter().flat_map(|graph| &graph.captions);
        let parts = [
            Some(Area::centered(self.width, self.height)),
            self.meter.map(|meter| meter.area),
            self.graph.as_ref().map(|graph| graph.area),
            self.label.zip(self.text.as_deref()).map(|(style, text)| style.area(text)),
        ];
        parts.into_iter().flatten().chain(captions.map(|(text, style)| style.area(text)))
    }
}

/// The box of an agent's sprite, or of the shape that stands for it, on a stage with this longer side.
fn body(look: &Appearance, has_sprite: bool, side: f64) -> Area {
    let drawn = Area::centered(bounded(look.width), bounded(look.height));
    let square = |share: f64| Area::centered(share * side, share * side);
    match look.costume {
        _ if has_sprite => drawn,
        Some(_) if drawn.longer_side() >= LEAST_SHAPE * side => drawn,
        Some(_) => square(LEAST_SHAPE),
        // A large meter or graph shows where its agent is.
        None if look.meter_is_large => square(0.0),
        None => square(PLAIN_SHAPE),
    }
}

impl Meter {
    /// It stands level with the bottom of the `body`.
    fn of(look: &Appearance, body: Area) -> Self {
        let (width, height) = if look.meter_is_large { (40.0, 80.0) } else { (10.0, 40.0) };
        let left = match look.meter_position {
            _ if look.meter_is_large => -width / 2.0,
            MeterPosition::OutsideLeft => body.left - METER_GAP - width,
            MeterPosition::InsideLeft => body.left + METER_GAP,
            MeterPosition::Middle => -width / 2.0,
            MeterPosition::InsideRight => body.right() - METER_GAP - width,
            MeterPosition::OutsideRight => body.right() + METER_GAP,
        };
        Self {
            area: Area { left: rounded(left), top: rounded(body.bottom() - height), width, height },
            color: Color(look.meter_color.filter(|&color| color != 0).unwrap_or(0xff6600)),
        }
    }
}

impl Cone {
    fn of([eye, _, tip, side]: [[f64; 2]; 4]) -> Self {
        let [tip, side] = [tip, side].map(|[x, y]| [x - eye[0], y - eye[1]]);
        let reach = tip[0].hypot(tip[1]);
        let along = (side[0] * tip[0] + side[1] * tip[1]) / reach;
        let aside = (side[1] * tip[0] - side[0] * tip[1]).abs() / reach;
        let length = |length: f64| if length.is_finite() { rounded(bounded(length)) } else { 0.0 };
        Self { reach: length(reach), corner: [along, aside].map(length) }
    }
}

/// Scripts can compute anything. What is vast counts as merely far, so that sums stay finite.
fn bounded(number: f64) -> f64 {
    number.clamp(-1e9, 1e9)
}
