//! What every reader needs of a file's text.

use dslc_diagnostics::{Diagnostic, is_conflict_marker};

use crate::codes::MERGE_CONFLICT;

pub(crate) fn without_bom(file: &str) -> &str {
    file.trim_start_matches('\u{feff}')
}

/// Where `part`, which is a slice of `file`, starts in it.
pub(super) fn offset_in(file: &str, part: &str) -> usize {
    part.as_ptr().addr() - file.as_ptr().addr()
}

/// The first merge marker in a file, which explains any other fault in its syntax.
pub(crate) fn merge_conflict(file: &str) -> Option<Diagnostic> {
    let line = without_bom(file).lines().find(|line| is_conflict_marker(line))?;
    let start = offset_in(file, line);
    let marker = MERGE_CONFLICT.at(start..start + line.len(), "the file has an unfinished merge");
    Some(marker.help("keep one side and delete the marker lines"))
}
