//! The tracks of one agent: how it is drawn, and its props.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::figure::{Cone, Figure, Meter};
use super::graph::Graph;
use super::journal::{Journal, Owner, Reader, Track};
use super::label::TextStyle;
use super::markers::Color;
use super::sample::{Part, Sample};
use super::viewport::rounded;
use crate::runtime::{Agent, Value};

/// The weight of an agent with no changes, and of each of its props.
const AGENT_WEIGHT: usize = 40;
const PROP_WEIGHT: usize = 2;
/// Stands for a number that a figure lacks, or that is as the page assumes.
const UNSET: f64 = f64::NAN;

/// How a number of a figure is kept.
#[derive(Clone, Copy, PartialEq)]
enum Kept {
    /// To two decimals, and packed in steps.
    Place,
    /// To two decimals.
    Number,
    Color,
    Flag,
}

/// An agent's first tracks, named as a [`Figure`] serialises. Its [`PARTS`] come next, and then its props.
const TRACKS: [(&str, Kept); 15] = [
    ("x", Kept::Place),
    ("y", Kept::Place),
    ("width", Kept::Number),
    ("height", Kept::Number),
    ("layer", Kept::Number),
    ("rotation", Kept::Number),
    ("opacity", Kept::Number),
    ("sprite", Kept::Number),
    ("tint", Kept::Color),
    ("flipX", Kept::Flag),
    ("flipY", Kept::Flag),
    ("glows", Kept::Flag),
    ("inert", Kept::Flag),
    ("level", Kept::Number),
    ("heading", Kept::Number),
];
const PARTS: [&str; 5] = ["text", "label", "meter", "cone", "graph"];
const FIRST_PROP_TRACK: usize = TRACKS.len() + PARTS.len();

/// The number for each of the [`TRACKS`].
#[inline]
fn numbers(figure: &Figure) -> [f64; TRACKS.len()] {
    let unless = |plain: f64, number: f64| if number == plain { UNSET } else { number };
    let flag = |is_raised: bool| if is_raised { 1.0 } else { UNSET };
    [
        figure.x,
        figure.y,
        figure.width,
        figure.height,
        unless(0.0, figure.layer),
        unless(0.0, figure.rotation),
        unless(1.0, figure.opacity),
        figure.sprite.map_or(UNSET, |sprite| sprite as f64),
        figure.tint.map_or(UNSET, |tint| tint.0.into()),
        flag(figure.flip_x),
        flag(figure.flip_y),
        flag(figure.glows),
        flag(figure.inert),
        unless(0.0, figure.level),
        unless(0.0, figure.heading),
    ]
}

/// The latest of each of the [`PARTS`].
#[derive(Default)]
struct Parts {
    text: Option<Rc<String>>,
    label: Option<TextStyle>,
    meter: Option<Meter>,
    cone: Option<Cone>,
    graph: Option<Box<Graph>>,
}

impl Parts {
    /// Catches up with a figure, and tells `changed` the index and value of each part that differs.
    #[inline]
    fn update(&mut self, figure: &Figure, mut changed: impl FnMut(usize, Sample)) {
        if figure.text.as_deref() != self.text.as_deref().map(String::as_str) {
            self.text = figure.text.as_deref().map(|text| Rc::new(text.to_owned()));
            changed(0, self.text.clone().map_or(Sample::Unset, Sample::Text));
        }
        if std::mem::replace(&mut self.label, figure.label) != figure.label {
            changed(1, Sample::part(figure.label.map(Part::Label)));
        }
        if std::mem::replace(&mut self.meter, figure.meter) != figure.meter {
            changed(2, Sample::part(figure.meter.map(Part::Meter)));
        }
        if std::mem::replace(&mut self.cone, figure.cone) != figure.cone {
            changed(3, Sample::part(figure.cone.map(Part::Cone)));
        }
        if figure.graph.as_ref() != self.graph.as_deref() {
            self.graph = figure.graph.clone().map(Box::new);
            changed(4, Sample::part(self.graph.clone().map(Part::Graph)));
        }
    }
}

/// One agent, from the first tick at which it was seen to the last.
pub struct History {
    pub owner: Owner,
    name: Box<str>,
    blueprint: usize,
    first_seen: u64,
    last_seen: u64,
    /// The latest value of each track.
    numbers: [f64; TRACKS.len()],
    parts: Parts,
    props: Props,
}

