//! Summaries for a person: of one run, of each seed, or of each combination.

use std::io::{self, Write};

use dslc_diagnostics::{Align, Table, counted, printable, quoted};

use super::columns::GLOBAL;
use super::{Combination, Ending, Experiment, Statistics, Summary};
use crate::runtime::{LogLine, Simulation, TICKS_PER_SECOND, Value};

/// How many log lines and messages the summary of one run shows.
const SHOWN_LINES: usize = 20;
/// The least width of a column in the table of seeds, which is written before its numbers are known.
const NUMBER_WIDTH: usize = 7;

/// The summary of a single run: its totals at the start and at the end, and what it logged.
pub struct RunTable {
    start: Vec<[String; 2]>,
    end: Vec<[String; 2]>,
    extent: String,
    lines: Vec<LogLine>,
    more_lines: u64,
}

impl RunTable {
    pub fn begin(simulation: &Simulation) -> Self {
        let (end, extent, lines) = Default::default();
        Self { start: totals(simulation), end, extent, lines, more_lines: 0 }
    }

    pub fn add_line(&mut self, line: &LogLine) {
        if self.lines.len() < SHOWN_LINES {
            self.lines.push(line.clone());
        } else {
            self.more_lines += 1;
        }
    }

    pub fn end<'a>(
        &mut self,
        simulation: &Simulation,
        graphs: impl Iterator<Item = (&'a String, &'a Value)>,
        ticks: u64,
    ) {
        self.end = totals(simulation);
        self.end.extend(graphs.map(|(name, value)| [name.clone(), rounded(value.as_number())]));
        self.extent = extent(simulation, ticks);
    }

    pub fn write(&self, out: &mut impl Write, experiment: &Experiment) -> io::Result<()> {
        writeln!(out, "{}{}, seed {}\n", title(experiment), self.extent, experiment.seed(0))?;
        let mut table = Table::new([Align::Left, Align::Right]);
        table.row(["", "start", "end"]);
        let starts = self.start.iter().map(|[_, start]| &start[..]).chain(std::iter::repeat("-"));
        self.end.iter().zip(starts).for_each(|([name, end], start)| table.row([name, start, end]));
        write!(out, "{table}")?;
        if self.lines.is_empty() {
            return Ok(());
        }
        let mut table = Table::new([Align::Right, Align::Left]);
        table.row(["tick", "agent", "kind", "text"]);
        for LogLine { tick, agent, kind, value, .. } in &self.lines {
            table.row([&tick.to_string(), agent, kind.name(), &value.to_string()]);
        }
        write!(out, "\n{table}")?;
        match self.more_lines {
            0 => Ok(()),
            more => writeln!(out, "and {}, which `--log` prints", counted(more, "more line")),
        }
    }
}

/// A row for each seed, and one for the mean of each column.
#[derive(Default)]
pub struct SeedTable {
    widths: Vec<usize>,
    columns: Vec<Statistics>,
}

impl SeedTable {
    pub fn write_row(
        &mut self,
        out: &mut impl Write,
        experiment: &Experiment,
        ending: &Ending,
    ) -> io::Result<()> {
        if self.widths.is_empty() {
            let names =
                ["ticks"].into_iter().chain(experiment.measures().iter().map(String::as_str));
            let names: Vec<_> = names.map(|name| printable(name).into_owned()).collect();
            let last_seed = experiment.seed(experiment.runs() - 1).to_string();
            self.widths.push(last_seed.len().max("seed".len()));
            self.widths.extend(names.iter().map(|name| name.chars().count().max(NUMBER_WIDTH)));
            self.columns.resize(names.len(), Statistics::default());
            self.write(out, "seed", names.into_iter())?;
        }
        let numbers = || {
            [Some(ending.ticks as f64)]
                .into_iter()
                .chain(ending.values.iter().map(Value::as_number))
        };
        self.columns.iter_mut().zip(numbers()).for_each(|(column, number)| column.add(number));
        self.write(out, &experiment.seed(ending.run).to_string(), numbers().map(rounded))
    }

    pub fn write_means(&self, out: &mut impl Write) -> io::Result<()> {
        self.write(out, "mean", self.columns.iter().map(|column| rounded(column.mean())))
    }

