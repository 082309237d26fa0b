//! What the runs of an experiment come to.
//!
//! Invariant: memory does not grow with the number of seeds, and the order of the runs fixes every digit.

use std::io::{self, Write};

use dslc_diagnostics::{Diagnostic, Diagnostics, counted, grouped};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::expectations::{Miss, Unmet};
use super::tables::{self, RunTable, SeedTable};
use super::{Curve, Ending, Experiment, Output, Statistics};
use crate::limits::MAX_DEBUG_LINES;
use crate::runtime::{UnusedTarget, Value};
use crate::vocabulary::{Prop, Term};

/// How many unmet expectations are kept. The rest are counted.
const KEPT_UNMET: usize = 10;

/// The results of the runs so far. It serialises as its targets, measures and combinations.
pub struct Summary {
    experiment: Experiment,
    combinations: Vec<Combination>,
    seed_table: SeedTable,
    run_table: Option<RunTable>,
    /// For each expectation, the first run of this combination that missed it, and how many did.
    misses: Vec<Option<(Miss, u64)>>,
    unmet: Vec<Unmet>,
    more_unmet: u64,
    not_finite: Option<Diagnostic>,
    limited: Option<Diagnostic>,
    /// The targets that have come to nothing in every run.
    unused: Vec<UnusedTarget>,
    most_ticks: u64,
    lines_cut: u64,
    records: u64,
    had_agents: bool,
}

/// The runs that have the same values.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Combination {
    /// The value of each of [`Experiment::targets`].
    pub values: Vec<Value>,
    /// How long the runs were.
    pub ticks: Statistics,
    /// One for each of [`Experiment::measures`].
    pub measures: Vec<Measured>,
}

/// A measure across the runs of one combination. A run in which it has no value is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Measured {
    /// Its value at the end of a run.
    pub last: Statistics,
    /// Its highest value in a run.
    pub peak: Statistics,
    /// Its course. Empty unless the output is [`Output::Picture`].
    pub curve: Curve,
}

impl Summary {
    pub(super) fn new(experiment: Experiment) -> Self {
        Self {
            misses: experiment.0.expectations.iter().map(|_| None).collect(),
            experiment,
            combinations: Vec::new(),
            seed_table: SeedTable::default(),
            run_table: None,
            unmet: Vec::new(),
            more_unmet: 0,
            not_finite: None,
            limited: None,
            unused: Vec::new(),
            most_ticks: 0,
            lines_cut: 0,
            records: 0,
            had_agents: false,
        }
    }

    /// Takes in the next run. Runs must come in order, and from this summary's experiment.
    ///
    /// # Errors
    ///
    /// Fails if `out` cannot be written. A table with a row for each seed goes there as it grows.
    pub fn add(&mut self, mut ending: Ending, out: &mut impl Write) -> io::Result<()> {
        let experiment = &self.experiment;
        if let (None, Some((tick, column))) = (&self.not_finite, ending.not_finite) {
            self.not_finite = Some(experiment.not_finite(ending.run, tick, column));
        }
        self.limited = self.limited.take().or(ending.limited.take());
        self.most_ticks = self.most_ticks.max(ending.ticks);
        self.lines_cut += ending.lines_cut;
        self.records += ending.records;
        self.had_agents |= ending.had_agents;
        self.run_table = ending.run_table.take();
        if experiment.has_statistics() {
            self.add_statistics(&ending);
        } else if experiment.design().output == Output::Summary && experiment.is_comparison() {
            self.seed_table.write_row(out, experiment, &ending)?;
        }
        self.add_unused(&mut ending);
        self.add_misses(ending);
        Ok(())
    }

