//! From a world, or a file's text, to JavaScript in one call.

use std::io;

use dslc_diagnostics::{Diagnostics, Outcome, Source};

use crate::error::OutputError;
use crate::js::JsOptions;
use crate::program::Program;
use crate::world::{Rules, World};

/// Compiles a world file, in any form, to JavaScript. [`Program::write_js`] describes the result.
///
/// ```
/// use dslc_boilerplate::{JsOptions, Source, compile_source};
///
/// let script = compile_source(&Source::new("piston.bp", "+S.."), &JsOptions::default())?.value;
/// assert!(script.contains("module.exports"));
/// # Ok::<(), dslc_boilerplate::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Gives every fault in the file, or says that the world is past the [limits](crate::limits).
pub fn compile_source(source: &Source, options: &JsOptions) -> Outcome<String> {
    Ok(Program::read(source, None)?.map(|program| program.to_js(options)))
}

impl Program {
    /// Reads a world file in any form, and makes it ready to step. `rules`, if given, take the place
    /// of the file's own.
    ///
    /// # Errors
    ///
    /// As for [`compile_source`].
    pub fn read(source: &Source, rules: Option<Rules>) -> Outcome<Self> {
        World::read(source, rules)?.and_then(|world| match Self::new(&world) {
            Ok(program) => Diagnostics::new().finish(program),
            Err(fault) => Err(Diagnostics::from(fault).with_source(source)),
        })
    }

    /// The script that [`write_js`](Self::write_js) writes.
    pub fn to_js(&self, options: &JsOptions) -> String {
        let mut script = Vec::new();
        self.write_js(options, &mut script).expect("a vector takes every write");
        String::from_utf8(script).expect("a script is text")
    }
}

/// Writes a world as JavaScript. [`Program::write_js`] describes the result.
///
/// # Errors
///
/// Fails if the world is past the [limits](crate::limits), or if `out` fails.
pub fn compile(world: &World, options: &JsOptions, out: impl io::Write) -> Result<(), OutputError> {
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
) -> Result<Diagnostics, OutputError> {
    let world = World::parse(text)?;
    compile(&world.value, options, out)?;
    Ok(world.warnings)
}