    fn write(
        &self,
        out: &mut impl Write,
        first: &str,
        cells: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let Some((&width, widths)) = self.widths.split_first() else { return Ok(()) };
        write!(out, "{first:width$}")?;
        cells.zip(widths).try_for_each(|(cell, &width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)
    }
}

/// Writes a table for each measure, with a row for each combination.
pub fn write_statistics(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let experiment = summary.experiment();
    writeln!(out, "{}{}", title(experiment), experiment.extent())?;
    let mut write_table = |name: &str,
                           headings: &[&str],
                           of: &dyn Fn(&Combination) -> Vec<Statistics>| {
        let mut table = Table::new([Align::Right]);
        let headings = headings.iter().flat_map(|&heading| [heading, "sd", "95% interval"]);
        table.row(experiment.targets().chain(["runs"]).chain(headings));
        for combination in summary.combinations() {
            let (values, statistics) =
                (combination.values.iter().map(Value::to_string), of(combination));
            let runs = statistics[0].count().to_string();
            table.row(values.chain([runs]).chain(statistics.iter().flat_map(Statistics::cells)));
        }
        write!(out, "\n{}\n{table}", printable(name))
    };
    for (column, name) in experiment.measures().iter().enumerate() {
        let of = |it: &Combination| vec![it.measures[column].last, it.measures[column].peak];
        write_table(name, &["mean last", "mean peak"], &of)?;
    }
    if experiment.design().until.is_some() {
        write_table("ticks", &["mean"], &|it| vec![it.ticks])?;
    }
    Ok(())
}

impl Experiment {
    /// How many runs there are and how long, in words.
    pub fn extent(&self) -> String {
        let seeds = match [self.seed(0), self.seed(self.runs() - 1)] {
            [first, last] if first == last => format!("seed {first}"),
            [first, last] => format!("seeds {first} to {last}"),
        };
        let (runs, ticks) = (counted(self.runs(), "run"), counted(self.design().ticks, "tick"));
        format!("{runs} of up to {ticks}, {seeds}")
    }
}

impl Statistics {
    /// The mean, the deviation and the interval, for a person.
    pub fn cells(&self) -> [String; 3] {
        let interval = self.interval().map(|ends| ends.map(|end| rounded(Some(end))).join(" to "));
        [rounded(self.mean()), rounded(self.deviation()), interval.unwrap_or_else(|| rounded(None))]
    }
}

fn title(experiment: &Experiment) -> String {
    let label = experiment.model().label().filter(|label| !label.is_empty());
    label.map(|label| format!("{}: ", printable(label))).unwrap_or_default()
}

/// Each blueprint with its means, and the global agent's props.
fn totals(simulation: &Simulation) -> Vec<[String; 2]> {
    let mut rows = Vec::new();
    for census in simulation.census().iter().filter(|census| census.blueprint != GLOBAL) {
        let inert =
            if census.inert > 0 { format!(" (and {} inert)", census.inert) } else { String::new() };
        rows.push([census.blueprint.to_owned(), format!("{}{inert}", census.population)]);
        rows.extend(
            census.means.iter().map(|&(prop, mean)| [format!("  mean {prop}"), rounded(mean)]),
        );
    }
    let mut props = simulation.global().props().peekable();
    rows.extend(props.peek().map(|_| [GLOBAL.to_owned(), String::new()]));
    rows.extend(props.map(|(name, value)| {
        let shown = match value {
            Value::Number(number) => rounded(Some(number)),
            Value::Unset => rounded(None),
            Value::Text(text) => quoted(&text),
            other => other.to_string(),
        };
        [format!("  {name}"), shown]
    }));
    rows
}

/// How far a run that was to have so many ticks got, in words.
fn extent(simulation: &Simulation, planned: u64) -> String {
    let ticks = simulation.tick();
    let ending = match simulation.round() {
        Some(_) if simulation.is_over() => ", to the end of the last round".to_owned(),
        None if simulation.is_over() => ", until a script stopped it".to_owned(),
        _ if ticks < planned => ", until the condition held".to_owned(),
        Some(round) => format!(", into round {} of {}", round + 1, simulation.model().rounds()),
        None => String::new(),
    };
    let seconds = rounded(Some(ticks as f64 / TICKS_PER_SECOND as f64));
    format!("{} ({seconds} s){ending}", counted(ticks, "tick").replace(',', ""))
}

/// A number with two decimals at most, or two digits if it is small.
pub fn rounded(number: Option<f64>) -> String {
    let Some(number) = number else { return "-".to_owned() };
    let short = if number.abs() < 0.1 { format!("{number:.1e}") } else { format!("{number:.2}") };
    Value::Number(short.parse().unwrap_or(number)).to_string()
}
