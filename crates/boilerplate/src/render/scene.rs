//! A world as plain data for the painter in `web/`: a scene, and a frame for each step.
//!
//! `web/scene.js` describes both as they serialise.

use std::cmp::Ordering;

use dslc_diagnostics::{Diagnostic, counted};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;

use super::art::{self, Ink, Mark, Tile, UNITS};
use super::tiles;
use crate::circuit::PipeId;
use crate::codes::PICTURE_TOO_LARGE;
use crate::limits::{MAX_PAGE_CELLS, MAX_PAGE_STATES};
use crate::world::{Bounds, Cell, World};
use crate::{Passage, Program, Simulation};

/// What is drawn of a world and stays the same while it runs. Serialise it for `WorldView`.
///
/// ```
/// use dslc_boilerplate::render::Scene;
/// use dslc_boilerplate::{Program, Simulation, World};
///
/// let program = Program::new(&World::parse("+S..")?.value)?;
/// let mut simulation = Simulation::new(&program);
/// let scene = Scene::new(&simulation)?;
/// simulation.step();
/// let frame = scene.frame(&mut simulation);
/// assert_eq!((frame.step, frame.states), (1, vec![1]));
/// assert!(frame.pressures.contains(&1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    inks: Vec<InkData>,
    units: u8,
    kinds: Vec<Kind>,
    pieces: Vec<PieceData>,
    legend: Vec<LegendEntry>,
    runs: Vec<Vec<i32>>,
    shuttles: Vec<ShuttleData>,
    buttons: Buttons,
    bounds: Area,
    /// The pipes, as the runs number them.
    #[serde(skip)]
    pipes: Vec<PipeId>,
}

