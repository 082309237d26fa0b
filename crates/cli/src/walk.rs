//! From the paths on a command line to the files to work on, each with its language.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use dslc_diagnostics::{Language, counted};
use dslc_languages::Toolchain;
use ignore::WalkBuilder;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::failure::{Failure, Result};
use crate::languages;
use crate::place::is_stdio;
use crate::shell::Shell;

#[derive(clap::Args)]
pub struct Paths {
    /// Files and folders, or - for stdin. Hidden and ignored files in folders are passed over
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The language of the files named, whatever their extensions. In folders, take only its files, .json too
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
    /// Fails before any work if there is no file, or if the output is one of them.
    pub fn map<T: Send>(
        &self,
        shell: &Shell,
        work: impl Fn(&Target) -> Result<T> + Sync,
    ) -> Result<Vec<Result<T>>> {
        let targets = self.targets();
        if targets.is_empty() {
            return Err(self.nothing_found());
        }
        let ignore_file = shell.output().filter(|path| is_ignore_file(path) && !self.is_one_file());
        let found = targets.iter().flatten().map(|target| &target.path);
        let inputs = self.paths.iter().chain(found).map(PathBuf::as_path);
        inputs.chain(ignore_file).try_for_each(|path| shell.reader().protect(path))?;

        let work = |target: Result<Target>| work(&target?);
        if targets.len() == 1 {
            return Ok(targets.into_iter().map(work).collect());
        }
        // These threads end here, so none is left to take a signal while files are being saved.
        ThreadPoolBuilder::new()
            .build_scoped(ThreadBuilder::run, |pool| {
                pool.install(|| targets.into_par_iter().map(work).collect())
            })
            .map_err(|error| Failure::cannot_run(format!("cannot start threads: {error}")))
    }

    /// Whether stdin is among the files.
    pub fn has_stdin(&self) -> bool {
        self.paths.iter().any(|path| is_stdio(path))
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
        let walk = WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
        walk.filter_map(|entry| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    return Some(Err(Failure::cannot_run(format!("cannot search {error}"))));
                }
            };
            let language = languages::of_found(entry.path(), self.language)?;
            // A broken link is kept, so that it is reported. A pipe would block, so it is not.
            let is_file = entry.path().metadata().map_or(true, |metadata| metadata.is_file());
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
            is_file.then_some(Ok(Target { path, language, named: false }))
        })
    }

    /// Says that the folders gave no file, and what most likely stood in the way.
    fn nothing_found(&self) -> Failure {
        let folders: Vec<_> = self.paths.iter().map(|path| path.to_string_lossy()).collect();
        let message = format!("found no file to work on in {}", folders.join(", "));
        Failure::usage(message, self.likely_cause())
    }

    fn likely_cause(&self) -> String {
        let files = |is_filtered: bool| -> Vec<String> {
            let walk = |folder| WalkBuilder::new(folder).standard_filters(is_filtered).build();
            let entries = self.paths.iter().flat_map(walk).flatten();
            let files = entries.filter(|entry| entry.path().is_file());
            files.map(|entry| entry.path().to_string_lossy().into_owned()).collect()
        };
        let is_wanted = |name: &String| languages::of_found(name.as_ref(), self.language).is_some();
        if let Some(name) = files(false).into_iter().find(is_wanted) {
            return format!(
                "hidden and ignored files, such as {name}, are passed over unless they are named"
            );
        }
        let visible = files(true);
        let counts = dslc_languages::all().map(|language| {
            (visible.iter().filter(|name| language.accepts(name)).count(), language.name())
        });
        if let Some((count @ 1.., name)) = counts.min_by_key(|&(count, _)| Reverse(count)) {
            return format!("`--language {name}` would take {} there", counted(count, "file"));
        }
        let extensions = dslc_languages::all().flat_map(|language| language.extensions());
        let endings: Vec<_> = extensions.map(|extension| format!(".{extension}")).collect();
        format!("the files that are looked for end in {}", endings.join(", "))
    }
}

/// Whether a search of folders reads files of this name.
fn is_ignore_file(path: &Path) -> bool {
    path.ends_with(".gitignore") || path.ends_with(".ignore")
}
