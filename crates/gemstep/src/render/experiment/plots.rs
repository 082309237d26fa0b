//! The two plots of a measure, as SVG. Text takes the colour of what holds it.

use std::fmt::Write;

use dslc_page::svg::Length;
use dslc_page::{Text, shorten};
use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::axis::Axis;
use crate::experiment::{Combination, Statistics, Summary};
use crate::render::markers;
use crate::runtime::Value;

pub const WIDTH: f64 = 540.0;
pub const HEIGHT: f64 = 300.0;
const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = HEIGHT - 50.0;
/// A grey that shows on a light ground and on a dark one.
const GREY: &str = "#80939a";
/// With more combinations than this, their colours run from blue to red.
const DISTINCT_COLORS: usize = 9;

pub struct Plots<'a> {
    combinations: &'a [Combination],
    targets: Vec<&'a str>,
    has_seeds: bool,
}

impl<'a> Plots<'a> {
    pub fn new(summary: &'a Summary) -> Self {
        let combinations = summary.combinations();
        let has_seeds = combinations.iter().any(|it| it.ticks.count() > 1);
        Self { combinations, targets: summary.experiment().targets().collect(), has_seeds }
    }

    /// Whether any target varies.
    pub fn has_setting(&self) -> bool {
        !self.targets.is_empty()
    }

    pub fn of(&self, measure: usize) -> Vec<Markup> {
        let against_setting = self.has_setting().then(|| self.against_setting(measure));
        [self.over_time(measure)].into_iter().chain(against_setting).collect()
    }

    pub fn color(&self, combination: usize) -> String {
        match self.combinations.len() {
            ..=DISTINCT_COLORS => markers::color(combination).to_owned(),
            count => format!("hsl({},70%,48%)", 230 - 230 * combination / (count - 1)),
        }
    }

    pub fn label(&self, combination: &Combination) -> String {
        let pairs = self.targets.iter().zip(&combination.values);
        let pairs = pairs.map(|(target, value)| {
            format!("{} = {}", shorten(target, 32), shorten(&value.to_string(), 16))
        });
        pairs.collect::<Vec<_>>().join(", ")
    }

    fn over_time(&self, measure: usize) -> Markup {
        let courses: Vec<_> = self.combinations.iter().map(|it| course(it, measure)).collect();
        let points = || courses.iter().flatten();
        let frame = Frame {
            x: Axis::between(points().map(|&(tick, _)| tick).chain([0.0, 5.0])),
            y: Axis::around(points().filter_map(|(_, it)| it.range()).flatten()),
        };
        let caption = if self.has_seeds {
            "Mean of the runs, between the lowest and the highest"
        } else {
            "Over time"
        };
        html! {
            (frame.grid(caption, "tick"))
            @for (index, course) in courses.iter().enumerate() {
                @let stretches = || course.split(|(_, it)| mean(it).is_none()).filter(|it| !it.is_empty());
                @let color = self.color(index);
                g data-combination=(index) {
                    title { (Text(&self.label(&self.combinations[index]))) }
                    @if self.has_seeds {
                        path fill=(color) fill-opacity="0.14" pointer-events="none"
                            d=(stretches().map(|it| frame.path(outline(it)) + "z").collect::<String>()) {}
                    }
                    path fill="none" stroke=(color) stroke-width="2" stroke-linejoin="round" stroke-linecap="round"
                        d=(stretches().map(|it| frame.path(it.iter().filter_map(|(x, y)| Some([*x, mean(y)?])))).collect::<String>()) {}
                }
            }
        }
    }

