//! One tick as an SVG picture: the stage, and beside it the population of each blueprint.

use std::collections::BTreeSet;

use dslc_diagnostics::{Diagnostic, counted, grouped};
use dslc_page::svg::{self, CARD, LINE, Length, MUTED, PAPER, STAGE};
use dslc_page::{Text, shorten};
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::cast::{Cast, Role, css};
use super::figure::{Figure, Label, Meter};
use super::floor::{Area, Floor};
use super::wardrobe::{PoseId, Sprite, Wardrobe};
use crate::limits::MAX_DRAWN_AGENTS;
use crate::runtime::codes::PICTURE_TOO_LARGE;
use crate::runtime::{Model, Simulation};

/// The longer side of the stage, in pixels.
const STAGE_SIDE: f64 = 720.0;
const MARGIN: f64 = 24.0;
const TOP: f64 = 80.0;
const LEGEND_WIDTH: f64 = 240.0;
const ROW_HEIGHT: f64 = 28.0;

/// A simulation of `model` as it stands, as an SVG file. `caption` goes under the title, and `sprites` finds a
/// costume's frame.
///
/// # Errors
///
/// Fails if there are more agents than [`MAX_DRAWN_AGENTS`].
pub fn svg(
    model: &Model,
    simulation: &Simulation,
    sprites: impl FnMut(&str, usize) -> Option<Sprite>,
    title: &str,
    caption: &str,
) -> Result<String, Diagnostic> {
    let crowd = simulation.agents().count();
    if crowd > MAX_DRAWN_AGENTS {
        let (crowd, most) = (counted(crowd, "agent"), grouped(MAX_DRAWN_AGENTS));
        let fault = PICTURE_TOO_LARGE
            .unplaced(format!("a picture of {crowd} is too large; the most is {most}"));
        return Err(
            fault.help("take fewer `--ticks` or agents, or get the figures from `run --csv`")
        );
    }
    let (mut floor, mut cast, mut wardrobe) =
        (Floor::of(model.stage()), Cast::default(), Wardrobe::new(sprites));
    let mut census = simulation.census();
    census.retain(|census| census.blueprint != simulation.global().blueprint());
    let populations: Vec<_> =
        census.iter().map(|census| (cast.number(census.blueprint), census.population)).collect();
    let mut figures: Vec<_> = (simulation.agents())
        .map(|agent| {
            (
                cast.number(agent.blueprint()),
                Figure::of(agent.appearance(), &mut floor, &mut wardrobe),
            )
        })
        .collect();
    figures.sort_by(|(_, a), (_, b)| (a.layer + 0.0).total_cmp(&(b.layer + 0.0)));

    let scale = STAGE_SIDE / floor.view.longer_side();
    let (width, height) = ((floor.view.width * scale).ceil(), (floor.view.height * scale).ceil());
    let lengths = |Area { left, top, width, height }| [left, top, width, height].map(Length);
    let view_box = lengths(floor.view).map(|length| length.to_string()).join(" ");
    let [left, top, across, down] = lengths(floor.stage);
    let poses: FxHashMap<_, _> =
        figures.iter().filter_map(|(blueprint, figure)| Some((*blueprint, figure.pose?))).collect();
    let legend_height = 48.0 + ROW_HEIGHT * populations.len() as f64;
    let content = html! {
        defs { (definitions(&wardrobe, &figures)) }
        rect width="100%" height="100%" fill=(PAPER) {}
        text x=(MARGIN) y="40" font-size="22" font-weight="700" { (Text(&shorten(title, 64))) }
        text x=(MARGIN) y="62" font-size="14" fill=(MUTED) {
            "Tick " (grouped(simulation.tick())) " · " (Text(caption))
        }
        rect x=(MARGIN) y=(TOP) width=(width) height=(height) fill=(STAGE) {}
        svg x=(MARGIN) y=(TOP) width=(width) height=(height) viewBox=(view_box) {
            rect x=(left) y=(top) width=(across) height=(down) fill=(floor.color) {}
            @for (blueprint, figure) in &figures { (agent(figure, cast.role(*blueprint))) }
        }
        g transform={ "translate(" (MARGIN + width + 16.0) " " (TOP) ")" } font-size="14" {
            rect width=(LEGEND_WIDTH) height=(legend_height) rx="12" fill=(CARD) stroke=(LINE) {}
            text x="16" y="26" font-size="12" font-weight="700" fill=(MUTED) { "POPULATION" }
            @for (row, &(blueprint, population)) in populations.iter().enumerate() {
                (legend_row(50.0 + ROW_HEIGHT * row as f64, cast.role(blueprint), poses.get(&blueprint).copied(), population))
            }
        }
    };
    let (width, height) =
        (2.0 * MARGIN + width + 16.0 + LEGEND_WIDTH, TOP + height.max(legend_height) + MARGIN);
    Ok(svg::document(width, height, title, content))
}

