//! From the paths on a command line to the files to work on, each with its language.

use std::path::{Path, PathBuf};

use dslc_diagnostics::Language;
use dslc_languages::Toolchain;
use rayon::prelude::*;

use crate::failure::{Failure, Result};
use crate::languages;
use crate::shell::is_stdio;

#[derive(clap::Args)]
pub struct Paths {
    /// Files and folders, or - for stdin. Hidden and ignored files in folders are passed over
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The language of the files named, whatever their extensions. In folders, take only its files
    #[arg(long, value_parser = languages::parser(), ignore_case = true)]
    language: Option<Toolchain>,
}

pub struct Target {
    pub path: PathBuf,
    pub language: &'static dyn Language,
    /// Whether the user named this very file, and not a folder above it.
    pub named: bool,
}

impl Paths {
    /// Does `work` on every file, on all cores. The results are in the order of the paths, with the
    /// files of a folder sorted by name, and a file that cannot be reached does not stop the rest.
    pub fn map<T: Send>(&self, work: impl Fn(&Target) -> Result<T> + Sync) -> Vec<Result<T>> {
        let targets = self.targets();
        let work = |target: Result<Target>| work(&target?);
        if targets.len() > 1 {
            targets.into_par_iter().map(work).collect()
        } else {
            targets.into_iter().map(work).collect()
        }
    }

    /// Whether the paths stand for exactly one file.
    pub fn is_one_file(&self) -> bool {
        matches!(self.paths.as_slice(), [only] if !only.is_dir())
    }

    fn targets(&self) -> Vec<Result<Target>> {
        let mut targets = Vec::new();
        for path in &self.paths {
            if path.is_dir() && !is_stdio(path) {
                targets.extend(self.found_in(path));
            } else {
                targets.push(self.named(path));
            }
        }
        let mut seen = std::collections::HashSet::new();
        targets.retain(|target| {
            let Ok(Target { path, .. }) = target else { return true };
            seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.clone()))
        });
        targets
    }

    fn named(&self, path: &Path) -> Result<Target> {
        if !is_stdio(path) {
            path.metadata()
                .map_err(|error| Failure::cannot_read(&path.to_string_lossy(), &error))?;
        }
        let language = match self.language {
            Some(chosen) => chosen.language,
            None => languages::of_named(path)?,
        };
        Ok(Target { path: path.to_owned(), language, named: true })
    }

    fn found_in(&self, folder: &Path) -> impl Iterator<Item = Result<Target>> {
        let walk =
            ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_name(Ord::cmp).build();
        walk.filter_map(|entry| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    return Some(Err(Failure::cannot_run(format!("cannot search {error}"))));
                }
            };
            let language = languages::of_found(entry.path())?;
            let wanted =
                self.language.is_none_or(|chosen| chosen.language.name() == language.name());
            // A broken link is kept, so that it is reported. A pipe would block, so it is not.
            let is_file = entry.path().metadata().map_or(true, |metadata| metadata.is_file());
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
            (wanted && is_file).then_some(Ok(Target { path, language, named: false }))
        })
    }
}
