//! Writes a world in a form of the caller's choice.
//!
//! Invariant: nothing changes in silence. A lost cell or lost glue is a fault, and any other
//! difference is a note.

use std::io;
use std::str::FromStr;

use dslc_diagnostics::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::drawing::symbol;
use super::names::Tile;
use super::write::{Flat, Layered, write_line};
use crate::codes::LOSSY_CONVERSION;
use crate::limits::{MAX_DRAWING_AREA, MAX_DRAWING_SIDE};
use crate::world::{Bounds, Cell, Pos, Rules, World};

/// A drawing keeps the origin of a world that starts within so many cells of it.
const NEAR_ORIGIN: i32 = 8;

/// A form in which a world can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// One JSON object from places to cells, as boilerplate-compiler reads.
    Flat,
    /// The ground and the shuttles apart, as steam.dance reads. It holds any world.
    Layered,
    /// Text with one character for each cell.
    Drawing,
}

impl Form {
    const fn description(self) -> &'static str {
        match self {
            Self::Flat => "a flat file",
            Self::Layered => "a layered file",
            Self::Drawing => "a drawing",
        }
    }
}

impl FromStr for Form {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "flat" => Ok(Self::Flat),
            "layered" => Ok(Self::Layered),
            "drawing" => Ok(Self::Drawing),
            _ => Err("the forms are `flat`, `layered` and `drawing`"),
        }
    }
}

/// A world that is known to fit a form.
#[derive(Clone, Debug)]
pub struct Conversion<'a> {
    world: &'a World,
    form: Form,
}

impl World {
    /// Prepares to write the world in `form`.
    ///
    /// ```
    /// use dslc_boilerplate::{Form, World};
    ///
    /// let world = World::parse(r#"{"0,0":"shuttle","1,0":"nothing","2,0":"negative"}"#)?.value;
    /// let mut drawing = Vec::new();
    /// world.convert(Form::Drawing)?.write(&mut drawing)?;
    /// assert_eq!(drawing, b"S.-\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names every cell and seam that the form cannot hold.
    pub fn convert(&self, form: Form) -> Result<Conversion<'_>, Diagnostics> {
        let mut faults = Diagnostics::new();
        if form != Form::Layered {
            check_one_layer(self, form, &mut faults);
        }
        if form == Form::Drawing {
            check_drawing(self, &mut faults);
        }
        faults.finish(Conversion { world: self, form }).map(|checked| checked.value)
    }
}

impl Conversion<'_> {
    /// What will differ when the result is read: its origin, its shuttle ids or its default rules.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        match (self.form, self.world.rules()) {
            (Form::Layered, Rules::Classic) => notes.push(
                "a layered file defaults to the steam rules, so this one says \"rules\":\"classic\", \
                 which only dslc obeys"
                    .to_owned(),
            ),
            (Form::Flat | Form::Drawing, Rules::Steam) => notes.push(format!(
                "{} defaults to the classic rules; give `--rules steam` to run it as before",
                self.form.description()
            )),
            _ => {}
        }
        if self.form == Form::Drawing {
            let corner = frame(self.world).min;
            if corner != Pos::default() {
                notes.push(format!("the origin is shifted: the drawing's 0,0 was {corner}"));
            }
            notes.extend(renumbering(self.world));
        }
        notes
    }

    /// Writes the file.
    ///
    /// # Errors
    ///
    /// Fails if `out` does.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        match self.form {
            Form::Flat => write_line(&Flat(self.world), out),
            Form::Layered => write_line(&Layered(self.world), out),
            Form::Drawing => write_drawing(self.world, out),
        }
    }
}

fn lost(message: String) -> Diagnostic {
    LOSSY_CONVERSION.unplaced(message).help("the layered form holds everything")
}

fn check_one_layer(world: &World, form: Form, faults: &mut Diagnostics) {
    let form = form.description();
    for pos in world.shuttle_cells().map(|cell| cell.pos) {
        if let Some(under) = world.cell_at(pos).filter(|&under| under != Cell::Nothing) {
            faults.push_with(&LOSSY_CONVERSION, || {
                lost(format!("{form} would lose the `{}` under the shuttle at {pos}", under.name()))
            });
        }
    }
    for (a, b) in world.seams() {
        faults.push_with(&LOSSY_CONVERSION, || {
            lost(format!("{form} would glue the shuttle cells at {a} and {b} together"))
        });
    }
}

fn check_drawing(world: &World, faults: &mut Diagnostics) {
    let mut reported = Vec::new();
    for (_, pos, cell) in world.cells() {
        if symbol(Tile::Ground(cell)).is_none() && !reported.contains(&cell) {
            reported.push(cell);
            let name = cell.name();
            faults.push(lost(format!("a drawing has no character for the `{name}` at {pos}")));
        }
    }
    let frame = frame(world);
    let (width, height) = (frame.width(), frame.height());
    if width.max(height) > MAX_DRAWING_SIDE as u64 || (width + 1) * height > MAX_DRAWING_AREA {
        faults.push(lost(format!("a drawing of {width} by {height} cells is too large")));
    }
}

/// The rectangle that a drawing shows: from the origin if that is near, else with a rim of rock.
fn frame(world: &World) -> Bounds {
    let Bounds { min, max } = world.bounds().unwrap_or(Bounds::ORIGIN);
    let near = [min.x, min.y].iter().all(|start| (0..=NEAR_ORIGIN).contains(start));
    let corner = if near { Pos::default() } else { Pos::new(min.x - 1, min.y - 1) };
    let rim = Pos::new(max.x + i32::from(corner.x < min.x), max.y + i32::from(corner.y < min.y));
    Bounds { min: corner, max: rim }
}

/// A drawing numbers its shuttles in reading order.
fn renumbering(world: &World) -> Option<String> {
    const SHOWN: usize = 6;
    let mut order: Vec<_> =
        world.shuttles().iter().enumerate().map(|(id, shuttle)| (shuttle.anchor(), id)).collect();
    order.sort_unstable();
    let mut changes = (order.into_iter().enumerate())
        .filter(|&(new, (_, old))| new != old)
        .map(|(new, (_, old))| format!("{old} becomes {new}"));
    let shown = changes.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    let rest = match changes.count() {
        0 => String::new(),
        more => format!(", and {more} more"),
    };
    (!shown.is_empty()).then(|| format!("shuttles are renumbered in reading order: {shown}{rest}"))
}

fn write_drawing(world: &World, mut out: impl io::Write) -> io::Result<()> {
    let frame = frame(world);
    let row = "#".repeat(frame.width() as usize) + "\n";
    let mut text = row.repeat(frame.height() as usize).into_bytes();
    for (id, pos, _) in world.cells() {
        let (x, y) = (pos.x.abs_diff(frame.min.x) as usize, pos.y.abs_diff(frame.min.y) as usize);
        if let Some(symbol) = symbol(Tile::on_top(world, id)) {
            text[y * row.len() + x] = symbol as u8;
        }
    }
    out.write_all(&text)
}
