//! From a program and its inputs to the file of a picture: the whole of `dslc boilerplate render`.

use dslc_diagnostics::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Animation, View, page, png, svg};
use crate::limits::MAX_LOOP_STEPS;
use crate::{Inputs, Program, RunOptions, Testbench};

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// One step, as shapes.
    Svg,
    /// One step, as pixels.
    Png,
    /// Every step, as a looping animation.
    Gif,
    /// A page that runs on from one step.
    Html,
}

/// What a [`picture`] shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PictureOptions {
    /// The step to show, by default 0. For an animation it is the last, by default that of one loop.
    pub steps: Option<u64>,
    /// The cells and the scale. A page only opens on the cells.
    pub view: View,
    /// Steps a second in an animation.
    pub fps: u8,
    /// The name of a page, or of an SVG picture.
    pub title: String,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { steps: None, view: View::default(), fps: 5, title: "Untitled".to_owned() }
    }
}

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its file.
    pub bytes: Vec<u8>,
    /// What it leaves out, and whether expectations failed on the way.
    pub notes: Vec<String>,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum PictureError {
    /// It would pass the [`limits`](crate::limits).
    #[error(transparent)]
    TooLarge(#[from] Diagnostic),
    /// A line of the inputs stopped the run.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Inputs(#[from] Diagnostics),
}

/// Runs a world under its inputs, and draws it. `start_progress` is told how many steps that takes,
/// and gives a function that is told now and then how many are done.
///
/// ```
/// use dslc_boilerplate::render::{self, Format, PictureOptions};
/// use dslc_boilerplate::{Inputs, Program, World};
///
/// let program = Program::new(&World::parse("+.S..")?.value)?;
/// let inputs = Inputs::parse("", &program)?.value;
/// let gif = render::picture(&program, &inputs, Format::Gif, &PictureOptions::default(), |_| |_| {})?;
/// assert!(gif.bytes.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails if the picture would be too large, or as [`Testbench::advance`] does.
pub fn picture<Progress: FnMut(u64)>(
    program: &Program,
    inputs: &Inputs,
    format: Format,
    options: &PictureOptions,
    start_progress: impl FnOnce(u64) -> Progress,
) -> Result<Picture, PictureError> {
    let &PictureOptions { steps, view, fps, ref title } = options;
    if format != Format::Html {
        // A run may be long, so a picture that cannot be made is refused before it.
        view.size(program.world())?;
    }
    let mut notes = Vec::new();
    let steps = match steps {
        None if format == Format::Gif => {
            Testbench::loop_length(program, inputs)?.unwrap_or_else(|| {
                notes.push(format!(
                    "the animation stops at step {MAX_LOOP_STEPS}; `--steps` sets its length"
                ));
                MAX_LOOP_STEPS
            })
        }
        steps => steps.unwrap_or(0),
    };

    let run = RunOptions { steps: Some(steps), ..RunOptions::default() };
    let mut testbench = Testbench::new(program, inputs, run);
    let mut progress = start_progress(steps);
    if format != Format::Gif {
        testbench.run(&mut progress)?;
    }
    let simulation = testbench.simulation();
    let bytes = match format {
        Format::Svg => svg(simulation, view, title)?.into(),
        Format::Png => png(simulation, view)?,
        Format::Html => page(simulation, view.crop, title)?.into(),
        Format::Gif => {
            let frames = steps.saturating_add(1);
            let mut animation = Animation::new(simulation, view, frames, fps.into())?;
            for frame in 0..frames {
                animation.add(testbench.simulation());
                testbench.advance(1, |_| {})?;
                progress(frame);
            }
            animation.finish()
        }
    };
    notes.extend(testbench.report().notes_and_failures());
    Ok(Picture { bytes, notes })
}
