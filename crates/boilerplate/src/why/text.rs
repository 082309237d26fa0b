//! An explanation as text for a person.

use std::fmt::{self, Formatter};

use dslc_diagnostics::{Align, Table, counted};

use super::{Body, Face, Forces, Part, Valve, Why};
use crate::analysis::Passage;
use crate::sketch::Sketch;
use crate::world::{Cell, Dir, Pos};

/// The most cells of one valve that are listed.
const CELLS_SHOWN: usize = 6;

impl fmt::Display for Why {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { pos, step, cell, .. } = self;
        match (&self.shuttle, self.world.cell_at(*pos)) {
            (Some(forces), _) => {
                let Forces { id, state, .. } = forces;
                writeln!(f, "At step {step}, shuttle {id} stands at {pos}, in state {state}.")?;
                self.write_forces(forces, f)?;
            }
            (None, None) => writeln!(f, "There is rock at {pos}, which holds no air.")?,
            (None, Some(_)) => {
                writeln!(f, "At step {step}, the cell at {pos} is `{cell}`.")?;
                if self.bodies.is_empty() {
                    writeln!(f, "No air is in it or beside it.")?;
                }
            }
        }
        self.bodies.iter().try_for_each(|body| self.write_body(body, f))
    }
}

impl Why {
    fn write_body(&self, body: &Body, f: &mut Formatter<'_>) -> fmt::Result {
        let (air, cells) = (self.air_name(body.passage), counted(body.cells.len(), "cell"));
        writeln!(f, "\n{air} has pressure {}, and fills {cells}, drawn as `*`.", body.pressure)?;
        self.write_drawing(&body.cells, &body.cells, f)?;

        let engine = |it: &super::Engine| [it.pos.to_string(), format!("{:+}", it.pressure)];
        write_list(f, "Engines", body.engines.iter().map(engine))?;
        write_list(f, "Valves", body.valves.iter().map(valve_row))
    }

    fn air_name(&self, passage: Option<Passage>) -> String {
        let Some(Passage { down, lane }) = passage else { return "Air beside it".to_owned() };
        let way = if down { "down" } else { "across" };
        match self.world.cell_at(self.pos) {
            Some(Cell::Bridge) => format!("The air that goes {way}"),
            Some(Cell::Ribbon) => format!("The air in lane {}", lane + 1),
            Some(Cell::RibbonBridge) => format!("The air that goes {way} in lane {}", lane + 1),
            _ => "The air in it".to_owned(),
        }
    }

    fn write_forces(&self, forces: &Forces, f: &mut Formatter<'_>) -> fmt::Result {
        let cells: Vec<_> = self.world.shuttle(forces.id).cells.iter().map(|it| it.pos).collect();
        self.write_drawing(&cells, &[], f)?;
        write_list(f, "Faces", forces.faces.iter().map(face_row))?;
        let obstacles = forces.obstacles.iter().map(|obstacle| {
            let what = match (obstacle.shuttle, self.world.cell_at(obstacle.pos)) {
                (Some(id), _) => format!("shuttle {id}"),
                (None, Some(cell)) => format!("a wall of `{}`", cell.name()),
                (None, None) => "a wall of rock".to_owned(),
            };
            [word(obstacle.direction).to_owned(), format!("by {what} at {}", obstacle.pos)]
        });
        write_list(f, "Blocked", obstacles)?;

        let force = vector(forces.force_x, forces.force_y);
        write!(f, "The force on it is {}. ", force.as_deref().unwrap_or("0"))?;
        match vector(forces.next_move.dx.into(), forces.next_move.dy.into()) {
            Some(distance) => writeln!(f, "In the next step it moves {distance}."),
            None => writeln!(f, "In the next step it stays."),
        }
    }

    /// Draws `cells` and what lies beside them, with the y of each row. `marked` is in reading order.
    fn write_drawing(&self, cells: &[Pos], marked: &[Pos], f: &mut Formatter<'_>) -> fmt::Result {
        let sketch = Sketch::around(&self.world, cells.iter().copied());
        let mut table = Table::new([Align::Right, Align::Left]);
        for (index, row) in sketch.rows().enumerate() {
            let mut first = None;
            let mut symbols = String::new();
            for glyph in row {
                first = first.or(glyph.pos);
                let is_marked = glyph.pos.is_some_and(|pos| marked.binary_search(&pos).is_ok());
                symbols.push(if is_marked { '*' } else { glyph.symbol });
            }
            if let (0, Some(corner)) = (index, first) {
                table.row(["x =".to_owned(), corner.x.to_string()]);
            }
            table.row([first.map_or(String::new(), |pos| format!("y = {}", pos.y)), symbols]);
        }
        writeln!(f, "\n{table}")?;
        if sketch.is_cropped() {
            writeln!(f, "Only the top left is drawn.")?;
        }
        Ok(())
    }
}

fn valve_row(Valve { part, is_open, cells }: &Valve) -> [String; 3] {
    let part = match part {
        Part::Shuttle(id) => format!("shuttle {id}"),
        Part::Button(_) => "a button".to_owned(),
    };
    let mut places: Vec<_> = cells.iter().take(CELLS_SHOWN).map(Pos::to_string).collect();
    if cells.len() > CELLS_SHOWN {
        places.push(format!("and {} more", cells.len() - CELLS_SHOWN));
    }
    [if *is_open { "open" } else { "shut" }.to_owned(), part, format!("at {}", places.join(" "))]
}

fn face_row(&Face { pos, side, pressure }: &Face) -> [String; 4] {
    let name = match side {
        Dir::Up => "top",
        Dir::Down => "bottom",
        _ => word(side),
    };
    let effect = match pressure {
        0 => "no force".to_owned(),
        1.. => format!("pushes {pressure} {}", word(side.opposite())),
        _ => format!("pulls {} {}", -pressure, word(side)),
    };
    [pos.to_string(), name.to_owned(), format!("pressure {pressure}"), effect]
}

fn write_list<const N: usize>(
    f: &mut Formatter<'_>,
    title: &str,
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> fmt::Result {
    if rows.len() == 0 {
        return writeln!(f, "{title}: none");
    }
    let mut table = Table::new([Align::Left]);
    // The empty first column indents the rows.
    rows.for_each(|row| table.row([String::new()].into_iter().chain(row)));
    write!(f, "{title}:\n{table}")
}

/// Such as `2 right and 1 up`, unless both are 0.
fn vector(x: i64, y: i64) -> Option<String> {
    let part = |(size, forward): (i64, Dir)| {
        let direction = if size > 0 { forward } else { forward.opposite() };
        (size != 0).then(|| format!("{} {}", size.abs(), word(direction)))
    };
    let parts = [(x, Dir::Right), (y, Dir::Down)].into_iter().filter_map(part);
    parts.reduce(|across, down| format!("{across} and {down}"))
}

fn word(direction: Dir) -> &'static str {
    match direction {
        Dir::Up => "up",
        Dir::Right => "right",
        Dir::Down => "down",
        Dir::Left => "left",
    }
}
