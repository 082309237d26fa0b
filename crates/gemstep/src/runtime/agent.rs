//! A look at one agent of a run.

use std::borrow::Cow;
use std::fmt;

use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserialize, Serialize, Serializer};

use super::features::{Vision, graphing, graphs};
use super::state::World;
use super::value::Value;
use crate::program::{Row, Val};
use crate::vocabulary::{Feature, Prop};

/// Names an agent for as long as it lives. Ids follow the order of creation and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u64);

/// An agent as it is now. It serialises as it does in a trace.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    world: &'a World<'a>,
    row: Row,
}

/// How an agent looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appearance<'a> {
    /// Its centre, across the stage.
    pub x: f64,
    /// Its centre, down the stage.
    pub y: f64,
    /// The width at which it is drawn.
    pub width: f64,
    /// The height at which it is drawn.
    pub height: f64,
    /// The way that it has been moving, in radians clockwise from the right.
    pub heading: f64,
    /// How far its sprite is turned, in radians clockwise.
    pub orientation: f64,
    /// The name of its sprite.
    pub costume: Option<Cow<'a, str>>,
    /// The frame of a sprite sheet.
    pub frame: usize,
    /// Whether the sprite is mirrored from left to right.
    pub flip_x: bool,
    /// Whether the sprite is upside down.
    pub flip_y: bool,
    /// Its tint, as 0xRRGGBB.
    pub color: Option<u32>,
    /// How solid it is, from 0 to 1.
    pub alpha: f64,
    /// Whether it is drawn at all.
    pub visible: bool,
    /// Whether it is inert.
    pub inert: bool,
    /// Agents with higher numbers are drawn on top.
    pub z_index: f64,
    /// Whether it glows.
    pub glowing: bool,
    /// Its label, unless that is empty.
    pub label: Option<Cow<'a, str>>,
    /// The size of the label's letters.
    pub font_size: f64,
    /// The colour of the label.
    pub text_color: Option<u32>,
    /// Where the label stands: a sum of the options of the Graphing prop `textAlign`, or 0.
    pub text_align: u32,
    /// How the label's lines line up: an option of the Graphing prop `textJustify`, or 0.
    pub text_justify: u32,
    /// The width at which the label wraps.
    pub wrap_width: f64,
    /// How full its meter is, from 0 to 1.
    pub meter: Option<f64>,
    /// The colour of the meter.
    pub meter_color: Option<u32>,
    /// Whether the meter is large.
    pub meter_is_large: bool,
    /// Where the meter stands.
    pub meter_position: MeterPosition,
}

/// Where a meter stands, against its agent's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MeterPosition {
    /// Beside it, on the left.
    #[default]
    OutsideLeft,
    /// On it, at the left edge.
    InsideLeft,
    /// On its centre.
    Middle,
    /// On it, at the right edge.
    InsideRight,
    /// Beside it, on the right.
    OutsideRight,
}

impl MeterPosition {
    /// What `setMeterPosition` makes of a word.
    pub(super) fn named(word: &str) -> Self {
        match word {
            "inside-left" => Self::InsideLeft,
            "middle" => Self::Middle,
            "inside-right" => Self::InsideRight,
            "outside-right" => Self::OutsideRight,
            _ => Self::OutsideLeft,
        }
    }
}

/// An agent's line graph.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Graph<'a> {
    /// The number and the value of each of its last points. A histogram has one for each count.
    pub points: Cow<'a, [[f64; 2]]>,
    /// `graphMinX`, `graphMaxX`, `graphMinY` and `graphMaxY`. An axis whose two are equal fits the points.
    pub bounds: [f64; 4],
}

impl<'a> Agent<'a> {
    pub(super) fn new(world: &'a World<'a>, row: Row) -> Self {
        Self { world, row }
    }

    /// Its id, which outlasts this look at it.
    pub fn id(&self) -> AgentId {
        AgentId(self.world.roster.identities[self.row].serial)
    }

