//! What is written while a run goes on.

use std::io::Write;

use dslc_gemstep::runtime::Simulation;

use super::tables::{write_csv_header, write_csv_row};
use crate::failure::Result;
use crate::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Summary,
    Trace,
    Json,
    Csv,
}

impl Format {
    /// Writes what this format has for the present tick, in a run that is to have so many `ticks`.
    #[inline]
    pub fn write_tick(
        self,
        out: &mut impl Write,
        simulation: &Simulation,
        ticks: u64,
        seed: Option<u64>,
        is_first_run: bool,
    ) -> Result {
        match self {
            Self::Summary => {}
            Self::Json if simulation.tick() < ticks && !simulation.is_over() => {}
            Self::Json | Self::Trace => json::write_line(out, simulation)?,
            Self::Csv => {
                if is_first_run && simulation.tick() == 0 {
                    write_csv_header(out, seed.is_some(), simulation)?;
                }
                write_csv_row(out, seed, simulation)?;
            }
        }
        Ok(())
    }
}