    /// The first target runs across. Combinations that agree in the others are joined by a line.
    fn against_setting(&self, measure: usize) -> Markup {
        let (across, x) = self.first_target();
        let lasts = || self.combinations.iter().map(|it| &it.measures[measure].last);
        let ends =
            lasts().flat_map(|last| last.interval().into_iter().flatten().chain(last.mean()));
        let frame = Frame { x, y: Axis::around(ends) };
        let mut lines: IndexMap<String, Vec<[f64; 2]>> = IndexMap::new();
        for ((combination, &x), last) in self.combinations.iter().zip(&across).zip(lasts()) {
            let others = format!("{:?}", &combination.values[1..]);
            lines.entry(others).or_default().extend(mean(last).map(|y| [x, y]));
        }
        lines.values_mut().for_each(|line| line.sort_by(|a, b| a[0].total_cmp(&b[0])));
        let caption =
            if self.has_seeds { "Mean last value, with its 95% interval" } else { "Last value" };
        html! {
            (frame.grid(caption, self.targets[0]))
            path fill="none" stroke=(GREY) d=(lines.values().map(|it| frame.path(it.iter().copied())).collect::<String>()) {}
            @for (index, (&x, last)) in across.iter().zip(lasts()).enumerate() {
                @if let Some(y) = mean(last) {
                    @let ([cx, cy], [shown, ..]) = (frame.place([x, y]), last.cells());
                    g data-combination=(index) {
                        title { (Text(&self.label(&self.combinations[index]))) ": " (shown) }
                        @if let Some([low, high]) = last.interval() {
                            path stroke=(self.color(index)) stroke-width="2" d=(frame.path([[x, low], [x, high]].into_iter())) {}
                        }
                        circle cx=(cx) cy=(cy) r="4.5" fill=(self.color(index)) {}
                    }
                }
            }
        }
    }

    /// Where each combination's value of the first target lies, and the axis for those.
    fn first_target(&self) -> (Vec<f64>, Axis) {
        let values = || self.combinations.iter().map(|it| &it.values[0]);
        if let Some(numbers) = values().map(Value::as_number).collect::<Option<Vec<_>>>() {
            let axis = Axis::between(numbers.iter().copied()).padded();
            return (numbers, axis);
        }
        let mut names = IndexSet::new();
        let places = values().map(|value| names.insert_full(value.to_string()).0 as f64).collect();
        (places, Axis::named(&Vec::from_iter(names)))
    }
}

/// The ticks of a curve with their statistics, up to the end of the longest run.
fn course(combination: &Combination, measure: usize) -> Vec<(f64, Statistics)> {
    let measured = &combination.measures[measure];
    let end = combination.ticks.range().map_or(0.0, |[_, longest]| longest);
    let ticks =
        (0..).map(|index| (index * measured.curve.stride) as f64).take_while(|&tick| tick < end);
    ticks.zip(measured.curve.points.iter().copied()).chain([(end, measured.last)]).collect()
}

fn mean(statistics: &Statistics) -> Option<f64> {
    statistics.mean().filter(|mean| mean.is_finite())
}

/// Along the highest values, and back along the lowest.
fn outline(points: &[(f64, Statistics)]) -> impl Iterator<Item = [f64; 2]> {
    let side = |side: usize| points.iter().filter_map(move |(x, it)| Some([*x, it.range()?[side]]));
    side(1).chain(side(0).rev())
}

struct Frame {
    x: Axis,
    y: Axis,
}

impl Frame {
    fn place(&self, [x, y]: [f64; 2]) -> [Length; 2] {
        [LEFT + (RIGHT - LEFT) * self.x.share(x), BOTTOM - (BOTTOM - TOP) * self.y.share(y)]
            .map(Length)
    }

    /// A line through points. It starts with a stroke of no length, so that a single point shows.
    fn path(&self, points: impl Iterator<Item = [f64; 2]>) -> String {
        let mut path = String::new();
        for [x, y] in points.map(|point| self.place(point)) {
            let _ = if path.is_empty() {
                write!(path, "M{x} {y}L{x} {y}")
            } else {
                write!(path, " {x} {y}")
            };
        }
        path
    }

    fn grid(&self, caption: &str, across: &str) -> Markup {
        html! {
            g font-size="12" fill-opacity="0.75" {
                text x=(LEFT) y="16" { (caption) }
                @for (number, label) in &self.y.marks {
                    @let [_, y] = self.place([0.0, *number]);
                    path stroke=(GREY) stroke-opacity="0.25" d={ "M" (LEFT) " " (y) "H" (RIGHT) } {}
                    text x=(LEFT - 8.0) y=(y) dy="4" text-anchor="end" { (label) }
                }
                path stroke=(GREY) d={ "M" (LEFT) " " (BOTTOM) "H" (RIGHT) } {}
                @for (number, label) in &self.x.marks {
                    @let [x, _] = self.place([*number, 0.0]);
                    path stroke=(GREY) d={ "M" (x) " " (BOTTOM) "v4" } {}
                    text x=(x) y=(BOTTOM + 18.0) text-anchor="middle" { (Text(label)) }
                }
                text x=(f64::midpoint(LEFT, RIGHT)) y=(BOTTOM + 38.0) text-anchor="middle" { (Text(&shorten(across, 60))) }
            }
        }
    }
}
