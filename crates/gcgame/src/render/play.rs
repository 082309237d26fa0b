//! The page on which games are played. The rules of play are in `web/attempt.js`.

use dslc_diagnostics::Diagnostic;
use dslc_page::{Page, cards};
use maud::{Markup, html};
use serde::Serialize;
use serde_json::json;

use super::look::{self, Layout};
use crate::model::{Board, Game, Note, Program, SensorIndex, State};
use crate::words::{Color, Selection, StateKind, Timing};

/// The key for each of the first sensors.
const SENSOR_KEYS: &str = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM";

#[derive(Serialize)]
struct Data<'a> {
    games: Vec<GameData<'a>>,
    colors: Vec<serde_json::Value>,
    seed: u32,
}

#[derive(Serialize)]
struct GameData<'a> {
    rules: String,
    countdown: bool,
    random: bool,
    duration: u32,
    states: Vec<StateData<'a>>,
}

#[derive(Serialize)]
struct StateData<'a> {
    kind: StateKind,
    duration: u32,
    lights: Vec<(SensorIndex, u8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a Note>,
}

/// A self-contained HTML page on which each game can be played by mouse, touch or keyboard. `seed`
/// fixes the order of the games that have a random one.
///
/// # Errors
///
/// Fails if the board has more than [`MAX_DRAWN_SENSORS`](crate::limits::MAX_DRAWN_SENSORS).
pub fn page(program: &Program, title: &str, seed: u32) -> Result<String, Diagnostic> {
    let layout = Layout::of(&program.board)?;
    let games: Vec<_> = program.games.iter().filter(|game| !game.states.is_empty()).collect();
    let colors = Color::ALL.iter().map(|&color| {
        let (fill, ink) = look::paints(color);
        json!({ "name": color, "fill": fill, "ink": ink })
    });
    let page = Page {
        language: "GCGameDSL",
        title,
        summary: &look::summary(program),
        main: content(&program.board, layout, &games),
        data: &Data {
            games: games.iter().map(|game| game_data(game)).collect(),
            colors: colors.collect(),
            seed,
        },
        styles: &[include_str!("web/play.css")],
        libraries: &[],
        modules: &[
            include_str!("web/attempt.js"),
            include_str!("web/board.js"),
            include_str!("web/main.js"),
        ],
    };
    Ok(page.into_html())
}

fn game_data(game: &Game) -> GameData<'_> {
    GameData {
        rules: look::rules(game),
        countdown: game.timing == Timing::Sequence,
        random: game.selection == Selection::Random,
        duration: game.duration,
        states: game.states.iter().map(state_data).collect(),
    }
}

fn state_data(state: &State) -> StateData<'_> {
    StateData {
        kind: state.kind,
        duration: state.duration,
        lights: state.lit().map(|(sensor, color)| (sensor, color as u8)).collect(),
        note: state.annotation.as_ref(),
    }
}

fn content(board: &Board, layout: Layout, games: &[&Game]) -> Markup {
    html! {
        section.card.stage {
            (screen(board, layout))
            div.toolbar {
                select #game aria-label="Game" { @for game in games { option { "Game " (game.id) } } }
            }
        }
        aside {
            (cards::card("How to play", html! {
                p #rules {}
                dl.kinds {
                    @for kind in StateKind::ALL { dt { (kind.name()) } dd.hint { (kind.help()) } }
                }
            }))
            (cards::keys(&[
                ("1 2 …", "Hit that sensor"),
                ("← → ↑ ↓", "Move over the board"),
                ("Enter", "Hit the sensor in focus"),
                ("Space", "Start again"),
                (".", "Skip a state"),
            ]))
        }
    }
}

fn screen(board: &Board, Layout { width, height, radius }: Layout) -> Markup {
    // A sensor may sit on the board's edge, so there is room for one all round.
    let (outer_width, outer_height) = (width + 2.0 * radius, height + 2.0 * radius);
    let proportions = format!(
        "--ratio:{:.4};--outer-ratio:{:.4};--share:{:.4};--sensor:{:.4}",
        width / height,
        outer_width / outer_height,
        width / outer_width,
        2.0 * radius / width,
    );
    let percent = |length: u32, whole: f64| format!("{:.2}%", 100.0 * f64::from(length) / whole);
    html! {
        div.screen.game style=(proportions) {
            div #prompt role="status" { p #state {} p #task {} p #note {} }
            div #fuse {}
            div.floor {
                div #board role="group" aria-label="Board" {
                    @for (index, sensor) in board.sensors.iter().enumerate() {
                        @let key = SENSOR_KEYS.get(index..=index);
                        button data-id=(sensor.id) aria-keyshortcuts=[key]
                            style={ "left:" (percent(sensor.x, width)) ";top:" (percent(sensor.y, height)) } {
                            @if let Some(key) = key { kbd { (key) } }
                        }
                    }
                }
            }
        }
    }
}
