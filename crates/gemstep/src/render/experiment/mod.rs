//! Charts of an experiment: each measure over time, and its last value against the setting.

mod axis;
mod plots;

use dslc_page::svg::{self, CARD, LINE, Length, MUTED, PAPER};
use dslc_page::{Page, Text, shorten};
use maud::{Markup, html};

use self::plots::{HEIGHT, Plots, WIDTH};
use crate::experiment::{Combination, Summary};

const MARGIN: f64 = 20.0;
const HEADER_HEIGHT: f64 = 64.0;
const LEGEND_ROW_HEIGHT: f64 = 22.0;
/// The room for a measure's name above its plots.
const NAME_HEIGHT: f64 = 34.0;
/// About how wide a letter of the legend is.
const LETTER_WIDTH: f64 = 7.2;

/// The charts of an experiment whose output is [`Picture`](crate::experiment::Output::Picture).
///
/// Over time, each combination has a line for the mean of its runs, in a band from the lowest run to
/// the highest. Against the first target that varies, each has a point with its 95% interval.
///
/// ```
/// use dslc_gemstep::experiment::{Design, Experiment, Output};
/// use dslc_gemstep::render::ExperimentChart;
/// use dslc_gemstep::{Model, Setup, Source};
///
/// let model = Model::compile(&Source::new("ant.gemscript", "# BLUEPRINT Ant"))?.value;
/// let design = Design { spawn: vec!["Ant=1,2".into()], output: Output::Picture, ..Design::default() };
/// let experiment = Experiment::new(&model, &Setup::default(), &design)?.value;
/// let (mut summary, mut out) = (experiment.summary(), std::io::sink());
/// for index in 0..experiment.runs() {
///     let mut run = experiment.start(index);
///     while run.step(&mut out)? {}
///     summary.add(run.finish()?, &mut out)?;
/// }
/// assert!(ExperimentChart::new(&summary, "Ants").svg().contains("Ant.population"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ExperimentChart<'a> {
    summary: &'a Summary,
    title: &'a str,
    plots: Plots<'a>,
    /// The measures that are drawn.
    measures: Vec<usize>,
}

impl<'a> ExperimentChart<'a> {
    /// The charts of the runs so far. Of the usual totals, those that never differ are left out.
    pub fn new(summary: &'a Summary, title: &'a str) -> Self {
        let experiment = summary.experiment();
        let differs = |&measure: &usize| {
            let curves = summary.combinations().iter().map(|it| &it.measures[measure].curve);
            let mut numbers =
                curves.flat_map(|it| &it.points).filter_map(|it| it.range()).flatten();
            numbers.next().is_some_and(|first| numbers.any(|number| number != first))
        };
        let all = 0..experiment.measures().len();
        let hides_constants =
            experiment.design().measure.is_empty() && all.clone().any(|it| differs(&it));
        let measures = all.filter(|measure| !hides_constants || differs(measure)).collect();
        Self { summary, title, plots: Plots::new(summary), measures }
    }

    /// An SVG file.
    pub fn svg(&self) -> String {
        let card_width = WIDTH * if self.plots.has_setting() { 2.0 } else { 1.0 };
        let labels: Vec<_> = self.labels().collect();
        let letters = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let entry_width = (36.0 + LETTER_WIDTH * letters as f64).min(card_width);
        let across = (card_width / entry_width) as usize;
        let top = HEADER_HEIGHT + LEGEND_ROW_HEIGHT * labels.len().div_ceil(across) as f64 + MARGIN;
        let card_height = NAME_HEIGHT + HEIGHT;
        let (width, height) =
            (card_width + 2.0 * MARGIN, top + (card_height + MARGIN) * self.measures.len() as f64);
        let at = |x: f64, y: f64| format!("translate({} {})", Length(x), Length(y));
        let content = html! {
            rect width="100%" height="100%" fill=(PAPER) {}
            text x=(MARGIN) y="34" font-size="20" font-weight="700" { (Text(&shorten(self.title, 48))) }
            text x=(MARGIN) y="56" font-size="13" fill=(MUTED) { (self.summary.experiment().extent()) }
            @for (index, label) in labels.iter().enumerate() {
                @let (column, row) = ((index % across) as f64, (index / across) as f64);
                g transform=(at(MARGIN + entry_width * column, HEADER_HEIGHT + 18.0 + LEGEND_ROW_HEIGHT * row)) {
                    rect y="-7" width="16" height="5" rx="2" fill=(self.plots.color(index)) {}
                    text x="22" font-size="13" { (Text(label)) }
                }
            }
            @for (row, &measure) in self.measures.iter().enumerate() {
                g transform=(at(MARGIN, top + (card_height + MARGIN) * row as f64)) {
                    rect width=(card_width) height=(card_height) rx="10" fill=(CARD) stroke=(LINE) {}
                    text x="16" y="27" font-size="16" font-weight="700" { (Text(&shorten(self.name(measure), 48))) }
                    @for (column, plot) in self.plots.of(measure).into_iter().enumerate() {
                        g transform=(at(WIDTH * column as f64, NAME_HEIGHT)) { (plot) }
                    }
                }
            }
        };
        svg::document(width, height, self.title, content)
    }

    /// A self-contained HTML page. It also has the numbers, and can hide combinations.
    pub fn page(&self) -> String {
        let page = Page {
            language: "GEMSTEP",
            title: self.title,
            summary: &self.summary.experiment().extent(),
            main: self.markup(),
            data: &(),
            styles: &[include_str!("../web/experiment.css")],
            libraries: &[],
            modules: &[include_str!("../web/experiment.js")],
        };
        page.into_html()
    }

    fn markup(&self) -> Markup {
        html! {
            div.experiment.wide {
                @if self.plots.has_setting() {
                    fieldset.card.padded.combinations aria-label="Combinations to show" {
                        @for (index, label) in self.labels().enumerate() {
                            label data-combination=(index) {
                                input type="checkbox" checked style={ "accent-color:" (self.plots.color(index)) };
                                (Text(&label))
                            }
                        }
                    }
                }
                @for &measure in &self.measures {
                    section.card.padded {
                        h2 { (Text(self.name(measure))) }
                        div.plots {
                            @for plot in self.plots.of(measure) {
                                svg role="img" aria-label=(Text(self.name(measure))) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } { (plot) }
                            }
                        }
                        details { summary { "Numbers" } div.numbers { (self.table(measure)) } }
                    }
                }
            }
        }
    }

    fn table(&self, measure: usize) -> Markup {
        let row = |Combination { values, measures, .. }: &Combination| {
            let (last, peak) = (measures[measure].last, measures[measure].peak);
            let values = values.iter().map(ToString::to_string).chain([last.count().to_string()]);
            values.chain(last.cells()).chain(peak.cells()).collect::<Vec<_>>()
        };
        let headings =
            ["runs", "mean last", "sd", "95% interval", "mean peak", "sd", "95% interval"];
        html! {
            table {
                tr { @for heading in self.summary.experiment().targets().chain(headings) { th { (Text(heading)) } } }
                @for combination in self.summary.combinations() {
                    tr { @for cell in row(combination) { td { (Text(&cell)) } } }
                }
            }
        }
    }

    fn name(&self, measure: usize) -> &str {
        &self.summary.experiment().measures()[measure]
    }

    /// The legend. There is none if nothing varies.
    fn labels(&self) -> impl Iterator<Item = String> {
        let combinations = self.summary.combinations().iter().filter(|_| self.plots.has_setting());
        combinations.map(|combination| self.plots.label(combination))
    }
}
