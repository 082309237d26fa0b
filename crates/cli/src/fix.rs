//! A file with its safe fixes applied, for `check --fix` and `--diff`.

use std::path::Path;
use std::time::Duration;

use dslc_diagnostics::{Diagnostics, Fixed, Source, decode, encode_like, printable};
use similar::{Algorithm, TextDiff};

use crate::failure::Result;
use crate::place::{input_name, is_stdio};
use crate::shell::Shell;
use crate::walk::Target;

/// The shortest diff of thousands of equal lines takes quadratic time to find. After this long, one is
/// given that has more lines and makes the same change.
const DIFF_TIME: Duration = Duration::from_millis(250);

/// A file's bytes before and after its fixes.
pub struct Rewrite {
    old: Vec<u8>,
    pub new: Vec<u8>,
    pub fixes: usize,
}

/// The fixed text of a file, the faults that it still has, and its new bytes. A file that needs no
/// fix has no rewrite, unless it is stdin. Warnings that are silenced are not fixed.
pub fn apply(target: &Target, shell: &Shell) -> Result<(Source, Diagnostics, Option<Rewrite>)> {
    let old = shell.reader().read(&target.path)?;
    let Fixed { source, count, remaining } = match decode(input_name(&target.path), old.clone()) {
        (source, Some(fault)) => Fixed { source, count: 0, remaining: fault.into() },
        (source, None) => Fixed::of(&source, |text| shell.unsilenced(target.language.check(text))),
    };
    let rewrite = (count > 0 || is_stdio(&target.path)).then(|| {
        let new = if count > 0 { encode_like(&old, &source.text) } else { old.clone() };
        Rewrite { old, new, fixes: count }
    });
    Ok((source, remaining, rewrite))
}

impl Rewrite {
    /// The change as a unified diff. For a UTF-8 file, `patch -p0` applies it.
    pub fn diff(&self, path: &Path) -> String {
        let text = |bytes: &[u8]| {
            String::from_utf8(bytes.to_vec())
                .unwrap_or_else(|other| decode("", other.into_bytes()).0.text)
        };
        let (old, new, name) = (text(&self.old), text(&self.new), input_name(path));
        let name = printable(&name);
        // The default algorithm takes quadratic time on a long file with many edits.
        let diff = TextDiff::configure()
            .algorithm(Algorithm::Patience)
            .timeout(DIFF_TIME)
            .diff_lines(&old, &new);
        diff.unified_diff().header(&name, &name).to_string()
    }
}
