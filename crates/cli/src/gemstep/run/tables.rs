//! The totals of runs: as CSV for a spreadsheet, and as tables for a person.

use std::io::{self, Write};

use dslc_diagnostics::printable;
use dslc_gemstep::runtime::{Census, Simulation, TICKS_PER_SECOND, Value};

const GLOBAL: &str = "global";

/// The name and value of each total. The global agent is alone, so it has no population or means.
pub fn totals(census: &[Census]) -> impl Iterator<Item = (String, Option<f64>)> {
    names(census).zip(values(census))
}

fn names(census: &[Census]) -> impl Iterator<Item = String> {
    census.iter().flat_map(|Census { blueprint, means, .. }| {
        let population = (*blueprint != GLOBAL).then(|| format!("{blueprint}.population"));
        let suffix = if population.is_some() { "_mean" } else { "" };
        population
            .into_iter()
            .chain(means.iter().map(move |(prop, _)| format!("{blueprint}.{prop}{suffix}")))
    })
}

fn values(census: &[Census]) -> impl Iterator<Item = Option<f64>> {
    census.iter().flat_map(|census| {
        let population = (census.blueprint != GLOBAL).then_some(Some(census.population as f64));
        population.into_iter().chain(census.means.iter().map(|&(_, mean)| mean))
    })
}

/// Writes the first line of the CSV. No name in it can be taken for a formula.
pub fn write_csv_header(
    out: &mut impl Write,
    has_seed: bool,
    simulation: &Simulation,
) -> io::Result<()> {
    let census = simulation.census();
    let harmless = |name: String| {
        let quote = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{quote}{}", printable(&name))
    };
    let fixed = has_seed.then_some("seed").into_iter().chain(["tick"]).map(str::to_owned);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fixed.chain(names(&census).map(harmless)))?;
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Writes one tick. Its cells are numbers or empty, so none needs quotes.
pub fn write_csv_row(
    out: &mut impl Write,
    seed: Option<u64>,
    simulation: &Simulation,
) -> io::Result<()> {
    if let Some(seed) = seed {
        write!(out, "{seed},")?;
    }
    write!(out, "{}", simulation.tick())?;
    for value in values(&simulation.census()) {
        out.write_all(b",")?;
        if let Some(number) = value.filter(|number| number.is_finite()) {
            serde_json::to_writer(&mut *out, &Value::Number(number))?;
        }
    }
    out.write_all(b"\n")
}

/// The rows of a summary at one moment: each blueprint with its means, and the global agent's props.
pub fn summary_rows(simulation: &Simulation) -> Vec<[String; 2]> {
    let mut rows = Vec::new();
    for census in simulation.census().iter().filter(|census| census.blueprint != GLOBAL) {
        let inert = census.inert;
        let inert = if inert > 0 { format!(" ({inert} inert)") } else { String::new() };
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
            Value::Text(text) => dslc_diagnostics::quoted(&text),
            other => other.to_string(),
        };
        [format!("  {name}"), shown]
    }));
    rows
}

/// How far a run got, in words.
pub fn extent(simulation: &Simulation, rounds: usize) -> String {
    let ticks = simulation.tick();
    let ending = match simulation.round() {
        Some(_) if simulation.is_over() => ", to the end of the last round".to_owned(),
        None if simulation.is_over() => ", until a script stopped it".to_owned(),
        Some(round) => format!(", into round {} of {rounds}", round + 1),
        None => String::new(),
    };
    let plural = if ticks == 1 { "" } else { "s" };
    format!(
        "{ticks} tick{plural} ({} s){ending}",
        rounded(Some(ticks as f64 / TICKS_PER_SECOND as f64))
    )
}

/// A number with two decimals at most, or two digits if it is small.
pub fn rounded(number: Option<f64>) -> String {
    let Some(number) = number else { return "-".to_owned() };
    let short = if number.abs() < 0.1 { format!("{number:.1e}") } else { format!("{number:.2}") };
    Value::Number(short.parse().unwrap_or(number)).to_string()
}

/// Writes rows in columns: the first to the left, and the others to the right.
pub fn write_table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter().map(|row| printable(&row[column]).chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> =
        (0..rows.first().map_or(0, Vec::len)).map(|column| width(column).min(60)).collect();
    for row in rows {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
                0 => format!("{:width$}", printable(cell)),
                _ => format!("  {:>width$}", printable(cell)),
            });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