    /// Writes what the design's output has after the last run.
    ///
    /// # Errors
    ///
    /// Fails if `out` cannot be written.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.run_table {
            _ if self.experiment.design().output != Output::Summary => Ok(()),
            Some(run_table) => run_table.write(out, &self.experiment),
            None if self.experiment.has_statistics() => tables::write_statistics(out, self),
            None => self.seed_table.write_means(out),
        }
    }

    /// The experiment that it sums up.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The combinations so far. They are kept for a chart, and for a summary that has measures or
    /// a target that varies.
    pub fn combinations(&self) -> &[Combination] {
        &self.combinations
    }

    /// The first few expectations that were not met.
    pub fn unmet(&self) -> &[Unmet] {
        &self.unmet
    }

    /// What may make the results mislead, each kind once. Their source is the project.
    pub fn warnings(&self) -> Diagnostics {
        let warnings: Diagnostics = self.limited.iter().chain(&self.not_finite).cloned().collect();
        warnings.with_source(self.experiment.model().source())
    }

    /// What the runs left out or never came to, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let (plan, mut notes) = (&self.experiment.0, Vec::new());
        if let Some(blueprint) = plan
            .model
            .blueprints()
            .nth(1)
            .filter(|_| !self.had_agents && plan.design.output == Output::Summary)
        {
            notes.push(format!("this run has no agents; add some with `--spawn {blueprint}=20`"));
        }
        notes.extend(self.unused.iter().map(|UnusedTarget { option, had_agent }| {
            let cause =
                if *had_agent { "nothing wrote to that prop" } else { "no such agent was made" };
            format!("`{option}` had no effect, since {cause}")
        }));
        if plan.formulas.iter().any(|formula| formula.text.contains(Prop::IsInert.name())) {
            let note = "totals leave out inert agents, so `isInert` is always false in them; without `--measure`, the table counts those";
            notes.push(note.to_owned());
        }
        if let Some(unused) = plan.setup.inputs.iter().find(|input| input.tick >= self.most_ticks) {
            notes.push(format!(
                "the run ended before the inputs from tick {} on could take effect",
                unused.tick
            ));
        }
        if self.lines_cut > 0 {
            let (cut, most) = (counted(self.lines_cut, "more line"), grouped(MAX_DEBUG_LINES));
            notes.push(format!(
                "cut {cut} from the log: a run prints its first {most} lines of `dbgOut`"
            ));
        }
        if self.records > 0
            && self.run_table.is_none()
            && matches!(plan.design.output, Output::Summary | Output::Csv)
        {
            notes.push(format!(
                "the project logged {}, which `--log` prints",
                counted(self.records, "line")
            ));
        }
        if self.more_unmet > 0 {
            notes
                .push(format!("{} not shown", counted(self.more_unmet, "more failed expectation")));
        }
        let sprites = plan.setup.required_sprites();
        notes.extend(sprites.and_then(|sprites| plan.model.computed_costumes_note(sprites)));
        notes
    }

    fn add_statistics(&mut self, ending: &Ending) {
        let experiment = &self.experiment;
        if ending.run.is_multiple_of(experiment.0.seeds) {
            self.combinations.push(Combination {
                values: experiment.varied(ending.run).map(|(_, value)| value.clone()).collect(),
                ticks: Statistics::default(),
                measures: vec![Measured::default(); ending.values.len()],
            });
        }
        let Some(combination) = self.combinations.last_mut() else { return };
        combination.ticks.add(Some(ending.ticks as f64));
        for (column, (measured, value)) in
            combination.measures.iter_mut().zip(&ending.values).enumerate()
        {
            measured.curve.add(&ending.samples, column, value.as_number(), measured.last);
            measured.last.add(value.as_number());
            measured.peak.add(ending.peaks[column]);
        }
    }

    fn add_unused(&mut self, ending: &mut Ending) {
        if ending.run == 0 {
            self.unused = std::mem::take(&mut ending.unused);
            return;
        }
        self.unused.retain_mut(|known| {
            let again = ending.unused.iter().find(|it| it.option == known.option);
            again.inspect(|again| known.had_agent |= again.had_agent).is_some()
        });
    }

    /// Counts the run's misses, and judges them if it is the last of its combination.
    fn add_misses(&mut self, ending: Ending) {
        for (known, miss) in self.misses.iter_mut().zip(ending.misses) {
            miss.into_iter().for_each(|miss| known.get_or_insert((miss, 0)).1 += 1);
        }
        let plan = &self.experiment.0;
        if ending.run % plan.seeds != plan.seeds - 1 {
            return;
        }
        for (expectation, known) in plan.expectations.iter().zip(&mut self.misses) {
            match known
                .take()
                .and_then(|(first, count)| expectation.judge(&self.experiment, first, count))
            {
                Some(unmet) if self.unmet.len() < KEPT_UNMET => self.unmet.push(unmet),
                unmet => self.more_unmet += u64::from(unmet.is_some()),
            }
        }
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Summary", 3)?;
        fields.serialize_field("targets", &self.experiment.targets().collect::<Vec<_>>())?;
        fields.serialize_field("measures", self.experiment.measures())?;
        fields.serialize_field("combinations", &self.combinations)?;
        fields.end()
    }
}
