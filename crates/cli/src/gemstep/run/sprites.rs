//! The sprites folder on disk.
//!
//! Invariant: whatever a costume or a sheet names, no file outside the folder is opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dslc_gemstep::runtime::{Files, SpriteFolder};

use crate::failure::{Failure, Result};
use crate::input::Reader;
use crate::place::is_stdio;

pub struct Folder {
    /// With its links resolved.
    root: PathBuf,
    reader: Reader,
}

impl Folder {
    /// The folder that was asked for or else, as the app lays them out, `sprites` beside the
    /// project's own folder.
    pub fn find(
        asked: Option<&Path>,
        project: &Path,
        reader: &Reader,
    ) -> Result<Option<SpriteFolder>> {
        let folder = |path: &Path| path.canonicalize().ok().filter(|path| path.is_dir());
        let root = match asked {
            Some(path) => Some(folder(path).ok_or_else(|| {
                Failure::cannot_run(format!("there is no folder {}", path.display()))
            })?),
            None if is_stdio(project) => None,
            None => project
                .canonicalize()
                .ok()
                .and_then(|path| folder(&path.parent()?.parent()?.join("sprites"))),
        };
        Ok(root.map(|root| SpriteFolder::new(Arc::new(Self { root, reader: reader.clone() }))))
    }
}

impl Files for Folder {
    fn read(&self, name: &str) -> Option<Arc<[u8]>> {
        let path = self.root.join(name).canonicalize().ok()?;
        let is_inside = path.starts_with(&self.root) && path.is_file();
        Some(is_inside.then(|| self.reader.read(&path))?.ok()?.into())
    }

    fn names(&self) -> Vec<String> {
        let entries = self.root.read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }
}