fn legend_row(y: f64, role: Role, pose: Option<PoseId>, population: usize) -> Markup {
    html! {
        g transform={ "translate(24 " (y) ")scale(16)" } {
            @if let Some(pose) = pose {
                use href={ "#pose" (pose.raw()) } x="-.65" y="-.65" width="1.3" height="1.3" {}
            } @else {
                (role.badge())
            }
        }
        text x="42" y=(y + 5.0) { (Text(&shorten(role.name, 18))) }
        text x=(LEGEND_WIDTH - 16.0) y=(y + 5.0) text-anchor="end" font-weight="700" {
            (grouped(population))
        }
    }
}

/// The images, the poses cut from them, and the filters.
fn definitions(wardrobe: &Wardrobe, figures: &[(usize, Figure)]) -> Markup {
    let tints: BTreeSet<_> =
        figures.iter().filter_map(|(_, figure)| figure.pose.and(figure.tint)).collect();
    html! {
        @for (number, image) in wardrobe.images().enumerate() {
            image id={ "image" (number) } width=(image.width) height=(image.height) href=(image.data_url()) {}
        }
        @for (number, pose) in wardrobe.poses().enumerate() {
            symbol id={ "pose" (number) } preserveAspectRatio="none"
                viewBox=(format!("{} {} {} {}", pose.x, pose.y, pose.width, pose.height)) {
                use href={ "#image" (pose.image) } {}
            }
        }
        @for tint in tints {
            // Halfway to the tint, and then times the tint, as in the GEM-STEP app.
            filter id={ "tint" (tint) } color-interpolation-filters="sRGB" {
                @let [_, r, g, b] = tint.to_be_bytes().map(|part| f64::from(part) / 255.0);
                @let [[r, red], [g, green], [b, blue]] = [r, g, b].map(|part| [part / 2.0, part * part / 2.0].map(Length));
                feColorMatrix values=(format!("{r} 0 0 0 {red} 0 {g} 0 0 {green} 0 0 {b} 0 {blue} 0 0 0 1 0")) {}
            }
        }
        filter #glow x="-1" y="-1" width="3" height="3" {
            feDropShadow dx="0" dy="0" stdDeviation="8" flood-color="#ffd43b" {}
        }
    }
}

fn agent(figure: &Figure, role: Role) -> Markup {
    html! {
        g transform={ "translate(" (Length(figure.x)) " " (Length(figure.y)) ")" } {
            @if figure.opacity > 0.0 {
                @if figure.glows { g filter="url(#glow)" { (body(figure, role)) } } @else { (body(figure, role)) }
            }
            @if let Some(shown) = &figure.meter { (meter(shown, figure)) }
            @if let Some(shown) = &figure.label { (label(shown, figure)) }
        }
    }
}

fn body(figure: &Figure, role: Role) -> Markup {
    let signed = |length: f64, flip| Length(if flip { -length } else { length });
    let (width, height) =
        (signed(figure.width, figure.flip_x), signed(figure.height, figure.flip_y));
    let transform =
        format!("rotate({})scale({width} {height})", Length(figure.rotation.to_degrees()));
    let opacity = (figure.opacity < 1.0).then_some(Length(figure.opacity));
    let color = figure.tint.map_or(role.color.to_owned(), css);
    let (fill, stroke, pen) = if figure.inert { ("none", &*color, 2) } else { (&*color, STAGE, 1) };
    html! {
        @if let Some(pose) = figure.pose {
            use href={ "#pose" (pose.raw()) } x="-.5" y="-.5" width="1" height="1" transform=(transform)
                opacity=[opacity] filter=[figure.tint.map(|tint| format!("url(#tint{tint})"))] {}
        } @else {
            path d=(role.shape) transform=(transform) opacity=[opacity] fill=(fill) stroke=(stroke)
                stroke-width=(pen) vector-effect="non-scaling-stroke" {}
        }
    }
}

fn meter(meter: &Meter, figure: &Figure) -> Markup {
    let (width, height) = if meter.is_large { (40.0, 80.0) } else { (8.0, 40.0) };
    let left = Length(-if meter.is_large { width / 2.0 } else { figure.width / 2.0 + width + 4.0 });
    let (bottom, filled) = (figure.height.max(height) / 2.0, height * meter.level);
    html! {
        rect x=(left) y=(Length(bottom - height)) width=(width) height=(height) fill="#fff" opacity=".33" {}
        rect x=(left) y=(Length(bottom - filled)) width=(width) height=(Length(filled)) fill=(css(meter.color)) {}
    }
}

fn label(label: &Label, figure: &Figure) -> Markup {
    let (lines, line_height) = (label.text.lines().count() as f64, label.size * 1.15);
    let x = Length(f64::from(label.across) * figure.width / 2.0);
    let middle = f64::from(label.down) * (figure.height + lines * line_height) / 2.0;
    let first_baseline = middle - (lines - 1.0) / 2.0 * line_height + 0.35 * label.size;
    let anchor = ["end", "middle", "start"][(label.across + 1) as usize];
    html! {
        text text-anchor=(anchor) font-size=(Length(label.size)) font-weight="700" fill=(css(label.color))
            stroke=(STAGE) stroke-opacity=".7" stroke-width=(Length(label.size / 6.0))
            stroke-linejoin="round" paint-order="stroke" {
            @for (number, line) in label.text.lines().enumerate() {
                tspan x=(x) y=(Length(first_baseline + number as f64 * line_height)) { (Text(line)) }
            }
        }
    }
}
