//! A run as tracks, for the page to play back. `web/recording.js` describes the packed form.
//!
//! Invariant: the first tick, the last and every `stride`th between them are frames, and each frame
//! is true to its tick. When the recording grows too heavy, the stride doubles.

use std::io::{BufWriter, Write};

use dslc_diagnostics::Diagnostic;
use flate2::{Compression, write::ZlibEncoder};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use super::cast::Cast;
use super::figure::Figure;
use super::floor::Floor;
use super::track::{Packed, Sample, Track};
use super::wardrobe::Wardrobe;
use crate::limits::{MAX_REPLAY_FRAMES, MAX_REPLAY_VALUES};
use crate::runtime::codes::PICTURE_TOO_LARGE;
use crate::runtime::{Agent, AgentId, Simulation, Value};

/// A recording that is heavier than this is thinned as it is made.
const THINNING_WEIGHT: usize = 3_000_000;
/// Thinning for size stops at this many frames, since fewer would show no motion.
const FEWEST_FRAMES: u64 = 16;
/// The weight of an agent with no changes.
const AGENT_WEIGHT: usize = 40;

/// The tracks of a figure, named as in the page.
const FIGURE_TRACKS: [&str; 21] = [
    "x",
    "y",
    "width",
    "height",
    "layer",
    "rotation",
    "opacity",
    "pose",
    "tint",
    "flipX",
    "flipY",
    "glows",
    "inert",
    "label",
    "labelSize",
    "labelColor",
    "labelAcross",
    "labelDown",
    "meter",
    "meterColor",
    "meterIsLarge",
];

fn figure_samples(figure: Figure) -> [Sample; FIGURE_TRACKS.len()] {
    use Sample::{Color, Number, Unset};
    let (label, meter) = (figure.label.as_ref(), figure.meter.as_ref());
    let unless =
        |plain: f64, number: f64| if number == plain { Unset } else { Sample::rough(number) };
    let size = label.map_or(Unset, |label| Sample::rough(label.size));
    let color = label.map_or(Unset, |label| Color(label.color));
    let (across, down) = label.map_or((0, 0), |label| (label.across, label.down));
    [
        Sample::rough(figure.x),
        Sample::rough(figure.y),
        Sample::rough(figure.width),
        Sample::rough(figure.height),
        unless(0.0, figure.layer),
        unless(0.0, figure.rotation),
        unless(1.0, figure.opacity),
        figure.pose.map_or(Unset, |pose| Number(pose.raw().into())),
        figure.tint.map_or(Unset, Color),
        Sample::raised(figure.flip_x),
        Sample::raised(figure.flip_y),
        Sample::raised(figure.glows),
        Sample::raised(figure.inert),
        figure.label.map_or(Unset, |label| Sample::Text(label.text.into())),
        size,
        color,
        unless(0.0, across.into()),
        unless(0.0, down.into()),
        meter.map_or(Unset, |meter| Sample::rough(meter.level)),
        meter.map_or(Unset, |meter| Color(meter.color)),
        Sample::raised(meter.is_some_and(|meter| meter.is_large)),
    ]
}

/// Props by name. An agent's props only ever grow in number.
#[derive(Default)]
struct Props(Vec<(Box<str>, Track)>);

impl Props {
    /// Gives the weight added.
    fn note(&mut self, tick: u64, agent: &Agent) -> usize {
        let mut weight = 0;
        for (at, (name, value)) in agent.props().enumerate() {
            if at == self.0.len() {
                self.0.push((name.into(), Track::default()));
                weight += 2;
            }
            weight += self.0[at].1.note(tick, prop_sample(value));
        }
        weight
    }

    fn thin(&mut self, stride: u64) -> usize {
        self.0.iter_mut().map(|(_, track)| 2 + track.thin(stride)).sum()
    }