impl History {
    pub fn new(owner: Owner, name: &str, blueprint: usize, tick: u64) -> Self {
        Self {
            owner,
            name: dslc_page::shorten(name, 200).into(),
            blueprint,
            first_seen: tick,
            last_seen: tick,
            numbers: [UNSET; TRACKS.len()],
            parts: Parts::default(),
            props: Props::default(),
        }
    }

    /// What it weighs apart from its changes.
    pub fn weight(&self) -> usize {
        AGENT_WEIGHT + self.props.weight()
    }

    #[inline]
    pub fn note(&mut self, tick: u64, agent: &Agent, figure: &Figure, journal: &mut Journal) {
        self.last_seen = tick;
        for (track, (&number, latest)) in numbers(figure).iter().zip(&mut self.numbers).enumerate()
        {
            if number.to_bits() == latest.to_bits() {
                continue;
            }
            let number = if number.is_nan() { UNSET } else { rounded(number) };
            if number != std::mem::replace(latest, number) {
                let sample = match TRACKS[track].1 {
                    _ if number.is_nan() => Sample::Unset,
                    Kept::Place | Kept::Number => Sample::Number(number),
                    Kept::Color => Sample::Color(Color(number as u32)),
                    Kept::Flag => Sample::Flag(true),
                };
                journal.add(self.owner, track, sample);
            }
        }
        self.parts
            .update(figure, |part, sample| journal.add(self.owner, TRACKS.len() + part, sample));
        self.props.note(agent, journal, self.owner, FIRST_PROP_TRACK);
    }

    /// The frames that have it.
    pub fn frames(&self, stride: u64, latest: u64) -> Range<u64> {
        let last = if self.last_seen == latest {
            latest.div_ceil(stride)
        } else {
            self.last_seen / stride
        };
        self.first_seen.div_ceil(stride)..last + 1
    }

    pub fn packed<'a>(
        &'a self,
        reader: &mut Reader<'a>,
        stride: u64,
        latest: u64,
    ) -> PackedHistory<'a> {
        let count = FIRST_PROP_TRACK + self.props.count();
        let mut tracks =
            reader.tracks(self.owner, count, self.first_seen..=self.last_seen).into_iter();
        let figure =
            TRACKS.into_iter().chain(PARTS.map(|name| (name, Kept::Number))).zip(tracks.by_ref());
        let figure = figure.filter(|(_, track)| !track.is_empty()).map(|((name, kept), track)| {
            (name, if kept == Kept::Place { track.in_steps() } else { track })
        });
        let frames = self.frames(stride, latest);
        PackedHistory {
            name: &self.name,
            blueprint: self.blueprint,
            first: frames.start,
            end: frames.end,
            figure: figure.collect(),
            props: self.props.named(tracks),
        }
    }
}

#[derive(Serialize)]
pub struct PackedHistory<'a> {
    name: &'a str,
    blueprint: usize,
    first: u64,
    end: u64,
    figure: IndexMap<&'static str, Track<'a>, FxBuildHasher>,
    props: Vec<(&'a str, Track<'a>)>,
}

/// Props by name, with their latest values. An agent's props only ever grow in number.
#[derive(Default)]
pub struct Props(Vec<(Box<str>, Sample)>);

impl Props {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn weight(&self) -> usize {
        PROP_WEIGHT * self.count()
    }

    #[inline]
    pub fn note(&mut self, agent: &Agent, journal: &mut Journal, owner: Owner, first_track: usize) {
        for (at, (name, value)) in agent.props().enumerate() {
            if at == self.0.len() {
                self.0.push((name.into(), Sample::Unset));
            }
            journal.note(owner, first_track + at, &mut self.0[at].1, prop_sample(value));
        }
    }

    /// Gives each of their tracks its name.
    pub fn named<'a>(
        &'a self,
        tracks: impl IntoIterator<Item = Track<'a>>,
    ) -> Vec<(&'a str, Track<'a>)> {
        self.0.iter().map(|(name, _)| &**name).zip(tracks).collect()
    }
}

fn prop_sample(value: Value) -> Sample {
    match value {
        Value::Number(number) => Sample::number(number),
        Value::Boolean(flag) => Sample::Flag(flag),
        Value::Unset | Value::Null => Sample::Unset,
        other => Sample::text(&other.to_string()),
    }
}
