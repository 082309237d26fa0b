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
pub(crate) use parser::unquoted;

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
    /// What some of those are if the comment after them is part of a name, each with its index.
    whole_lines: Arc<[(usize, Input)]>,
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
            match line.readings() {
                Ok(input) => inputs.extend(input),
                Err(fault) => faults.push(*fault),
            }
        }
        inputs.sort_by_key(|(input, _)| input.tick);
        let whole = |(index, (_, whole)): (_, &(_, Option<Input>))| Some((index, whole.clone()?));
        let inputs = Self {
            whole_lines: inputs.iter().enumerate().filter_map(whole).collect(),
            list: inputs.into_iter().map(|(input, _)| input).collect(),
            source: Arc::new(source.clone()),
        };
        faults.finish(inputs).map_err(|faults| faults.with_source(source))
    }

    /// The inputs for a model: what looks like a comment is part of a name, if that `is_name`.
    pub(super) fn resolved(&self, is_name: impl Fn(&str) -> bool) -> Self {
        let mut inputs = self.clone();
        for (index, whole) in self.whole_lines.iter() {
            if whole.action.agent().is_some_and(&is_name) {
                Arc::make_mut(&mut inputs.list)[*index] = whole.clone();
            }
        }
        inputs
    }

    pub(super) fn source(&self) -> &Arc<Source> {
        &self.source
    }
}

impl Default for Inputs {
    fn default() -> Self {
        let source = Arc::new(Source::new("<inputs>", ""));
        Self { list: Arc::default(), whole_lines: Arc::default(), source }
    }
}

impl Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.list
    }
}
