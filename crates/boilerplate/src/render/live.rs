//! The page that runs a world's compiled JavaScript. Its data is described in `web/model.js`.

use std::cmp::Ordering;

use dslc_diagnostics::{Diagnostic, counted};
use dslc_page::Page;
use dslc_page::controls::{self, Icon};
use indexmap::IndexSet;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::art::{self, Ink, Piece, Tile, UNITS};
use super::{scene, vector};
use crate::analysis::Grid;
use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::{MAX_PAGE_CELLS, MAX_PAGE_STATES};
use crate::world::{Bounds, Cell, World};
use crate::{JsOptions, Module, Program, Simulation};

const SPEEDS: [(f64, &str); 7] = [
    (1.0, "1 step/s"),
    (2.0, "2 steps/s"),
    (5.0, "5 steps/s"),
    (15.0, "15 steps/s"),
    (60.0, "60 steps/s"),
    (1000.0, "1,000 steps/s"),
    (1e9, "Flat out"),
];

/// The bulky parts of the data, and the rest.
#[derive(Serialize)]
struct Data {
    runs: Vec<(i32, i32, i32, usize)>,
    shuttles: Vec<ShuttleData>,
    #[serde(flatten)]
    rest: Value,
}

#[derive(Serialize)]
struct ShuttleData {
    cells: Vec<(i32, i32, usize)>,
    dx: Vec<i32>,
    dy: Vec<i32>,
}

/// A self-contained HTML page that runs the world from where it stands. It opens on the cells of
/// `crop`, or on them all.
///
/// # Errors
///
/// Fails if the world has more cells or states than the [`limits`](crate::limits) allow a page.
pub fn page(
    simulation: &Simulation,
    crop: Option<Bounds>,
    title: &str,
) -> Result<String, Diagnostic> {
    let program = simulation.program();
    let world = program.world();
    let states = world.shuttles().indices().map(|id| program.state_count(id)).sum();
    for (count, most, what) in
        [(world.len(), MAX_PAGE_CELLS, "cell"), (states, MAX_PAGE_STATES, "shuttle state")]
    {
        if count > most {
            let fault = PICTURE_TOO_LARGE
                .unplaced(format!("a page of {} is too large", counted(count, what)));
            return Err(
                fault.help(format!("the limit is {}; make a PNG or a GIF", counted(most, what)))
            );
        }
    }
    let summary = [
        counted(world.len(), "cell"),
        counted(world.shuttles().len(), "shuttle"),
        format!("{} rules", world.rules()),
    ];
    let page = Page {
        language: "Boilerplate",
        title,
        summary: &summary.join(" · "),
        main: content(world),
        data: &data(simulation, crop),
        styles: &[include_str!("web/world.css")],
        libraries: &[&machine(program)],
        modules: &[
            include_str!("web/model.js"),
            include_str!("web/camera.js"),
            include_str!("web/painter.js"),
            include_str!("web/hands.js"),
            include_str!("web/main.js"),
        ],
    };
    Ok(page.into_html())
}

/// The compiled world, as the global `machine`. It holds no text from the world's file.
fn machine(program: &Program) -> String {
    let mut script = b"globalThis.machine = (() => {\n".to_vec();
    let options = JsOptions { module: Module::Bare, ..JsOptions::default() };
    program.write_js(&options, &mut script).expect("writing to memory cannot fail");
    String::from_utf8(script).expect("a script is text") + "})();"
}

fn data(simulation: &Simulation, crop: Option<Bounds>) -> Data {
    let program = simulation.program();
    let world = program.world();
    let mut pieces = IndexSet::new();
    let mut shuttles = Vec::new();
    for (id, shuttle) in world.shuttles().iter_enumerated() {
        let cells = scene::pieces(world, shuttle)
            .map(|(pos, piece)| (pos.x, pos.y, pieces.insert_full(piece).0));
        let (dx, dy) = program.offsets(id).map(|offset| (offset.dx, offset.dy)).unzip();
        shuttles.push(ShuttleData { cells: cells.collect(), dx, dy });
    }

    let kinds: IndexSet<_> = Cell::all().collect();
    let kind = |cell: Cell| kinds.get_index_of(&cell).unwrap_or_default();
    let inks =
        Ink::ALL.iter().map(|ink| json!({ "color": ink.css(), "leastScale": ink.least_scale() }));
    let pieces = pieces.iter().map(|piece| json!({ "solid": piece.solid, "marks": piece.marks() }));
    let buttons =
        world.buttons().iter().map(|button| button.cells.iter().map(|pos| [pos.x, pos.y]));
    let view = crop.or(world.bounds()).unwrap_or(Bounds::ORIGIN);
    let rest = json!({
        "inks": Value::from_iter(inks),
        "units": UNITS,
        "kinds": Value::from_iter(Cell::all().map(kind_data)),
        "pieces": Value::from_iter(pieces),
        "buttons": {
            "up": kind(Cell::ButtonUp),
            "down": kind(Cell::ButtonDown),
            "cells": Value::from_iter(buttons.map(Value::from_iter)),
        },
        "start": {
            "step": simulation.steps(),
            "states": simulation.states(),
            "pressed": Value::from_iter(simulation.buttons()),
        },
        "view": { "x": view.min.x, "y": view.min.y, "width": view.width(), "height": view.height() },
    });
    Data { runs: runs(&program.analysis.grid, kind), shuttles, rest }
}

