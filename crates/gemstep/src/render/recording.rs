//! A run as tracks, for the page to play back. `web/recording.js` describes the packed form.
//!
//! Invariant: the first tick, the last and every `stride`th between them are frames, and each frame
//! is true to its tick. When the recording grows too heavy, the stride doubles.

use std::io::{BufWriter, Write};

use dslc_diagnostics::Diagnostic;
use flate2::{Compression, write::ZlibEncoder};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Serialize, Serializer};

use super::cast::Cast;
use super::figure::Figure;
use super::floor::Floor;
use super::journal::{Journal, Owner, Track};
use super::life::{Life, Props};
use super::sample::Sample;
use super::wardrobe::Wardrobe;
use crate::limits::{MAX_REPLAY_FRAMES, MAX_REPLAY_VALUES};
use crate::runtime::codes::PICTURE_TOO_LARGE;
use crate::runtime::{Agent, AgentId, Simulation};

/// A recording that is heavier than this is thinned as it is made.
const THINNING_WEIGHT: usize = 3_000_000;
/// Thinning for size stops at this many frames, since fewer would show no motion.
const FEWEST_FRAMES: u64 = 16;

/// The owners of the charts' lines and of the global agent's props. Agents come after them.
const CHARTS: Owner = Owner::from_raw_unchecked(0);
const GLOBAL: Owner = Owner::from_raw_unchecked(1);

/// A line of a chart.
struct Series {
    /// None is the global agent.
    blueprint: Option<usize>,
    /// The prop whose mean it is. None is the population.
    prop: Option<String>,
    latest: Sample,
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
    journal: Journal,
    /// How many agents have been seen.
    seen: usize,
    /// What the lives weigh, apart from their changes.
    lives_weight: usize,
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

    fn weight(&self) -> usize {
        self.journal.weight() + self.lives_weight + self.global.weight()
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
        self.journal.open(tick);
        self.note_census(simulation);
        self.global.note(&simulation.global(), &mut self.journal, GLOBAL, 0);
        for agent in simulation.agents() {
            self.note_agent(&agent, &Figure::of(agent.appearance(), floor, wardrobe));
            if self.weight() > MAX_REPLAY_VALUES {
                let message = format!(
                    "by tick {}, there are too many agents and props to replay",
                    simulation.tick()
                );
                let help = "take fewer `--ticks` or agents, or get the figures from `run --csv`";
                return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
            }
        }
        while (self.weight() > THINNING_WEIGHT || self.frames() > MAX_REPLAY_FRAMES) && self.thin()
        {
        }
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
                    let prop = prop.map(str::to_owned);
                    self.series.push(Series { blueprint, prop, latest: Sample::Unset });
                }
                let sample = number.map_or(Sample::Unset, Sample::number);
                self.journal.note(CHARTS, at, &mut self.series[at].latest, sample);
                at += 1;
            }
        }
    }

    fn note_agent(&mut self, agent: &Agent, figure: &Figure) {
        let life = self.lives.entry(agent.id()).or_insert_with(|| {
            self.seen += 1;
            let blueprint = self.cast.number(agent.blueprint());
            let life = Life::new(GLOBAL + self.seen, agent.name(), blueprint, self.latest);
            self.lives_weight += life.weight();
            life
        });
        self.lives_weight -= life.weight();
        life.note(self.latest, agent, figure, &mut self.journal);
        self.lives_weight += life.weight();
    }

    /// Drops every other frame, unless too few would be left. Says whether it did.
    pub fn thin(&mut self) -> bool {
        if self.frames() < 2 * FEWEST_FRAMES {
            return false;
        }
        self.halvings += 1;
        let (stride, latest) = (self.stride(), self.latest);
        let mut gone = FxHashSet::default();
        self.lives.retain(|_, life| {
            let is_in_a_frame = !life.frames(stride, latest).is_empty();
            gone.extend((!is_in_a_frame).then_some(life.owner));
            is_in_a_frame
        });
        self.lives_weight = self.lives.values().map(Life::weight).sum();
        self.journal.thin(stride, |owner| gone.contains(&owner));
        true
    }

    /// JSON, deflated.
    pub fn pack(&self) -> Vec<u8> {
        let (stride, start) = (self.stride(), self.start.unwrap_or(0));
        let mut reader = self.journal.reader(stride);
        let lines = reader.tracks(CHARTS, self.series.len(), 0..=self.latest);
        let packed = PackedRecording {
            ticks: (0..self.frames())
                .map(|frame| start + (frame * stride).min(self.latest))
                .collect(),
            agents: PackedLives(self),
            global: self.global.named(reader.tracks(GLOBAL, self.global.count(), 0..=self.latest)),
            series: Vec::from_iter(self.series.iter().zip(lines).map(|(series, track)| {
                PackedSeries { blueprint: series.blueprint, prop: series.prop.as_deref(), track }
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

#[derive(Serialize)]
struct PackedRecording<'a> {
    ticks: Vec<u64>,
    agents: PackedLives<'a>,
    global: Vec<(&'a str, Track<'a>)>,
    series: Vec<PackedSeries<'a>>,
}

#[derive(Serialize)]
struct PackedSeries<'a> {
    blueprint: Option<usize>,
    prop: Option<&'a str>,
    track: Track<'a>,
}

/// Packs one agent at a time.
struct PackedLives<'a>(&'a Recording);

impl Serialize for PackedLives<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stride, latest) = (self.0.stride(), self.0.latest);
        let mut reader = self.0.journal.reader(stride);
        serializer
            .collect_seq(self.0.lives.values().map(|life| life.packed(&mut reader, stride, latest)))
    }
}
