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

use super::figure::Figure;
use super::history::{History, Props};
use super::journal::{Journal, Owner, Track};
use super::sample::{Part, Sample};
use super::scene::{Messages, Scene};
use super::series;
use crate::limits::{MAX_REPLAY_FRAMES, MAX_REPLAY_VALUES};
use crate::runtime::codes::PICTURE_TOO_LARGE;
use crate::runtime::{Agent, AgentId, Simulation};

/// A recording that is heavier than this is thinned as it is made.
const THINNING_WEIGHT: usize = 3_000_000;
/// Thinning for size stops at this many frames, since fewer would show no motion.
const FEWEST_FRAMES: u64 = 16;

/// The owners of the charts' series, the messages and the global agent's props. Agents come after them.
const CHARTS: Owner = Owner::from_raw_unchecked(0);
const MESSAGES: Owner = Owner::from_raw_unchecked(1);
const GLOBAL: Owner = Owner::from_raw_unchecked(2);

#[derive(Default)]
pub struct Recording {
    /// The simulation's tick at the first frame.
    start: Option<u64>,
    /// The last tick noted, counted from there.
    latest: u64,
    /// How many times the recording has been thinned.
    halvings: u32,
    journal: Journal,
    /// How many agents have been seen.
    seen: usize,
    /// What the histories weigh, apart from their changes.
    histories_weight: usize,
    histories: IndexMap<AgentId, History, FxBuildHasher>,
    global: Props,
    /// The latest value of each series.
    series: Vec<Sample>,
    messages: Option<Messages>,
}

impl Recording {
    pub fn stride(&self) -> u64 {
        1 << self.halvings
    }

    fn frames(&self) -> u64 {
        self.latest.div_ceil(self.stride()) + 1
    }

    fn weight(&self) -> usize {
        self.journal.weight() + self.histories_weight + self.global.weight()
    }

    /// The ticks from the first frame to the last.
    pub fn length(&self) -> u64 {
        self.latest
    }

    /// Notes the simulation's present tick, if that is new and either `is_last` or due.
    pub fn note(
        &mut self,
        simulation: &Simulation,
        scene: &mut Scene,
        is_last: bool,
    ) -> Result<(), Diagnostic> {
        let is_first = self.start.is_none();
        let tick = simulation.tick().saturating_sub(*self.start.get_or_insert(simulation.tick()));
        if !(is_first || tick > self.latest && (is_last || tick.is_multiple_of(self.stride()))) {
            return Ok(());
        }
        self.latest = tick;
        self.journal.open(tick);
        self.note_series(series::values(simulation, &scene.markers));
        let messages = Messages::of(simulation);
        if messages != self.messages {
            self.journal.add(MESSAGES, 0, Sample::part(messages.clone().map(Part::Messages)));
            self.messages = messages;
        }
        self.global.note(&simulation.global(), &mut self.journal, GLOBAL, 0);
        for (agent, figure) in scene.figures(simulation) {
            self.note_agent(&agent, &figure);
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

    fn note_series(&mut self, values: Vec<Option<f64>>) {
        self.series.resize(values.len(), Sample::Unset);
        for (track, (value, latest)) in values.into_iter().zip(&mut self.series).enumerate() {
            self.journal.note(CHARTS, track, latest, value.map_or(Sample::Unset, Sample::number));
        }
    }

    fn note_agent(&mut self, agent: &Agent, figure: &Figure) {
        let history = self.histories.entry(agent.id()).or_insert_with(|| {
            self.seen += 1;
            let history =
                History::new(GLOBAL + self.seen, agent.name(), figure.blueprint, self.latest);
            self.histories_weight += history.weight();
            history
        });
        self.histories_weight -= history.weight();
        history.note(self.latest, agent, figure, &mut self.journal);
        self.histories_weight += history.weight();
    }

    /// Drops every other frame, unless too few would be left. Says whether it did.
    pub fn thin(&mut self) -> bool {
        if self.frames() < 2 * FEWEST_FRAMES {
            return false;
        }
        self.halvings += 1;
        let (stride, latest) = (self.stride(), self.latest);
        let mut gone = FxHashSet::default();
        self.histories.retain(|_, history| {
            let is_in_a_frame = !history.frames(stride, latest).is_empty();
            gone.extend((!is_in_a_frame).then_some(history.owner));
            is_in_a_frame
        });
        self.histories_weight = self.histories.values().map(History::weight).sum();
        self.journal.thin(stride, |owner| gone.contains(&owner));
        true
    }

    /// JSON, deflated.
    pub fn pack(&self) -> Vec<u8> {
        let (stride, start) = (self.stride(), self.start.unwrap_or(0));
        let mut reader = self.journal.reader(stride);
        let series = reader.tracks(CHARTS, self.series.len(), 0..=self.latest);
        let messages = reader.tracks(MESSAGES, 1, 0..=self.latest).remove(0);
        let packed = PackedRecording {
            ticks: (0..self.frames())
                .map(|frame| start + (frame * stride).min(self.latest))
                .collect(),
            agents: PackedHistories(self),
            global: self.global.named(reader.tracks(GLOBAL, self.global.count(), 0..=self.latest)),
            series,
            messages,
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
    agents: PackedHistories<'a>,
    global: Vec<(&'a str, Track<'a>)>,
    series: Vec<Track<'a>>,
    messages: Track<'a>,
}

/// Packs one agent at a time.
struct PackedHistories<'a>(&'a Recording);

impl Serialize for PackedHistories<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stride, latest) = (self.0.stride(), self.0.latest);
        let mut reader = self.0.journal.reader(stride);
        serializer.collect_seq(
            self.0.histories.values().map(|history| history.packed(&mut reader, stride, latest)),
        )
    }
}
