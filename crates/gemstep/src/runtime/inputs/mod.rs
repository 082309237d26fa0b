//! Inputs files, which stand in for the people who steer characters in the app.
//!
//! Invariant: inputs are in order of tick, and those of one tick are in the order of their lines.

mod action;
mod apply;
pub(crate) mod editor;
mod mistakes;
mod parser;
mod steerable;

use std::ops::Deref;
use std::sync::Arc;

use dslc_diagnostics::{Diagnostics, Outcome, Source, Span};
use serde::{Deserialize, Serialize};

pub use action::Action;

/// An action and its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// How many ticks have run when it happens. It takes effect at the start of the next.
    pub tick: u64,
    /// What happens.
    pub action: Action,
    /// The name in its line.
    pub span: Span,
}

/// The inputs of a file, in order of tick. A clone is cheap.
///
/// ```
/// use dslc_gemstep::Source;
/// use dslc_gemstep::runtime::{Action, Inputs};
///
/// let inputs = Inputs::parse(&Source::new("class.geminputs", "30 move Algae 1 10 -40"))?.value;
/// assert_eq!(inputs[0].action, Action::Move("Algae 1".into(), 10.0, -40.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    list: Arc<[Input]>,
    source: Arc<Source>,
}

impl Inputs {
    /// The extension by which `check` and editors know an inputs file.
    pub const EXTENSION: &str = "geminputs";

    /// Reads an inputs file. The names in it are looked up when a run starts.
    ///
    /// # Errors
    ///
    /// Gives a fault for each line that cannot be read.
    pub fn parse(source: &Source) -> Outcome<Self> {
        let (mut inputs, mut faults) = (Vec::new(), Diagnostics::new());
        for line in parser::lines(&source.text) {
            match line.input() {
                Ok(input) => inputs.extend(input),
                Err(fault) => faults.push(*fault),
            }
        }
        inputs.sort_by_key(|input| input.tick);
        let inputs = Self { list: inputs.into(), source: Arc::new(source.clone()) };
        faults.finish(inputs).map_err(|faults| faults.with_source(source))
    }

    pub(super) fn source(&self) -> &Arc<Source> {
        &self.source
    }
}

impl Default for Inputs {
    fn default() -> Self {
        Self { list: Arc::default(), source: Arc::new(Source::new("<inputs>", "")) }
    }
}

impl Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.list
    }
}
