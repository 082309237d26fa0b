//! Drives the runs of an experiment, and says what there is to say about them.

use std::io::Write;
use std::sync::Arc;

use dslc_gemstep::experiment::{Experiment, Stop, Summary};
use dslc_gemstep::runtime::{Simulation, SpriteFolder};

use super::setup::SetupArgs;
use super::{parallel, repeat};
use crate::failure::{Failure, Result};
use crate::shell::{Progress, Shell};

/// An experiment that is ready to run, and the command that asked for it.
pub struct Session<'a> {
    pub experiment: Experiment,
    pub sprites: Option<Arc<SpriteFolder>>,
    pub(super) args: &'a SetupArgs,
    pub(super) shell: &'a Shell,
}

impl Session<'_> {
    /// Adds every run to the summary, and writes what each has for the output. If there is only one,
    /// `observe` sees its state after setup and after each tick, and its end is given back.
    pub fn run(
        &self,
        summary: &mut Summary,
        out: &mut impl Write,
        mut observe: impl FnMut(&Simulation) -> Result,
    ) -> Result<Option<Simulation>> {
        if self.experiment.runs() > 1 {
            return parallel::run(self, summary, out).map(|()| None);
        }
        let (mut run, progress) = (self.experiment.start(0), self.progress());
        loop {
            let stepped = run.step(out);
            self.shell.say(&run.take_notes());
            if !stepped.map_err(|stop| self.fail(0, stop))? {
                break;
            }
            observe(run.simulation())?;
            progress.advance(1);
        }
        summary.add(run.finish().map_err(|fault| self.fail(0, fault.into()))?, out)?;
        Ok(Some(run.into_simulation()))
    }

    /// Reports the warnings of the runs, and fails if an expectation did.
    pub fn report(&self, summary: &Summary) -> Result {
        let (shell, model) = (self.shell, self.experiment.model());
        shell.report(model.source(), summary.warnings());
        for unmet in summary.unmet() {
            shell.report(unmet.fault.source().unwrap_or(model.source()), unmet.fault.clone());
            self.note_repeat(unmet.run);
        }
        summary.notes().iter().for_each(|note| shell.note(note));

        if summary.unmet().is_empty() { Ok(()) } else { Err(Failure::Faults) }
    }

    pub(super) fn progress(&self) -> Progress {
        let ticks = self.experiment.runs().saturating_mul(self.experiment.design().ticks);
        self.shell.progress(ticks, "ticks")
    }

    /// Reports why a run stopped.
    pub(super) fn fail(&self, run: u64, stop: Stop) -> Failure {
        let error = match stop {
            Stop::Fault(error) => error,
            Stop::Output(error) => return error.into(),
        };
        self.shell.report(
            error.file().unwrap_or(self.experiment.model().source()),
            error.diagnostic().into(),
        );
        if self.experiment.is_comparison() {
            self.shell.note(&format!("the run with {} stopped", self.experiment.describe(run)));
            self.note_repeat(run);
        }
        Failure::Faults
    }

    fn note_repeat(&self, run: u64) {
        let command = repeat::command(self.args, &self.experiment, run);
        self.shell.note(&format!("to repeat that run: {command}"));
    }
}
