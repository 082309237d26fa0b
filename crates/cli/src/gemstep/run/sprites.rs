//! The sprites folder: images, and the sheets that cut them into frames.
//!
//! Invariant: whatever a costume or a sheet names, no file outside the folder is opened.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use dslc_diagnostics::{MAX_FILE_BYTES, quoted};
use dslc_gemstep::runtime::{Size, Sprites};
use dslc_gemstep::vocabulary::{First, Prop};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::shell::{is_stdio, read_at_most};

/// How many missing sprites a note names.
const NAMED_MISSING: usize = 5;

pub struct SpriteFolder {
    /// With its links resolved. `None` if there is no folder.
    root: Option<PathBuf>,
    /// The frames of each name that has been asked for.
    known: Mutex<BTreeMap<String, Arc<[Frame]>>>,
}

/// A rectangle of an image file.
#[derive(Clone, Debug)]
pub struct Frame {
    pub image: PathBuf,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// The size before the sheet's maker trimmed the empty edges.
    whole: Size,
}

/// A sheet as TexturePacker writes it.
#[derive(Deserialize)]
struct Sheet {
    frames: SheetFrames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum SheetFrames {
    Listed(Vec<SheetFrame>),
    Named(IndexMap<String, SheetFrame>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SheetFrame {
    frame: Option<Rectangle>,
    source_size: Option<Rectangle>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rectangle {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: String,
}

impl SpriteFolder {
    /// The folder that was asked for or else, as the app lays them out, `sprites` beside the
    /// project's own folder.
    pub fn find(asked: Option<&Path>, project: &Path) -> Result<Self> {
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
        Ok(Self { root, known: Mutex::default() })
    }

    /// A frame of a sprite. One that the sprite lacks is its first.
    pub fn frame(&self, name: &str, index: usize) -> Option<Frame> {
        let frames = self.load(name);
        frames.get(index).or(frames.first()).cloned()
    }

    /// Says which costumes had no sprite, since their size is then a guess.
    pub fn missing_note(&self) -> Option<String> {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_placeholder = |name: &str| matches!(Prop::CostumeName.facts().first, First::Text(first) if first == name);
        let missing =
            known.iter().filter(|(name, frames)| frames.is_empty() && !is_placeholder(name));
        let names: Vec<_> = missing.map(|(name, _)| quoted(name)).collect();
        let mut listed = names[..names.len().min(NAMED_MISSING)].join(", ");
        if names.len() > NAMED_MISSING {
            listed += &format!(" and {} more", names.len() - NAMED_MISSING);
        }
        let Size { width, height } = Size::DEFAULT;
        (!names.is_empty()).then(|| match &self.root {
            Some(root) => format!("{} has no readable sprite for {listed}; the size used is {width} x {height}", root.display()),
            None => format!("every sprite is taken to be {width} x {height}; give `--sprites DIR` for the true size of {listed}"),
        })
    }

    fn load(&self, name: &str) -> Arc<[Frame]> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(name) {
            known.insert(name.to_owned(), self.read(name).unwrap_or_default().into());
        }
        known[name].clone()
    }

    fn read(&self, name: &str) -> Option<Vec<Frame>> {
        let path = self.file(Path::new(name))?;
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let size = imagesize::size(&path).ok()?;
            let (width, height) = (size.width as f64, size.height as f64);
            return Some(vec![Frame {
                image: path,
                x: 0.0,
                y: 0.0,
                width,
                height,
                whole: Size { width, height },
            }]);
        }
        let bytes = read_at_most(&path, MAX_FILE_BYTES as u64).ok()?;
        let sheet: Sheet =
            serde_json::from_str(&dslc_diagnostics::decode(name, bytes).0.text).ok()?;
        // Sizes are still of use if the image is missing.
        let image =
            self.file(&Path::new(name).with_file_name(&sheet.meta.image)).unwrap_or_default();
        let frames = match sheet.frames {
            SheetFrames::Listed(frames) => frames,
            SheetFrames::Named(frames) => frames.into_values().collect(),
        };
        let frame = |frame: SheetFrame| {
            let (Rectangle { x, y, w, h }, whole) =
                (frame.frame.or(frame.source_size)?, frame.source_size.or(frame.frame)?);
            Some(Frame {
                image: image.clone(),
                x,
                y,
                width: w,
                height: h,
                whole: Size { width: whole.w, height: whole.h },
            })
        };
        frames.into_iter().map(frame).collect()
    }

    /// The file of that name, if it is inside the folder even after links are followed.
    fn file(&self, name: &Path) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        let leads_down =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        leads_down
            .then(|| root.join(name).canonicalize().ok())?
            .filter(|path| path.starts_with(root) && path.is_file())
    }
}

impl Sprites for SpriteFolder {
    fn frames(&self, name: &str) -> Vec<Size> {
        self.load(name).iter().map(|frame| frame.whole).collect()
    }
}
