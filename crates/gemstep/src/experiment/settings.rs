//! The targets of `--set` and `--spawn`, and the values that each takes.

use dslc_diagnostics::{Diagnostic, Diagnostics, Span, grouped, quoted};

use super::{Design, in_option};
use crate::limits::MAX_COMBINATIONS;
use crate::runtime::codes::BAD_EXPERIMENT;
use crate::runtime::inputs::unquoted;
use crate::runtime::target::{Target, listed};
use crate::runtime::{Model, Setup, Value};
use crate::vocabulary::PropType;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub struct Setting {
    pub target: String,
    pub is_spawn: bool,
    /// At least one.
    pub values: Vec<Value>,
}

/// The settings of a design: those of `--set`, and then those of `--spawn`.
pub fn read(model: &Model, design: &Design) -> std::result::Result<Vec<Setting>, Diagnostics> {
    let mut settings: Vec<Setting> = Vec::new();
    for (option, texts) in [("--set", &design.set), ("--spawn", &design.spawn)] {
        for text in texts.iter().map(|text| text.trim()) {
            let setting = Setting::read(model, text, option == "--spawn");
            let setting = setting.map_err(|fault| in_option(option, text, *fault))?;
            let clashes = |other: &Setting| {
                let can_add_up = setting.is_spawn && !(setting.varies() && other.varies());
                other.target == setting.target && !can_add_up
            };
            if settings.iter().any(clashes) {
                let fault =
                    BAD_EXPERIMENT.at(0..setting.target.len(), "this target is given twice");
                return Err(in_option(
                    option,
                    text,
                    fault.help("list all its values at once, as in `=5,10`"),
                ));
            }
            settings.push(setting);
        }
    }
    Ok(settings)
}

impl Setting {
    pub fn varies(&self) -> bool {
        self.values.len() > 1
    }

    /// The target and one value, as an option takes them.
    pub fn written(&self, value: &Value) -> String {
        match value {
            Value::Text(text) if !is_bare(text) => {
                let quote = if text.contains('"') { '\'' } else { '"' };
                format!("{}={quote}{text}{quote}", self.target)
            }
            _ => format!("{}={value}", self.target),
        }
    }

    pub fn apply(&self, value: &Value, setup: &mut Setup) {
        match value.as_number().filter(|_| self.is_spawn) {
            Some(count) => setup.spawn.push((self.target.clone(), count as usize)),
            None => setup.set.push((self.target.clone(), value.clone())),
        }
    }

    fn read(model: &Model, text: &str, is_spawn: bool) -> Result<Self> {
        let Some((target, list)) = text.split_once('=') else {
            let example = if is_spawn { "Bee=20" } else { "Fish.energy=10,20,40" };
            let fault = BAD_EXPERIMENT.at(0..text.len(), "this needs `=` and a value after it");
            return Err(fault.help(format!("write it as in {example}")).into());
        };
        let (start, target) = (target.len() + 1, target.trim_end());
        let kind = if is_spawn {
            check_blueprint(model, target).map(|()| PropType::Number)?
        } else {
            match Target::parse(&model.program, target)? {
                Target::Prop(prop) => prop.kind,
                Target::Test(_) => PropType::Number,
            }
        };
        let mut values = Vec::new();
        for (item, span) in items(list, start) {
            let fault = |message: String| Box::new(BAD_EXPERIMENT.at(span, message));
            let new = read_values(item, kind).map_err(|help| {
                Box::new(
                    fault(format!("{} cannot take {}", quoted(target), quoted(item))).help(help),
                )
            })?;
            let is_count =
                |it: &Value| it.as_number().is_some_and(|it| it >= 0.0 && it.fract() == 0.0);
            if is_spawn && !new.iter().all(is_count) {
                return Err(fault("a number of agents must be whole, and 0 or more".to_owned()));
            }
            values.extend(new);
            if values.len() > MAX_COMBINATIONS {
                return Err(fault(format!(
                    "there are more than {} values",
                    grouped(MAX_COMBINATIONS)
                )));
            }
        }
        Ok(Self { target: target.to_owned(), is_spawn, values })
    }
}

fn check_blueprint(model: &Model, name: &str) -> Result<()> {
    let others = || model.blueprints().skip(1);
    if others().any(|known| known == name) {
        return Ok(());
    }
    let message = format!("there is no blueprint {} to spawn", quoted(name));
    let fault = BAD_EXPERIMENT.at(0..name.len(), message).help(listed("blueprint", others()));
    Err(fault.suggest(name, others()).into())
}

/// The parts of a list between its commas, and their places. A comma in quotes is part of a text.
fn items(list: &str, start: usize) -> impl Iterator<Item = (&str, Span)> {
    let (mut quote, mut is_first) = (None, true);
    let parts = list.split(move |c: char| {
        quote = match quote {
            None if is_first && matches!(c, '\'' | '"') => Some(c),
            open => open.filter(|&open| open != c),
        };
        let is_comma = c == ',' && quote.is_none();
        is_first = is_comma || is_first && c.is_whitespace();
        is_comma
    });
    parts.scan(start, |next, item| {
        let start = std::mem::replace(next, *next + item.len() + 1);
        Some((item.trim(), Span::new(start, start + item.len())))
    })
}

fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}

/// The values of one item of a list, or a hint.
fn read_values(item: &str, kind: PropType) -> std::result::Result<Vec<Value>, &'static str> {
    match kind {
        PropType::Boolean => match item.to_ascii_lowercase().parse::<bool>() {
            Ok(boolean) => Ok(vec![boolean.into()]),
            Err(_) => Err("write `true` or `false`"),
        },
        PropType::Number => {
            let numbers = number(item).map_or_else(|| range(item), |it| Ok(vec![it]))?;
            Ok(numbers.into_iter().map(Value::from).collect())
        }
        _ if item.is_empty() => Err("write `''` for a text that is empty"),
        _ => Ok(vec![unquoted(item).into()]),
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// The values of `FIRST..LAST:STEP`, cut off just past the most that an experiment may have, or a
/// hint. They have no more decimals than FIRST and STEP, so the third of `0.1..1:0.1` is 0.3.
fn range(text: &str) -> std::result::Result<Vec<f64>, &'static str> {
    const FORMS: &str = "write a number, a list such as `5,10,20`, or a range such as `0..100:25`";
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = ends.split_once("..").ok_or(FORMS)?;
    let (Some(first), Some(last), Some(step)) =
        (number(first), number(last), number(step).filter(|&it| it != 0.0))
    else {
        return Err(FORMS);
    };
    let steps = ((last - first).abs() / step.abs() + 1e-9).min(MAX_COMBINATIONS as f64) as usize;
    if steps == 0 && first != last {
        return Err("this range needs a step that fits into it, as in `0..0.5:0.1`");
    }
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, it)| it.len());
    let (decimals, step) = (decimals(first).max(decimals(step)), step.copysign(last - first));
    // Adding 0 turns -0 into 0.
    let nth = |n| number(&format!("{:.decimals$}", first + n as f64 * step)).map(|it| it + 0.0);
    (0..=steps).map(|n| nth(n).ok_or(FORMS)).collect()
}
