//! Signals: the shuttles, buttons and air that an inputs file sets or reads, as numbers.

use dslc_diagnostics::Span;
use index_vec::IndexVec;

use crate::native::Simulation;
use crate::world::{ButtonId, Cell, Pos, ShuttleId, World};

index_vec::define_index_type! {
    /// Names a signal of one inputs file.
    pub(crate) struct SignalId = u32;
}

pub(crate) type Signals = IndexVec<SignalId, Signal>;

/// One probe, whose value it has, or several that are the bits of a number.
#[derive(Debug)]
pub(crate) struct Signal {
    /// Its name, or else the place or shuttle's number that the file gives.
    pub text: String,
    pub span: Span,
    /// How many cells it has.
    pub width: usize,
    /// The most significant first. There are none if the world is unknown, or lacks one of them.
    pub probes: Vec<Probe>,
}

/// A part of a world that has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// Its value is its state.
    Shuttle(ShuttleId),
    /// 1 while it is down.
    Button(ButtonId),
    /// Its value is the pressure.
    Air(Pos),
}

impl Signal {
    pub fn read(&self, simulation: &mut Simulation) -> i128 {
        match self.probes[..] {
            [only] => only.read(simulation).into(),
            _ => (self.probes.iter())
                .fold(0, |number, probe| number << 1 | i128::from(probe.read(simulation) > 0)),
        }
    }

    /// Each probe, with its share of `value`.
    pub fn split(&self, value: i128) -> impl Iterator<Item = (Probe, i128)> + Clone {
        let mask = if self.width == 1 { -1 } else { 1 };
        let bits = (0..self.width).rev();
        self.probes.iter().zip(bits).map(move |(&probe, bit)| (probe, value >> bit & mask))
    }
}

impl Probe {
    /// What is at `pos`, unless that is rock or an engine.
    pub fn at(pos: Pos, world: &World) -> Option<Self> {
        match (world.occupant_at(pos), world.cell_at(pos)?) {
            (Some(occupant), _) => Some(Self::Shuttle(occupant.shuttle)),
            (None, Cell::Positive | Cell::Negative) => None,
            (None, _) => Some(world.button_at(pos).map_or(Self::Air(pos), Self::Button)),
        }
    }

    /// The value now. It is 0 in a world that lacks this part.
    pub fn read(self, simulation: &mut Simulation) -> i64 {
        match self {
            Self::Shuttle(id) => {
                simulation.states().get(id.index()).map_or(0, |&state| state.into())
            }
            Self::Button(id) => simulation.is_pressed(id).into(),
            Self::Air(pos) => simulation.pressure(pos).into(),
        }
    }

    /// A cell that it now has.
    pub fn place(self, simulation: &Simulation) -> Option<Pos> {
        let program = simulation.program();
        match self {
            Self::Shuttle(id) => {
                let anchor = program.world().shuttles().get(id.index())?.anchor();
                Some(anchor + program.offset(id, simulation.states()[id.index()]))
            }
            Self::Button(id) => Some(program.world().buttons().get(id.index())?.cells[0]),
            Self::Air(pos) => Some(pos),
        }
    }
}
