//! What every reader needs of a file's text.

use dslc_diagnostics::{Diagnostic, Source, is_conflict_marker, line_starts};

use crate::codes::MERGE_CONFLICT;

/// The source under which the faults of a world's bare text are reported.
pub(super) fn unnamed(text: &str) -> Source {
    Source::new("<world>", text)
}

pub(crate) fn without_bom(file: &str) -> &str {
    file.trim_start_matches('\u{feff}')
}

/// The lines of a file, which may end in LF, CRLF or CR.
pub(crate) fn lines(file: &str) -> impl Iterator<Item = &str> {
    let body = without_bom(file);
    let ends = line_starts(body).skip(1).chain([body.len()]);
    let lines = ends.scan(0, |start, end| Some(&body[std::mem::replace(start, end)..end]));
    lines.filter(|line| !line.is_empty()).map(|line| line.trim_end_matches(['\n', '\r']))
}

/// Where `part`, which is a slice of `file`, starts in it.
pub(crate) fn offset_in(file: &str, part: &str) -> usize {
    part.as_ptr().addr() - file.as_ptr().addr()
}

/// The first merge marker in a file, which explains any other fault in its syntax.
pub(crate) fn merge_conflict(file: &str) -> Option<Diagnostic> {
    let line = lines(file).find(|line| is_conflict_marker(line))?;
    let start = offset_in(file, line);
    let marker = MERGE_CONFLICT.at(start..start + line.len(), "the file has an unfinished merge");
    Some(marker.help("keep one side and delete the marker lines"))
}
