//! The page that runs a world's compiled JavaScript.

use dslc_diagnostics::{Diagnostic, counted};
use dslc_page::{Page, cards};
use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::scene::{Area, Scene};
use crate::world::Bounds;
use crate::{JsOptions, Module, Program, Simulation};

/// As `web/main.js` reads it.
#[derive(Serialize)]
struct Data {
    scene: Scene,
    start: Value,
    crop: Option<Area>,
}

/// A self-contained HTML page that runs the world from where it stands. It opens on the cells of
/// `crop`, or on them all.
///
/// # Errors
///
/// As for [`Scene::new`].
pub fn page(
    simulation: &Simulation,
    crop: Option<Bounds>,
    title: &str,
) -> Result<String, Diagnostic> {
    let program = simulation.program();
    let world = program.world();
    let start = json!({
        "step": simulation.steps(),
        "states": simulation.states(),
        "pressed": Value::from_iter(simulation.buttons()),
    });
    let summary = [
        counted(world.len(), "cell"),
        counted(world.shuttles().len(), "shuttle"),
        format!("{} rules", world.rules()),
    ];
    let page = Page {
        language: "Boilerplate",
        title,
        summary: &summary.join(" · "),
        main: content(),
        data: &Data { scene: Scene::new(simulation)?, start, crop: crop.map(Area::from) },
        styles: &[include_str!("web/world.css")],
        libraries: &[&machine(program)],
        modules: &[
            include_str!("web/scene.js"),
            include_str!("web/runner.js"),
            include_str!("web/camera.js"),
            include_str!("web/painter.js"),
            include_str!("web/gestures.js"),
            include_str!("web/input.js"),
            include_str!("web/panels.js"),
            include_str!("web/view.js"),
            include_str!("web/main.js"),
        ],
    };
    Ok(page.into_html())
}

/// The compiled world, as the global `machine`. It holds no text from the world's file.
fn machine(program: &Program) -> String {
    let script = program.to_js(&JsOptions { module: Module::Bare, ..JsOptions::default() });
    format!("globalThis.machine = (() => {{\n{script}}})();")
}

fn content() -> Markup {
    html! {
        section.card.stage { div #screen.screen {} div #toolbar.toolbar {} }
        aside {
            (cards::card("Under the cursor", html! {
                p.hint.world-hint-mouse { "Point at a cell for its pressure. Click a button, or drag a shuttle." }
                p.hint.world-hint-touch { "Tap a cell for its pressure, or a button to press it. To move a shuttle, hold it and then drag." }
                dl #cell.facts.world-facts {}
            }))
            (cards::card("Legend", html! { div #legend {} }))
            (cards::keys(&[
                ("Space", "Play or pause"),
                (". R", "Step, reset"),
                ("+ - F", "Zoom in, out, to the whole world"),
                ("← → ↑ ↓", "Move the cursor"),
                ("Enter", "Press a button; take or drop a shuttle"),
            ]))
        }
    }
}
