//! The storyboard: for each game its route, if it has one, and then a card for each state.
//!
//! The board is drawn once, in centimetres, and each card shows it scaled.

use std::ops::RangeBounds;

use dslc_diagnostics::{Diagnostic, counted, grouped};
use dslc_page::svg::{self, CARD, LINE, Length, MUTED, PAPER, STAGE};
use dslc_page::{Text, shorten};
use maud::{Markup, html};

use super::look::{self, Layout};
use super::notes;
use super::route::{self, Route};
use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::{MAX_DRAWN_LIGHTS, MAX_DRAWN_STATES};
use crate::model::{Board, Game, Program, Sensor, State};
use crate::words::Color;

const COLUMNS: usize = 4;
const MARGIN: f64 = 24.0;
const GAP: f64 = 12.0;
const PADDING: f64 = 10.0;
const CARD_WIDTH: f64 = 252.0;
const WIDTH: f64 = 2.0 * MARGIN + COLUMNS as f64 * (CARD_WIDTH + GAP) - GAP;
/// The height of a card's heading.
const HEADING: f64 = 32.0;
const LINE_HEIGHT: f64 = 17.0;
const FONT_SIZE: f64 = 13.0;
/// The most lines of a note that a card shows. The whole note is its tooltip.
const NOTE_LINES: usize = 3;
/// With more different moves than this, a route's arrows are faint, so that they show through one another.
const BOLD_MOVES: usize = 24;

/// An SVG picture of the board, to scale, in each state of each game, or bare if there is no game.
/// `states` picks the states of each game to show, counted from 0: `..` is all of them.
///
/// # Errors
///
/// Fails if there are more sensors, states or lights than the [`limits`](crate::limits) allow.
pub fn storyboard(
    program: &Program,
    title: &str,
    states: impl RangeBounds<usize>,
) -> Result<String, Diagnostic> {
    let shown = |game: &Game| (0..game.states.len()).filter(|at| states.contains(at)).collect();
    let games: Vec<(_, Vec<_>)> = program.games.iter().map(|game| (game, shown(game))).collect();
    check_size(games.iter().flat_map(|(game, shown)| shown.iter().map(|&at| &game.states[at])))?;

    let board = &program.board;
    let mut sheet = Sheet { board, layout: Layout::of(board)?, bottom: 72.0 };
    let sections = html! {
        @for (game, shown) in &games { @if !shown.is_empty() { (sheet.game(game, shown)) } }
        @if games.is_empty() { (sheet.board_alone()) }
    };
    let content = html! {
        defs { (sheet.definitions()) }
        rect width="100%" height="100%" fill=(PAPER) {}
        text x=(MARGIN) y="40" font-size="22" font-weight="700" { (Text(&shorten(title, 48))) }
        text x=(MARGIN) y="62" font-size="14" fill=(MUTED) { (look::summary(program)) }
        (legend(program))
        g font-size=(FONT_SIZE) { (sections) }
    };
    Ok(svg::document(WIDTH, sheet.bottom + MARGIN - GAP, title, content))
}

fn check_size<'a>(states: impl Iterator<Item = &'a State>) -> Result<(), Diagnostic> {
    let (states, lights) =
        states.fold((0, 0), |(states, lights), state| (states + 1, lights + state.lit().count()));
    let (size, noun, most) = match () {
        () if states > MAX_DRAWN_STATES => (states, "state", MAX_DRAWN_STATES),
        () if lights > MAX_DRAWN_LIGHTS => (lights, "light", MAX_DRAWN_LIGHTS),
        () => return Ok(()),
    };
    let (size, most) = (counted(size, noun), grouped(most));
    Err(PICTURE_TOO_LARGE
        .unplaced(format!("a storyboard of {size} is too large; the most is {most}"))
        .help(
            "crop it with `--game ID` or `--states 1..100`, or make a page, which takes them all",
        ))
}

/// The colours in use, each with the letter that stands for it, at the top right.
fn legend(program: &Program) -> Markup {
    let states = || program.games.iter().flat_map(|game| &game.states);
    let is_used = |color: &&Color| states().any(|state| state.colors.contains(color));
    let used = Color::ALL.iter().filter(|color| color.is_lit()).filter(is_used).rev();
    html! {
        @for (place, color) in used.enumerate() {
            @let x = WIDTH - MARGIN - 62.0 - 80.0 * place as f64;
            use href={ "#" (color.name()) } transform={ "translate(" (x) " 57)scale(.9)" } {}
            text x=(x + 15.0) y="62" font-size="13" fill=(MUTED) { (color.name()) }
        }
    }
}