/// A world at one step, to be drawn on its [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    /// How many steps have passed.
    pub step: u64,
    /// Each shuttle's state, by id.
    pub states: Vec<u32>,
    /// Whether each button is pressed, by id.
    pub pressed: Vec<bool>,
    /// The pressure in each pipe, as the scene numbers them.
    pub pressures: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct InkData {
    color: String,
    least_scale: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Kind {
    cell: &'static str,
    name: &'static str,
    lane: Option<u8>,
    marks: Vec<Mark>,
    passages: Vec<String>,
    tints: Vec<Vec<Mark>>,
}

#[derive(Clone, Debug, Serialize)]
struct PieceData {
    solid: bool,
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
struct LegendEntry {
    name: &'static str,
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
struct ShuttleData {
    cells: Vec<(i32, i32, usize)>,
    dx: Vec<i32>,
    dy: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
struct Buttons {
    up: usize,
    down: usize,
    cells: Vec<Vec<[i32; 2]>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Area {
    x: i32,
    y: i32,
    width: u64,
    height: u64,
}

impl From<Bounds> for Area {
    fn from(bounds: Bounds) -> Self {
        Self { x: bounds.min.x, y: bounds.min.y, width: bounds.width(), height: bounds.height() }
    }
}

impl Scene {
    /// The scene of a simulation's world.
    ///
    /// # Errors
    ///
    /// Fails if the world has more cells or states than the [`limits`](crate::limits) allow a page.
    pub fn new(simulation: &Simulation) -> Result<Self, Diagnostic> {
        let program = simulation.program();
        let world = program.world();
        check_size(program)?;
        let mut pieces = IndexSet::<_, FxBuildHasher>::default();
        let mut shuttles = Vec::new();
        for (id, shuttle) in world.shuttle_ids().zip(world.shuttles()) {
            let cells = tiles::pieces(world, shuttle)
                .map(|(pos, piece)| (pos.x, pos.y, pieces.insert_full(piece).0));
            let (dx, dy) = program.offsets(id).map(|offset| (offset.dx, offset.dy)).unzip();
            shuttles.push(ShuttleData { cells: cells.collect(), dx, dy });
        }
        let inks =
            Ink::ALL.iter().map(|ink| InkData { color: ink.css(), least_scale: ink.least_scale() });
        let pieces =
            pieces.iter().map(|piece| PieceData { solid: piece.solid, marks: piece.marks() });
        let buttons = (world.buttons().iter())
            .map(|button| button.cells.iter().map(|pos| [pos.x, pos.y]).collect());
        let (runs, pipes) = runs(simulation);
        Ok(Self {
            inks: inks.collect(),
            units: UNITS,
            kinds: Cell::all().map(kind).collect(),
            pieces: pieces.collect(),
            legend: legend(world),
            runs,
            shuttles,
            buttons: Buttons {
                up: kind_number(Cell::ButtonUp),
                down: kind_number(Cell::ButtonDown),
                cells: buttons.collect(),
            },
            bounds: world.bounds().unwrap_or(Bounds::ORIGIN).into(),
            pipes,
        })
    }

    /// The present step of a simulation.
    ///
    /// # Panics
    ///
    /// May panic if the simulation runs another program than the scene was made from.
    pub fn frame(&self, simulation: &mut Simulation) -> Frame {
        Frame {
            step: simulation.steps(),
            states: simulation.states().to_vec(),
            pressed: simulation.buttons().collect(),
            pressures: (self.pipes.iter())
                .map(|&pipe| simulation.pipe_pressure(Some(pipe)))
                .collect(),
        }
    }
}

fn check_size(program: &Program) -> Result<(), Diagnostic> {
    let world = program.world();
    let states = world.shuttle_ids().map(|id| program.state_count(id)).sum();
    for (count, most, what) in
        [(world.len(), MAX_PAGE_CELLS, "cell"), (states, MAX_PAGE_STATES, "shuttle state")]
    {
        if count > most {
            let message = format!("a page of {} is too large", counted(count, what));
            let help = format!("the limit is {}; make a PNG or a GIF", counted(most, what));
            return Err(PICTURE_TOO_LARGE.unplaced(message).help(help));
        }
    }
    Ok(())
}

/// The cells that lie side by side with the same kind and pipes, in reading order, and those pipes.
fn runs(simulation: &Simulation) -> (Vec<Vec<i32>>, Vec<PipeId>) {
    let mut pipes = IndexSet::<_, FxBuildHasher>::default();
    let mut runs: Vec<Vec<i32>> = Vec::new();
    let mut contents = Vec::new();
    for (pos, cell) in simulation.program().analysis.grid.iter() {
        contents.clear();
        contents.push(kind_number(cell) as i32);
        contents.extend(passages(cell).map(|passage| {
            simulation.pipe_at(pos, passage).map_or(-1, |pipe| pipes.insert_full(pipe).0 as i32)
        }));
        match runs.last_mut().map(Vec::as_mut_slice) {
            Some([x, y, length, same @ ..])
                if (*x + *length, *y) == (pos.x, pos.y) && *same == contents[..] =>
            {
                *length += 1;
            }
            _ => runs.push([&[pos.x, pos.y, 1], &contents[..]].concat()),
        }
    }
    (runs, pipes.into_iter().collect())
}

/// The ways through a cell that can hold a pressure, as the generated script numbers them.
fn passages(cell: Cell) -> impl Iterator<Item = Passage> {
    let (ways, lanes) = match cell {
        Cell::Positive | Cell::Negative => (0, 0),
        Cell::Bridge => (2, 1),
        Cell::Ribbon => (1, Cell::LANES),
        Cell::RibbonBridge => (2, Cell::LANES),
        _ => (1, 1),
    };
    (0..ways).flat_map(move |way| (0..lanes).map(move |lane| Passage { down: way == 1, lane }))
}

fn kind_number(cell: Cell) -> usize {
    Cell::all().position(|other| other == cell).unwrap_or_default()
}

fn kind(cell: Cell) -> Kind {
    let passage_name = |Passage { down, lane }| {
        let (way, lane) = (if down { "down" } else { "across" }, lane + 1);
        match cell {
            Cell::Bridge => format!("Pressure {way}"),
            Cell::Ribbon => format!("Lane {lane}"),
            Cell::RibbonBridge => format!("Lane {lane} {way}"),
            _ => "Pressure".to_owned(),
        }
    };
    let tints = (0..art::tinted_passages(cell)).flat_map(|passage| {
        [Ordering::Greater, Ordering::Less].map(|sign| art::air(cell, passage, sign))
    });
    Kind {
        cell: cell.name(),
        name: shown_name(cell),
        lane: if let Cell::Ins(lane) = cell { Some(lane + 1) } else { None },
        marks: Tile::bare(cell).marks(),
        // A released button keeps its pipe for when it is pressed, but holds no air.
        passages: passages(cell).filter(|_| cell != Cell::ButtonUp).map(passage_name).collect(),
        tints: tints.collect(),
    }
}

pub(super) fn shown_name(cell: Cell) -> &'static str {
    match cell {
        Cell::Nothing => "open",
        Cell::ThinSolid => "grille",
        Cell::Positive => "engine, +1",
        Cell::Negative => "engine, −1",
        Cell::Bridge => "bridge",
        Cell::Ribbon => "ribbon",
        Cell::RibbonBridge => "ribbon bridge",
        Cell::Ins(_) => "wire",
        Cell::ButtonUp => "button",
        Cell::ButtonDown => "button, down",
    }
}

/// The looks that this world can have.
fn legend(world: &World) -> Vec<LegendEntry> {
    let open = Tile::bare(Cell::Nothing);
    let air = |sign| Tile { air: [sign; 2], ..open };
    let mut looks = vec![
        (shown_name(Cell::Nothing), open),
        ("pushing air", air(Ordering::Greater)),
        ("pulling air", air(Ordering::Less)),
        ("shuttle", Tile::lone_shuttle(true)),
    ];
    if world.shuttles().iter().flat_map(|shuttle| &shuttle.cells).any(|cell| !cell.solid) {
        looks.push(("thin shuttle", Tile::lone_shuttle(false)));
    }
    let mut used: FxHashSet<_> = world.cells().map(|(_, _, cell)| cell).collect();
    if !world.buttons().is_empty() {
        used.extend([Cell::ButtonUp, Cell::ButtonDown]);
    }
    for cell in Cell::all().filter(|cell| used.contains(cell)) {
        if looks.iter().all(|&(known, _)| known != shown_name(cell)) {
            looks.push((shown_name(cell), Tile::bare(cell)));
        }
    }
    let entries = looks.into_iter().map(|(name, tile)| LegendEntry { name, marks: tile.marks() });
    std::iter::once(LegendEntry { name: "rock", marks: Vec::new() }).chain(entries).collect()
}
