//! Agents as SVG. `web/figures.js` paints the same on a canvas.

use std::collections::BTreeSet;

use dslc_page::Text;
use dslc_page::svg::{Length, STAGE};
use maud::{Markup, html};

use super::atlas::Atlas;
use super::figure::{Cone, Figure, Meter};
use super::graph::Graph;
use super::label::{Anchor, LINE_HEIGHT, TextStyle};
use super::markers::{Color, Marker};
use super::viewport::Area;

const GRAPH_COLOR: &str = "#ff0";

/// The left, top, width and height.
pub fn lengths(Area { left, top, width, height }: Area) -> [Length; 4] {
    [left, top, width, height].map(Length)
}

/// The images, the sprites cut from them, and the filters.
pub fn definitions(atlas: &Atlas, figures: &[Figure]) -> Markup {
    let tints: BTreeSet<_> =
        figures.iter().filter_map(|figure| figure.sprite.and(figure.tint)).collect();
    html! {
        @for (number, image) in atlas.images.iter().enumerate() {
            image id={ "image" (number) } width=(image.width) height=(image.height)
                preserveAspectRatio="none" href=(image.url.to_string()) {}
        }
        @for (number, sprite) in atlas.sprites.iter().enumerate() {
            @let [left, top, width, height] = lengths(sprite.clip);
            @let matrix = sprite.matrix.map(|number| Length(number).to_string()).join(" ");
            symbol id={ "sprite" (number) } preserveAspectRatio="none"
                viewBox={ "0 0 " (Length(sprite.width)) " " (Length(sprite.height)) } {
                svg x=(left) y=(top) width=(width) height=(height) viewBox=(format!("{left} {top} {width} {height}")) {
                    use href={ "#image" (sprite.image) } transform={ "matrix(" (matrix) ")" } {}
                }
            }
        }
        @for Color(tint) in tints {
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

pub fn agent(figure: &Figure, marker: Marker) -> Markup {
    html! {
        g transform={ "translate(" (Length(figure.x)) " " (Length(figure.y)) ")" } {
            @if let Some(shown) = figure.cone { (cone(shown, figure.heading)) }
            @if figure.opacity > 0.0 {
                @if figure.glows { g filter="url(#glow)" { (body(figure, marker)) } } @else { (body(figure, marker)) }
            }
            @if let Some(shown) = figure.meter { (meter(shown, figure.level)) }
            @if let Some(shown) = &figure.graph { (graph(shown)) }
            @if let (Some(words), Some(style)) = (&figure.text, figure.label) { (text(words, style)) }
        }
    }
}

fn body(figure: &Figure, marker: Marker) -> Markup {
    let signed = |length: f64, flip| Length(if flip { -length } else { length });
    let (width, height) =
        (signed(figure.width, figure.flip_x), signed(figure.height, figure.flip_y));
    let transform = format!("rotate({})scale({width} {height})", Length(figure.rotation));
    let opacity = (figure.opacity < 1.0).then_some(Length(figure.opacity));
    let color = figure.tint.map_or(marker.color.to_owned(), |tint| tint.to_string());
    let (fill, stroke, pen) = if figure.inert { ("none", &*color, 2) } else { (&*color, STAGE, 1) };
    html! {
        @if let Some(sprite) = figure.sprite {
            use href={ "#sprite" (sprite) } x="-.5" y="-.5" width="1" height="1" transform=(transform)
                opacity=[opacity] filter=[figure.tint.map(|tint| format!("url(#tint{})", tint.0))] {}
        } @else {
            path d=(marker.shape) transform=(transform) opacity=[opacity] fill=(fill) stroke=(stroke)
                stroke-width=(pen) vector-effect="non-scaling-stroke" {}
        }
    }
}

fn cone(Cone { reach, corner: [x, y] }: Cone, heading: f64) -> Markup {
    html! {
        path d=(format!("M0 0L{x} {} {reach} 0 {x} {y}z", -y)) fill="#66f" opacity=".25"
            transform={ "rotate(" (Length(heading)) ")" } {}
    }
}

fn rectangle(area: Area, color: &str, opacity: Option<&str>) -> Markup {
    let [x, y, width, height] = lengths(area);
    html! { rect x=(x) y=(y) width=(width) height=(height) fill=(color) opacity=[opacity] {} }
}

fn meter(Meter { area, color }: Meter, level: f64) -> Markup {
    let height = area.height * level;
    html! {
        (rectangle(area, "#fff", Some(".33")))
        (rectangle(Area { top: area.bottom() - height, height, ..area }, &color.to_string(), None))
    }
}

fn graph(&Graph { area, is_bars, start, step, ref heights, zero, ref captions }: &Graph) -> Markup {
    let y = |hundredths: u8| area.bottom() - area.height * f64::from(hundredths) / 100.0;
    let points = (heights.iter().enumerate())
        .map(|(index, &height)| (area.left + start + index as f64 * step, y(height)));
    html! {
        (rectangle(area, "#fff", Some(".2")))
        (rectangle(Area { top: y(zero) - 1.0, height: 1.0, ..area }, "#fff", Some(".2")))
        @if is_bars {
            @for (left, end) in points {
                @let (top, height) = (end.min(y(zero)), (end - y(zero)).abs());
                (rectangle(Area { left, top, width: step * 0.9, height }, GRAPH_COLOR, None))
            }
        } @else {
            polyline points={ @for (x, y) in points { (Length(x)) "," (Length(y)) " " } } fill="none"
                stroke=(GRAPH_COLOR) stroke-width="1.5" vector-effect="non-scaling-stroke" {}
        }
        @for (words, style) in captions { (text(words, *style)) }
    }
}

fn text(words: &str, TextStyle { x, y, anchor, size, color }: TextStyle) -> Markup {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    html! {
        text text-anchor=(anchor) font-family="Arial, 'Liberation Sans', sans-serif" font-size=(Length(size))
            font-weight="700" fill=(color.to_string()) stroke=(STAGE) stroke-opacity=".7"
            stroke-width=(Length(size / 6.0)) stroke-linejoin="round" paint-order="stroke" {
            @for (number, line) in words.lines().enumerate() {
                tspan x=(Length(x)) y=(Length(y + number as f64 * size * LINE_HEIGHT)) { (Text(line)) }
            }
        }
    }
}