    /// An instance's label, or the blueprint's name and a number.
    pub fn name(&self) -> &'a str {
        self.world.name(self.row)
    }

    /// The name of its blueprint.
    pub fn blueprint(&self) -> &'a str {
        self.world.program.blueprint_name(self.world.roster.records[self.row].blueprint)
    }

    /// Whether it is inert, which is the usual way to be dead.
    pub fn is_inert(&self) -> bool {
        self.world.roster.records[self.row].is_inert
    }

    /// Whether a person is steering it.
    pub fn is_steered(&self) -> bool {
        self.world.motions.get(self.row).is_steered
    }

    /// Its place across the stage.
    pub fn x(&self) -> f64 {
        self.world.number(self.row, Prop::X)
    }

    /// Its place down the stage.
    pub fn y(&self) -> f64 {
        self.world.number(self.row, Prop::Y)
    }

    /// What a prop holds: one of its own, a built-in one, or a feature's, as in `Movement.distance`.
    pub fn prop(&self, name: &str) -> Option<Value> {
        let (slot, _) = self.world.find_prop_named(self.row, name)?;
        let value = slot.prop().map_or(self.world.get(self.row, slot), |prop| self.shown(prop));
        Some(Value::unpack(value, &self.world.heap))
    }

    /// The props that scripts gave it, in the order of their declarations.
    pub fn props(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let Self { world, row } = *self;
        let declared = &world.program.blueprints[world.roster.records[row].blueprint].props;
        declared.iter().filter(|prop| !prop.is_hidden).filter_map(move |prop| {
            let value = Some(world.get(row, prop.slot)).filter(|&value| value != Val::ABSENT)?;
            Some((world.program.symbols.text(prop.name), Value::unpack(value, &world.heap)))
        })
    }

    /// What it takes to draw the agent. Every number is finite.
    pub fn appearance(&self) -> Appearance<'a> {
        let Self { world, row } = *self;
        let finite = |number: f64| Some(number).filter(|number| number.is_finite());
        let number = |prop| finite(world.heap.number(self.shown(prop)));
        let color = |prop| {
            number(prop).filter(|_| self.shown(prop) != Val::NULL).map(|it| it as u32 & 0xFF_FFFF)
        };
        let text = |prop| {
            let value = Some(self.shown(prop))
                .filter(|&value| value != Val::UNSET && value != Val::NULL)?;
            Some(world.heap.shown(value)).filter(|text| !text.is_empty())
        };
        let is_true = |prop| world.heap.is_true(self.shown(prop));
        let size = world.pictures.get(row).drawn;
        Appearance {
            x: number(Prop::X).unwrap_or(0.0),
            y: number(Prop::Y).unwrap_or(0.0),
            width: finite(size.width).unwrap_or(0.0),
            height: finite(size.height).unwrap_or(0.0),
            heading: finite(world.motions.get(row).heading).unwrap_or(0.0),
            orientation: number(Prop::Orientation).unwrap_or(0.0),
            costume: text(Prop::CostumeName)
                .filter(|_| world.has(row, Feature::Costume))
                .or_else(|| text(Prop::Skin)),
            frame: number(Prop::CurrentFrame).unwrap_or(0.0) as usize,
            flip_x: is_true(Prop::FlipX),
            flip_y: is_true(Prop::FlipY),
            color: color(Prop::Color),
            alpha: number(Prop::Alpha).unwrap_or(1.0).clamp(0.0, 1.0),
            visible: is_true(Prop::Visible),
            inert: is_true(Prop::IsInert),
            z_index: number(Prop::ZIndex).unwrap_or(0.0),
            glowing: number(Prop::Glow).is_some_and(|seconds| seconds > 0.0),
            label: text(Prop::StatusText),
            font_size: number(Prop::FontSize).unwrap_or(0.0),
            text_color: color(Prop::TextColor),
            text_align: number(Prop::TextAlign).unwrap_or(0.0) as u32,
            text_justify: number(Prop::TextJustify).unwrap_or(0.0) as u32,
            wrap_width: number(Prop::WordWrapWidth).unwrap_or(0.0),
            meter: number(Prop::StatusValue).map(|share| share.clamp(0.0, 1.0)),
            meter_color: color(Prop::StatusValueColor),
            meter_is_large: is_true(Prop::StatusValueIsLarge),
            meter_position: world.graphs.get(row).map(|it| it.meter_position).unwrap_or_default(),
        }
    }

    /// Its line graph, if that follows a prop or has points.
    pub fn graph(&self) -> Option<Graph<'a>> {
        let Self { world, row } = *self;
        let points: Cow<[_]> = match world.graphs.get(row) {
            Some(own) if own.is_histogram => {
                let counts =
                    world.graphs.get(Row::GLOBAL).into_iter().flat_map(|it| it.tally.values());
                counts.enumerate().map(|(index, &count)| [index as f64, count]).collect()
            }
            own => own.map_or(&[][..], |own| own.points()).into(),
        };
        let bound = |prop| Some(world.number(row, prop)).filter(|it| it.is_finite()).unwrap_or(0.0);
        let bounds = [Prop::GraphMinX, Prop::GraphMaxX, Prop::GraphMinY, Prop::GraphMaxY];
        (!points.is_empty() || graphs::follows_prop(world, row))
            .then(|| Graph { points, bounds: bounds.map(bound) })
    }

    /// The label and the height of each bar of its bar graph. Most agents have none.
    pub fn bars(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        let Self { world, row } = *self;
        let own = world.graphs.get(row).filter(|_| world.is_true(row, Prop::BarGraphProp));
        own.into_iter().flat_map(|own| &own.tally).map(|(label, &count)| (label.as_str(), count))
    }

    pub(super) fn cone(&self, vision: &Vision) -> Option<[[f64; 2]; 4]> {
        vision.cone(self.world, self.row)
    }

    #[inline(always)]
    fn shown(&self, prop: Prop) -> Val {
        graphing::shown(self.world, self.row, prop)
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Serialize for Agent<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = |prop| Value::unpack(self.world.get(self.row, prop), &self.world.heap);
        let mut agent = serializer.serialize_struct("Agent", 5 + usize::from(self.is_inert()))?;
        agent.serialize_field("name", self.name())?;
        agent.serialize_field("blueprint", self.blueprint())?;
        agent.serialize_field("x", &value(Prop::X))?;
        agent.serialize_field("y", &value(Prop::Y))?;
        if self.is_inert() {
            agent.serialize_field("inert", &true)?;
        }
        agent.serialize_field("props", &Props(*self))?;
        agent.end()
    }
}

/// Serialises an agent's own props as a map.
pub(super) struct Props<'a>(pub Agent<'a>);

impl Serialize for Props<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.props().try_for_each(|(name, value)| map.serialize_entry(name, &value))?;
        map.end()
    }
}
