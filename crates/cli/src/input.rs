//! Reading files.
//!
//! Invariant: no file that a command reads is its output, and stdin is read at most once.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use dslc_diagnostics::MAX_FILE_BYTES;
use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::place::{Place, input_name, is_stdio};

/// Reads all the files of one command. Its clones share their state, and can go to other threads.
#[derive(Clone, Default)]
pub struct Reader(Arc<State>);

#[derive(Default)]
struct State {
    /// The file that the output would replace.
    output: Option<Handle>,
    /// The name under which that file was also an input.
    clash: OnceLock<String>,
    has_read_stdin: AtomicBool,
}

impl Reader {
    pub fn new(output: Option<&Path>) -> Self {
        let output = output.filter(|path| path.is_file());
        let output = output.and_then(|path| Handle::from_path(path).ok());
        Self(Arc::new(State { output, ..State::default() }))
    }

    /// The bytes of a file, or of stdin for `-`. It stops one byte past the limit on files, so that
    /// an endless input can be refused.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.protect(path)?;
        let is_stdin = is_stdio(path) || Place::of(path).is_ok_and(|at| at == Place::Descriptor(0));
        if is_stdin && self.0.has_read_stdin.swap(true, Ordering::Relaxed) {
            let message = "stdin is given for two files, and can be read only once";
            return Err(Failure::usage(message, "name a file for one of them"));
        }
        read_limited(path).map_err(|error| Failure::cannot_read(&input_name(path), &error))
    }

    /// Counts `path` as an input, and fails if it is the output. The output is then never written,
    /// even if the caller goes on.
    pub fn protect(&self, path: &Path) -> Result {
        let Some(output) = &self.0.output else { return Ok(()) };
        // Opening a pipe only to look at it would end its writer.
        let input = if is_stdio(path) {
            Handle::stdin().ok()
        } else {
            path.is_file().then(|| Handle::from_path(path).ok()).flatten()
        };
        if input.as_ref() == Some(output) {
            self.0.clash.get_or_init(|| input_name(path));
        }
        self.allow_output()
    }

    /// Fails if the output is one of the inputs so far.
    pub fn allow_output(&self) -> Result {
        let Some(name) = self.0.clash.get() else { return Ok(()) };
        let message = format!("the output would overwrite the input, {name}");
        Err(Failure::usage(message, "give `-o` another file"))
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let most = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    if is_stdio(path) {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve_exact(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
