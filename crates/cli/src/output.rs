//! Writing a file whole or not at all.
//!
//! The content goes first to a draft that has no name, which the system removes however the process
//! ends.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::failure::Failure;
use crate::place::Place;

/// Gives a file that was read its new content.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write(path, |file| file.write_all(bytes))
        .map_err(|error| Failure::cannot_run(format!("cannot write {}: {error}", path.display())))
}

/// Gives `fill` a draft, which becomes the content of `path` only if all goes well.
///
/// A file keeps its permissions, owner and hard links, and a symbolic link is followed. A device,
/// pipe or descriptor is written to directly.
pub fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let target = match Place::of(path)? {
        Place::Descriptor(1) => return fill(&mut io::stdout().lock()),
        Place::Descriptor(2) => return fill(&mut io::stderr()),
        Place::Descriptor(_) => return fill(&mut File::options().append(true).open(path)?),
        Place::Path(target) => target,
    };
    let folder = target.parent().unwrap_or(&target);
    let Ok(old) = target.metadata() else {
        let mut draft = tempfile::tempfile_in(folder)?;
        fill(&mut draft)?;
        return Ok(uninterrupted(|| replace(&target, &draft, None))?);
    };
    if old.is_file() && old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    let mut file = File::options().write(true).open(&target)?;
    if !old.is_file() {
        return fill(&mut file);
    }
    let mut draft = tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())?;
    fill(&mut draft)?;
    Ok(uninterrupted(|| {
        if has_other_names(&old) {
            return overwrite(&file, &draft);
        }
        replace(&target, &draft, Some(&old)).or_else(|error| match error.kind() {
            // The file is someone else's, is in a closed folder, or is mounted on its own.
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => overwrite(&file, &draft),
            _ => Err(error),
        })
    })?)
}

/// Puts the draft in the place of `target`, in one step.
fn replace(target: &Path, draft: &File, old: Option<&Metadata>) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    let mut names = tempfile::Builder::new();
    names.prefix(".dslc");
    let adopt = |file: &File| old.map_or(Ok(()), |old| copy_access(old, file));
    adopt(draft)?;
    let named = match names.make_in(folder, |name| link(draft, name)) {
        Ok(linked) => linked.into_temp_path(),
        Err(_) => {
            let copy = names.make_in(folder, |name| File::create_new(name))?;
            adopt(copy.as_file())?;
            copy_from(0, draft, copy.as_file(), u64::MAX)?;
            copy.into_temp_path()
        }
    };
    Ok(named.persist(target)?)
}

/// Copies the draft into `file`. The part that needs more room goes first, so that a full disk
/// leaves the old content whole.
fn overwrite(file: &File, draft: &File) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    if let Err(error) = copy_from(old_length, draft, file, u64::MAX) {
        file.set_len(old_length)?;
        return Err(error);
    }
    copy_from(0, draft, file, old_length)?;
    file.set_len(draft.metadata()?.len())
}

/// Copies at most `most` bytes, from `start` in one file to `start` in the other.
fn copy_from(start: u64, mut from: &File, mut to: &File, most: u64) -> io::Result<()> {
    from.seek(SeekFrom::Start(start))?;
    to.seek(SeekFrom::Start(start))?;
    io::copy(&mut from.take(most), &mut to).map(drop)
}

/// Gives a name to a file that has none, which saves copying it.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use nix::fcntl::{AT_FDCWD, AtFlags};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(nix::unistd::linkat(AT_FDCWD, &*descriptor, AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Makes signals such as Ctrl-C wait until `step` is done, provided that no other thread is running.
#[cfg(unix)]
fn uninterrupted(step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use nix::sys::signal::{SigSet, SigmaskHow};
    let before = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let done = step();
    before.thread_set_mask()?;
    done
}

#[cfg(not(unix))]
fn uninterrupted(step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    step()
}

#[cfg(unix)]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = new.metadata()?;
    if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
        fchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    new.set_permissions(old.permissions())
}

#[cfg(not(unix))]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// The count of links cannot be read here, so any file may have some.
#[cfg(not(unix))]
fn has_other_names(_file: &Metadata) -> bool {
    true
}
