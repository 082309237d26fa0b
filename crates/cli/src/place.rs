//! What a path on the command line stands for.

use std::io;
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a path leads.
#[derive(PartialEq)]
pub enum Place {
    /// A file that the process has open, as `/dev/stdout` and `/dev/fd/3` are.
    Descriptor(u32),
    /// An absolute path that is no symbolic link. Nothing need be there yet.
    Path(PathBuf),
}

impl Place {
    /// Follows symbolic links one at a time, since `canonicalize` refuses a dangling one and passes
    /// through a descriptor to the file behind it.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            if let Some(number) = descriptor(&path) {
                return Ok(Self::Descriptor(number));
            }
            match path.read_link() {
                Ok(target) => path.set_file_name(target),
                Err(_) => return Ok(Self::Path(path)),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    (folder.ends_with("fd") && (folder.starts_with("/proc") || folder == Path::new("/dev/fd")))
        .then_some(number)
}

/// Whether `path` is `-`, which stands for stdin or stdout.
pub fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in messages.
pub fn input_name(path: &Path) -> String {
    if is_stdio(path) { "<stdin>".to_owned() } else { path.to_string_lossy().into_owned() }
}
