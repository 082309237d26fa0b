//! From a world, or a file's text, to JavaScript in one call.

use std::io;

use dslc_diagnostics::Diagnostics;

use crate::js::JsOptions;
use crate::program::Program;
use crate::world::World;

/// Why no JavaScript, or not all of it, was written.
#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    /// The world has faults. Nothing was written.
    #[error(transparent)]
    Faults(#[from] Diagnostics),
    /// The writer failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// Writes a world as JavaScript. [`Program::write_js`] describes the result.
///
/// # Errors
///
/// Fails if the world is past the [limits](crate::limits), or if `out` fails.
pub fn compile(
    world: &World,
    options: &JsOptions,
    out: impl io::Write,
) -> Result<(), CompileError> {
    Ok(Program::new(world).map_err(Diagnostics::from)?.write_js(options, out)?)
}

/// Writes a world file, in any form, as JavaScript. Gives the file's warnings.
///
/// ```
/// use dslc_boilerplate::{JsOptions, compile_text};
///
/// let text = r#"{"0,0":"shuttle","1,0":"nothing","2,0":"negative"}"#;
/// let mut script = Vec::new();
/// compile_text(text, &JsOptions::default(), &mut script)?;
/// assert!(String::from_utf8(script)?.contains("module.exports = { states, step,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails if the text has faults, and as [`compile`] does.
pub fn compile_text(
    text: &str,
    options: &JsOptions,
    out: impl io::Write,
) -> Result<Diagnostics, CompileError> {
    let world = World::parse(text)?;
    compile(&world.value, options, out)?;
    Ok(world.warnings)
}
