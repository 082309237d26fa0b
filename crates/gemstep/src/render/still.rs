//! One tick as an SVG picture: the stage, and beside it the population of each blueprint.

use dslc_diagnostics::{Diagnostic, counted, grouped};
use dslc_page::svg::{self, CARD, LINE, MUTED, PAPER, STAGE};
use dslc_page::{Text, shorten, wrap};
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::markers::Marker;
use super::scene::{Messages, Scene};
use super::svg_figures::{agent, definitions, lengths};
use crate::limits::MAX_DRAWN_AGENTS;
use crate::runtime::codes::PICTURE_TOO_LARGE;
use crate::runtime::{Census, Simulation};

/// The longer side of the stage, in pixels.
const STAGE_SIDE: f64 = 720.0;
const MARGIN: f64 = 24.0;
const TOP: f64 = 80.0;
const LEGEND_WIDTH: f64 = 240.0;
const ROW_HEIGHT: f64 = 28.0;
const MESSAGE_LINE_HEIGHT: f64 = 22.0;

/// A run as it stands on its scene, as an SVG file. `caption` goes under the title.
///
/// # Errors
///
/// Fails if there are more agents than [`MAX_DRAWN_AGENTS`].
pub fn svg(
    scene: &mut Scene,
    simulation: &Simulation,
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
    let mut figures: Vec<_> = scene.figures(simulation).map(|(_, figure)| figure).collect();
    figures.sort_by(|a, b| (a.layer + 0.0).total_cmp(&(b.layer + 0.0)));
    let Scene { viewport, markers, atlas } = &*scene;
    let populations: Vec<_> = (simulation.census().into_iter())
        .filter_map(|census| Some((markers.number(census.blueprint)?, census)))
        .collect();

    let scale = STAGE_SIDE / viewport.view.longer_side();
    let [width, height] = [viewport.view.width, viewport.view.height].map(|it| (it * scale).ceil());
    let view_box = lengths(viewport.view).map(|length| length.to_string()).join(" ");
    let [left, top, across, down] = lengths(viewport.stage);
    let sprites: FxHashMap<_, _> =
        figures.iter().filter_map(|figure| Some((figure.blueprint, figure.sprite?))).collect();
    let messages =
        Messages::of(simulation).map_or(Vec::new(), |it| wrap(&it.texts.join("\n"), 100));
    let legend_height = 48.0 + ROW_HEIGHT * populations.len() as f64;
    let bottom = TOP + height.max(legend_height);
    let content = html! {
        defs { (definitions(atlas, &figures)) }
        rect width="100%" height="100%" fill=(PAPER) {}
        text x=(MARGIN) y="40" font-size="22" font-weight="700" { (Text(&shorten(title, 64))) }
        text x=(MARGIN) y="62" font-size="14" fill=(MUTED) {
            "Tick " (grouped(simulation.tick())) " · " (Text(caption))
        }
        rect x=(MARGIN) y=(TOP) width=(width) height=(height) fill=(STAGE) {}
        svg x=(MARGIN) y=(TOP) width=(width) height=(height) viewBox=(view_box) {
            rect x=(left) y=(top) width=(across) height=(down) fill=(viewport.color.to_string()) {}
            @for figure in &figures { (agent(figure, markers.get(figure.blueprint))) }
        }
        g transform={ "translate(" (MARGIN + width + 16.0) " " (TOP) ")" } font-size="14" {
            rect width=(LEGEND_WIDTH) height=(legend_height) rx="12" fill=(CARD) stroke=(LINE) {}
            text x="16" y="26" font-size="12" font-weight="700" fill=(MUTED) { "POPULATION" }
            @for (row, (blueprint, census)) in populations.iter().enumerate() {
                (legend_row(50.0 + ROW_HEIGHT * row as f64, markers.get(*blueprint), sprites.get(blueprint).copied(), census))
            }
        }
        @for (row, line) in messages.iter().enumerate() {
            text x=(MARGIN) y=(bottom + MESSAGE_LINE_HEIGHT * (row + 1) as f64) font-size="15" { (Text(line)) }
        }
    };
    let width = 2.0 * MARGIN + width + 16.0 + LEGEND_WIDTH;
    let height = bottom + MESSAGE_LINE_HEIGHT * messages.len() as f64 + MARGIN;
    Ok(svg::document(width, height, title, content))
}

fn legend_row(y: f64, marker: Marker, sprite: Option<usize>, census: &Census) -> Markup {
    html! {
        g transform={ "translate(24 " (y) ")scale(16)" } {
            @if let Some(sprite) = sprite {
                use href={ "#sprite" (sprite) } x="-.65" y="-.65" width="1.3" height="1.3" {}
            } @else {
                path d=(marker.shape) fill=(marker.color) {}
            }
        }
        text x="42" y=(y + 5.0) { (Text(&shorten(marker.name, if census.inert > 0 { 11 } else { 18 }))) }
        text x=(LEGEND_WIDTH - 16.0) y=(y + 5.0) text-anchor="end" {
            @if census.inert > 0 { tspan font-size="11" fill=(MUTED) { (grouped(census.inert)) " inert " } }
            tspan font-weight="700" { (grouped(census.population)) }
        }
    }
}
