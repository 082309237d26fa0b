//! What must hold at the end of a run, and what is said when it does not.

use dslc_diagnostics::{Diagnostic, Diagnostics, Label, Source, Span, counted, grouped, quoted};

use super::codes::EXPECTATION_FAILED;
use super::{Experiment, add_formula};
use crate::runtime::{RunError, Simulation, Value};
use crate::syntax::{self, Arena, ExprKind};

/// How many values of one expectation a failure shows.
const SHOWN_VALUES: usize = 8;

pub struct Expectation {
    formula: usize,
    /// The totals and props in it, each with its own formula.
    operands: Vec<(Span, usize)>,
}

/// An expectation that too few runs of a combination met.
#[derive(Clone, Debug)]
pub struct Unmet {
    /// The first run that failed it. [`Experiment::design_of`] repeats that run.
    pub run: u64,
    /// The fault, with the expectation as its source, and the values of that run beside it.
    pub fault: Diagnostics,
}

/// The values that a run had when it failed an expectation.
pub struct Miss {
    pub run: u64,
    pub tick: u64,
    pub values: Vec<Label>,
}

impl Expectation {
    pub fn new(text: &str, formulas: &mut Vec<Source>) -> Self {
        let formula = add_formula(formulas, "--expect", text);
        let text = &formulas[formula].text.clone();
        let (arena, mut spans) = (Arena::new(), Vec::new());
        syntax::parse_expression(text, &arena).iter().for_each(|it| find_operands(it, &mut spans));
        spans.retain(|span| syntax::parse_expression(&text[span.range()], &arena).is_ok());
        let operand = |span: Span| (span, add_formula(formulas, "--expect", &text[span.range()]));
        Self { formula, operands: spans.into_iter().take(SHOWN_VALUES).map(operand).collect() }
    }

    /// `None` if it holds now.
    pub fn test(
        &self,
        simulation: &mut Simulation,
        formulas: &[Source],
        run: u64,
    ) -> Result<Option<Miss>, RunError> {
        if simulation.holds(self.formula, &formulas[self.formula])? {
            return Ok(None);
        }
        let values = self.operands.iter().filter_map(|&(span, formula)| {
            let text = match simulation.measure(formula, &formulas[formula]).ok()? {
                Value::Text(text) => format!("this is {}", quoted(&text)),
                Value::Unset => "this has no value".to_owned(),
                value => format!("this is {value}"),
            };
            Some(Label { span, text: Some(text) })
        });
        Ok(Some(Miss { values: values.collect(), run, tick: simulation.tick() }))
    }

    /// The fault, unless enough runs met it. `misses` runs did not, of which `first` came first.
    pub fn judge(&self, experiment: &Experiment, first: Miss, misses: u64) -> Option<Unmet> {
        let (runs, source) = (experiment.0.seeds, &experiment.0.formulas[self.formula]);
        let needed = (experiment.design().expect_share * runs as f64 - 1e-9).ceil() as u64;
        let met = runs - misses;
        if met >= needed {
            return None;
        }
        let place = format!("at tick {} with {}", first.tick, experiment.describe(first.run));
        let message = match runs {
            1 => format!("this does not hold {place}"),
            _ => format!(
                "this holds in {} of {}, and {} must; it first fails {place}",
                grouped(met),
                counted(runs, "run"),
                grouped(needed)
            ),
        };
        let fault = EXPECTATION_FAILED.at(0..source.text.len(), message);
        let labels = if first.values.is_empty() { fault.labels.clone() } else { first.values };
        Some(Unmet {
            run: first.run,
            fault: Diagnostics::from(Diagnostic { labels, ..fault }).with_source(source),
        })
    }
}

/// The places of what the operators of an expression work on, but for literals.
fn find_operands(expr: &syntax::Expr, spans: &mut Vec<Span>) {
    match expr.kind {
        ExprKind::Literal(..) => {}
        ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional(_) => {
            expr.children().for_each(|child| find_operands(child, spans));
        }
        _ => spans.push(expr.span),
    }
}
