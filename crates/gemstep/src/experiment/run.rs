//! One run of an experiment: its ticks, what it writes, and how it ends.

use std::io::{self, Write};

use dslc_diagnostics::{Diagnostic, print_json};
use serde::Serialize;

use super::curves::Samples;
use super::expectations::Miss;
use super::tables::RunTable;
use super::{Experiment, Output, csv};
use crate::runtime::{LogKind, RunError, Simulation, UnusedTarget, Value};

/// How many bytes of notes may wait to be taken.
const MAX_NOTE_BYTES: usize = 64 << 20;

/// A run under way. It borrows nothing, so it can be stored or sent to another thread.
pub struct Run {
    experiment: Experiment,
    simulation: Simulation,
    state: State,
    /// The first cells of each of its rows: the values that vary, and the seed.
    row_start: Vec<u8>,
    notes: String,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    SetUp,
    Running,
    /// Its last tick has run.
    Last,
}

/// What a [`Summary`](super::Summary) needs to know of a run.
#[derive(Default)]
pub struct Ending {
    pub(super) run: u64,
    pub(super) ticks: u64,
    /// The value of each measure when it was last taken, and its highest.
    pub(super) values: Vec<Value>,
    pub(super) peaks: Vec<Option<f64>>,
    pub(super) samples: Samples,
    /// The first tick at which a measure was no number, and that measure.
    pub(super) not_finite: Option<(u64, usize)>,
    pub(super) limited: Option<Diagnostic>,
    pub(super) unused: Vec<UnusedTarget>,
    /// For each expectation, unless it held.
    pub(super) misses: Vec<Option<Miss>>,
    pub(super) lines_cut: u64,
    /// How many log lines and messages the project recorded.
    pub(super) records: u64,
    pub(super) had_agents: bool,
    /// Only for the summary of a single run.
    pub(super) run_table: Option<RunTable>,
}

/// Why a run did not reach its end.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Stop {
    /// A script or a measure failed.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Fault(#[from] RunError),
    /// The output could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// A line of a trace, with what tells its run from the others.
#[derive(Serialize)]
struct TraceLine<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    setting: Vec<(&'a str, &'a Value)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    state: &'a Simulation,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    measures: Vec<(&'a str, &'a Value)>,
}

impl Run {
    pub(super) fn new(experiment: Experiment, run: u64) -> Self {
        let simulation = Simulation::start(experiment.model(), &experiment.setup(run), |_| ());
        let mut row_start = Vec::new();
        if experiment.has_seed_column() {
            let seed = Value::Text(experiment.seed(run).to_string());
            let _ = csv::write_cells(
                &mut row_start,
                experiment.varied(run).map(|it| it.1).chain([&seed]),
            );
            row_start.push(b',');
        }
        let ending = Ending { run, ..Ending::default() };
        Self {
            experiment,
            simulation,
            state: State::SetUp,
            row_start,
            notes: String::new(),
            ending,
        }
    }

    /// Goes on to the next state and writes what the design's output has for it. The first call
    /// gives the state after setup, and each later one runs a tick. Gives `false` once the run is over.
    ///
    /// # Errors
    ///
    /// Fails if a script or a measure does, or if `out` cannot be written.
    pub fn step(&mut self, out: &mut impl Write) -> Result<bool, Stop> {
        let stepped = self.advance(out);
        let logged = self.read_log(out);
        stepped.and_then(|has_state| Ok(logged.map(|()| has_state)?))
    }

    /// The simulation as it stands.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The simulation, to keep.
    pub fn into_simulation(self) -> Simulation {
        self.simulation
    }

    /// Takes the lines that debugging statements and watched props have given, ready for a terminal.
    pub fn take_notes(&mut self) -> String {
        std::mem::take(&mut self.notes)
    }

    /// Measures the run as it stands, and tests the expectations. Call it once.
    ///
    /// # Errors
    ///
    /// Fails if the run did, or if a measure or an expectation cannot be computed.
    pub fn finish(&mut self) -> Result<Ending, RunError> {
        self.simulation.check()?;
        self.measure()?;
        let Self { experiment: Experiment(plan), simulation, ending, .. } = self;
        let mut ending = std::mem::replace(ending, Ending { run: ending.run, ..Ending::default() });
        for expectation in &plan.expectations {
            ending.misses.push(expectation.test(simulation, &plan.formulas, ending.run)?);
        }
        if let Some(run_table) = &mut ending.run_table {
            run_table.end(simulation, plan.columns.graphs(&ending.values), plan.design.ticks);
        }
        ending.ticks = simulation.tick();
        ending.limited = simulation.limited().cloned();
        ending.unused = simulation.unused_targets();
        ending.lines_cut += simulation.lines_cut();
        ending.had_agents |= simulation.agents().next().is_some();
        Ok(ending)
    }

