//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Gives `fill` a new file, which takes the place of `path` only if all goes well.
///
/// A file that is replaced keeps its permissions, and a link to it stays a link. A device or pipe
/// cannot be replaced, so it is written to directly.
pub fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut File::create(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let mut new =
        tempfile::Builder::new().prefix(".dslc").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file_mut())?;
    new.persist(&target).map_err(|failed| failed.error)?;
    Ok(())
}