    fn packed(&self, stride: u64) -> Vec<(&str, Packed<'_>)> {
        self.0.iter().map(|(name, track)| (&**name, track.packed(stride))).collect()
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

/// One agent, from the first tick at which it was seen to the last.
struct Life {
    name: Box<str>,
    blueprint: usize,
    first_seen: u64,
    last_seen: u64,
    figure: Box<[Track; FIGURE_TRACKS.len()]>,
    props: Props,
}

/// A line of a chart.
struct Series {
    /// None is the global agent.
    blueprint: Option<usize>,
    /// The prop whose mean it is. None is the population.
    prop: Option<String>,
    track: Track,
}

#[derive(Default)]
pub struct Recording {
    pub cast: Cast,
    /// The simulation's tick at the first frame.
    start: Option<u64>,
    /// The last tick noted, counted from there.
    latest: u64,
    /// How many times the recording has been thinned.
    halvings: u32,
    weight: usize,
    lives: IndexMap<AgentId, Life, FxBuildHasher>,
    global: Props,
    series: Vec<Series>,
}

impl Recording {
    pub fn stride(&self) -> u64 {
        1 << self.halvings
    }

    fn frames(&self) -> u64 {
        self.latest.div_ceil(self.stride()) + 1
    }

    /// The ticks from the first frame to the last.
    pub fn length(&self) -> u64 {
        self.latest
    }

    /// Notes the simulation's present tick, if that is new and either `is_last` or due.
    pub fn note(
        &mut self,
        simulation: &Simulation,
        floor: &mut Floor,
        wardrobe: &mut Wardrobe,
        is_last: bool,
    ) -> Result<(), Diagnostic> {
        let is_first = self.start.is_none();
        let tick = simulation.tick().saturating_sub(*self.start.get_or_insert(simulation.tick()));
        if !(is_first || tick > self.latest && (is_last || tick.is_multiple_of(self.stride()))) {
            return Ok(());
        }
        self.latest = tick;
        self.note_census(simulation);
        self.weight += self.global.note(tick, &simulation.global());
        for agent in simulation.agents() {
            self.note_agent(&agent, Figure::of(agent.appearance(), floor, wardrobe));
            if self.weight > MAX_REPLAY_VALUES {
                let message = format!(
                    "by tick {}, there are too many agents and props to replay",
                    simulation.tick()
                );
                let help = "take fewer `--ticks` or agents, or get the figures from `run --csv`";
                return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
            }
        }
        while (self.weight > THINNING_WEIGHT || self.frames() > MAX_REPLAY_FRAMES) && self.thin() {}
        Ok(())
    }

    fn note_census(&mut self, simulation: &Simulation) {
        let mut at = 0;
        let global = simulation.global();
        for census in simulation.census() {
            let is_global = census.blueprint == global.blueprint();
            let blueprint = (!is_global).then(|| self.cast.number(census.blueprint));
            let population = blueprint.map(|_| (None, Some(census.population as f64)));
            let means = census.means.iter().map(|&(prop, mean)| (Some(prop), mean));
            for (prop, number) in population.into_iter().chain(means) {
                if at == self.series.len() {
                    let (prop, track) = (prop.map(str::to_owned), Track::default());
                    self.series.push(Series { blueprint, prop, track });
                }
                let sample = number.map_or(Sample::Unset, Sample::number);
                self.weight += self.series[at].track.note(self.latest, sample);
                at += 1;
            }
        }
    }

    fn note_agent(&mut self, agent: &Agent, figure: Figure) {
        let tick = self.latest;
        let life = self.lives.entry(agent.id()).or_insert_with(|| {
            self.weight += AGENT_WEIGHT;
            Life {
                name: dslc_page::shorten(agent.name(), 200).into(),
                blueprint: self.cast.number(agent.blueprint()),
                first_seen: tick,
                last_seen: tick,
                figure: Box::default(),
                props: Props::default(),
            }
        });
        life.last_seen = tick;
        for (track, sample) in life.figure.iter_mut().zip(figure_samples(figure)) {
            self.weight += track.note(tick, sample);
        }
        self.weight += life.props.note(tick, agent);
    }

    /// Drops every other frame, unless too few would be left. Says whether it did.
    pub fn thin(&mut self) -> bool {
        if self.frames() < 2 * FEWEST_FRAMES {
            return false;
        }
        self.halvings += 1;
        let (stride, latest) = (self.stride(), self.latest);
        self.lives.retain(|_, life| !life.frames(stride, latest).is_empty());
        let lives = self.lives.values_mut().map(|life| {
            let figure: usize = life.figure.iter_mut().map(|track| track.thin(stride)).sum();
            AGENT_WEIGHT + figure + life.props.thin(stride)
        });
        let series = self.series.iter_mut().map(|series| series.track.thin(stride));
        self.weight = lives.chain(series).sum::<usize>() + self.global.thin(stride);
        true
    }

    /// JSON, deflated.
    pub fn pack(&self) -> Vec<u8> {
        let (stride, start) = (self.stride(), self.start.unwrap_or(0));
        let packed = PackedRecording {
            ticks: (0..self.frames())
                .map(|frame| start + (frame * stride).min(self.latest))
                .collect(),
            agents: PackedLives(self),
            global: self.global.packed(stride),
            series: Vec::from_iter(self.series.iter().map(|series| PackedSeries {
                blueprint: series.blueprint,
                prop: series.prop.as_deref(),
                track: series.track.packed(stride),
            })),
        };
        let write = || {
            let mut sink = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::new(3)));
            serde_json::to_writer(&mut sink, &packed)?;
            sink.flush()?;
            sink.into_inner()?.finish()
        };
        write().expect("writing to memory cannot fail")
    }
}

impl Life {
    /// The frames that have it.
    fn frames(&self, stride: u64, latest: u64) -> std::ops::Range<u64> {
        let last = if self.last_seen == latest {
            latest.div_ceil(stride)
        } else {
            self.last_seen / stride
        };
        self.first_seen.div_ceil(stride)..last + 1
    }

    fn packed(&self, stride: u64, latest: u64) -> PackedLife<'_> {
        let tracks = FIGURE_TRACKS.into_iter().zip(self.figure.iter());
        let figure = tracks.filter(|(_, track)| !track.is_empty()).map(|(name, track)| {
            let packed = track.packed(stride);
            (name, if matches!(name, "x" | "y") { packed.in_steps() } else { packed })
        });
        let frames = self.frames(stride, latest);
        PackedLife {
            name: &self.name,
            blueprint: self.blueprint,
            first: frames.start,
            end: frames.end,
            figure: figure.collect(),
            props: self.props.packed(stride),
        }
    }
}

#[derive(Serialize)]
struct PackedRecording<'a> {
    ticks: Vec<u64>,
    agents: PackedLives<'a>,
    global: Vec<(&'a str, Packed<'a>)>,
    series: Vec<PackedSeries<'a>>,
}

#[derive(Serialize)]
struct PackedSeries<'a> {
    blueprint: Option<usize>,
    prop: Option<&'a str>,
    track: Packed<'a>,
}

#[derive(Serialize)]
struct PackedLife<'a> {
    name: &'a str,
    blueprint: usize,
    first: u64,
    end: u64,
    figure: IndexMap<&'static str, Packed<'a>, FxBuildHasher>,
    props: Vec<(&'a str, Packed<'a>)>,
}

/// Packs one agent at a time.
struct PackedLives<'a>(&'a Recording);

impl Serialize for PackedLives<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stride, latest) = (self.0.stride(), self.0.latest);
        serializer.collect_seq(self.0.lives.values().map(|life| life.packed(stride, latest)))
    }
}