    fn advance(&mut self, out: &mut impl Write) -> Result<bool, Stop> {
        match self.state {
            State::SetUp => self.begin(out)?,
            State::Running => drop(self.simulation.step()?),
            // This runs no tick, but delivers the RoundStop of a last round that has ended.
            State::Last => return Ok(self.simulation.step_toward(0)?),
        }
        let (Experiment(plan), tick) = (&self.experiment, self.simulation.tick());
        let mut is_last = tick >= plan.design.ticks || self.simulation.is_over();
        if let Some(until) = plan.until.filter(|_| tick > 0 && !is_last) {
            is_last = self.simulation.holds(until, &plan.formulas[until])?;
        }
        self.state = if is_last { State::Last } else { State::Running };
        let (is_written, has_measures) =
            (plan.design.writes(tick, is_last), !plan.design.measure.is_empty());
        match plan.design.output {
            Output::Csv if is_written => {
                self.measure()?;
                out.write_all(&self.row_start)?;
                csv::write_row(
                    out,
                    [&(tick as f64).into()].into_iter().chain(&self.ending.values),
                )?;
            }
            Output::Trace if is_written => {
                if has_measures {
                    self.measure()?;
                }
                self.write_trace_line(out)?;
            }
            Output::Picture if self.experiment.is_comparison() => {
                self.measure()?;
                self.ending.samples.add(tick, &self.ending.values);
            }
            _ if self.experiment.has_statistics() => self.measure()?,
            _ => {}
        }
        Ok(true)
    }

    fn begin(&mut self, out: &mut impl Write) -> Result<(), Stop> {
        self.simulation.check()?;
        let (experiment, ending) = (&self.experiment, &mut self.ending);
        ending.had_agents = self.simulation.agents().next().is_some();
        let names = match experiment.design().output {
            Output::Csv if ending.run == 0 => {
                experiment.measures().iter().map(String::as_str).collect()
            }
            Output::Log if ending.run == 0 => vec!["agent", "kind", "value"],
            Output::Summary if !experiment.is_comparison() => {
                ending.run_table = Some(RunTable::begin(&self.simulation));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let seed = experiment.has_seed_column().then_some("seed");
        Ok(csv::write_row(
            out,
            experiment.targets().chain(seed).chain(["tick"]).chain(names).map(Value::from),
        )?)
    }

    fn measure(&mut self) -> Result<(), RunError> {
        let (Experiment(plan), ending) = (&self.experiment, &mut self.ending);
        plan.columns.measure(&mut self.simulation, &plan.formulas, &mut ending.values)?;
        ending.peaks.resize(ending.values.len(), None);
        for (column, (peak, value)) in ending.peaks.iter_mut().zip(&ending.values).enumerate() {
            let Some(number) = value.as_number() else { continue };
            if number.is_nan() {
                ending.not_finite.get_or_insert((self.simulation.tick(), column));
            }
            if number.is_nan() || peak.is_none_or(|peak| number > peak) {
                *peak = Some(number);
            }
        }
        Ok(())
    }

    fn write_trace_line(&self, out: &mut impl Write) -> io::Result<()> {
        let (experiment, run) = (&self.experiment, self.ending.run);
        let line = TraceLine {
            setting: experiment.varied(run).map(|(it, value)| (&it.target[..], value)).collect(),
            seed: experiment.has_seed_column().then(|| experiment.seed(run)),
            state: &self.simulation,
            measures: experiment
                .measures()
                .iter()
                .map(String::as_str)
                .zip(&self.ending.values)
                .collect(),
        };
        print_json::line(out, &line)
    }

    /// Sends each new line of the log where it belongs.
    fn read_log(&mut self, out: &mut impl Write) -> io::Result<()> {
        for line in self.simulation.take_log() {
            if !line.kind.is_record() {
                if self.notes.len() < MAX_NOTE_BYTES {
                    self.experiment.note(&mut self.notes, self.ending.run, &line);
                } else {
                    self.ending.lines_cut += 1;
                }
            } else if self.experiment.design().output == Output::Log {
                out.write_all(&self.row_start)?;
                let tick = (line.tick as f64).into();
                csv::write_row(
                    out,
                    [tick, Value::Text(line.agent), line.kind.name().into(), line.value],
                )?;
            } else if let LogKind::Log | LogKind::Message = line.kind {
                self.ending.records += 1;
                self.ending.run_table.iter_mut().for_each(|run_table| run_table.add_line(&line));
            }
        }
        Ok(())
    }
}

fn as_map<S: serde::Serializer>(
    pairs: &[(&str, &Value)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}
