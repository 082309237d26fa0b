//! Writes a run as it goes: the whole world, or the named signals as a waveform.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Testbench;
use crate::error::OutputError;
use crate::inputs::{Probe, Signal};
use crate::program::Program;

/// A form in which every step of a run is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Recording {
    /// A world file on each line, as the world is before that step's events.
    Trace,
    /// A row with the step and the value of each name, after that step's events.
    Csv,
    /// The same values as a Value Change Dump, in which a step is a nanosecond.
    Vcd,
}

impl Testbench {
    /// Runs to the end, and writes each step from the present one. `progress` is as for
    /// [`advance`](Self::advance). There are many small writes, so `out` should have a buffer.
    ///
    /// ```
    /// use dslc_boilerplate::{Inputs, Program, Recording, RunOptions, Testbench, World};
    ///
    /// let program = Program::new(&World::parse("+S..")?.value)?;
    /// let inputs = Inputs::parse("name piston 1,0\n2 expect piston 2", &program)?.value;
    /// let mut csv = Vec::new();
    /// Testbench::new(&program, &inputs, RunOptions::default()).record(Recording::Csv, &mut csv, |_| {})?;
    /// assert_eq!(csv, b"step,piston\n0,0\n1,1\n2,2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`advance`](Self::advance) does, or if `out` does.
    pub fn record(
        &mut self,
        recording: Recording,
        mut out: impl Write,
        mut progress: impl FnMut(u64),
    ) -> Result<(), OutputError> {
        let mut vcd = Vcd::new(self.inputs.script.named(), self.simulation.program());
        match recording {
            Recording::Trace => {}
            Recording::Csv => write_row(&mut out, "step", self.inputs.names())?,
            Recording::Vcd => vcd.write_header(&mut out, self.inputs.script.named())?,
        }
        self.advance(0, |_| {})?;
        loop {
            let step = self.simulation.steps();
            if recording != Recording::Trace {
                self.apply_due().map_err(|fault| self.stopped_by(fault))?;
            }
            match recording {
                Recording::Trace => self.simulation.world().write_json(&mut out)?,
                Recording::Csv => write_row(&mut out, step, self.values())?,
                Recording::Vcd => {
                    vcd.write_changes(&mut out, step, self.values(), self.is_done())?
                }
            }
            if self.is_done() {
                return Ok(());
            }
            self.advance(1, |_| {})?;
            progress(self.progress());
        }
    }
}

/// Names and numbers have no character that CSV would need to quote.
fn write_row<T: std::fmt::Display>(
    mut out: impl Write,
    first: impl std::fmt::Display,
    rest: impl IntoIterator<Item = T>,
) -> io::Result<()> {
    write!(out, "{first}")?;
    rest.into_iter().try_for_each(|cell| write!(out, ",{cell}"))?;
    writeln!(out)
}

/// A Value Change Dump, as IEEE 1364 defines it.
struct Vcd {
    variables: Vec<Variable>,
    /// The values that were last written, once any have been.
    last: Option<Vec<i128>>,
}

struct Variable {
    /// The short name by which changes refer to it.
    code: String,
    kind: &'static str,
    bits: u32,
}

impl Vcd {
    fn new(signals: &[Signal], program: &Program) -> Self {
        let variable = |(index, signal): (usize, &Signal)| {
            let (kind, bits) = match signal.probes[..] {
                [Probe::Air(_)] => ("integer", i32::BITS),
                [Probe::Shuttle(id)] => ("wire", (program.state_count(id).max(2) - 1).ilog2() + 1),
                _ => ("wire", signal.width as u32),
            };
            Variable { code: format!("s{index}"), kind, bits }
        };
        Self { variables: signals.iter().enumerate().map(variable).collect(), last: None }
    }

    fn write_header(&self, mut out: impl Write, signals: &[Signal]) -> io::Result<()> {
        writeln!(out, "$timescale 1 ns $end\n$scope module world $end")?;
        for (Variable { code, kind, bits }, signal) in self.variables.iter().zip(signals) {
            writeln!(out, "$var {kind} {bits} {code} {} $end", signal.text)?;
        }
        writeln!(out, "$upscope $end\n$enddefinitions $end")
    }

    /// The last step gets its time even if nothing changes, so that a viewer shows the whole run.
    fn write_changes(
        &mut self,
        mut out: impl Write,
        step: u64,
        values: Vec<i128>,
        is_last: bool,
    ) -> io::Result<()> {
        if is_last || self.last.as_ref() != Some(&values) {
            writeln!(out, "#{step}")?;
        }
        for (index, (Variable { code, bits, .. }, value)) in
            self.variables.iter().zip(&values).enumerate()
        {
            if self.last.as_ref().is_some_and(|last| last[index] == *value) {
                continue;
            }
            // A negative pressure is written in two's complement.
            let value = value.cast_unsigned() & ((1 << bits) - 1);
            match bits {
                1 => writeln!(out, "{value}{code}")?,
                _ => writeln!(out, "b{value:b} {code}")?,
            }
        }
        self.last = Some(values);
        Ok(())
    }
}