/// Lays games out down the page.
struct Sheet<'a> {
    board: &'a Board,
    layout: Layout,
    /// How far down the page is filled.
    bottom: f64,
}

impl Sheet<'_> {
    /// The board, its dark sensors, and a light of radius 10 in each colour.
    fn definitions(&self) -> Markup {
        let Layout { width, height, radius, .. } = self.layout;
        html! {
            rect #board width=(width) height=(height) rx=(Length(radius / 3.0)) fill="#122b2e"
                stroke="#36555a" stroke-width=(Length(radius / 14.0)) {}
            g #sensors text-anchor="middle" {
                @for &sensor in &self.board.sensors {
                    g transform=(self.place(sensor)) {
                        circle r="9.5" fill=(STAGE) stroke="#48676c" {}
                        text y="3" font-size=(if sensor.id < 1000 { 9 } else { 4 }) fill="#9db0b5" {
                            (sensor.id)
                        }
                    }
                }
            }
            @for &color in Color::ALL.iter().filter(|color| color.is_lit()) {
                @let (fill, ink) = look::paints(color);
                g id=(color.name()) {
                    circle r="10" fill=(fill) stroke=(LINE) stroke-width="1.4" {}
                    text y="4.3" font-size="12" font-weight="700" text-anchor="middle" fill=(ink) {
                        (color.name()[..1].to_uppercase())
                    }
                }
            }
        }
    }

    /// Puts a drawing of radius 10 on a sensor.
    fn place(&self, Sensor { x, y, .. }: Sensor) -> String {
        format!("translate({x} {y})scale({:.4})", self.layout.radius / 10.0)
    }

    fn board_alone(&mut self) -> Markup {
        let width = WIDTH - 2.0 * MARGIN;
        let (panel, height) =
            self.panel(PADDING, width - 2.0 * PADDING, html! { use href="#sensors" {} });
        self.bottom += GAP;
        let card = self.card(MARGIN, width, height + 2.0 * PADDING, panel);
        self.bottom += height + 2.0 * PADDING + GAP;
        card
    }

    fn game(&mut self, game: &Game, shown: &[usize]) -> Markup {
        let route = Route::of(game, self.board);
        let baseline = self.bottom + 34.0;
        self.bottom = baseline + 12.0;
        html! {
            text x=(MARGIN) y=(Length(baseline)) {
                tspan font-size="18" font-weight="700" { "Game " (game.id) }
                tspan dx="12" font-size="14" fill=(MUTED) { (look::rules(game)) }
            }
            @if let Some(route) = &route { (self.route(route)) }
            @for row in shown.chunks(COLUMNS) { (self.row(game, row, route.as_ref())) }
        }
    }

    fn route(&mut self, route: &Route) -> Markup {
        let stops = route.stops();
        let (first, last) = (stops[0], stops[stops.len() - 1]);
        let radius = self.layout.radius;
        let moves = route.moves();
        let busiest = f64::from(moves.values().copied().max().unwrap_or(1)).max(3.0);
        let arrows = html! {
            g fill-opacity=(if moves.len() > BOLD_MOVES { ".4" } else { ".85" }) {
                @for (&(from, to), &times) in &moves {
                    @let thickness = radius * (0.03 + 0.24 * f64::from(times) / busiest);
                    (route::arrow(from, to, radius, thickness))
                }
            }
            use href="#sensors" {}
            circle r="11" fill="none" stroke=(route::COLOR) stroke-width="2" transform=(self.place(first)) {}
        };
        let panel_width = 2.0 * CARD_WIDTH + GAP - 2.0 * PADDING;
        let (panel, height) = self.panel(PADDING, panel_width, arrows);
        let height = (height + 2.0 * PADDING).max(150.0);
        let rows = ((height - 150.0) / 22.0) as usize;
        let left = 2.0 * (CARD_WIDTH + GAP) + PADDING;
        let content = html! {
            (panel)
            text x=(left) y="36" font-weight="700" fill=(MUTED) { "ROUTE, IN THE WRITTEN ORDER" }
            text x=(left) y="78" font-size="36" font-weight="700" {
                (format!("{:.2} cm", route.length()))
            }
            text x=(left) y="106" font-size="14" {
                (counted(stops.len() - 1, "move")) ", from sensor " (first.id) " to sensor " (last.id)
            }
            text x=(left) y="128" fill=(MUTED) {
                "The ring marks the start, and thicker arrows are taken more often."
            }
            @for (row, line) in route.in_words(rows).iter().enumerate() {
                text x=(left) y=(164 + 22 * row) font-size="14" { (line) }
            }
        };
        let card = self.card(MARGIN, WIDTH - 2.0 * MARGIN, height, content);
        self.bottom += height + GAP;
        card
    }

    fn row(&mut self, game: &Game, row: &[usize], route: Option<&Route>) -> Markup {
        let cards: Vec<_> = row.iter().map(|&at| self.state(game, at, route)).collect();
        let height = cards.iter().map(|&(_, height)| height).fold(0.0, f64::max);
        let row = html! {
            @for (column, (content, _)) in cards.into_iter().enumerate() {
                (self.card(MARGIN + column as f64 * (CARD_WIDTH + GAP), CARD_WIDTH, height, content))
            }
        };
        self.bottom += height + GAP;
        row
    }

    /// The content of a state's card, and its height.
    fn state(&self, game: &Game, at: usize, route: Option<&Route>) -> (Markup, f64) {
        let (state, sensors, radius) = (&game.states[at], &self.board.sensors, self.layout.radius);
        let step = route.and_then(|route| route.leg_to(at));
        let lights = html! {
            @if let Some((from, to)) = step { (route::arrow(from, to, radius, radius * 0.12)) }
            use href="#sensors" {}
            @for (sensor, color) in state.lit() {
                @if let Some(&sensor) = sensors.get(sensor.index()) {
                    use href={ "#" (color.name()) } transform=(self.place(sensor)) {}
                }
            }
        };
        let (panel, panel_height) = self.panel(HEADING, CARD_WIDTH - 2.0 * PADDING, lights);
        let note = state.annotation.as_ref().map_or("", |note| note.as_str());
        let lines = notes::lines(note, (CARD_WIDTH - 2.0 * PADDING) / FONT_SIZE, NOTE_LINES);
        let note_top = HEADING + panel_height + 2.0;
        let content = html! {
            @if !note.is_empty() { title { (Text(note)) } }
            text x=(PADDING) y="21" {
                tspan fill=(MUTED) { (at + 1) }
                tspan dx="7" font-weight="700" { (state.kind.name()) }
            }
            text x=(CARD_WIDTH - PADDING) y="21" text-anchor="end" font-size="12" fill=(MUTED) {
                @if let Some((from, to)) = step { (format!("{:.1} cm · ", from.distance_to(to))) }
                @if state.duration == 0 { "no limit" } @else { (state.duration) " s" }
            }
            (panel)
            // An inner picture clips what is wider than its estimate.
            @if !lines.is_empty() {
                svg width=(CARD_WIDTH - 2.0) font-style="italic" {
                    @for (number, line) in (1..).zip(&lines) {
                        text x=(PADDING) y=(Length(note_top + LINE_HEIGHT * f64::from(number))) {
                            (Text(line))
                        }
                    }
                }
            }
        };
        (content, note_top + LINE_HEIGHT * lines.len() as f64 + PADDING - 2.0)
    }

    fn card(&self, left: f64, width: f64, height: f64, content: Markup) -> Markup {
        html! {
            g transform={ "translate(" (left) " " (Length(self.bottom)) ")" } {
                rect width=(width) height=(Length(height)) rx="10" fill=(CARD) stroke=(LINE) {}
                (content)
            }
        }
    }

    /// The bare board with `marks` on it, fitted into a dark panel. Also gives the panel's height.
    fn panel(&self, top: f64, width: f64, marks: Markup) -> (Markup, f64) {
        let Layout { width: across, height: down, radius, .. } = self.layout;
        let margin = 2.4 * radius;
        let scale = width / (across.max(down) + margin);
        let height = ((down + margin) * scale).round();
        let x = Length(PADDING + (width - across * scale) / 2.0);
        let y = Length(top + (height - down * scale) / 2.0);
        let panel = html! {
            rect x=(PADDING) y=(top) width=(width) height=(height) rx="6" fill=(STAGE) {}
            g transform=(format!("translate({x} {y})scale({scale:.4e})")) {
                use href="#board" {}
                (marks)
            }
        };
        (panel, height)
    }
}