/// Cells of one kind that lie side by side: their left, row, length and kind, in reading order.
fn runs(grid: &Grid, kind: impl Fn(Cell) -> usize) -> Vec<(i32, i32, i32, usize)> {
    let cells: Vec<_> = grid.iter().collect();
    let runs =
        cells.chunk_by(|(a, first), (b, second)| first == second && (a.x + 1, a.y) == (b.x, b.y));
    runs.map(|run| (run[0].0.x, run[0].0.y, run.len() as i32, kind(run[0].1))).collect()
}

fn kind_data(cell: Cell) -> Value {
    let lanes = |way: &'static str| (1..=Cell::LANES).map(move |lane| format!("Lane {lane}{way}"));
    let passages: Vec<String> = match cell {
        Cell::Positive | Cell::Negative | Cell::ButtonUp => Vec::new(),
        Cell::Bridge => vec!["Pressure across".into(), "Pressure down".into()],
        Cell::Ribbon => lanes("").collect(),
        Cell::RibbonBridge => lanes(" across").chain(lanes(" down")).collect(),
        Cell::Nothing | Cell::ThinSolid | Cell::Ins(_) | Cell::ButtonDown => {
            vec!["Pressure".into()]
        }
    };
    let tints: Vec<_> = (0..art::tinted_passages(cell))
        .flat_map(|passage| {
            [Ordering::Greater, Ordering::Less].map(|sign| art::air(cell, passage, sign))
        })
        .collect();
    json!({ "name": cell.name(), "marks": Tile::bare(cell).marks(), "passages": passages, "tints": tints })
}

fn content(world: &World) -> Markup {
    html! {
        section.card.stage {
            div.screen {
                canvas #world tabindex="0" role="application"
                    aria-label="The world. Arrow keys move the cursor; Enter presses a button or takes a shuttle." {}
                div #cursor hidden {}
            }
            div.toolbar {
                (controls::play())
                (controls::button("forward", Icon::Forward, "Step", "."))
                (controls::button("reset", Icon::Reset, "Reset", "R"))
                (controls::speed(&SPEEDS, 5.0))
                div.zoom {
                    (controls::button("zoom-in", Icon::ZoomIn, "Zoom in", "+"))
                    (controls::button("zoom-out", Icon::ZoomOut, "Zoom out", "-"))
                    (controls::button("fit", Icon::Fit, "Fit to the screen", "F"))
                }
                (controls::readout("step", "Step"))
            }
        }
        aside {
            (controls::card("Under the cursor", html! {
                p.hint { "Point at a cell for its pressure. Click a button, or drag a shuttle." }
                dl #cell.facts {}
            }))
            (controls::card("Legend", legend(world)))
            (controls::keys(&[
                ("Space", "Play or pause"),
                (". R", "Step, reset"),
                ("+ - F", "Zoom in, out, to fit"),
                ("← → ↑ ↓", "Move the cursor"),
                ("Enter", "Press a button; take or drop a shuttle"),
            ]))
        }
    }
}

/// The looks that this world can have.
fn legend(world: &World) -> Markup {
    let open = Tile::bare(Cell::Nothing);
    let air = |sign| Tile { air: [sign; 2], ..open };
    let alone = [[false; 3], [false, true, false], [false; 3]];
    let shuttle = |solid| Tile { piece: Some(Piece { solid, joined: alone }), ..open };
    let mut entries = vec![
        ("open", open),
        ("shuttle", shuttle(true)),
        ("pushing air", air(Ordering::Greater)),
        ("pulling air", air(Ordering::Less)),
    ];
    if world.shuttles().iter().flat_map(|shuttle| &shuttle.cells).any(|cell| !cell.solid) {
        entries.push(("thin shuttle", shuttle(false)));
    }
    let used: rustc_hash::FxHashSet<_> = world.cells().map(|(_, _, cell)| cell).collect();
    for cell in Cell::all().filter(|cell| used.contains(cell)) {
        let name = match cell {
            Cell::Nothing => "open",
            Cell::ThinSolid => "grille",
            Cell::Positive => "engine, +1",
            Cell::Negative => "engine, −1",
            Cell::Bridge => "bridge",
            Cell::Ribbon => "ribbon",
            Cell::RibbonBridge => "ribbon bridge",
            Cell::Ins(_) => "wire",
            Cell::ButtonUp | Cell::ButtonDown => "button",
        };
        if entries.iter().all(|&(known, _)| known != name) {
            entries.push((name, Tile::bare(cell)));
        }
    }
    html! {
        ul.legend {
            @for (name, tile) in entries {
                li { svg width=(UNITS) height=(UNITS) aria-hidden="true" { (vector::paths([((0, 0), tile)])) } (name) }
            }
        }
    }
}
