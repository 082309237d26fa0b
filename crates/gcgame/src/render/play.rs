//! The page on which games are played. The rules of play are in `web/attempt.js`.

use dslc_diagnostics::Diagnostic;
use dslc_page::{Page, cards};
use maud::{Markup, html};

use super::look::{self, Layout};
use super::scene::Scene;
use crate::model::Program;
use crate::words::StateKind;

/// A self-contained HTML page on which each game can be played by mouse, touch or keyboard. `seed`
/// fixes the order of the games that have a random one.
///
/// # Errors
///
/// Fails if the board has more than [`MAX_DRAWN_SENSORS`](crate::limits::MAX_DRAWN_SENSORS).
pub fn page(program: &Program, title: &str, seed: u32) -> Result<String, Diagnostic> {
    let scene = Scene::new(program, seed)?;
    let page = Page {
        language: "GCGameDSL",
        title,
        summary: &look::summary(program),
        main: content(scene.layout),
        data: &scene,
        styles: &[include_str!("web/game.css"), include_str!("web/main.css")],
        libraries: &[],
        modules: &[
            include_str!("web/attempt.js"),
            include_str!("web/neighbours.js"),
            include_str!("web/board.js"),
            include_str!("web/view.js"),
            include_str!("web/main.js"),
        ],
    };
    Ok(page.into_html())
}

fn content(Layout { width, height, .. }: Layout) -> Markup {
    html! {
        section #stage.card.stage {
            div #screen.screen style=(format!("--ratio:{:.4}", width / height)) {}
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
